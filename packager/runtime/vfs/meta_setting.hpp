// The `meta` setting at run time. The packager has checked it, so what does not fit is passed over here.
#pragma once

#include "common/formats/meta_form.hpp"
#include "common/text.hpp"
#include "runtime/vfs/warnings.hpp"

namespace gameship::vfs {

/// Follows `extends`. A file that is not there gives the usual form.
[[nodiscard]] MetaForm meta_form_in_project(const fs::path& project_file, Warnings& warnings);
[[nodiscard]] MetaForm meta_form_in_manifest(std::string_view manifest);

/// Of the running game: from its project file in a development build, and from its manifest in a release.
[[nodiscard]] MetaForm game_meta_form(Warnings& warnings);

}  // namespace gameship::vfs
