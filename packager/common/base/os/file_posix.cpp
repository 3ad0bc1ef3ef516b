#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "common/base/os/file.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace gameship::os {
namespace {

constexpr int read_flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
constexpr int create_flags = O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL;
// macOS refuses a single read or write above INT_MAX.
constexpr std::size_t largest_transfer = std::size_t{1} << 30;

Error last_error(const char* action, const std::string& path) {
  const std::error_code code(errno, std::generic_category());
  return {"cannot " + std::string(action) + " '" + path + "': " + code.message(), code};
}

int descriptor(const Handle& handle) { return static_cast<int>(handle.get()); }
mode_t permissions(Mode mode) {
  if (mode == Mode::secret) return 0600;
  return mode == Mode::program ? 0777 : 0666;
}
std::int64_t nanoseconds(const timespec& time) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U + time.tv_nsec);
}

Status to_status(const struct stat& info) {
#ifdef __APPLE__
  const timespec modified = info.st_mtimespec, changed = info.st_ctimespec;
#else
  const timespec modified = info.st_mtim, changed = info.st_ctim;
#endif
  const Kind kind = S_ISREG(info.st_mode)   ? Kind::file
                    : S_ISDIR(info.st_mode) ? Kind::folder
                    : S_ISLNK(info.st_mode) ? Kind::link
                                            : Kind::special;
  return {kind,
          {static_cast<std::uint64_t>(info.st_size), nanoseconds(modified), nanoseconds(changed), info.st_ino,
           static_cast<std::uint64_t>(info.st_dev)}};
}

bool leads_nowhere() { return errno == ENOENT || errno == ENOTDIR || errno == ELOOP; }

}  // namespace

Handle::~Handle() {
  if (value_ != -1) ::close(static_cast<int>(value_));
}

Result<File> File::open(const fs::path& path) {
  Handle handle(::open(path.c_str(), read_flags));
  if (handle.get() < 0) return last_error("read", path.native());
  return File(std::move(handle), path.native());
}

Result<File> File::create(const fs::path& path, Mode mode) {
  Handle handle(::open(path.c_str(), create_flags, permissions(mode)));
  if (handle.get() < 0) return last_error("create", path.native());
  return File(std::move(handle), path.native());
}

Result<File> File::open_to_write(const fs::path& path) {
  Handle handle(::open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
  if (handle.get() < 0) return last_error("write", path.native());
  return File(std::move(handle), path.native());
}

Result<File> File::lock(const fs::path& path) {
  for (;;) {
    Handle handle(::open(path.c_str(), O_RDWR | O_CLOEXEC | O_CREAT | O_NOFOLLOW, permissions(Mode::data)));
    if (handle.get() < 0) return last_error("create", path.native());
    // A network share that has no locks must still take a release.
    if (::flock(descriptor(handle), LOCK_EX | LOCK_NB) != 0 && errno != ENOLCK && errno != ENOTSUP && errno != ENOSYS) {
      if (errno == EWOULDBLOCK) errno = EBUSY;
      return last_error("lock", path.native());
    }
    // The last holder may have removed the file between our open and our lock.
    File file(std::move(handle), path.native());
    const Result<Status> held = file.status();
    if (!held) return held.error();
    if (os::status(path, Links::keep).value_or({}).stamp.is_same_file(held->stamp)) return file;
  }
}

Result<std::size_t> File::read(std::uint64_t offset, char* buffer, std::size_t count) const {
  std::size_t done = 0;
  while (done < count) {
    const ssize_t got = ::pread(descriptor(handle_), buffer + done, std::min(count - done, largest_transfer),
                                static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) return last_error("read", name_);
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return done;
}

Result<> File::write(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put = ::pwrite(descriptor(handle_), bytes.data() + done,
                                 std::min(bytes.size() - done, largest_transfer), static_cast<off_t>(offset + done));
    if (put < 0 && errno != EINTR) return last_error("write", name_);
    if (put > 0) done += static_cast<std::size_t>(put);
  }
  return {};
}

Result<Status> File::status() const {
  struct stat info{};
  if (::fstat(descriptor(handle_), &info) != 0) return last_error("examine", name_);
  return to_status(info);
}

Result<Bytes> File::map() const {
  const Result<Status> info = status();
  if (!info) return info.error();
  if (info->kind != Kind::file) return Error{"cannot read '" + name_ + "': it is not a regular file"};
  const auto size = static_cast<std::size_t>(info->stamp.size);
  if (size == 0) return Bytes();
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor(handle_), 0);
  if (start == MAP_FAILED) return last_error("map", name_);
  return Bytes({static_cast<const char*>(start), size},
               std::shared_ptr<void>(start, [size](void* mapped) { ::munmap(mapped, size); }));
}

Result<> File::sync() const {
#ifdef __APPLE__
  // There fsync() leaves the data in the drive's cache. Not every volume has this stronger call.
  if (::fcntl(descriptor(handle_), F_FULLFSYNC) == 0) return {};
#endif
  if (::fsync(descriptor(handle_)) != 0) return last_error("write", name_);
  return {};
}

