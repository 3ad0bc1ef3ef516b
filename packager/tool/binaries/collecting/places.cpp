#include "tool/binaries/collecting/places.hpp"

#include <algorithm>

#include "tool/binaries/collecting/load_paths.hpp"
#include "tool/binaries/collecting/program_files.hpp"
#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {

BinaryPlaces::BinaryPlaces(const Project& project, const Plan& plan, BinarySet& set) : set_(set) {
  by_place_[key_of(set.executable().path)] = &set.all.front();
  ProgramFiles found = find_program_files(project, plan);
  for (const PlanFile* file : found.binaries) add_content(*file);
  set.crlf_scripts = std::move(found.crlf_scripts);
}

void BinaryPlaces::add_content(const PlanFile& file) {
  if (at(file.path) != nullptr) return;
  Result<Binary> opened = open_binary(file.path, file.source, Binary::Role::content);
  std::optional<UnusableFile> unusable = why_unusable(opened, file.source, set_.executable().image);
  if (!unusable) {
    Binary& binary = set_.add(std::move(*opened));
    by_place_[key_of(file.path)] = &binary;
    content_by_name_.emplace(binary.name, &binary);
    return;
  }
  if (opened && opened->image.os == set_.executable().image.os) set_.for_other_processors.push_back(std::move(*opened));
  // Data may start like a binary by chance.
  if (!opened && opened.error().code == std::errc::bad_message && is_named_like_program(file.path)) {
    damaged_.push_back({.severity = Severity::warning,
                        .code = unusable->code,
                        .file = unusable->file,
                        .message = "it " + unusable->complaint,
                        .help = unusable->help,
                        .subject = file.path});
  }
  unusable_.emplace(key_of(file.path), std::move(*unusable));
}

std::string BinaryPlaces::key_of(std::string_view path) const { return set_.loader->key_of(path); }

Binary* BinaryPlaces::at(std::string_view place) const {
  const auto found = by_place_.find(key_of(place));
  return found != by_place_.end() ? found->second : nullptr;
}

std::optional<UnusableFile> BinaryPlaces::unusable_at(std::string_view place) const {
  const auto found = unusable_.find(key_of(place));
  return found != unusable_.end() ? std::optional(found->second) : std::nullopt;
}

Binary* BinaryPlaces::within_reach(std::string_view asked, const Binary& asker, const std::string& folder) const {
  std::vector<std::optional<std::string>> places = {place_in_release(asked, asker, set_)};
  const std::string_view name = set_.loader->searched_name(asked).value_or(name_of(asked));
  const auto add_paths_of = [&](const Binary& holder) {
    for (const std::string_view path : holder.image.search_paths) {
      if (const auto place = place_in_release(path, holder, set_)) places.emplace_back(join_path(*place, name));
    }
  };
  for (const Binary* holder = &asker; holder != nullptr; holder = holder->needed_by) add_paths_of(*holder);
  add_paths_of(set_.host_of(asker));
  places.emplace_back(join_path(folder, name));
  places.emplace_back(join_path(folder, name_of(asked)));
  places.emplace_back(join_path(folder_of(asker.root().path), name));
  if (!set_.linked_folder.empty()) places.emplace_back(join_path(set_.library_folder, name));
  for (const std::optional<std::string>& place : places) {
    Binary* binary = place ? at(*place) : nullptr;
    if (binary != nullptr && binary->ships()) return binary;
  }
  return nullptr;
}

Binary* BinaryPlaces::content_elsewhere(const std::string& name) const {
  const auto [first, last] = content_by_name_.equal_range(name);
  const auto found = std::find_if(first, last, [&](const auto& one) {
    return one.second->image.is_library && one.second->path.starts_with(folder_of(set_.library_folder));
  });
  return found != last ? found->second : nullptr;
}

std::vector<Diagnostic> BinaryPlaces::damage_that_nothing_needs() const {
  std::vector<Diagnostic> damaged = damaged_;
  std::erase_if(damaged, [&](const Diagnostic& damage) { return at(damage.subject) != nullptr; });
  return damaged;
}

Binary& BinaryPlaces::keep(Binary found, const std::string& place) {
  Binary*& known = by_place_[key_of(place)];
  if (known == nullptr) return *(known = &set_.add(std::move(found)));
  if (found.ships()) {
    found.index = known->index;
    found.is_extra = known->is_extra;
    found.is_fixed = set_.lies_in_output(found.source, found.path);
    *known = std::move(found);
  }
  return *known;
}

}  // namespace gameship::tool
