// Files and folders, for C.
#include <algorithm>
#include <cstdio>
#include <memory>

#include "common/base/text.hpp"
#include "runtime/paths/trace.hpp"
#include "runtime/vfs/c/shared.hpp"
#include "runtime/vfs/virtual_path.hpp"

namespace gameship::c {
namespace {

/// A name that no file answers to is a failed load like any other.
Result<std::string> path_to_load(const Vfs& vfs, const char* name) {
  Result<std::string> path = path_of(vfs, name);
  if (!path) trace_failure(text_of(name), path.error().message);
  return path;
}

Result<FileStatus> status_of(const Vfs& vfs, const char* name) {
  // A folder comes first, or "Music" would mean "Music.zip".
  if (const std::string folder = whole_path(name); vfs.exists(folder)) {
    if (Result<FileStatus> status = vfs.stat(folder); status && status->is_folder) return status;
  }
  const Result<std::string> path = path_of(vfs, name);
  return path ? vfs.stat(*path) : path.error();
}

template <typename Text>
char** list_as(gameship_vfs* vfs, const char* folder, Listing listing, const Text& text_for) {
  return call<char**>(nullptr, [&]() -> Result<char**> {
    const Result<std::vector<ListEntry>> entries = vfs_of(vfs).list(whole_path(folder), listing);
    if (!entries) return entries.error();
    std::vector<std::string> texts;
    for (const ListEntry& entry : *entries) texts.emplace_back(text_for(entry));
    // One mount may have a file where another has a folder.
    texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
    return copy_of(texts);
  });
}

Result<gameship_file*> open_file(Vfs& vfs, const char* name, std::string_view mode) {
  if (mode.ends_with('b')) mode.remove_suffix(1);
  auto file = std::make_unique<gameship_file>(gameship_file{std::string(text_of(name))});
  if (mode == "r") {
    const Result<std::string> path = path_to_load(vfs, name);
    Result<Stream> stream = path ? vfs.open(*path) : path.error();
    if (!stream) return stream.error();
    file->in = std::move(*stream);
  } else if (mode == "w" || mode == "a") {
    Result<WriteStream> stream = mode == "w" ? vfs.open_write(whole_path(name)) : vfs.open_append(whole_path(name));
    if (!stream) return stream.error();
    file->out = std::move(*stream);
  } else {
    return vfs::vfs_error(std::errc::invalid_argument,
                          "cannot open '" + file->path + R"(': the mode must be "r", "w" or "a")");
  }
  return file.release();
}

Error not_open_for(const gameship_file* file, const char* what) {
  return vfs::vfs_error(std::errc::bad_file_descriptor,
                        file == nullptr ? "the gameship_file is NULL" : "'" + file->path + "' is not open for " + what);
}

bool can_read(const gameship_file* file) { return file != nullptr && file->in; }
bool can_write(const gameship_file* file) { return file != nullptr && file->out; }

ByteOrder order_of(gameship_byte_order order) {
  return order == GAMESHIP_BIG_ENDIAN ? ByteOrder::big : ByteOrder::little;
}

}  // namespace
}  // namespace gameship::c

using namespace gameship;
using namespace gameship::c;

gameship_file* gameship::c_file(Stream stream) { return new gameship_file{"the stream", std::move(stream)}; }

char** gameship_list(gameship_vfs* vfs, const char* folder, bool recursive) {
  return list_as(vfs, folder, recursive ? Listing::recursive : Listing::direct,
                 [](const ListEntry& entry) { return entry.path + (entry.is_folder ? "/" : ""); });
}

char** gameship_list_names(gameship_vfs* vfs, const char* folder) {
  return list_as(vfs, folder, Listing::direct, [](const ListEntry& entry) { return name_of(entry.path); });
}

bool gameship_exists(gameship_vfs* vfs, const char* name) {
  return call(false, [&] {
    const std::string_view text = text_of(name);
    return vfs_of(vfs).exists(whole_path(name)) || (!text.starts_with('/') && vfs_of(vfs).resolve(text));
  });
}

bool gameship_stat(gameship_vfs* vfs, const char* name, gameship_status* status) {
  return succeeds([&]() -> Result<> {
    const Result<FileStatus> found = status_of(vfs_of(vfs), name);
    if (!found) return found.error();
    const std::int64_t modified = found->modified ? std::chrono::system_clock::to_time_t(*found->modified) : -1;
    *status = {found->size, modified, found->is_folder, found->writable};
    return {};
  });
}

char* gameship_resolve(gameship_vfs* vfs, const char* name, const char* from) {
  return call<char*>(nullptr, [&] {
    const Result<std::string> path = vfs_of(vfs).resolve(text_of(name), text_of(from));
    return path ? Result<char*>(copy_of(*path)) : path.error();
  });
}

