#include "tool/archive/unpack.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "common/base/files.hpp"
#include "common/formats/manifest.hpp"
#include "tool/archive/archive_reader.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/host_os.hpp"
#include "tool/base/parallel.hpp"
#include "tool/base/wording.hpp"

namespace gameship::tool {
namespace {

/// Judges each entry before it is written, and finds the manifest.
class UnpackCheck {
 public:
  UnpackCheck(const fs::path& archive, const fs::path& folder, UnpackLimits limits)
      : shown_(shown_path(archive)), limits_(limits) {
    std::error_code unknown;
    room_ = fs::space(folder, unknown).available;
  }

  /// The entry's path in the folder. As no link is ever made, a plain path cannot lead out of it.
  [[nodiscard]] std::string place_of(const ArchiveReader::Entry& entry) const {
    const std::optional<std::string> path = plain_relative_path(entry.name);
    if (!path || (host_os() == HostOs::windows && path->find(':') != std::string::npos)) {
      fail("cannot unpack '{}': '{}' would lie outside its folder", shown_, entry.name);
    }
    if (entry.kind != os::Kind::file && entry.kind != os::Kind::folder) {
      fail("cannot unpack '{}': '{}' is a link or a device, which no release holds", shown_, entry.name);
    }
    return *path;
  }

  void admit(const ArchiveReader::Entry& entry) {
    const std::string path = place_of(entry);
    if (++entries_ > limits_.entries) {
      fail("cannot unpack '{}': it holds more than the limit of {}", shown_, counted(limits_.entries, "file"));
    }
    if (entry.size > limits_.bytes - bytes_) {
      fail("cannot unpack '{}': it holds more than the limit of {}", shown_, shown_size(limits_.bytes));
    }
    bytes_ += entry.size;
    if (bytes_ > room_) {
      fail("cannot unpack '{}': it holds more than the {} that are free for temporary files", shown_,
           shown_size(room_));
    }
    if (name_of(path) != manifest_name) return;
    // A deeper one is an asset.
    const auto depth = static_cast<std::size_t>(std::count(path.begin(), path.end(), '/'));
    if (depth < top_depth_) tops_.clear();
    if (depth <= top_depth_) tops_.emplace_back(folder_of(path));
    top_depth_ = std::min(depth, top_depth_);
  }

  /// The folder of the manifest, once every entry has been admitted.
  [[nodiscard]] std::string top() const {
    if (tops_.empty()) fail("'{}' is no release: it holds no {}", shown_, manifest_name);
    if (tops_.size() > 1) fail("'{}' holds more than one release: '{}' and '{}'", shown_, tops_[0], tops_[1]);
    return tops_[0];
  }

  [[nodiscard]] const std::string& shown() const { return shown_; }
  [[nodiscard]] std::uint64_t entries() const { return entries_; }

 private:
  std::string shown_;
  UnpackLimits limits_;
  std::uint64_t room_ = 0, bytes_ = 0, entries_ = 0;
  std::vector<std::string> tops_;
  std::size_t top_depth_ = SIZE_MAX;
};

/// Writes entries for one thread.
class EntryUnpacker {
 public:
  EntryUnpacker(const fs::path& folder, const UnpackCheck& check) : folder_(folder), check_(check) {}

  void unpack(ArchiveReader& reader, const ArchiveReader::Entry& entry) {
    const std::string path = check_.place_of(entry);
    const std::string_view parent = entry.kind == os::Kind::folder ? std::string_view(path) : folder_of(path);
    if (!open_ || parent != open_name_) {
      create_folders(folder_ / to_path(parent)).value();
      open_ = os::Folder::open(folder_ / to_path(parent)).value();
      open_name_ = parent;
    }
    if (entry.kind == os::Kind::folder) return;
    Result<os::File> file = open_->create_file(name_of(path), entry.mode);
    if (!file && file.error().code == std::errc::file_exists) {
      fail("cannot unpack '{}': two of its entries become the file '{}'", check_.shown(), path);
    }
    reader.copy_to(*file, entry.size);
    file->close().value();
  }

 private:
  const fs::path& folder_;
  const UnpackCheck& check_;
  std::optional<os::Folder> open_;
  std::string open_name_;
};

/// Each thread steps through the whole zip, and unpacks the runs of entries that it reaches first.
void unpack_zip_on_all_cores(const fs::path& archive, const fs::path& folder, const UnpackCheck& check) {
  const std::uint64_t count = check.entries();
  const std::uint64_t run = std::clamp<std::uint64_t>(count / (std::uint64_t{jobs()} * 64), 1, 64);
  std::atomic<std::uint64_t> unclaimed = 0;
  run_on_threads(std::min<std::size_t>(jobs(), 8), [&] {
    ArchiveReader reader(archive);
    EntryUnpacker unpacker(folder, check);
    for (std::uint64_t index = 0, first = 0; (first = unclaimed.fetch_add(run)) < count;) {
      for (; index < std::min(first + run, count); ++index) {
        const std::optional<ArchiveReader::Entry> entry = reader.next();
        if (!entry) fail("cannot unpack '{}': it changed while it was read", check.shown());
        if (index >= first) unpacker.unpack(reader, *entry);
      }
    }
  });
}

/// libarchive composes accents in the names that it reads, and the game asks for the names that were packed.
void restore_decomposed_names(const fs::path& release) {
  const Result<Manifest> manifest = read_manifest(map_file(release / to_path(manifest_name))->text());
  // The caller reports that.
  if (!manifest) return;
  for (const ManifestFile& file : manifest->files) {
    if (is_ascii(file.path) || is_file(release / to_path(file.path))) continue;
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> composed(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(file.path.c_str())), std::free);
    if (!composed) continue;
    fs::path unpacked = release / to_path(reinterpret_cast<const char*>(composed.get()));
    if (!is_file(unpacked)) continue;
    create_folders(release / to_path(folder_of(file.path))).value();
    os::rename(unpacked, release / to_path(file.path)).value();
    do {
      unpacked = unpacked.parent_path();
    } while (os::remove(unpacked));
  }
}

}  // namespace

fs::path unpack_release(const fs::path& archive, const fs::path& folder, UnpackLimits limits) {
  UnpackCheck check(archive, folder, limits);
  ArchiveReader reader(archive);
  EntryUnpacker unpacker(folder, check);
  while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
    check.admit(*entry);
    if (!reader.is_zip()) unpacker.unpack(reader, *entry);
  }
  const std::string top = check.top();
  if (reader.is_zip()) unpack_zip_on_all_cores(archive, folder, check);
  fs::path release = top.empty() ? folder : folder / to_path(top);
  restore_decomposed_names(release);
  return release;
}

}  // namespace gameship::tool
