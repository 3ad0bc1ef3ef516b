#include "tool/commands/patch/make_patch.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "common/base/files.hpp"
#include "common/formats/patch/reading.hpp"
#include "tool/base/disk/pending_file.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"
#include "tool/base/wording.hpp"
#include "tool/commands/keys/keys.hpp"
#include "tool/commands/patch/compress.hpp"

namespace gameship::tool {
namespace {

using ContentKey = std::pair<std::uint64_t, std::uint64_t>;

/// Until make_index(), a range counts its file among all those of its side.
struct ChangedFiles {
  /// The new files to write, and the old files that go or are written over.
  std::vector<std::size_t> written, outdated;
  std::vector<patch::Copy> copies;
  std::vector<PlannedBlock> blocks;
};

std::vector<std::size_t> files_not_in(const PatchSide& side, const PatchSide& other) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < side.files.size(); ++i) {
    const SideFile &file = side.files[i], *namesake = other.find(file.path);
    if (namesake == nullptr || namesake->size != file.size || namesake->hash != file.hash ||
        namesake->mode != file.mode) {
      found.push_back(i);
    }
  }
  return found;
}

void add_copy(std::vector<patch::Copy>& copies, const patch::Range& from, const patch::Range& to) {
  const auto continues = [](const patch::Range& last, const patch::Range& next) {
    return last.file == next.file && last.offset + last.size == next.offset;
  };
  if (copies.empty() || !continues(copies.back().from, from) || !continues(copies.back().to, to)) {
    copies.push_back({{from.file, from.offset}, {to.file, to.offset}});
  }
  copies.back().from.size += from.size;
  copies.back().to.size += to.size;
}

/// Copies each written file that the old side has under any name, and gives the others.
std::vector<std::size_t> copy_moved_files(const PatchSide& old_side, const PatchSide& new_side,
                                          ChangedFiles& difference) {
  std::map<ContentKey, std::size_t> known;
  for (const std::size_t i : difference.outdated)
    known.try_emplace({old_side.files[i].hash, old_side.files[i].size}, i);
  for (std::size_t i = 0; i < old_side.files.size(); ++i) {
    known.try_emplace({old_side.files[i].hash, old_side.files[i].size}, i);
  }
  std::vector<std::size_t> others;
  for (const std::size_t i : difference.written) {
    const SideFile& file = new_side.files[i];
    if (const auto source = known.find({file.hash, file.size}); source == known.end()) {
      others.push_back(i);
    } else if (file.size > 0) {
      add_copy(difference.copies, {source->second, 0, file.size}, {i, 0, file.size});
    }
  }
  return others;
}

/// Copies the chunks that both sides have, and leaves the others.
void copy_shared_chunks(Chunks& chunks, std::vector<patch::Copy>& copies) {
  const auto key_of = [](const Chunk& chunk) { return ContentKey(chunk.hash, chunk.range.size); };
  std::map<ContentKey, const Chunk*> known;
  for (const Chunk& chunk : chunks.old_side) known.try_emplace(key_of(chunk), &chunk);
  std::set<ContentKey> shared;
  for (const Chunk& chunk : chunks.new_side) {
    const auto source = known.find(key_of(chunk));
    if (source == known.end()) continue;
    add_copy(copies, source->second->range, chunk.range);
    shared.insert(source->first);
  }
  for (std::vector<Chunk>* side : {&chunks.old_side, &chunks.new_side}) {
    std::erase_if(*side, [&](const Chunk& chunk) { return shared.contains(key_of(chunk)); });
  }
}

std::string content_digest_of(const PatchSide& side, const std::vector<std::size_t>& files) {
  std::vector<patch::Range> slices;
  for (const std::size_t file : files) {
    for (std::uint64_t offset = 0, size = side.files[file].size; offset < size; offset += patch::slice_size) {
      slices.push_back({file, offset, std::min<std::uint64_t>(size - offset, patch::slice_size)});
    }
  }
  std::string digests(slices.size() * patch::digest_size, '\0');
  parallel_ranges(slices.size(), 8, [&](std::size_t begin, std::size_t end) {
    stop_if_interrupted();
    for (std::size_t i = begin; i < end; ++i) {
      patch::read_in_slices(side.open(slices[i].file), slices[i].offset, slices[i].size, [&](std::string_view slice) {
        patch::digest_of(slice).copy(&digests[i * patch::digest_size], patch::digest_size);
      });
    }
  });
  return patch::digest_of(digests);
}

