// What a meta looks like in a project, and the one reader of metas for the checks and the runtime.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/formats/json_reader.hpp"

namespace gameship {

inline constexpr std::size_t max_meta_size = std::size_t{16} << 20;

/// In the form of a registry: the key that an entry stands under.
inline constexpr std::string_view entry_key = "*";

enum class Syntax : std::uint8_t { json, yaml, xml, ini };
/// As `meta.format` has them.
inline constexpr std::array<std::string_view, 4> syntax_words = {"json", "yaml", "xml", "ini"};

/// As walk_json(). The parsers of the other syntaxes are in markup/, which not every game links.
using TextWalker = std::optional<JsonProblem> (*)(Syntax, std::string_view text, const JsonVisitor& visit);

/// Each field is a key path such as `meta.uid` or `Resources[].Id`. An empty one is not read.
/// With an empty suffix no file is a meta.
struct MetaForm {
  std::string suffix = ".meta";
  std::string id = "Guid";
  std::string path = "Asset";
  std::string name = "FileName";
  std::string type = "Type";
  std::string location = "Location";
  Syntax syntax = Syntax::json;
  /// The path in a root of one file that lists the ids. There are no sidecars then, and `id` and `path` are plain keys,
  /// or `entry_key`. Without `path`, it is the entry's value.
  std::string registry = {};

  /// The suffix may be in any letter case.
  [[nodiscard]] bool is_meta(std::string_view file) const;
  /// The file or folder that a meta lies beside: "a.png" for "a.png.meta", "ui" for "ui.meta" and for "ui/.meta".
  [[nodiscard]] std::string_view beside(std::string_view meta) const {
    meta.remove_suffix(suffix.size());
    return !meta.empty() && meta.back() == '/' ? meta.substr(0, meta.size() - 1) : meta;
  }
  /// Whether these are the keys that a project has without a `meta` setting.
  [[nodiscard]] bool has_five_keys() const;
};

struct MetaField {
  std::string value;
  /// 0 when the meta does not have the field.
  int line = 0;
};

/// A meta's values as they are written.
struct MetaContent {
  std::vector<MetaField> ids;
  MetaField path, name, type, location;
  /// Set when the meta is unreadable, or a key that it needs is missing or mistyped.
  std::optional<JsonProblem> problem;
};

/// A meta needs its id and its path, where the form names them. An id in an array may be absent, and 0 there is none.
/// Without a walker the text is read as JSON.
[[nodiscard]] MetaContent read_meta_content(std::string_view text, const MetaForm& form, TextWalker walker = nullptr);

struct RegistryEntry {
  /// The path is as written.
  std::string id, path;
  int line = 0;
};

struct RegistryContent {
  std::vector<RegistryEntry> entries;
  std::optional<JsonProblem> problem;
};

/// An entry is any object or value that gives both an id and a path.
[[nodiscard]] RegistryContent read_registry_content(std::string_view text, const MetaForm& form, TextWalker walker);
/// The paths in a root that an entry may mean: from the registry's folder, from an "Assets" folder beside it, and else
/// from the top.
[[nodiscard]] std::array<std::string, 3> paths_in_registry(const MetaForm& form, std::string_view written);

}  // namespace gameship
