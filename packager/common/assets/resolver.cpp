#include "common/assets/resolver.hpp"

#include <algorithm>
#include <utility>

#include "common/assets/roots.hpp"
#include "common/base/affixes.hpp"
#include "common/base/ascii.hpp"
#include "common/base/text.hpp"

namespace gameship {
namespace {

constexpr std::size_t npos = std::string_view::npos, uuid_size = 36, shortest_id_as_name = 32;
constexpr std::string_view id_scheme = "guid://";

bool starts_with_slash(std::string_view text) { return has_prefix(text, "/") || has_prefix(text, "\\"); }

/// Each step returns whether it has found the file.
class Resolver {
 public:
  Resolver(AssetNames& names, Holder holder, Scope scope) : names_(names), holder_(holder), scope_(scope) {}

  Resolved result;

  bool resolve(std::string_view text) {
    if (text.empty()) return false;
    if (scope_ >= Scope::any_folder && has_engine_prefix(text)) return in_later_root_first(text.substr(1));
    if (scope_ != Scope::anyhow) return as_path(text);
    if (has_prefix(text, id_scheme))
      return as_id(text.substr(id_scheme.size())) || as_file_named_by_id(text.substr(id_scheme.size()));
    if (text.find_first_of("./\\") == npos) return as_id(text) || as_file_named_by_id(text) || as_word(text);
    return as_path(text) || as_id(text) || past_place(NamedBy::path, text) || past_root_name(text) ||
           as_part_of_file(text) || (!has_suffix(text, "/") && as_stem(plain_relative_path(text).value_or("")));
  }

 private:
  [[nodiscard]] bool has_holder() const { return !holder_.path.empty(); }

  bool find(NamedBy by, std::size_t root, std::string_view text) {
    const AssetNames::Answer answer = text.empty() ? AssetNames::Answer() : names_.find(by, root, text);
    if (answer) result = {answer, by};
    return static_cast<bool>(answer);
  }

  template <typename Step>
  bool in_any_root(const Step& step) {
    for (std::size_t root = 0; root < names_.root_count(); ++root) {
      if (step(root)) return true;
    }
    return false;
  }

  /// "<uuid>@f9941" is a part of an asset.
  bool as_id(std::string_view id) {
    return find(NamedBy::id, 0, id) || (id.find('@') == uuid_size && find(NamedBy::id, 0, id.substr(0, uuid_size)));
  }

  /// UNIGINE's compiled form of an asset has its id for a name: ".runtimes/5c/5c4c...86.dds".
  bool as_file_named_by_id(std::string_view id) {
    if (id.size() < shortest_id_as_name) return false;
    const std::string stem = join_path(join_path(".runtimes", id.substr(0, 2)), id);
    if (!in_any_root([&](std::size_t root) { return find(NamedBy::stem, root, stem); })) return false;
    result.by = NamedBy::id;
    return true;
  }

  bool in_later_root_first(std::string_view text) {
    const std::string path = plain_relative_path(text).value_or("");
    const std::size_t count = names_.root_count();
    return in_any_root([&](std::size_t root) { return find(NamedBy::path, (root + 1) % count, path); });
  }

  /// "core/a.png", for the root that ships as "core".
  bool past_place(NamedBy by, std::string_view text) {
    if (text.find_first_of("/\\") == npos) return false;
    const std::string path = plain_relative_path(text).value_or("");
    return in_any_root([&](std::size_t root) {
      const std::string_view place = names_.place_of(root);
      return !place.empty() && find(by, root, path_below(path, place).value_or(""));
    });
  }

  bool as_word(std::string_view word) {
    if (in_any_root([&](std::size_t root) { return as_given_name(root, word); })) return true;
    // Where ids may be numbers, 2 is a lost id and not "2.png".
    const bool is_number = word.find_first_not_of("0123456789") == npos;
    return !(is_number && has_holder() && names_.has_own_ids(holder_.root)) && as_stem(word);
  }

