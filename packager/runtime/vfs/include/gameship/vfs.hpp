// One tree of files, made of mounts: folders, zips, .gpak files, memory and packages of your own.
//
// A virtual path is absolute and UTF-8: "/assets/Textures/ship.png". Its letter case counts on every OS. Backslashes,
// `.` and `..` are accepted, and are resolved before any mount is asked, so no path leaves a mount.
//
// Where mounts overlap, the higher priority wins, and at equal priority the later mount. A mount lists its files once,
// so look-up never touches the disk, and a folder exists while it holds a file. A writable mount differs: it is
// compared with the disk at each look-up, and it has empty folders.
//
// An absolute path on disk that lies in a mounted folder works wherever a virtual path does, and a mod replaces its
// file all the same. One that starts at project_assets_dir() works in a packed release too. A text that could be either
// is virtual if it exists as such, or lies below a mount point other than "/".
//
// A loose file whose name is decomposed, as macOS may give it, also answers to the composed name. `gameship verify`
// still reports that, as a package does not forgive it.
//
// Every call is safe from several threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <gameship/bytes.hpp>
#include <gameship/result.hpp>
#include <gameship/vfs_package.hpp>
#include <gameship/vfs_stream.hpp>
#include <gameship/vfs_write_stream.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gameship {

/// Where mount_game() and mount_saves() put their folders.
inline constexpr std::string_view project_mount_point = "/assets";
inline constexpr std::string_view engine_mount_point = "/engine";
inline constexpr std::string_view saves_mount_point = "/saves";
inline constexpr std::string_view guid_scheme = "guid://";

enum class MountId : std::uint64_t {};

/// How poll_changes() learns of a folder's changes. `automatic` uses inotify or ReadDirectoryChangesW, and sweeps on
/// macOS, where the OS refuses, and past 16 mounted folders on Linux. `sweep` compares time stamps on a thread, at most
/// ten times a second. It is for network drives, and for Wine 8, which loses track of a folder that is moved.
/// A mounted package is watched by its time stamp, up to eight of them in one poll.
enum class Watch { off, automatic, sweep };

/// The keys of a project's metas, as in the `meta` setting. An empty one is not read.
struct MetaKeys {
  std::string suffix = ".meta";
  std::string id = {}, path = {}, name = {};
  /// All but JSON need <gameship/vfs_sidecars.hpp>, or a guids.db.
  enum class Format { json, yaml, xml, ini };
  Format format = Format::json;
};

struct MountOptions {
  int priority = 0;
  /// For a folder, which is then created if it is missing, and for memory. A name or an id finds a file that another
  /// program has put there only after a poll, a listing or a look-up by its path.
  bool writable = false;
  /// Shows a folder as it is: litter is not hidden, and packages and mount files are ordinary files.
  bool plain = false;
  Watch watch = Watch::automatic;
  /// Finds ids in the metas even when there is a guids.db.
  bool skip_guid_database = false;
  /// Without it, metas have the form that the game's project file gives.
  std::optional<MetaKeys> meta = {};
  /// A link is followed when it ends inside the mount, or inside one of these folders. So is a mount point, outside the
  /// game's own roots.
  std::vector<std::filesystem::path> link_targets = {};
  /// Mounts only this folder of the package or folder.
  std::string subfolder = {};
  /// Maps zips and .gpaks into memory, as is always done on Windows, so that a stored entry is not copied. Elsewhere
  /// the game may then crash if one is overwritten in place. Without it, only 100 packages are kept open, and to
  /// rename a new file over any other counts as overwriting it.
  bool map_packages = false;
};

struct GameOptions {
  /// A folder or package to use in place of that root. A relative path starts at the executable's folder.
  std::filesystem::path data_path = {}, engine_data_path = {};
  bool skip_guid_database = false;
  /// Without it, the roots are watched in a development build only.
  std::optional<Watch> watch = {};
  /// As in MountOptions.
  bool map_packages = false;
};