#ifdef __linux__
void File::start_writing_out(std::uint64_t size) const {
  if (size > 0) ::sync_file_range(descriptor(handle_), 0, static_cast<off_t>(size), SYNC_FILE_RANGE_WRITE);
}
#endif

Result<> File::close() {
  if (::close(static_cast<int>(handle_.release())) != 0 && errno != EINTR) return last_error("write", name_);
  return {};
}

Result<Folder> Folder::open(const fs::path& path) {
  Handle handle(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECTORY));
  if (handle.get() < 0) return last_error("open the folder", path.native());
  return Folder(std::move(handle), path.native());
}

Result<std::vector<FolderEntry>> Folder::list() const {
  Handle copy(::fcntl(descriptor(handle_), F_DUPFD_CLOEXEC, 0));
  DIR* const opened = copy.get() < 0 ? nullptr : ::fdopendir(descriptor(copy));
  if (opened == nullptr) return last_error("list", name_);
  (void)copy.release();
  const std::unique_ptr<DIR, void (*)(DIR*)> stream(opened, [](DIR* done) { ::closedir(done); });
  ::rewinddir(opened);
  std::vector<FolderEntry> entries;
  for (;;) {
    errno = 0;
    const dirent* entry = ::readdir(opened);
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    Kind kind = entry->d_type == DT_REG ? Kind::file : Kind::folder;
    if (entry->d_type != DT_REG && entry->d_type != DT_DIR) {
      const Result<Status> info = status(name);
      if (!info) return info.error();
      kind = info->kind;
    }
    entries.push_back({std::string(name), kind});
  }
  if (errno != 0) return last_error("list", name_);
  return entries;
}

Result<Status> Folder::status(std::string_view name) const {
  struct stat info{};
  if (::fstatat(descriptor(handle_), std::string(name).c_str(), &info, AT_SYMLINK_NOFOLLOW) == 0)
    return to_status(info);
  if (leads_nowhere()) return Status{};
  return last_error("examine", join_path(name_, name));
}

Result<File> Folder::open_file(std::string_view name) const {
  std::string path = join_path(name_, name);
  Handle handle(::openat(descriptor(handle_), path.c_str() + path.size() - name.size(), read_flags));
  if (handle.get() < 0) return last_error("read", path);
  return File(std::move(handle), std::move(path));
}

Result<File> Folder::create_file(std::string_view name, Mode mode) const {
  std::string path = join_path(name_, name);
  Handle handle(
      ::openat(descriptor(handle_), path.c_str() + path.size() - name.size(), create_flags, permissions(mode)));
  if (handle.get() < 0) return last_error("create", path);
  return File(std::move(handle), std::move(path));
}

Result<Status> status(const fs::path& path, Links links) {
  struct stat info{};
  if (::fstatat(AT_FDCWD, path.c_str(), &info, links == Links::keep ? AT_SYMLINK_NOFOLLOW : 0) == 0) {
    return to_status(info);
  }
  if (leads_nowhere()) return Status{};
  return last_error("examine", path.native());
}

Result<fs::path> real_path(const fs::path& path) {
  const std::unique_ptr<char, void (*)(void*)> real(::realpath(path.c_str(), nullptr), std::free);
  if (!real) return last_error("find", path.native());
  return fs::path(real.get());
}

Result<> create_folder(const fs::path& path) {
  if (::mkdir(path.c_str(), 0777) == 0) return {};
  Error error = last_error("create the folder", path.native());
  if (os::status(path).value_or({}).kind == Kind::folder) return {};
  return error;
}

Result<> rename(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return last_error("replace", to.native());
  return {};
}

Result<> remove(const fs::path& path) {
  if (std::remove(path.c_str()) != 0 && !leads_nowhere()) return last_error("remove", path.native());
  return {};
}

Result<fs::path> executable_path() {
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  return real_path(path.c_str());
#elif defined(__EMSCRIPTEN__)
  // The release's folder is the top of the file system, and Emscripten puts the program's name into $_.
  return "/" / fs::path(environment("_")).filename();
#else
  // Not real_path(): the link still names the folder after a rebuild has replaced the file.
  std::error_code code;
  fs::path path = fs::read_symlink("/proc/self/exe", code);
  if (code) return Error{"cannot read '/proc/self/exe': " + code.message(), code};
  return path;
#endif
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace gameship::os

gameship::fs::path gameship::tidy_path(const fs::path& path) {
  std::error_code ignored;
  fs::path tidy;
  for (const fs::path& part : path.is_absolute() ? path : fs::absolute(path, ignored)) {
    if (part == "..") {
      tidy = (fs::is_symlink(tidy, ignored) ? fs::weakly_canonical(tidy, ignored) : tidy).parent_path();
    } else if (!part.empty() && part != ".") {
      tidy /= part;
    }
  }
  return tidy;
}
