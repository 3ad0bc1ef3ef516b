#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gameship {

enum class EntryKind { file, folder };

/// Patterns with the rules of `.gitignore`, for the `ignore` setting, severities by path and mount filters.
/// Paths are relative, with `/`. A pattern may start with `./` and may part its folders with backslashes. Where a
/// backslash could be a separator or an escape, as in `Art\*.psd`, both readings match.
class Filter {
 public:
  Filter() = default;
  explicit Filter(const std::vector<std::string>& patterns);

  /// Judges this entry alone. For a walk that does not enter the folders that match.
  [[nodiscard]] bool matches(std::string_view path, EntryKind kind) const;
  /// Whether the entry or a folder above it matches.
  [[nodiscard]] bool covers(std::string_view path, EntryKind kind = EntryKind::file) const;
  [[nodiscard]] bool empty() const { return rules_.empty(); }

 private:
  struct Rule {
    /// The pattern between its separators. An empty part stands for any number of folders.
    std::vector<std::string> parts;
    bool anchored = false, folders_only = false, negated = false;
  };

  void add_rule(std::string_view pattern);

  std::vector<Rule> rules_;
};

/// Version-control folders, what Finder and Explorer leave, editor backups and our own temporary files.
/// Litter never ships and is never read as a meta.
[[nodiscard]] bool is_litter(std::string_view name);
/// Whether a path's name, or the name of a folder above it, is litter.
[[nodiscard]] bool lies_in_litter(std::string_view path);

}  // namespace gameship
