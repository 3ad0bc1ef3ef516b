#include "common/base/files.hpp"

#include <mutex>
#include <random>

namespace gameship {

bool is_file(const fs::path& path) { return os::status(path).value_or({}).kind == os::Kind::file; }
bool is_folder(const fs::path& path) { return os::status(path).value_or({}).kind == os::Kind::folder; }

Result<std::string> read_file(const fs::path& path) {
  const Result<os::File> file = os::File::open(path);
  if (!file) return file.error();
  const Result<os::Status> status = file->status();
  if (!status) return status.error();
  if (status->kind != os::Kind::file) return Error{"cannot read '" + file->name() + "': it is not a regular file"};
  std::string content(static_cast<std::size_t>(status->stamp.size), '\0');
  const Result<std::size_t> count = file->read(0, content.data(), content.size());
  if (!count) return count.error();
  content.resize(*count);
  return content;
}

Result<Bytes> map_file(const fs::path& path) {
  const Result<os::File> file = os::File::open(path);
  if (!file) return file.error();
  return file->map();
}

Result<std::vector<os::FolderEntry>> list_folder(const fs::path& path) {
  const Result<os::Folder> folder = os::Folder::open(path);
  if (!folder) return folder.error();
  return folder->list();
}

Result<> write_file(const fs::path& path, std::string_view content, Durability durability, os::Mode mode) {
  if (Result<> made = create_folders(path.parent_path()); !made) return made;
  const fs::path temporary = path.parent_path() / ("." + unique_word() + std::string(temporary_suffix));
  Result<os::File> file = os::File::create(temporary, mode);
  if (!file) return Error{"cannot write '" + to_text(path) + "': " + file.error().code.message(), file.error().code};
  Result<> done = file->write(0, content);
  if (done && durability == Durability::sync) done = file->sync();
  if (Result<> closed = file->close(); done) done = std::move(closed);
  if (done) done = os::rename(temporary, path);
  if (done) return done;
  (void)os::remove(temporary);
  return Error{"cannot write '" + to_text(path) + "': " + done.error().code.message(), done.error().code};
}

Result<> create_folders(const fs::path& path) {
  if (path.empty() || is_folder(path)) return {};
  if (path.has_relative_path()) {
    if (Result<> made = create_folders(path.parent_path()); !made) return made;
  }
  return os::create_folder(path);
}

Result<> remove_tree(const fs::path& path) {
  const Result<os::Status> status = os::status(path, os::Links::keep);
  if (!status) return status.error();
  if (status->kind == os::Kind::folder) {
    const Result<std::vector<os::FolderEntry>> entries = list_folder(path);
    if (!entries) return entries.error();
    for (const os::FolderEntry& entry : *entries) {
      const fs::path child = path / to_path(entry.name);
      if (Result<> gone = entry.kind == os::Kind::folder ? remove_tree(child) : os::remove(child); !gone) return gone;
    }
  }
  return os::remove(path);
}

std::string unique_word() {
  // Setting one up takes a seventh of a small save on a RAM disk. Never destroyed, as a game may save until it ends.
  static auto& random = *new std::random_device;
  static auto& mutex = *new std::mutex;
  const std::lock_guard lock(mutex);
  return std::to_string((std::uint64_t{random()} << 32) | random());
}

}  // namespace gameship