char* gameship_origin(gameship_vfs* vfs, const char* name) {
  return call<char*>(nullptr, [&] {
    const Result<FileStatus> status = status_of(vfs_of(vfs), name);
    return status ? Result<char*>(copy_of(status->origin)) : status.error();
  });
}

void* gameship_load(gameship_vfs* vfs, const char* name, size_t* size) {
  if (size != nullptr) *size = 0;
  return call<char*>(nullptr, [&]() -> Result<char*> {
    const Result<std::string> path = path_to_load(vfs_of(vfs), name);
    const Result<Bytes> content = path ? vfs_of(vfs).read(*path) : path.error();
    if (!content) return content.error();
    char* const copy = copy_of(content->text());
    if (size != nullptr) *size = content->size();
    return copy;
  });
}

bool gameship_save(gameship_vfs* vfs, const char* path, const void* content, size_t size) {
  return succeeds([&] { return vfs_of(vfs).write(whole_path(path), {static_cast<const char*>(content), size}); });
}

bool gameship_make_folder(gameship_vfs* vfs, const char* path) {
  return succeeds([&] { return vfs_of(vfs).make_folder(whole_path(path)); });
}

bool gameship_remove(gameship_vfs* vfs, const char* path) {
  return succeeds([&] { return vfs_of(vfs).remove(whole_path(path)); });
}

bool gameship_rename(gameship_vfs* vfs, const char* from, const char* to) {
  return succeeds([&] { return vfs_of(vfs).rename(whole_path(from), whole_path(to)); });
}

gameship_file* gameship_open(gameship_vfs* vfs, const char* name, const char* mode) {
  return call<gameship_file*>(nullptr, [&] { return open_file(vfs_of(vfs), name, text_of(mode)); });
}

bool gameship_close(gameship_file* file) {
  const std::unique_ptr<gameship_file> owned(file);
  return succeeds([&] { return can_write(file) ? file->out->close() : Result<>(); });
}

void gameship_discard(gameship_file* file) {
  const std::unique_ptr<gameship_file> owned(file);
  if (can_write(file)) file->out->discard();
}

int64_t gameship_read(gameship_file* file, void* buffer, size_t count) {
  constexpr std::size_t failed = SIZE_MAX;
  const std::size_t got =
      call(failed, [&] { return can_read(file) ? file->in->read(buffer, count) : not_open_for(file, "reading"); });
  return got == failed ? -1 : static_cast<int64_t>(got);
}

bool gameship_write(gameship_file* file, const void* bytes, size_t count) {
  return succeeds([&] { return can_write(file) ? file->out->write(bytes, count) : not_open_for(file, "writing"); });
}

bool gameship_flush(gameship_file* file) {
  return succeeds([&] { return can_write(file) ? file->out->flush() : not_open_for(file, "writing"); });
}

int64_t gameship_seek(gameship_file* file, int64_t offset, int whence) {
  const bool has_moved = succeeds([&]() -> Result<> {
    if (file == nullptr) return not_open_for(file, "seeking");
    const int64_t start = whence == SEEK_CUR ? gameship_tell(file) : whence == SEEK_END ? gameship_size(file) : 0;
    if (offset < -start)
      return vfs::vfs_error(std::errc::invalid_seek, "cannot seek before the start of '" + file->path + "'");
    const std::uint64_t place = static_cast<std::uint64_t>(start) + static_cast<std::uint64_t>(offset);
    return file->in ? file->in->seek(place) : file->out->seek(place);
  });
  return has_moved ? gameship_tell(file) : -1;
}

int64_t gameship_tell(const gameship_file* file) {
  return file == nullptr ? -1 : static_cast<int64_t>(file->in ? file->in->tell() : file->out->tell());
}

int64_t gameship_size(const gameship_file* file) {
  return file == nullptr ? -1 : static_cast<int64_t>(file->in ? file->in->size() : file->out->size());
}

bool gameship_eof(const gameship_file* file) { return gameship_tell(file) == gameship_size(file); }

bool gameship_read_unsigned(gameship_file* file, uint64_t* value, size_t size, gameship_byte_order order) {
  return succeeds([&]() -> Result<> {
    const Result<std::uint64_t> read =
        can_read(file) ? file->in->read_unsigned(size, order_of(order)) : not_open_for(file, "reading");
    if (!read) return read.error();
    *value = *read;
    return {};
  });
}

bool gameship_write_unsigned(gameship_file* file, uint64_t value, size_t size, gameship_byte_order order) {
  return succeeds([&] {
    return can_write(file) ? file->out->write_unsigned(value, size, order_of(order)) : not_open_for(file, "writing");
  });
}
