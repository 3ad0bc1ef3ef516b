#include "tool/plan/zip_bytes.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <string>

#include "common/formats/zip/format.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/scratch_folder.hpp"

namespace gameship::tool {
namespace {

/// Every page of a mapping that has been read counts as our memory. A mapping holds no file open, though, and a project
/// may have thousands of small packages.
constexpr std::uint64_t largest_mapped_zip = 32 << 20;

Source unpacked_into(const fs::path& place, const Source& entry) {
  os::File file = os::File::create(place).value();
  SourceReader reader(entry);
  std::string piece(std::size_t{1} << 20, '\0');
  for (std::uint64_t offset = 0; offset < entry.size(); offset += piece.size()) {
    stop_if_interrupted();
    piece.resize(static_cast<std::size_t>(std::min<std::uint64_t>(piece.size(), entry.size() - offset)));
    reader.read(offset, piece.data(), piece.size());
    file.write(offset, piece).value();
  }
  file.close().value();
  return Source::on_disk(place);
}

class UnmappedZip final : public zip::Source {
 public:
  explicit UnmappedZip(const tool::Source& zip) : source_(zip) {
    // A deflated entry has no quick way back.
    if (zip.entry != nullptr && zip.entry->method != zip::method_stored)
      source_ = unpacked_into(scratch_.emplace().path() / "package", zip);
    reader_.emplace(source_);
  }

  [[nodiscard]] std::uint64_t size() const override { return source_.size(); }

  Result<> copy(std::uint64_t offset, char* buffer, std::size_t count) const override {
    std::unique_lock lock(mutex_, std::defer_lock);
    if (!source_.is_on_disk()) lock.lock();
    reader_->read(offset, buffer, count);
    return {};
  }

  /// A large part is mapped for as long as it is used, where a copy could exhaust the memory.
  [[nodiscard]] Result<Bytes> part(std::uint64_t offset, std::uint64_t count) const override {
    if (count <= largest_mapped_zip || !source_.is_on_disk()) return zip::Source::part(offset, count);
    return source_.map().slice(static_cast<std::size_t>(offset), static_cast<std::size_t>(count));
  }

 private:
  std::optional<ScratchFolder> scratch_;
  tool::Source source_;
  mutable std::optional<SourceReader> reader_;
  mutable std::mutex mutex_;
};

}  // namespace

std::shared_ptr<const zip::Source> zip_bytes_of(const Source& zip) {
  if (zip.size() <= largest_mapped_zip) return zip::source_in_memory(zip.map());
  return std::make_shared<UnmappedZip>(zip);
}

}  // namespace gameship::tool
