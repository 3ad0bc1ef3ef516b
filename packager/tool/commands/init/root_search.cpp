#include "tool/commands/init/root_search.hpp"

#include <algorithm>
#include <deque>
#include <string>
#include <string_view>
#include <tuple>

#include "common/base/files.hpp"
#include "common/formats/meta_form.hpp"
#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {
namespace {

constexpr int deepest_root = 4;

/// Also as a last word, as in "CoreData" or "game_assets". "SourceAssets" holds what the assets are made from.
bool is_root_name(std::string_view name) {
  if (is_among(ascii_lower(name), {"source*", "raw*", "old*", "backup*", "unused*"})) return false;
  const std::size_t word = name.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ-_");
  const std::string last = ascii_lower(word == std::string_view::npos ? "" : name.substr(word));
  return is_among(ascii_lower(name), {"assets", "asset", "content", "data", "gamedata", "resources", "res", "media",
                                      "resource", "share"}) ||
         is_among(last.substr(last.starts_with('-') || last.starts_with('_') ? 1 : 0), {"assets", "data", "resources"});
}

/// These mostly hold a build's copy of a root, but some projects keep their only one beside the executable.
bool is_output_name(std::string_view name) {
  return is_among(ascii_lower(name),
                  {"bin", "build", "builds", "debug", "dist", "out", "release", "win32", "x64", "x86"});
}

void count_files(const fs::path& folder, RootCandidate& root, fs::path& first_meta) {
  for (const os::FolderEntry& entry : visible_entries(folder)) {
    if (entry.kind == os::Kind::folder) {
      count_files(folder / to_path(entry.name), root, first_meta);
    } else if (is_source_name(entry.name)) {
      ++root.sources;
    } else if (extension_of(entry.name) != ".o") {
      ++root.files;
      root.other_code += is_among(ascii_lower(extension_of(entry.name)),
                                  {".sh", ".bat", ".cmd", ".ps1", ".cmake", ".gradle", ".java", ".kt", ".cs", ".rs"});
      if (ascii_lower(extension_of(entry.name)) == ".meta" && root.metas++ == 0)
        first_meta = folder / to_path(entry.name);
    }
  }
}

std::optional<MetaContent> five_key_meta(const fs::path& path) {
  const Result<os::Status> status = os::status(path);
  if (!status || status->kind != os::Kind::file || status->stamp.size > max_meta_size) return std::nullopt;
  const Result<std::string> text = read_file(path);
  if (!text) return std::nullopt;
  MetaContent meta = read_meta_content(*text, MetaForm{});
  return meta.problem ? std::nullopt : std::optional(std::move(meta));
}

/// A five-key meta gives its asset's path in the root, and so the root, whatever that is called.
fs::path root_of_meta(const fs::path& path) {
  const std::optional<MetaContent> meta = five_key_meta(path);
  const auto asset = meta ? plain_relative_path(meta->path.value) : std::nullopt;
  const std::string whole = to_text(path), tail = "/" + asset.value_or("") + ".meta";
  return asset && whole.ends_with(tail) ? to_path(whole.substr(0, whole.size() - tail.size())) : fs::path();
}

bool has_entry(const std::vector<os::FolderEntry>& entries, std::string_view name) {
  return std::ranges::find(entries, name, &os::FolderEntry::name) != entries.end();
}

/// Where an editor gives a meta to every file and folder, about half of each listing is metas.
bool is_full_of_metas(const std::vector<os::FolderEntry>& entries) {
  const auto metas = std::ranges::count_if(entries, [](const auto& entry) { return entry.name.ends_with(".meta"); });
  return metas >= 2 && 5 * metas >= 2 * std::ssize(entries);
}

/// As "Resources", with the roots "Engine" and "Editor" in it.
bool holds_roots(const std::vector<os::FolderEntry>& entries) {
  return has_entry(entries, "Engine") && has_entry(entries, "Editor") &&
         std::ranges::count(entries, os::Kind::folder, &os::FolderEntry::kind) <= 3;
}

/// A library may hold the engine's root, so these folders are searched, but what they hold comes last.
bool is_in_editor_or_library(const fs::path& path, const fs::path& top) {
  return std::ranges::any_of(path.parent_path().lexically_relative(top), [](const fs::path& part) {
    return is_among(ascii_lower(to_text(part)),
                    {"editor", "lib", "libs", "libraries", "contrib", "dependencies", "ext", "submodules", "tools"});
  });
}

class RootSearch {
 public:
  RootSearch(fs::path top, const ProjectText& text) : top_(std::move(top)), has_code_(text.has_code) {
    pending_.emplace_back(top_, 0);
    while (!pending_.empty()) {
      for (; !pending_.empty(); pending_.pop_front()) visit(pending_.front().first, pending_.front().second);
      if (std::ranges::all_of(roots, &RootCandidate::is_engine)) pending_.swap(outputs_);
    }
  }

