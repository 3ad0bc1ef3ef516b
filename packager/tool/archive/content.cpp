#include "tool/archive/content.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "tool/base/interrupt.hpp"
#include "tool/readers/inspect.hpp"

namespace gameship::tool {
namespace {

os::Mode mode_of(std::string_view start) {
  // ELF, a script, PE, and Mach-O: 64-bit, 32-bit and fat.
  constexpr std::string_view programs[] = {
      "\177ELF",         "#!/", "#! /", "MZ\x90", "MZx", "\xCF\xFA\xED\xFE", "\xCE\xFA\xED\xFE", "\xCA\xFE\xBA\xBE",
      "\xCA\xFE\xBA\xBF"};
  const auto starts = [&](std::string_view magic) { return start.starts_with(magic); };
  return std::any_of(std::begin(programs), std::end(programs), starts) ? os::Mode::program : os::Mode::data;
}

Content read_in_pieces(const Source& source, FolderCache* folders,
                       const std::function<void(std::string_view)>& first_piece) {
  constexpr std::uint64_t read_size = 256 << 10, largest_whole_entry = 2 << 20;
  // libdeflate takes whole entries only, and inflates them three times as fast as the stream does.
  if (source.entry != nullptr && source.size() <= largest_whole_entry) {
    const Bytes whole = source.map();
    first_piece(whole.text());
    return content_of(whole.text());
  }
  const std::unique_ptr<char[]> buffer(new char[std::min(source.size(), read_size) + 1]);
  SourceReader reader(source, folders);
  ContentReader content;
  for (std::uint64_t offset = 0; offset == 0 || offset < source.size(); offset += read_size) {
    stop_if_interrupted();
    const std::string_view piece(buffer.get(), static_cast<std::size_t>(std::min(source.size() - offset, read_size)));
    reader.read(offset, buffer.get(), piece.size());
    if (offset == 0) first_piece(piece);
    if (piece.size() == source.size()) return content_of(piece);
    content.add(piece);
  }
  return content.finish();
}

}  // namespace

Content content_of(std::string_view bytes) {
  return {bytes.size(), hash_of(bytes), libdeflate_crc32(0, bytes.data(), bytes.size()), mode_of(bytes)};
}

void ContentReader::add(std::string_view piece) {
  if (content_.size == 0) content_.mode = mode_of(piece);
  content_.size += piece.size();
  content_.crc = libdeflate_crc32(content_.crc, piece.data(), piece.size());
  hasher_.add(piece);
}

Content ContentReader::finish() const { return {content_.size, hasher_.value(), content_.crc, content_.mode}; }

Content read_content(const Source& source, FolderCache* folders) {
  return read_in_pieces(source, folders, [](std::string_view) {});
}

Content read_content_and_facts(PlanFile& file, const CheckSettings* checks, FolderCache* folders) {
  return read_in_pieces(file.source, folders, [&](std::string_view start) {
    if (checks != nullptr) file.facts = inspect(file, start, *checks);
  });
}

}  // namespace gameship::tool
