// What a meta looks like in a project, and the one reader of metas for the checks and the runtime.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json_reader.hpp"

namespace gameship {

inline constexpr std::size_t max_meta_size = std::size_t{16} << 20;

/// Each field is a key path such as `meta.uid` or `Resources[].Id`. An empty one is not read.
struct MetaForm {
  std::string suffix = ".meta";
  std::string id = "Guid";
  std::string path = "Asset";
  std::string name = "FileName";
  std::string type = "Type";
  std::string location = "Location";

  [[nodiscard]] bool is_meta(std::string_view file) const {
    return file.size() >= suffix.size() && file.substr(file.size() - suffix.size()) == suffix;
  }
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

[[nodiscard]] MetaContent read_meta_content(std::string_view text, const MetaForm& form);

}  // namespace gameship
