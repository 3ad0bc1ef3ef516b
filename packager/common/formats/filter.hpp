#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gameship {

enum class EntryKind { file, folder };

/// Patterns with the rules of `.gitignore`, for the `ignore` setting, severities by path and mount filters.
/// Paths are relative, with `/`.
class Filter {
 public:
  Filter() = default;
  explicit Filter(const std::vector<std::string>& patterns);

  /// Judges this entry alone. For a walk that does not enter the folders that match.
  [[nodiscard]] bool matches(std::string_view path, EntryKind kind) const;
  /// Whether the entry or a folder above it matches.
  [[nodiscard]] bool covers(std::string_view path, EntryKind kind = EntryKind::file) const;
  [[nodiscard]] bool empty() const { return patterns_.empty(); }

 private:
  std::vector<std::string> patterns_;
};

/// Version-control folders, what Finder and Explorer leave, editor backups and our own temporary files.
/// Litter never ships and is never read as a meta.
[[nodiscard]] bool is_litter(std::string_view name);

}  // namespace gameship
