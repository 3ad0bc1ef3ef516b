#include "common/assets/walk/litter.hpp"

#include <algorithm>
#include <initializer_list>

#include "common/base/affixes.hpp"
#include "common/base/ascii.hpp"
#include "common/base/files.hpp"

namespace gameship {
namespace {

/// Whether `name` is one of the words, which are in lower case, in any case.
bool is_spelled_as(std::string_view name, std::initializer_list<std::string_view> words) {
  const auto is_alike = [](char c, char lower) { return lower_letter(c) == lower; };
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return std::equal(name.begin(), name.end(), word.begin(), word.end(), is_alike);
  });
}

/// A game's binary holds the words of this file. With a dot they would count as its naming an editor's extension.
std::string_view extension_without_dot(std::string_view name) {
  const std::string_view extension = extension_of(name);
  return extension.substr(extension.empty() ? 0 : 1);
}

bool is_editor_backup(std::string_view name) {
  if (name.back() == '~' || has_prefix(name, "~$") || has_suffix(name, "___jb_tmp___") ||
      has_suffix(name, "___jb_old___")) {
    return true;
  }
  if (name.size() > 2 && name.front() == '#' && name.back() == '#') return true;
  const std::string_view extension = extension_without_dot(name);
  if (extension == "orig") return !extension_of(name.substr(0, name.size() - extension.size() - 1)).empty();
  // Other .tmp files are assets in some engines. Visual Studio's are NAME~RF1a2b.TMP.
  if (extension == "TMP") return name.find("~RF") != std::string_view::npos;
  if (extension.size() == 6 && has_prefix(extension, "blend")) return extension[5] >= '1' && extension[5] <= '9';
  return is_spelled_as(extension, {"bak"});
}

bool is_hidden_litter(std::string_view name) {
  return has_prefix(name, "._") || has_prefix(name, ".#") || has_prefix(name, ".goutputstream-") ||
         has_prefix(name, ".gameship") || has_suffix(name, ".swp") || has_suffix(name, ".swo") ||
         has_suffix(name, ".swx") ||
         is_spelled_as(name, {".gitignore", ".gitattributes", ".gitkeep", ".gitmodules", ".hgignore", ".ds_store",
                              ".spotlight-v100", ".fseventsd", ".appledouble", ".directory"});
}

}  // namespace

bool is_private_folder(std::string_view name) {
  if (!has_prefix(name, ".")) return is_spelled_as(name, {"$recycle.bin", "xcuserdata"});
  return is_spelled_as(name.substr(0, 7), {".trash", ".trash-"}) ||
         is_spelled_as(name, {".git", ".svn", ".hg", ".bzr", ".plastic", ".jj", ".trashes", ".vs", ".vscode", ".idea",
                              ".fleet", ".zed", ".cursor", ".history", ".qtcreator", ".kdev4", ".clangd"});
}

bool is_litter(std::string_view name) {
  if (name.empty()) return false;
  return (name[0] == '.' && is_hidden_litter(name)) || is_private_folder(name) || has_suffix(name, temporary_suffix) ||
         is_editor_backup(name) ||
         is_spelled_as(name, {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r"});
}

bool lies_in_litter(std::string_view path) {
  for (; !path.empty(); path = folder_of(path)) {
    if (is_litter(name_of(path))) return true;
  }
  return false;
}

bool is_editor_source(std::string_view path) {
  return is_spelled_as(extension_without_dot(path), {"psd", "psb", "blend", "kra", "xcf"});
}

}  // namespace gameship
