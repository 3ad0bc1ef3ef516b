// A game that runs well still has names of files that are gone: in files that it never opens, or where it looks further
// by its own means. Outside JSON, a sign of that makes a warning of what would be an error.
// A sign lies in the file, its folder, or the folder and namesakes of what it names: never in a count of the project.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tool/checks/references/field_evidence.hpp"

namespace gameship::tool {

/// Safe for several threads.
class Doubts {
 public:
  explicit Doubts(const Mentions& mentions) : mentions_(mentions), index_(mentions.index) {}

  /// Of a path that names nothing: a clause that says why the game may do without it, or "".
  [[nodiscard]] std::string_view about(const Mention& mention, const Evidence& known) const;

 private:
  /// The files of one folder and extension that hold names. One is idle if nothing names it and it names no asset.
  struct Siblings {
    bool has_one_in_use = false;
    std::set<std::string_view> idle_lost_names;
  };

  /// What only the whole project shows.
  struct Project {
    /// Whether another file names it, in any way.
    std::vector<bool> is_named;
    /// Whether it names another file by more than a word.
    std::vector<bool> names_asset;
    /// By folder and extension.
    std::map<std::pair<std::string_view, std::string_view>, Siblings> siblings;
    /// How many images, sounds and fonts there are, by folder and then by extension.
    std::map<std::string_view, std::map<std::string_view, std::size_t>> leaf_formats;
    /// The different names that lead nowhere, by their folder as it is written.
    std::map<std::string_view, std::set<std::string_view>> lost_names;
    /// How many values of a field have moved, by their folder as it is written.
    std::map<std::pair<const Field*, std::string_view>, std::size_t> moved_names;
    /// The folders of a field's values that lead nowhere, by the last word of their names, such as "_bottom.png".
    std::map<std::pair<const Field*, std::string_view>, std::set<std::string_view>> lost_endings;
    std::set<std::pair<const Field*, std::string_view>> found_endings;
  };

  [[nodiscard]] std::string_view about_name(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] std::string_view about_folder(const Mention& mention) const;
  [[nodiscard]] std::string_view about_holder(const Mention& mention) const;
  [[nodiscard]] bool is_of_former_format(const Mention& mention) const;
  [[nodiscard]] bool has_moved(const Mention& mention) const;
  [[nodiscard]] Project survey() const;
  [[nodiscard]] const Project& project() const {
    return project_.get([&] { return survey(); });
  }

  const Mentions& mentions_;
  const AssetIndex& index_;
  /// A sound project does not pay for it.
  mutable MadeOnce<Project> project_;
};

}  // namespace gameship::tool
