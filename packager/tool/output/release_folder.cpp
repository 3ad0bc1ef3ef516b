#include "tool/output/release_folder.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "common/base/files.hpp"
#include "common/formats/manifest.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/parallel.hpp"
#include "tool/base/wording.hpp"

namespace gameship::tool {
namespace {

os::Status status_here(const fs::path& path) { return os::status(path, os::Links::keep).value(); }

bool has_same_content(const fs::path& a, const fs::path& b) {
  const Result<Bytes> first = map_file(a), second = map_file(b);
  return first && second && first->text() == second->text();
}

fs::path unused_number_in(const fs::path& folder) {
  for (int number = 1;; ++number) {
    fs::path place = folder / std::to_string(number);
    if (status_here(place).kind == os::Kind::missing) return place;
  }
}

}  // namespace

void KeptFiles::keep(const fs::path& place, const std::string& name, const fs::path& output) {
  if (folder.empty()) folder = unused_number_in(fs::path(output) += "-kept");
  const fs::path kept = folder / to_path(name);
  Result<> done = create_folders(kept.parent_path());
  if (done && !os::rename(place, kept)) done = write_file(kept, map_file(place)->text(), Durability::sync);
  if (!done) {
    fail("Gameship did not write what '{}' holds, and cannot keep it in '{}': {}; move it away", shown_path(place),
         shown_path(folder), done.error().code.message());
  }
  names.push_back(name);
}

std::uint64_t identity_of(const os::Stamp& stamp) {
  // The time tells files apart on a volume that has no ids.
  return key_of({.modified = stamp.modified, .id = stamp.id, .device = stamp.device});
}

ReleaseFolder::ReleaseFolder(fs::path path, std::vector<std::uint64_t> sources, KeptFiles& kept)
    : path_(std::move(path)),
      work_(path_ / ".gameship-stage", LockedFolder::Life::temporary),
      sources_(std::move(sources)),
      kept_(kept) {}

void ReleaseFolder::examine(std::span<OutputFile> outputs, const Cache& cache) {
  const WrittenFiles written(path_, cache);
  earlier_empty_folders_ = written.empty_folders();
  in_place_ = written.in_place();
  for (const OutputFile& output : outputs) {
    if (output.is_in_place && in_place_.emplace(output.name).second) has_new_in_place_ = true;
  }
  // Only a file that was written under this very spelling counts, as the volume may ignore case.
  std::vector<Pair> pairs;
  std::vector<const WrittenFile*> unwanted;
  auto output = outputs.begin();
  for (const WrittenFile& file : written.files()) {
    while (output != outputs.end() && output->name < file.name) ++output;
    if (output != outputs.end() && output->name == file.name && output->ships()) {
      pairs.emplace_back(&*output, &file);
    } else {
      unwanted.push_back(&file);
    }
  }
  if (!unwanted.empty()) examine_leftovers(unwanted, written);
  parallel_ranges(pairs.size(), 512, [&](std::size_t begin, std::size_t end) {
    examine_copies(std::span(pairs).subspan(begin, end - begin), written);
  });
}

void ReleaseFolder::examine_leftovers(std::span<const WrittenFile* const> files, const WrittenFiles& written) {
  std::sort(sources_.begin(), sources_.end());
  for (const WrittenFile* file : files) {
    if (!is_real_folder(path_, folder_of(file->name))) continue;
    const fs::path place = path_ / to_path(file->name);
    const os::Stamp reached = os::status(place).value_or({}).stamp;
    if (std::binary_search(sources_.begin(), sources_.end(), identity_of(reached))) continue;
    if (written.is_unaltered_copy(file->name)) {
      own_copies_.insert(key_of(reached));
    } else if (!file->is_certain) {
      continue;
    } else if (status_here(place).kind == os::Kind::file) {
      to_keep_.emplace(file->name);
    }
    leftovers_.emplace(file->name);
  }
}

void ReleaseFolder::examine_copies(std::span<const Pair> pairs, const WrittenFiles& written) const {
  std::optional<std::string_view> folder_name;
  std::optional<os::Folder> folder;
  for (const auto& [output, earlier] : pairs) {
    if (output->is_in_place) continue;
    if (folder_name != folder_of(output->name)) {
      const std::string_view known = folder ? *folder_name : "";
      folder_name = folder_of(output->name);
      folder.reset();
      if (is_real_folder(path_, *folder_name, known)) folder = os::Folder::open(path_ / to_path(*folder_name)).value();
    }
    const os::Status status = folder ? folder->status(name_of(output->name)).value() : os::Status{};
    if (status.kind != os::Kind::file) continue;
    output->released = status.stamp;
    const std::uint64_t key = key_of(status.stamp);
    if (earlier->released_key == key) {
      output->released_hash = earlier->hash;
      output->is_released_hash_known = true;
      output->own_copy_key = key;
    } else if (const std::optional<Content> content = content_on_disk(path_ / to_path(output->name), status.stamp)) {
      output->released_hash = content->hash;
      // A program may have lost its right to run, so it is written again.
      output->is_released_hash_known = content->mode == os::Mode::data;
      output->own_copy_key = written.wrote(*earlier, *content) ? key : 0;
    }
  }
}

bool ReleaseFolder::is_current(std::span<const OutputFile> outputs,
                               const std::vector<std::string>& empty_folders) const {
  const auto is_released = [](const OutputFile& output) { return !output.ships() || output.is_released(); };
  const auto is_there = [&](const std::string& folder) { return is_real_folder(path_, folder); };
  return leftovers_.empty() && !has_new_in_place_ && std::all_of(outputs.begin(), outputs.end(), is_released) &&
         std::all_of(empty_folders.begin(), empty_folders.end(), is_there);
}

bool ReleaseFolder::holds_only_leftovers(const std::string& folder) const {
  const std::vector<os::FolderEntry> entries = list_folder(path_ / to_path(folder)).value();
  return std::all_of(entries.begin(), entries.end(), [&](const os::FolderEntry& entry) {
    const std::string name = join_path(folder, entry.name);
    return entry.kind == os::Kind::folder ? holds_only_leftovers(name) : leftovers_.contains(name);
  });
}

/// Finds, before anything is touched, what is not ours and stands where the staged file or folder must go.
void ReleaseFolder::find_files_in_the_way(const std::string& name, os::Kind staged) {
  const fs::path place = path_ / to_path(name);
  const os::Status present = status_here(place);
  if (present.kind == os::Kind::file) {
    if (own_copies_.contains(key_of(present.stamp))) return;
    if (staged == os::Kind::folder || !has_same_content(place, staging() / to_path(name))) to_keep_.insert(name);
  } else if (present.kind == os::Kind::folder && staged == os::Kind::folder) {
    for (const os::FolderEntry& entry : list_folder(staging() / to_path(name)).value())
      find_files_in_the_way(join_path(name, entry.name), entry.kind);
  } else if (present.kind == os::Kind::folder && !holds_only_leftovers(name)) {
    // It may be anything, such as the game's source code, so it is not moved.
    fail("'{}' is in the way of the release, and Gameship did not write it; move it away", shown_path(place));
  }
}

void ReleaseFolder::write_in_place_list() const {
  if (in_place_.empty()) return os::remove(path_ / in_place_list_name).value();
  write_file(staging() / in_place_list_name, fmt::format("{}\n", fmt::join(in_place_, "\n"))).value();
  os::rename(staging() / in_place_list_name, path_ / in_place_list_name).value();
}

void ReleaseFolder::remove_leftovers(const std::vector<std::string>& empty_folders) const {
  const auto remove_if_empty = [&](std::string_view folder) {
    while (!folder.empty() && os::remove(path_ / to_path(folder))) folder = folder_of(folder);
  };
  for (const std::string& name : leftovers_) {
    if (status_here(path_ / to_path(name)).kind != os::Kind::folder) os::remove(path_ / to_path(name)).value();
    remove_if_empty(folder_of(name));
  }
  for (const std::string& folder : earlier_empty_folders_) {
    if (!std::binary_search(empty_folders.begin(), empty_folders.end(), folder) && is_real_folder(path_, folder))
      remove_if_empty(folder);
  }
}

void ReleaseFolder::move_in(const std::string& folder, Names& moved_files) const {
  std::vector<os::FolderEntry> entries = list_folder(staging() / to_path(folder)).value();
  // The manifest goes first, so that a run that is killed here leaves nothing that no manifest lists.
  std::partition(entries.begin(), entries.end(),
                 [](const os::FolderEntry& entry) { return entry.name == manifest_name; });
  for (const os::FolderEntry& entry : entries) {
    const std::string name = join_path(folder, entry.name);
    const fs::path place = path_ / to_path(name);
    const os::Kind present = status_here(place).kind;
    if (entry.kind == os::Kind::folder && present == os::Kind::folder) {
      move_in(name, moved_files);
      continue;
    }
    if (present != os::Kind::missing && (entry.kind != os::Kind::file || present != os::Kind::file))
      remove_tree(place).value();
    const Result<> moved = os::rename(staging() / to_path(name), place);
    if (entry.kind == os::Kind::file) {
      moved.value();
      moved_files.insert(name);
    } else if (!moved) {
      // Windows moves no folder while a file in it is open, as in a virus scanner. The files themselves can move.
      os::create_folder(place).value();
      move_in(name, moved_files);
    }
  }
}

void ReleaseFolder::commit(std::span<OutputFile> outputs, const std::vector<std::string>& empty_folders) {
  create_folders(staging()).value();
  for (const std::string& folder : empty_folders) create_folders(staging() / to_path(folder)).value();
  for (const OutputFile& output : outputs) {
    if (!output.is_staged) continue;
    own_copies_.insert(output.own_copy_key);
    if (!in_place_.empty()) in_place_.erase(std::string(output.name));
  }
  find_files_in_the_way("", os::Kind::folder);
  for (const std::string& name : to_keep_) {
    // Where case is ignored, one file may be listed under two spellings.
    if (status_here(path_ / to_path(name)).kind != os::Kind::missing) kept_.keep(path_ / to_path(name), name, path_);
  }
  write_in_place_list();
  remove_leftovers(empty_folders);
  Names moved_files;
  move_in("", moved_files);
  // Moving a file changes its stamp. Moving the folder above it does not.
  for (OutputFile& output : outputs) {
    if (output.is_staged && moved_files.contains(output.name))
      output.released = status_here(path_ / to_path(output.name)).stamp;
  }
}

}  // namespace gameship::tool
