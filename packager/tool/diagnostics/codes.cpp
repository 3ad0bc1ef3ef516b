#include "tool/diagnostics/diagnostics.hpp"

namespace gameship::tool {

const std::vector<std::string_view>& adjustable_codes() {
  static const std::vector<std::string_view> codes = {
      // Metas and references
      "meta-invalid", "asset-missing", "asset-outside-root", "case-mismatch", "duplicate-id", "duplicate-name",
      "meta-missing", "meta-mismatch", "meta-form", "reference-missing", "data-invalid", "not-searched",
      "backslash-reference", "builtin-invalid", "builtin-disabled", "guids-stale", "meta-orphan", "meta-ignored",
      // Files
      "lfs-pointer", "asset-damaged", "secret-file", "source-file", "link-broken", "link-outside", "special-file",
      "name-collision", "name-not-portable", "path-too-long", "mount-invalid", "package-invalid", "package-private",
      // Binaries
      "library-missing", "library-architecture", "symbol-missing", "debug-runtime", "runtime-too-old",
      "executable-stack", "glibc-too-new", "development-build", "notice-missing", "library-gpl", "binary-invalid",
      "build-path", "symbols-kept", "bundle-unsigned", "cpu-too-new", "sanitizer-runtime", "root-unreachable",
      "web-flags",
      // Releases
      "file-changed", "file-unlisted", "size-budget", "store-limit", "prune-unmatched", "identity-missing",
      "binary-unsigned",
      // Launch tests
      "load-failed", "load-outside", "write-in-release", "library-borrowed", "launch-not-hidden", "launch-no-display",
      "launch-dialog", "request-failed", "request-outside"};
  return codes;
}

}  // namespace gameship::tool
