// A Plan is every file of a release: its source, its place and why it ships. The folder, the archive, the report and
// a dry run all come from it, and the checks read nothing else. A finished release is read back into a Plan too.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/assets/roots.hpp"
#include "common/formats/guid_database.hpp"
#include "tool/plan/source.hpp"
#include "tool/settings/target.hpp"

namespace gameship::tool {

struct Facts;

/// Why a file ships. `listed` comes from the `files` setting.
enum class Reason : std::uint8_t { asset, executable, library, listed, generated };

[[nodiscard]] std::string_view word_for(Reason reason);

/// Where a web release has its parts: the few compressed files that carry the game and its assets.
inline constexpr std::string_view parts_folder = "gameship-data";

struct PlanFile {
  /// From the release's folder, with `/`: "ProjectAssets/Textures/ship.png".
  std::string path;
  Source source;
  Reason reason = Reason::asset;
  Root root = Root::none;
  /// It lies in a package that ships in the root. It answers to references, and is not written by itself.
  bool in_package = false;
  /// A mount's `guidsdb_ignore_filters` keep it out of guids.db.
  bool left_out_of_guids = false;
  /// It, or the asset that it is the meta of, ships only if the game names it.
  bool is_editor_source = false;
  /// Of a web release: it lies in a part, and reaches the game's file system from there.
  bool in_part = false;
  /// Of a web release: it lies in the zip as it is, for the page or for people. It may be `in_part` too.
  bool is_served = false;
  /// Where asset() starts in `path`.
  std::uint16_t asset_start = 0;
  /// What inspect() made of the content. Null until the file has been read, and for most files after that.
  std::shared_ptr<const Facts> facts;

  /// The path in its root: "Textures/ship.png". For a file in no root, its path.
  [[nodiscard]] std::string_view asset() const { return std::string_view(path).substr(asset_start); }
  /// Only the plan of a finished release has these.
  [[nodiscard]] bool is_part() const { return reason == Reason::generated && folder_of(path) == parts_folder; }
  [[nodiscard]] bool is_only_in_part() const { return in_part && !is_served; }
};

/// A file or folder in a root that does not ship.
struct LeftOut {
  enum class Why : std::uint8_t { ignored, litter, unusable, pruned, editor_source };

  Root root = Root::none;
  std::string asset;
  bool is_folder = false;
  /// An `unusable` one, such as a broken link, has its own diagnostic already.
  Why why = Why::ignored;
};

/// A folder in a root, the root itself ("") included. Empty ones ship too.
struct PlanFolder {
  Root root = Root::none;
  std::string asset;
};

struct Plan {
  std::string name, version;
  Target target;
  Roots roots = Roots::of_default_release();
  /// The folder of the release that holds the roots: "", or "<name>.app/Contents/Resources".
  std::string roots_folder;
  /// It was read back from a release folder or an archive. Only then does a root hold its guids.db.
  bool is_finished_release = false;
  /// Sorted by path, in bytes, once sort() has been called.
  std::vector<PlanFile> files;
  /// Both sorted by root, then path.
  std::vector<PlanFolder> folders;
  std::vector<LeftOut> left_out;
  /// Folders that `files` brought and that may be empty, by their paths in the release.
  std::vector<std::string> listed_folders;
  /// The guids.db that a source root holds, which an engine may have written.
  std::map<Root, Source> own_guid_databases;
  /// What the user should know of what ships, a line each.
  std::vector<std::string> summary;

  /// The place in the release of a path in a root.
  [[nodiscard]] std::string path_of(Root root, std::string_view asset) const;
  /// The place in the release of a packed root.
  [[nodiscard]] std::string package_of(Root root) const { return join_path(roots_folder, roots[root].package()); }
  /// Roots::holder_of(), for a path in the release.
  [[nodiscard]] std::pair<Root, std::string_view> holder_of(std::string_view path) const;
  /// Makes a file of a root. It is not added.
  [[nodiscard]] PlanFile asset_file(Root root, std::string_view asset, Source source) const;
  void sort();

  /// Null when there is none.
  [[nodiscard]] const PlanFile* find(std::string_view path) const;
  [[nodiscard]] const PlanFile* executable() const;
  /// The folders in a root that hold nothing that ships, by their paths in it. Root::none gives the listed ones.
  [[nodiscard]] std::vector<std::string> empty_folders(Root root) const;
};

}  // namespace gameship::tool