  bool as_path(std::string_view text) {
    if (starts_with_slash(text)) return scope_ >= Scope::any_folder && as_virtual_path(text);
    const bool is_name_first = scope_ == Scope::anyhow && has_scene_extension(holder_.path);
    if (!is_name_first && beside(text)) return true;
    if (scope_ == Scope::beside) return false;
    const std::string path = plain_relative_path(text).value_or("");
    return in_any_root([&](std::size_t root) {
      return (scope_ >= Scope::any_folder && as_given_name(root, text)) || find(NamedBy::path, root, path) ||
             (is_name_first && root == holder_.root && beside(text)) ||
             (scope_ >= Scope::any_folder && find_nearest(NamedBy::tail, root, path));
    });
  }

  bool beside(std::string_view text) {
    if (!has_holder()) return false;
    // The paths of an LDtk level start at its project, in the folder above.
    if (has_suffix(holder_.path, ".ldtkl") && in_holders_root(path_beside(folder_of(holder_.path), text))) return true;
    if (const std::string path = path_beside(holder_.path, text); !path.empty()) return in_holders_root(path);
    // It leaves its root, and may lead into another, as they lie in the release.
    const std::string_view place = names_.place_of(holder_.root);
    return !place.empty() && past_place(NamedBy::path, path_beside(join_path(place, holder_.path), text));
  }

  /// By way of its virtual path, as another mount may cover it.
  bool in_holders_root(std::string_view path) {
    const std::string_view point = names_.mount_point(holder_.root);
    return !path.empty() && at_virtual_path(NamedBy::path, join_path(point.substr(1), path));
  }

  /// `path` is plain, and lacks its first slash.
  bool at_virtual_path(NamedBy by, std::string_view path) {
    return in_any_root([&](std::size_t root) {
      const std::string_view point = names_.mount_point(root).substr(1);
      if (point.empty()) return find(by, root, path);
      const bool is_inside = has_prefix(path, point) && has_prefix(path.substr(point.size()), "/");
      return is_inside && find(by, root, path.substr(point.size() + 1));
    });
  }

  bool as_virtual_path(std::string_view text) {
    const std::string path = plain_relative_path("." + std::string(text)).value_or("");
    if (at_virtual_path(NamedBy::path, path)) return true;
    // A data file of an engine that mounts its roots at "/".
    return has_holder() && in_any_root([&](std::size_t root) { return find(NamedBy::path, root, path); });
  }

  bool as_given_name(std::size_t root, std::string_view name) {
    if (!find(NamedBy::given_name, root, name)) return false;
    const std::string file_name(name_of(names_.path_of(result.answer.file)));
    if (file_name == name) prefer_nearest(NamedBy::tail, root, name);
    if (stem_of(file_name) != name) return true;
    // An engine's metas name its assets without their extension. A project replaces one by its file name all the same.
    for (std::size_t earlier = 0; earlier < root; ++earlier) {
      if (const AssetNames::Answer replacement = names_.find(NamedBy::tail, earlier, file_name)) {
        result.answer = {replacement.file};
        break;
      }
    }
    return true;
  }

  bool find_nearest(NamedBy by, std::size_t root, std::string_view text) {
    if (!find(by, root, text)) return false;
    prefer_nearest(by, root, text);
    return true;
  }

  /// Of several that answer, the one in the holder's folder, or in the nearest folder above that.
  void prefer_nearest(NamedBy by, std::size_t root, std::string_view text) {
    if (!result.answer.has_rival || root != holder_.root) return;
    for (std::string_view folder = folder_of(holder_.path); !folder.empty(); folder = folder_of(folder)) {
      const std::string whole = join_path(folder, text);
      const AssetNames::Answer nearer = names_.find(by, root, whole);
      if (!nearer || !has_prefix(names_.path_of(nearer.file), whole)) continue;
      result.answer.file = nearer.file;
      return;
    }
  }