/// Keeps the old files that matter, and counts each range's file among those of the index.
void list_files(const PatchSide& old_side, const PatchSide& new_side, const ChangedFiles& difference,
                patch::Index& index) {
  std::vector<patch::Range*> sources, targets;
  for (patch::Copy& copy : index.copies) {
    sources.push_back(&copy.from);
    targets.push_back(&copy.to);
  }
  for (patch::Block& block : index.blocks) {
    for (patch::Range& range : block.references) sources.push_back(&range);
    for (patch::Range& range : block.outputs) targets.push_back(&range);
  }
  std::vector<bool> is_read(old_side.files.size());
  for (const patch::Range* range : sources) is_read[range->file] = true;
  std::vector<std::size_t> listed;
  for (std::size_t i = 0; i < old_side.files.size(); ++i) {
    const SideFile& file = old_side.files[i];
    const bool is_removed = new_side.find(file.path) == nullptr;
    const bool is_replaced = !is_removed && std::ranges::binary_search(difference.outdated, i);
    // A release's version is told by its manifest, and that of a plain folder by all that stays in it.
    const bool tells_version = old_side.manifest ? file.path == manifest_name : !is_removed;
    const bool is_needed = is_read[i] || is_replaced || tells_version;
    if (!is_needed && !is_removed) continue;
    listed.push_back(i);
    index.old_files.push_back({file.path, file.size, patch::check_of(file.hash), is_needed, is_removed});
  }
  for (const std::size_t i : difference.written) {
    const SideFile& file = new_side.files[i];
    index.new_files.push_back({file.path, file.size, patch::check_of(file.hash), file.mode});
  }
  const auto renumber = [](const std::vector<patch::Range*>& ranges, const std::vector<std::size_t>& files) {
    for (patch::Range* range : ranges) {
      range->file = static_cast<std::size_t>(std::ranges::lower_bound(files, range->file) - files.begin());
    }
  };
  renumber(sources, listed);
  renumber(targets, difference.written);
}

patch::Index make_index(const PatchSide& old_side, const PatchSide& new_side, const ChangedFiles& difference) {
  patch::Index index{.copies = difference.copies, .content_digest = content_digest_of(new_side, difference.written)};
  if (old_side.manifest && new_side.manifest) {
    index.name = old_side.manifest->name;
    index.old_version = old_side.manifest->version;
    index.new_version = new_side.manifest->version;
  }
  for (const PlannedBlock& planned : difference.blocks) index.blocks.push_back(planned.block);
  list_files(old_side, new_side, difference, index);
  std::ranges::set_difference(old_side.empty_folders, new_side.empty_folders,
                              std::back_inserter(index.removed_folders));
  std::ranges::set_difference(new_side.empty_folders, old_side.empty_folders, std::back_inserter(index.new_folders));
  return index;
}

void require_one_os(const PatchSide& old_side, const PatchSide& new_side) {
  if (!old_side.manifest || !new_side.manifest) return;
  const Manifest &before = *old_side.manifest, &after = *new_side.manifest;
  if (before.os != after.os) fail("the old release is for {}, and the new one for {}", before.os, after.os);
}

/// A release has been through the check for secrets, and a plain folder has not.
void require_no_private_key(const PatchSide& new_side, const ChangedFiles& difference) {
  for (const std::size_t i : difference.written) {
    const std::string& path = new_side.files[i].path;
    if (new_side.manifest || name_of(path) != private_key_name) continue;
    fail("'{}' is a private key, and the patch would give it to every player",
         shown_path(new_side.folder / to_path(path)));
  }
}

PatchSummary summary_of(const PatchSide& old_side, const PatchSide& new_side, const ChangedFiles& difference) {
  PatchSummary summary{.unchanged = new_side.files.size() - difference.written.size()};
  for (const std::size_t i : difference.written) {
    ++(old_side.find(new_side.files[i].path) == nullptr ? summary.added : summary.changed);
  }
  summary.removed = difference.outdated.size() - summary.changed;
  return summary;
}

}  // namespace

PatchSummary make_patch(const PatchSide& old_side, const PatchSide& new_side, const fs::path& out, Level level,
                        const std::optional<patch::PrivateKey>& key) {
  require_one_os(old_side, new_side);
  if (os::status(out)->kind != os::Kind::missing && !patch::starts_as_patch(out)) {
    fail("'{}' is there already, and is no patch", shown_path(out));
  }
  ChangedFiles difference{.written = files_not_in(new_side, old_side), .outdated = files_not_in(old_side, new_side)};
  require_no_private_key(new_side, difference);
  Chunks chunks =
      cut_into_chunks(old_side, difference.outdated, new_side, copy_moved_files(old_side, new_side, difference));
  copy_shared_chunks(chunks, difference.copies);
  difference.blocks = plan_blocks(old_side, new_side, chunks, level);

  PatchSummary summary = summary_of(old_side, new_side, difference);
  PendingFile pending(out);
  patch::PatchWriter writer(pending.file());
  write_blocks(old_side, new_side, difference.blocks, level, writer);
  summary.size = writer.finish(patch::write_index(make_index(old_side, new_side, difference)), key);
  pending.commit();
  return summary;
}

}  // namespace gameship::tool