struct MountInfo {
  MountId id = {};
  std::string point;
  /// The folder, or the package's name.
  std::string origin;
  int priority = 0;
  bool writable = false;
  /// It replaces files by path and by id, but takes no name that the game's own mounts or a lower mod answer to.
  /// Every mount but the game's roots and saves is a mod. In a tree without those roots, a mod is what mount_mods()
  /// mounted, and a mount over another at the same point.
  bool is_mod = false;
};

struct FileStatus {
  bool is_folder = false;
  std::uint64_t size = 0;
  bool writable = false;
  /// The loose file or the package that holds the content. Empty for a folder.
  std::string origin;
  /// Nothing where the package does not say, and for a folder that is not on disk.
  std::optional<FileTime> modified = {};
};

struct ListEntry {
  /// The whole virtual path.
  std::string path;
  bool is_folder = false;
};

/// `recursive` lists every file below the folder, and no folders.
enum class Listing { direct, recursive };

struct FileChange {
  enum class Kind { added, changed, removed };

  std::string path;
  Kind kind = Kind::changed;
  /// Vfs::revision() just after the change. What was read at that revision or a later one is up to date.
  std::uint64_t revision = UINT64_MAX;
};

class Vfs {
 public:
  Vfs();
  Vfs(Vfs&& other) noexcept;
  Vfs& operator=(Vfs&& other) noexcept;
  ~Vfs();

  /// Mounts the first root at "/assets", the second at "/engine" and each other at "/<its place in the release>". An
  /// earlier root wins a name. These are the source folders in Debug, and the release's folders or .gpak files
  /// otherwise.
  Result<> mount_game(const GameOptions& options = {});
  /// The same, with `-data_path FOLDER` and `-skip_guidsdb` from main()'s arguments, in UTF-8. Others are passed over.
  Result<> mount_game(int argc, const char* const* argv, GameOptions options = {});
  /// Mounts each folder, zip and .gpak in `folder` as a mod, in the order of their names whatever their case, so that
  /// the last wins. A mod that cannot be mounted is left out with a warning. A `folder` that is not there has no mods.
  Result<std::vector<MountInfo>> mount_mods(std::string_view point, const std::filesystem::path& folder,
                                            const MountOptions& options = {});
  /// Mounts save_dir() at "/saves", writable and plain. Its files answer to their paths only, never to a name or an id.
  Result<MountId> mount_saves();
  /// Mounts a data folder, a zip or a .gpak. A relative `place` starts at the executable's folder.
  Result<MountId> mount(std::string_view point, const std::filesystem::path& place, const MountOptions& options = {});
  Result<MountId> mount(std::string_view point, std::shared_ptr<const Package> package,
                        const MountOptions& options = {});
  /// `files` gives content by relative path.
  Result<MountId> mount_memory(std::string_view point, std::map<std::string, std::string> files,
                               const MountOptions& options = {});
  /// Bytes and streams that came from the mount stay valid. False when there was no such mount.
  bool unmount(MountId mount);
  /// Removes every mount at exactly this point.
  bool unmount(std::string_view point);
  /// The winner first.
  [[nodiscard]] std::vector<MountInfo> mounts() const;

  // These take a virtual path, "guid://<id>", or an absolute path on disk that lies in a mount. When there is no such
  // file, the error's code is std::errc::no_such_file_or_directory, and its message gives the right spelling if only
  // the case is wrong.

  /// True for a file or a folder.
  [[nodiscard]] bool exists(std::string_view path) const;
  [[nodiscard]] Result<FileStatus> stat(std::string_view path) const;
  /// Sorted by path, over all mounts. Files with modifiers have their real names. A root's guids.db is left out, and so
  /// is what does not ship, except in a folder of which nothing ships.
  [[nodiscard]] Result<std::vector<ListEntry>> list(std::string_view folder, Listing listing = Listing::direct) const;
  /// A damaged file is an error; lower mounts are not tried in its place.
  /// This and open() write each load and failure to the trace. A file that a writable mount lacks is no failure.
  [[nodiscard]] Result<Bytes> read(std::string_view path) const;
  /// Of a packed file over 1 MiB, the stream holds only a part, and checks the CRC when reads in order reach the end.
  [[nodiscard]] Result<Stream> open(std::string_view path) const;

