#include "tool/project/diagnostics.hpp"

namespace gameship {

const std::vector<std::string_view>& adjustable_codes() {
  static const std::vector<std::string_view> codes = {
      // Metas and references
      "meta-invalid", "asset-missing", "asset-outside-root", "case-mismatch", "duplicate-id", "duplicate-name",
      "meta-missing", "reference-missing",
      // Files
      "lfs-pointer", "secret-file", "source-file", "link-broken", "link-outside", "special-file", "name-collision",
      "name-not-portable", "path-too-long", "mount-invalid", "package-invalid",
      // Binaries
      "library-missing", "library-architecture", "symbol-missing", "debug-runtime", "glibc-too-new",
      "development-build", "notice-missing",
      // Releases
      "file-changed", "file-unlisted", "size-budget"};
  return codes;
}

}  // namespace gameship
