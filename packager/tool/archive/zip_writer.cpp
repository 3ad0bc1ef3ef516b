#include "tool/archive/zip_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <initializer_list>
#include <vector>

#include "common/formats/zip/format.hpp"
#include "tool/archive/zip_checksum.hpp"

namespace gameship::tool {
namespace {

/// The file is written in multiples of this, which Linux caches in large pages: a third less time than entry by entry.
constexpr std::size_t zip_buffer_size = 256 << 10;
/// The extra field that Android's zipalign made common for padding.
constexpr std::uint16_t extra_alignment = 0xD935;

template <std::size_t bytes>
void put(std::string& out, std::uint64_t value) {
  char digits[bytes];
  for (std::size_t index = 0; index < bytes; ++index) digits[index] = static_cast<char>(value >> (8 * index));
  out.append(digits, bytes);
}

template <std::size_t bytes>
void put_each(std::string& out, std::initializer_list<std::uint64_t> values) {
  for (const std::uint64_t value : values) put<bytes>(out, value);
}

std::uint64_t at_most_32(std::uint64_t value) { return std::min<std::uint64_t>(value, zip::overflow32); }

/// Known before the entry is compressed, as its local header cannot grow afterwards.
bool has_zip64_sizes(std::uint64_t size, bool is_deflated) {
  return size >= zip::overflow32 || (is_deflated && size + size / 4096 + 1024 >= zip::overflow32);
}

std::uint32_t to_dos_time(std::int64_t time) {
  using namespace std::chrono;
  constexpr std::int64_t end_of_2107 = 4354819198;
  const sys_seconds moment{seconds(std::min(time, end_of_2107))};
  const year_month_day date(floor<days>(moment));
  const hh_mm_ss clock(moment - floor<days>(moment));
  return static_cast<std::uint32_t>(static_cast<int>(date.year()) - 1980) << 25 |
         static_cast<unsigned>(date.month()) << 21 | static_cast<unsigned>(date.day()) << 16 |
         static_cast<std::uint32_t>(clock.hours().count() << 11 | clock.minutes().count() << 5 |
                                    clock.seconds().count() / 2);
}

class ZipWriter final : public ArchiveWriter {
 public:
  ZipWriter(const os::File& file, const ArchiveOptions& options)
      : ArchiveWriter(file, options),
        prefix_(options.top_folder.empty() ? "" : options.top_folder + '/'),
        dos_time_(to_dos_time(options.time)) {
    buffer_.reserve(zip_buffer_size);
  }

  [[nodiscard]] bool takes_deflated_entries() const override { return true; }
  void begin(const EntryHead& head) override;
  void append(std::string_view packed_bytes) override;
  Packed end(const Content& content) override;
  void add_empty_folder(std::string_view name) override;
  std::string finish() override;

 private:
  struct Record {
    std::string_view name;
    std::uint64_t header_offset = 0, size = 0, packed_size = 0;
    std::uint32_t crc = 0;
    std::uint16_t unix_mode = 0;
    bool is_deflated = false, is_folder = false;
  };

  [[nodiscard]] bool is_gpak() const { return options().format == ArchiveFormat::gpak; }
  [[nodiscard]] std::uint64_t size() const { return written() + buffer_.size(); }
  void start_entry(Record record);
  Packed finish_entry(std::uint64_t packed_hash);
  void put_shared_fields(std::string& out, const Record& record, std::uint64_t packed_size, std::uint64_t size,
                         std::size_t extra_size) const;
  void put_name(std::string& out, const Record& record) const;
  [[nodiscard]] std::size_t name_size(const Record& record) const;
  void make_local_header(const Record& record);
  void put_central_header(std::string& out, const Record& record) const;
  void emit(std::string_view bytes);
  void flush();

