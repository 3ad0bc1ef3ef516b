// Every way in which one file of a plan may need another. The checks ask whether a reference is sure to be broken.
// Pruning asks whether there might be one, so this adds the text of scripts, programs and unknown formats.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tool/checks/usage/unread_ids.hpp"

namespace gameship::tool {

struct Link {
  /// The surest first.
  enum class Kind : std::uint8_t {
    /// In a scene or a known format.
    reference,
    /// A value there that may match by chance.
    possible,
    /// A file name or id in a file that no reader knows, or outside its fields.
    text,
    /// An id that no meta was read for, to the other files that hold it.
    id,
    /// A name without its extension, in any text asset.
    word,
    /// A folder, or the start of a path that the game completes.
    prefix,
    /// From "splash.png" to "splash.de.png" or "splash.png.json", and from "ship.obj" to "ship.mtl".
    variant,
    /// Between a package that ships whole and a file in it, either way.
    package,
    /// Between an asset and its meta, either way.
    meta,
  };

  FileId from = no_file;
  FileGroup to;
  Kind kind = Kind::reference;
  /// 0 when unknown.
  int line = 0;
  std::string spelling;
  /// Of a value that a reader found.
  const Field* field = nullptr;

  [[nodiscard]] bool is_naming() const { return kind <= Kind::variant; }
  /// False for a guess, which a reference that several files answer to is too.
  [[nodiscard]] bool is_sure() const { return (kind == Kind::reference && to.size() == 1) || !is_naming(); }
};

[[nodiscard]] std::string_view word_for(Link::Kind kind);

/// "Textures/splash.png" for "Textures.lowres/splash.de.png": the path with every possible modifier taken out.
[[nodiscard]] std::string without_variants(std::string_view asset);

class Links {
 public:
  /// Reads every file that could hold a name, on all cores.
  explicit Links(const AssetIndex& asset_index);

  const AssetIndex& index;

  [[nodiscard]] std::span<const Link> from(FileId file) const { return by_source_[file]; }
  /// The surest link from each other file that names this one. It looks through all links.
  [[nodiscard]] std::vector<const Link*> naming(FileId file) const;
  /// For each file, the surest link from another file that names it, or null.
  [[nodiscard]] std::vector<const Link*> first_naming_each() const;

 private:
  void join_shared_ids();
  void add_companions();
  void add_variant(std::string_view plain, FileId variant);
  void add_both_ways(FileId one, FileId other, Link::Kind kind);

  SidecarValues sidecars_;
  /// By plain_id().
  std::unordered_map<std::string, std::vector<FileId>> id_holders_;
  std::vector<std::vector<Link>> by_source_;
};

}  // namespace gameship::tool