  /// Replaces or creates a file in one step, in the highest writable mount above `path`. Creates its folders, and
  /// flushes it to the disk. Refuses a name that Windows would refuse, a name that differs from another only in case,
  /// and a file that the mount would hide or that a higher mount would cover.
  Result<> write(std::string_view path, std::string_view content);
  /// The same piece by piece. The old file stays until the stream is closed, which fails if its folder was renamed.
  [[nodiscard]] Result<WriteStream> open_write(std::string_view path);
  /// Adds to the end of a file, which is first created, or copied from a lower mount, if need be. A file on disk takes
  /// one such stream at a time.
  [[nodiscard]] Result<WriteStream> open_append(std::string_view path);
  /// With the folders above it. One that is there already is no error.
  Result<> make_folder(std::string_view path);
  /// A file or an empty folder. The folders that this empties go too, unless make_folder() was called for them.
  Result<> remove(std::string_view path);
  /// Moves a file or folder within its mount, in one step. A file at `to` is replaced, and a folder is not.
  Result<> rename(std::string_view from, std::string_view to);

  /// The plain virtual path of a file, which is the same for every way to name it: a virtual path, an id,
  /// the name in its meta, or a partial path ("ship.png", "ship", "Textures/ship.png", "res://Textures/ship.png").
  /// `from` is the virtual path of the file that holds the reference. With it, the answer is the file that
  /// `gameship verify` found, and a path may start at that file's folder. Without it, it is the first of matches().
  /// Each mount counts as a root, in the order of mounts, with mods last.
  [[nodiscard]] Result<std::string> resolve(std::string_view reference, std::string_view from = {}) const;
  /// Every file that answers to a name or partial path, best first. More than one is an ambiguity.
  [[nodiscard]] std::vector<std::string> matches(std::string_view name) const;
  /// Whether a mod gives the file at this plain virtual path.
  [[nodiscard]] bool is_from_mod(std::string_view path) const;
  /// A file's id, without "guid://".
  [[nodiscard]] Result<std::string> guid_of(std::string_view path) const;

  /// Between a virtual path and an absolute path inside a mounted folder. The file need not exist. One in a package has
  /// no such path.
  [[nodiscard]] Result<std::string> virtual_path(const std::filesystem::path& native) const;
  [[nodiscard]] Result<std::filesystem::path> native_path(std::string_view path) const;

  /// With "de" active, "splash.de.png" answers for "splash.png", and "voices.de/" for "voices/". Earlier ones win.
  void set_modifiers(std::vector<std::string> modifiers);

  /// Takes in one file that has appeared in a mounted folder, without a new scan.
  Result<> add_file(std::string_view path);
  /// Scans every mounted folder and package file again. A mount that fails stays as it was.
  Result<> reload();
  /// Takes in what has changed on disk, and gives the paths that were added, changed or removed since the last call,
  /// sorted. Writes and a switch of modifiers count too; mounting does not. Cheap enough for every frame.
  /// A save by renaming is one `changed`, or `removed` and then `added` when a poll falls between the editor's two
  /// steps. Every file of a replaced package or folder counts as changed.
  [[nodiscard]] std::vector<FileChange> poll_changes();

  /// Moves on whenever resolve() may answer differently, for a cache of its answers. It takes no lock.
  [[nodiscard]] std::uint64_t revision() const;

  /// What went wrong since the last call without failing one, such as a stale guids.db. At most 100 are kept.
  [[nodiscard]] std::vector<std::string> take_warnings();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace gameship