  std::vector<RootCandidate> roots;

 private:
  void visit(const fs::path& folder, int depth) {
    const std::vector<os::FolderEntry> entries = visible_entries(folder);
    if (depth > 0 && is_output(entries)) return;

    const auto meta = std::ranges::find_if(entries, [](const auto& entry) { return entry.name.ends_with(".meta"); });
    if (meta != entries.end() && add_root(root_of_meta(folder / to_path(meta->name)))) return;
    if (!has_code_ && has_entry(entries, "main.lua") && add_root(folder)) {
      roots.back().is_whole_game = true;
      return;
    }
    const bool has_root_name = depth > 0 && is_root_name(to_text(folder.filename()));
    if (has_root_name && holds_roots(entries)) {
      for (const os::FolderEntry& entry : entries) add_root(folder / to_path(entry.name));
      return;
    }
    if ((has_root_name || (!has_code_ && is_full_of_metas(entries))) && add_root(folder)) return;

    for (const os::FolderEntry& entry : entries) {
      // An Android app's icons and layouts, which the game does not open.
      if (entry.name == "res" && has_entry(entries, "AndroidManifest.xml")) continue;
      const fs::path path = folder / to_path(entry.name);
      const bool leads_to_folder = entry.kind == os::Kind::folder || (entry.kind == os::Kind::link && is_folder(path));
      if (leads_to_folder && depth < deepest_root && !is_foreign_name(entry.name))
        (is_output_name(entry.name) ? outputs_ : pending_).emplace_back(path, depth + 1);
    }
  }

  bool add_root(const fs::path& path) {
    if (path.empty()) return false;
    if (std::ranges::find(roots, path, &RootCandidate::path) != roots.end()) return true;
    const std::optional<RootCandidate> root = as_root(path, top_);
    if (root) roots.push_back(*root);
    return root.has_value();
  }

  fs::path top_;
  bool has_code_;
  std::deque<std::pair<fs::path, int>> pending_, outputs_;
};

}  // namespace

std::optional<RootCandidate> as_root(const fs::path& path, const fs::path& top) {
  RootCandidate root{.path = path};
  fs::path first_meta;
  count_files(path, root, first_meta);
  if (root.files == 0 || root.sources > root.files) return std::nullopt;
  const std::optional<MetaContent> meta = root.metas > 0 ? five_key_meta(first_meta) : std::nullopt;
  const std::string place = ascii_lower(to_text(path.lexically_relative(top)));
  const std::string location = meta ? meta->location.value : "";
  root.has_engine_metas = location == "Engine";
  root.is_engine = location.empty() ? place.find("engine") != std::string::npos : root.has_engine_metas;
  return root;
}

std::vector<RootCandidate> find_root_candidates(const fs::path& top, const ProjectText& text) {
  std::vector<RootCandidate> roots = RootSearch(top, text).roots;
  std::ranges::stable_sort(roots, std::greater(), [&](const RootCandidate& one) {
    return std::tuple(one.metas, !is_in_editor_or_library(one.path, top), one.files);
  });
  return roots;
}

}  // namespace gameship::tool