  std::string prefix_;
  std::uint32_t dos_time_;
  std::vector<Record> records_;
  std::string buffer_, header_;
  ArchiveChecksum checksum_;
  Hasher deflated_;
};

void ZipWriter::begin(const EntryHead& head) {
  if (head.is_deflated) deflated_.reset();
  const std::uint16_t unix_mode = head.mode == os::Mode::program ? 0100755 : 0100644;
  start_entry({.name = head.name, .size = head.size, .unix_mode = unix_mode, .is_deflated = head.is_deflated});
}

void ZipWriter::append(std::string_view packed_bytes) {
  records_.back().packed_size += packed_bytes.size();
  if (records_.back().is_deflated) deflated_.add(packed_bytes);
  emit(packed_bytes);
}

Packed ZipWriter::end(const Content& content) {
  records_.back().crc = content.crc;
  return finish_entry(records_.back().is_deflated ? deflated_.value() : content.hash);
}

void ZipWriter::add_empty_folder(std::string_view name) {
  start_entry({.name = name, .unix_mode = 0040755, .is_folder = true});
  finish_entry(hash_of({}));
}

void ZipWriter::start_entry(Record record) {
  record.header_offset = size();
  make_local_header(records_.emplace_back(record));
  emit(header_);
}

Packed ZipWriter::finish_entry(std::uint64_t packed_hash) {
  const Record& record = records_.back();
  make_local_header(record);
  checksum_.add_entry(header_, packed_hash);
  const std::uint64_t buffered_from = std::max(written(), record.header_offset);
  const auto flushed =
      static_cast<std::size_t>(std::min<std::uint64_t>(buffered_from - record.header_offset, header_.size()));
  rewrite(record.header_offset, std::string_view(header_).substr(0, flushed));
  header_.copy(buffer_.data() + (buffered_from - written()), header_.size() - flushed, flushed);
  return {record.header_offset + header_.size(), record.packed_size, record.is_deflated};
}

std::size_t ZipWriter::name_size(const Record& record) const {
  return prefix_.size() + record.name.size() + (record.is_folder ? 1 : 0);
}

void ZipWriter::put_name(std::string& out, const Record& record) const {
  out.append(prefix_).append(record.name).append(record.is_folder ? 1 : 0, '/');
}

void ZipWriter::put_shared_fields(std::string& out, const Record& record, std::uint64_t packed_size, std::uint64_t size,
                                  std::size_t extra_size) const {
  const bool needs_zip64 = has_zip64_sizes(record.size, record.is_deflated) || record.header_offset >= zip::overflow32;
  put<2>(out, needs_zip64 ? 45 : 20);
  put<2>(out, is_ascii(prefix_) && is_ascii(record.name) ? 0 : zip::flag_utf8);
  put<2>(out, record.is_deflated ? zip::method_deflated : zip::method_stored);
  put<4>(out, dos_time_);
  put<4>(out, record.crc);
  put<4>(out, at_most_32(packed_size));
  put<4>(out, at_most_32(size));
  put<2>(out, name_size(record));
  put<2>(out, extra_size);
}

void ZipWriter::make_local_header(const Record& record) {
  const bool is_zip64 = has_zip64_sizes(record.size, record.is_deflated);
  std::string extra;
  if (is_zip64) {
    put_each<2>(extra, {zip::extra_zip64, 16});
    put_each<8>(extra, {record.size, record.packed_size});
  }
  if (is_gpak() && !record.is_deflated && record.size > 0) {
    const std::uint64_t alignment = record.size >= (64 << 10) ? 4096 : 64;
    const std::uint64_t unpadded = record.header_offset + zip::local_header_size + name_size(record) + extra.size() + 6;
    const auto padding = static_cast<std::size_t>((alignment - unpadded % alignment) % alignment);
    put_each<2>(extra, {extra_alignment, 2 + padding, alignment});
    extra.append(padding, '\0');
  }
  header_.clear();
  put<4>(header_, zip::local_signature);
  put_shared_fields(header_, record, is_zip64 ? UINT64_MAX : record.packed_size, is_zip64 ? UINT64_MAX : record.size,
                    extra.size());
  put_name(header_, record);
  header_ += extra;
}

void ZipWriter::put_central_header(std::string& out, const Record& record) const {
  constexpr std::uint32_t dos_folder = 0x10;
  std::string large;
  for (const std::uint64_t value : {record.size, record.packed_size, record.header_offset}) {
    if (value >= zip::overflow32) put<8>(large, value);
  }
  put<4>(out, zip::central_signature);
  put<2>(out, zip::host_unix << 8 | 45);
  put_shared_fields(out, record, record.packed_size, record.size, large.empty() ? 0 : 4 + large.size());
  put<6>(out, 0);  // no comment, the first disk, no internal attributes
  put<4>(out, std::uint32_t{record.unix_mode} << 16 | (record.is_folder ? dos_folder : 0));
  put<4>(out, at_most_32(record.header_offset));
  put_name(out, record);
  if (large.empty()) return;
  put_each<2>(out, {zip::extra_zip64, large.size()});
  out += large;
}

std::string ZipWriter::finish() {
  const std::uint64_t directory_offset = size(), count = records_.size();
  std::string out;
  const auto emit_out = [&] {
    checksum_.add_rest(out);
    emit(out);
    out.clear();
  };
  for (const Record& record : records_) {
    put_central_header(out, record);
    if (out.size() >= zip_buffer_size) emit_out();
  }
  emit_out();
  const std::uint64_t directory_end = size(), directory_size = directory_end - directory_offset;
  if (count >= zip::overflow16 || directory_offset >= zip::overflow32 || directory_size >= zip::overflow32) {
    put<4>(out, zip::end64_signature);
    put<8>(out, 44);  // the size of the rest of this record
    put_each<2>(out, {zip::host_unix << 8 | 45, 45});
    put_each<4>(out, {0, 0});  // this disk, and the directory's
    put_each<8>(out, {count, count, directory_size, directory_offset});
    put_each<4>(out, {zip::locator64_signature, 0});
    put<8>(out, directory_end);
    put<4>(out, 1);  // disks
  }
  std::string label = ArchiveChecksum::label(options().level);
  if (is_gpak()) label.insert(0, fmt::format("{}{} ", zip::gpak_comment_prefix, zip::gpak_format));
  const std::uint64_t short_count = std::min<std::uint64_t>(count, zip::overflow16);
  put<4>(out, zip::end_signature);
  put_each<2>(out, {0, 0, short_count, short_count});
  put_each<4>(out, {at_most_32(directory_size), at_most_32(directory_offset)});
  put<2>(out, label.size() + ArchiveChecksum::digit_count);
  out += label;
  emit_out();
  const std::string digits = checksum_.digits();
  emit(digits);
  flush();
  return label + digits;
}

void ZipWriter::emit(std::string_view bytes) {
  const std::string_view filling = bytes.substr(0, zip_buffer_size - buffer_.size());
  if (buffer_.append(filling).size() < zip_buffer_size) return;
  flush();
  bytes.remove_prefix(filling.size());
  const std::size_t whole = bytes.size() - bytes.size() % zip_buffer_size;
  write(bytes.substr(0, whole));
  buffer_ = bytes.substr(whole);
}

void ZipWriter::flush() {
  write(buffer_);
  buffer_.clear();
}

}  // namespace

std::unique_ptr<ArchiveWriter> make_zip_writer(const os::File& file, const ArchiveOptions& options) {
  return std::make_unique<ZipWriter>(file, options);
}

bool starts_like_own_zip(std::string_view bytes) {
  constexpr std::size_t time_offset = 10;
  std::string signature, time;
  put<4>(signature, zip::local_signature);
  put<4>(time, to_dos_time(archive_time()));
  return bytes.size() > time_offset && bytes.starts_with(signature) && bytes.substr(time_offset).starts_with(time);
}

}  // namespace gameship::tool
