#include "runtime/vfs/mounts/file_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/vfs/name_hash.hpp"

namespace gameship::vfs {

void FileIndex::reserve(std::size_t more_files) {
  const std::size_t count = files_.size() + more_files;
  if (count > files_.capacity()) files_.reserve(std::max(count, 2 * files_.size()));
  if (count + count / 2 < slots_.size()) return;
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(count + count / 2 + 16)));
  for (const Slot& slot : old) {
    if (slot.file != 0) slots_[slot_for(files_[slot.file - 1].path, slot.hash)] = slot;
  }
}

std::size_t FileIndex::slot_for(std::string_view path, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].file != 0 && (slots_[at].hash != hash || files_[slots_[at].file - 1].path != path)) {
    at = (at + 1) & mask;
  }
  return at;
}

std::string_view FileIndex::keep(std::string_view path) {
  constexpr std::size_t block_size = std::size_t{32} << 10;
  if (paths_.empty() || paths_.back().capacity() - paths_.back().size() < path.size()) {
    paths_.emplace_back().reserve(std::max(block_size, path.size()));
  }
  std::string& block = paths_.back().append(path);
  return std::string_view(block).substr(block.size() - path.size());
}

const IndexedFile& FileIndex::add(std::string_view path, PathStorage storage) {
  reserve(1);
  const std::uint32_t hash = hash_of_name(path);
  Slot& slot = slots_[slot_for(path, hash)];
  if (slot.file == 0) {
    files_.push_back({storage == PathStorage::copied ? keep(path) : path, {}});
    slot = {hash, static_cast<std::uint32_t>(files_.size())};
  }
  return files_[slot.file - 1];
}

void FileIndex::set_place(const IndexedFile& file, FilePlace place) {
  if (!file.is_removed()) --present_;
  files_[static_cast<std::size_t>(&file - files_.data())].place = place;
  if (!file.is_removed()) ++present_;
}

FileIndex FileIndex::without_removed() const {
  FileIndex kept;
  kept.reserve(present_);
  for (const IndexedFile& file : files_) {
    if (!file.is_removed()) kept.set_place(kept.add(file.path), file.place);
  }
  return kept;
}

const IndexedFile* FileIndex::find(std::string_view path) const {
  if (slots_.empty()) return nullptr;
  const std::uint32_t file = slots_[slot_for(path, hash_of_name(path))].file;
  return file == 0 || files_[file - 1].is_removed() ? nullptr : &files_[file - 1];
}

}  // namespace gameship::vfs
