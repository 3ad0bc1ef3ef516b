#include "tool/binaries/collecting/load_paths.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {

std::optional<AnchoredPath> anchored_path(std::string_view written, const Binary& holder, const BinarySet& set) {
  const std::string_view first = written.substr(0, written.find('/'));
  const std::string_view rest = written.substr(std::min(first.size() + 1, written.size()));
  if (first == "$ORIGIN" || first == "${ORIGIN}" || first == "@loader_path") return AnchoredPath{&holder, rest};
  if (first == "@executable_path") return AnchoredPath{&set.host_of(holder), rest};
  return std::nullopt;
}

std::optional<std::string> place_in_release(std::string_view written, const Binary& holder, const BinarySet& set) {
  const std::optional<AnchoredPath> path = anchored_path(written, holder, set);
  if (!path) return std::nullopt;
  return plain_relative_path(fmt::format("./{}/{}", folder_of(path->anchor->path), path->rest));
}

std::string way_from(const Binary& binary, const std::string& folder) {
  return to_text(("top" / to_path(folder)).lexically_relative(("top" / to_path(binary.path)).parent_path()));
}

fs::path origin_of(const Binary& binary) {
  const fs::path path = binary.source.path();
  return (binary.runs() ? os::real_path(path).value_or(path) : path).parent_path();
}

std::vector<fs::path> places_on_disk(std::string_view written, const Binary& holder, const BinarySet& set) {
  const std::optional<AnchoredPath> anchored = anchored_path(written, holder, set);
  // A path that starts at the working directory most likely means the game's folder.
  const fs::path start = origin_of(anchored ? *anchored->anchor : set.host_of(holder));
  std::vector<fs::path> places;
  for (const std::string& path :
       set.loader->readings_of(std::string(anchored ? anchored->rest : written), holder.image)) {
    if (is_utf8(path)) places.push_back(tidy_path(start / to_path(path)));
  }
  return places;
}

std::vector<fs::path> inherited_folders(const Binary& asker, const BinarySet& set, Runpaths runpaths) {
  std::vector<fs::path> folders;
  const auto add_paths_of = [&](const Binary& holder) {
    if (holder.image.has_runpath && runpaths == Runpaths::skipped) return;
    for (const std::string_view path : holder.image.search_paths) {
      for (fs::path& folder : places_on_disk(path, holder, set)) folders.push_back(std::move(folder));
    }
  };
  for (const Binary* holder = &asker; holder != nullptr; holder = holder->needed_by) add_paths_of(*holder);
  add_paths_of(set.host_of(asker));
  return folders;
}

}  // namespace gameship::tool
