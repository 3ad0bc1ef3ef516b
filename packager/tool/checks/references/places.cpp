#include "tool/checks/references/places.hpp"

#include <algorithm>
#include <utility>

#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

bool is_name_of_root(const AssetIndex& index, std::string_view folder) {
  const std::string word = ascii_lower(folder.substr(0, folder.find(':')));
  return word.ends_with("assets") || is_one_of(word, {"data", "res", "resources", "content", "media", "engine"}) ||
         std::ranges::any_of(index.roots(), [&](Root root) { return name_of(index.plan.roots[root].to) == folder; });
}

}  // namespace

std::vector<std::string> paths_meant(const AssetIndex& index, FileId from, std::string_view text) {
  // No friend's machine has its author's drive.
  if (text.find(':') == 1) return {};
  const std::string_view holder = index[from].asset(),
                         rest = text.substr(std::min(text.find_first_not_of("./\\:"), text.size()));
  const std::string path = plain_relative_path(rest).value_or(""), beside = path_beside(holder, text);
  std::vector<std::string> paths = {beside};
  if (!text.starts_with("..")) paths.push_back(path);
  for (std::string_view below = holder; text.starts_with('/') && !below.empty(); below = folder_of(below))
    paths.push_back(path_beside(below, path));
  // A path that starts at a folder of the root is whole.
  const bool is_whole =
      !text.starts_with("..") && index.find_folder(index[from].root, path.substr(0, path.find('/'))) != nullptr;
  for (std::size_t slash = 0; !is_whole && (slash = path.find('/', slash + 1)) != std::string::npos;) {
    if (is_name_of_root(index, name_of(std::string_view(path).substr(0, slash))))
      paths.push_back(path.substr(slash + 1));
  }
  std::erase(paths, "");
  return paths;
}

Match find_path_meant(const AssetIndex& index, FileId from, std::string_view text) {
  for (const std::string& path : paths_meant(index, from, text)) {
    for (const Root root : index.roots()) {
      if (const Match match = index.find_path(root, path)) return match;
    }
  }
  return {};
}

ShippedFolders::Content ShippedFolders::ending_in(std::string_view folder) const {
  const auto& all = by_end_.get([&] {
    std::map<std::string_view, Content> by_end;
    const auto add = [&](std::string_view path, Content content) {
      for (std::string_view end = path; !end.empty(); end = contains(end, "/") ? end.substr(end.find('/') + 1) : "")
        by_end[end] = std::max(by_end[end], content);
    };
    for (const PlanFolder& one : index_.plan.folders) {
      add(one.asset, Content::nothing);
      add(folder_of(one.asset), Content::folders);
    }
    std::string_view last;
    for (const PlanFile& file : index_.plan.files) {
      if (file.root != Root::none && std::exchange(last, folder_of(file.path)) != folder_of(file.path))
        add(folder_of(file.path), Content::files);
    }
    return by_end;
  });
  const auto found = all.find(folder);
  return found == all.end() ? Content::absent : found->second;
}

ShippedFolders::Content ShippedFolders::around(FileId from, std::string_view text) const {
  Content most = Content::absent;
  if (text.find_first_of("/\\") == std::string_view::npos) return most;
  for (const std::string& path : paths_meant(index_, from, text)) {
    // The top of a root counts only where the text spells out the way to it.
    const bool is_at_top = folder_of(path).empty() && !text.starts_with("./") && !text.starts_with('/');
    most = std::max(most, is_at_top ? Content::files : ending_in(folder_of(path)));
  }
  return most;
}

}  // namespace gameship::tool
