#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/binaries/binary_set.hpp"

namespace gameship::tool {

/// Which binary of a set lies at which path of the release. A library that was not found has the place that it would
/// take.
class BinaryPlaces {
 public:
  /// Adds the plan's other programs and libraries to a set that holds the executable.
  BinaryPlaces(const Project& project, const Plan& plan, BinarySet& set);

  [[nodiscard]] Binary* at(std::string_view place) const;
  /// Why the plan's file in this place cannot be loaded, if there is such a file.
  [[nodiscard]] std::optional<UnusableFile> unusable_at(std::string_view place) const;
  /// What ships already, in `folder`, at a place that the loader tries, or beside the asker.
  [[nodiscard]] Binary* within_reach(std::string_view asked, const Binary& asker, const std::string& folder) const;
  /// A library of the content that lies elsewhere, to which a search path can be made. An .app must hold its own.
  [[nodiscard]] Binary* content_elsewhere(const std::string& name) const;
  [[nodiscard]] std::vector<Diagnostic> damage_that_nothing_needs() const;

  /// Puts the result of a search into the set. A later asker's search may find what an earlier one's did not.
  Binary& keep(Binary found, const std::string& place);

 private:
  [[nodiscard]] std::string key_of(std::string_view path) const;
  void add_content(const PlanFile& file);

  BinarySet& set_;
  std::map<std::string, Binary*> by_place_;
  std::multimap<std::string, Binary*> content_by_name_;
  std::map<std::string, UnusableFile> unusable_;
  std::vector<Diagnostic> damaged_;
};

}  // namespace gameship::tool