  /// "res://a.png", "Assets/a.png" or "/data/a.png": an engine has a name of its own for its roots.
  bool past_root_name(std::string_view text) {
    const std::size_t scheme = text.find("://");
    const bool is_virtual = starts_with_slash(text);
    if (text.find_first_of("/\\") == npos || (is_virtual && !has_holder())) return false;
    const std::string path = plain_relative_path("./" + std::string(text)).value_or("");
    const std::size_t slash = path.find('/');
    if (slash == npos) return false;
    const std::string first = path.substr(0, std::min(slash, scheme)), word = ascii_lower(first);
    const std::string_view rest = std::string_view(path).substr(slash + 1);
    if (scheme == npos && has_holder() && names_.has_folder(holder_.root, first)) return false;

    const std::string point = is_one_of(word, {"engine", "engineassets"})               ? "engine"
                              : is_one_of(word, {"assets", "project", "projectassets"}) ? "assets"
                                                                                        : first;
    const bool is_mounted = in_any_root([&](std::size_t root) { return names_.mount_point(root).substr(1) == point; });
    if (is_virtual && (is_one_of(first, {"assets", "engine", "saves"}) || (is_mounted && first == point))) return false;
    if (at_virtual_path(NamedBy::path, join_path(point, rest))) return true;
    if (is_mounted && word != "assets") return false;
    const bool is_root_name =
        (scheme != npos && !is_one_of(word, {"http", "https", "file"})) || is_virtual || has_suffix(word, "assets") ||
        is_one_of(word, {"data", "res", "resources", "content", "media", "engine", "project", "game"});
    return is_root_name && in_any_root([&](std::size_t root) { return find(NamedBy::path, root, rest); });
  }

  /// "sheet.png#walk"
  bool as_part_of_file(std::string_view text) {
    const std::size_t mark = text.find('#', 1);
    return mark != npos && text.find('.') < mark && resolve(text.substr(0, mark));
  }

  bool as_stem(std::string_view stem) {
    return in_any_root([&](std::size_t root) { return find_nearest(NamedBy::stem, root, stem); }) ||
           (stem.find('/') != npos && (at_virtual_path(NamedBy::stem, stem) || past_place(NamedBy::stem, stem)));
  }

  AssetNames& names_;
  Holder holder_;
  Scope scope_;
};

}  // namespace

Resolved resolve_reference(AssetNames& names, std::string_view reference, Holder holder, Scope scope) {
  Resolver resolver(names, holder, scope);
  resolver.resolve(reference);
  return resolver.result;
}

bool has_engine_prefix(std::string_view text) {
  return has_prefix(text, ":") && text.find(':', 1) == npos && text.find_first_of("/\\") != npos;
}

bool ranks_before(std::string_view a, std::string_view b, std::string_view name) {
  const auto rank = [&](std::string_view path) {
    return std::pair(!ends_in(path, name), std::count(path.begin(), path.end(), '/'));
  };
  if (rank(a) != rank(b)) return rank(a) < rank(b);
  // So that "voices/" comes before its modified "voices.de/".
  const auto is_before = [](unsigned char x, unsigned char y) { return (x == '/' ? 0 : x) < (y == '/' ? 0 : y); };
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), is_before);
}

std::string_view stem_of(std::string_view path) {
  const std::string_view stem = path.substr(0, path.size() - extension_of(path).size());
  if (extension_of(stem).empty()) return stem;
  const std::string inner = ascii_lower(extension_of(stem)), outer = ascii_lower(extension_of(path));
  const bool is_description = is_one_of(outer, {".json", ".xml", ".txt", ".yaml", ".import", ".asset", ".license"});
  return inner == outer || has_suffix(outer, "meta") || (is_description && is_leaf_extension(inner)) ? "" : stem;
}

bool ends_in(std::string_view path, std::string_view tail) {
  return has_suffix(path, tail) && (path.size() == tail.size() || path[path.size() - tail.size() - 1] == '/');
}

std::string path_beside(std::string_view holder, std::string_view text) {
  const bool is_absolute = starts_with_slash(text) || text.find(':') == 1;
  return is_absolute ? "" : plain_relative_path(join_path(folder_of(holder), text)).value_or("");
}

bool has_scene_extension(std::string_view path) {
  return is_one_of(ascii_lower(extension_of(path)), {".scene", ".prefab", ".settings", ".config"});
}

bool is_leaf_extension(std::string_view extension) {
  return is_one_of(extension,
                   {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds",  ".ktx",  ".ktx2", ".webp", ".gif", ".hdr",
                    ".exr", ".wav", ".ogg",  ".mp3", ".ogv", ".flac", ".opus", ".ttf",  ".otf",  ".mp4", ".webm"});
}

}  // namespace gameship
