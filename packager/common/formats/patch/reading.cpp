#include "common/formats/patch/reading.hpp"

#include <algorithm>
#include <memory>

#include "common/base/files.hpp"
#include "common/base/xxhash.hpp"
#include "common/formats/patch/signing.hpp"

namespace gameship::patch {

void read_exactly(const os::File& file, std::uint64_t offset, char* buffer, std::size_t size) {
  if (file.read(offset, buffer, size).value() != size) throw Failure("'" + file.name() + "' changed while it was read");
}

void read_in_slices(const os::File& file, std::uint64_t offset, std::uint64_t size,
                    const std::function<void(std::string_view)>& take) {
  const auto next_size = [&] { return static_cast<std::size_t>(std::min<std::uint64_t>(size, slice_size)); };
  const std::unique_ptr<char[]> buffer(new char[next_size()]);
  while (const std::size_t count = next_size()) {
    read_exactly(file, offset, buffer.get(), count);
    take({buffer.get(), count});
    offset += count;
    size -= count;
  }
}

void read_expanded(const os::File& file, const Range& range, char* buffer) {
  const auto size = static_cast<std::size_t>(range.size);
  if (range.form != Form::deflate) {
    read_exactly(file, range.offset, buffer, size);
    convert_in_place(range.form, Direction::expand, range.offset, buffer, size);
    return;
  }
  std::string packed(size, '\0');
  read_exactly(file, range.offset, packed.data(), size);
  const std::optional<ExpandedDeflate> expanded = expand_deflate(packed);
  if (!expanded || expanded->bytes.size() != range.expanded_size) {
    throw Refused("'" + file.name() + "' is not as the patch describes it");
  }
  std::copy(expanded->bytes.begin(), expanded->bytes.end(), buffer);
}

std::uint64_t hash_of_file(const os::File& file, std::uint64_t size) {
  XXH3_state_t state;
  XXH3_INITSTATE(&state);
  XXH3_64bits_reset(&state);
  read_in_slices(file, 0, size,
                 [&](std::string_view slice) { XXH3_64bits_update(&state, slice.data(), slice.size()); });
  return XXH3_64bits_digest(&state);
}

std::optional<std::uint64_t> hash_if_sized(const fs::path& path, std::uint64_t size) {
  const os::Status status = os::status(path, os::Links::keep).value();
  if (status.kind != os::Kind::file || status.stamp.size != size) return std::nullopt;
  return hash_of_file(os::File::open(path).value(), size);
}

std::optional<Manifest> manifest_in(const fs::path& folder) {
  const fs::path path = folder / to_path(manifest_name);
  if (!is_file(path)) return std::nullopt;
  Result<Manifest> manifest = read_manifest(read_file(path).value());
  if (!manifest) throw Failure("cannot read '" + to_text(path) + "': " + manifest.error().message);
  return std::move(*manifest);
}

std::map<std::string_view, const zip::Entry*> entries_of_release(const zip::Reader& reader) {
  std::optional<std::string_view> top;
  for (const zip::Entry& entry : reader.entries()) {
    const std::string_view folder = entry.name.substr(0, entry.name.size() - name_of(entry.name).size());
    if (name_of(entry.name) == manifest_name && (!top || folder.size() < top->size())) top = folder;
  }
  if (!top) throw Refused("'" + reader.name() + "' is no release");
  std::map<std::string_view, const zip::Entry*> entries;
  for (const zip::Entry& entry : reader.entries()) {
    if (entry.name.starts_with(*top)) entries.emplace(entry.name.substr(top->size()), &entry);
  }
  return entries;
}

}  // namespace gameship::patch
