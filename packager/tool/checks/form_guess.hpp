// Which `meta` setting a project's sidecar files would need.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tool/checks/names/asset_index.hpp"

namespace gameship::tool {

struct FormGuess {
  MetaForm form;
  /// How many files have this form, and the first of them.
  std::size_t count = 0;
  FileId example = no_file;
  /// No sidecar is in another form.
  bool is_unanimous = true;
  /// False when the sidecars neither lie beside their assets nor name them, so that they are best left unread.
  bool is_usable = true;

  /// The value for the `meta` setting, as JSON on one line.
  [[nodiscard]] std::string setting() const;
};

/// Nothing unless most of the sidecars are plainly in one form that the settings do not read, or there are none and
/// one file lists ids and paths.
[[nodiscard]] std::optional<FormGuess> guess_meta_form(const AssetIndex& index);

/// By its name. `gameship meta` reads few files, and must read this one.
[[nodiscard]] bool may_be_registry(std::string_view asset);

}  // namespace gameship::tool
