#include "common/formats/meta_form.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/base/ascii.hpp"
#include "common/base/text.hpp"

namespace gameship {
namespace {

enum class KeyMatch { none, other_case, exact };

/// But for the case of ASCII letters.
bool starts_alike(std::string_view text, std::string_view start) {
  const auto is_alike = [](char a, char b) { return lower_letter(a) == lower_letter(b); };
  return text.size() >= start.size() && std::equal(start.begin(), start.end(), text.begin(), is_alike);
}

KeyMatch match_key_path(const std::vector<std::string>& keys, std::string_view path, Syntax syntax) {
  KeyMatch match = keys.empty() ? KeyMatch::none : KeyMatch::exact;
  for (std::size_t level = 0; level < keys.size(); ++level) {
    const std::string_view key = keys[level];
    // XML has no array levels.
    if (syntax == Syntax::xml && path.substr(0, 2) == "[]") path.remove_prefix(2);
    if (level > 0 && key != "[]") {
      if (path.substr(0, 1) != ".") return KeyMatch::none;
      path.remove_prefix(1);
    }
    if (path.substr(0, key.size()) != key) {
      if (!starts_alike(path, key)) return KeyMatch::none;
      match = KeyMatch::other_case;
    }
    path.remove_prefix(key.size());
  }
  return path.empty() || (path == "[]" && syntax == Syntax::xml) ? match : KeyMatch::none;
}

std::optional<JsonProblem> walk(std::string_view text, Syntax syntax, TextWalker walker, const JsonVisitor& visit) {
  return walker != nullptr ? walker(syntax, text, visit) : walk_json(text, visit);
}

/// {"17": "a.png"}, {"17": {"file": "a.png"}} or {"a.png": {"id": 17}}
void add_keyed_entry(const JsonValue& value, const MetaForm& form, std::vector<RegistryEntry>& entries) {
  const std::string& inner = form.id == entry_key ? form.path : form.id;
  const std::size_t depth = inner.empty() ? 1 : 2;
  if (value.keys.size() < depth || (!inner.empty() && value.keys.back() != inner)) return;
  RegistryEntry entry{value.keys[value.keys.size() - depth], std::string(value.text), value.line};
  if (entry.id == "[]") return;
  if (form.id != entry_key) std::swap(entry.id, entry.path);
  // Bare entries stand among settings such as "version": "1.0".
  const bool is_path = !inner.empty() || extension_of(entry.path).find_first_not_of(".0123456789") != std::string::npos;
  if (is_path && !entry.id.empty() && entry.id != "0" && !entry.path.empty()) entries.push_back(std::move(entry));
}

class MetaReader {
 public:
  explicit MetaReader(const MetaForm& form)
      : syntax_(form.syntax),
        has_id_list_(form.id.find("[]") != std::string::npos),
        wanted_{{{form.id, nullptr, !has_id_list_},
                 {form.path, &content_.path, true},
                 {form.name, &content_.name, false},
                 {form.type, &content_.type, false},
                 {form.location, &content_.location, false}}} {}

  MetaContent read(std::string_view text, TextWalker walker) {
    if (auto problem = walk(text, syntax_, walker, [this](const JsonValue& value) { visit(value); }))
      content_.problem = problem;
    for (const Wanted& wanted : wanted_) {
      if (wanted.seen || wanted.other_case.line == 0) continue;
      complain(wanted.other_case.line, "the key '" + wanted.other_case.value +
                                           "' is in the wrong letter case; write '" + std::string(wanted.key_path) +
                                           "'");
    }
    for (const Wanted& wanted : wanted_) {
      if (wanted.seen || !wanted.is_required || wanted.key_path.empty()) continue;
      complain(1, "the key '" + std::string(wanted.key_path) + "' is missing");
    }
    return std::move(content_);
  }

 private:
  struct Wanted {
    std::string_view key_path;
    /// Null for the id.
    MetaField* field;
    bool is_required;
    bool seen = false;
    MetaField other_case = {};
  };

  void visit(const JsonValue& value) {
    if (value.keys.empty() && value.type != JsonValue::Type::object && !wanted_[0].key_path.empty() &&
        wanted_[0].key_path.substr(0, 2) != "[]") {
      complain(value.line, "it must hold one object");
    }
    // An element comes before its text.
    if (syntax_ == Syntax::xml && value.type == JsonValue::Type::object) return;
    for (Wanted& wanted : wanted_) {
      const KeyMatch match =
          wanted.key_path.empty() ? KeyMatch::none : match_key_path(value.keys, wanted.key_path, syntax_);
      if (match == KeyMatch::exact) take(wanted, value);
      if (match == KeyMatch::other_case) wanted.other_case = {value.keys.back(), value.line};
    }
  }

  void take(Wanted& wanted, const JsonValue& value) {
    wanted.seen = true;
    const bool is_id = wanted.field == nullptr;
    const bool may_be_number = is_id || wanted.field == &content_.type;
    const bool is_integer =
        value.type == JsonValue::Type::number && value.text.find_first_of(".eE") == std::string_view::npos;
    const auto reject = [&](const char* why) { complain(value.line, "'" + std::string(wanted.key_path) + "' " + why); };
    const bool is_bare_text = syntax_ != Syntax::json && value.type < JsonValue::Type::string;
    if (value.type != JsonValue::Type::string && !is_bare_text && !(may_be_number && is_integer)) {
      reject(is_id ? "must be text or a whole number" : "must be text");
    } else if (value.text.empty() && wanted.is_required) {
      reject("is empty");
    } else if (std::any_of(value.text.begin(), value.text.end(), [](unsigned char c) { return c < ' '; })) {
      // "Textures\ship.png" is no JSON, but "Textures\rock.png" is.
      reject("holds a control character, as a lone backslash gives; write '/' or '\\\\'");
    } else if (!is_id) {
      *wanted.field = {std::string(value.text), value.line};
    } else if (!has_id_list_) {
      content_.ids.clear();
      content_.ids.push_back({std::string(value.text), value.line});
    } else if (!value.text.empty() && value.text != "0") {
      content_.ids.push_back({std::string(value.text), value.line});
    }
  }

  void complain(int line, std::string cause) {
    if (!content_.problem) content_.problem = JsonProblem{line, std::move(cause)};
  }

  MetaContent content_;
  Syntax syntax_;
  bool has_id_list_;
  std::array<Wanted, 5> wanted_;
};

}  // namespace

bool MetaForm::is_meta(std::string_view file) const {
  return !suffix.empty() && starts_alike(file.substr(file.size() - std::min(file.size(), suffix.size())), suffix);
}

bool MetaForm::has_five_keys() const {
  static const MetaForm usual;
  return id == usual.id && path == usual.path && name == usual.name && type == usual.type &&
         location == usual.location && syntax == usual.syntax;
}

MetaContent read_meta_content(std::string_view text, const MetaForm& form, TextWalker walker) {
  if (text.size() <= max_meta_size) return MetaReader(form).read(text, walker);
  MetaContent content;
  content.problem = JsonProblem{1, "it is larger than the limit of " + std::to_string(max_meta_size >> 20) + " MiB"};
  return content;
}

RegistryContent read_registry_content(std::string_view text, const MetaForm& form, TextWalker walker) {
  RegistryContent content;
  // What each object that is still open has given, by its depth.
  std::vector<RegistryEntry> open;
  content.problem = walk(text, form.syntax, walker, [&](const JsonValue& value) {
    if (value.type == JsonValue::Type::object) open.resize(std::min(open.size(), value.keys.size()));
    const bool is_scalar = value.type == JsonValue::Type::string || value.type == JsonValue::Type::number;
    if (!is_scalar || value.keys.empty()) return;
    if (form.id == entry_key || form.path == entry_key) return add_keyed_entry(value, form, content.entries);
    if (value.keys.back() != form.id && value.keys.back() != form.path) return;
    open.resize(std::max(open.size(), value.keys.size()));
    RegistryEntry& entry = open[value.keys.size() - 1];
    const bool is_id = value.keys.back() == form.id;
    (is_id ? entry.id : entry.path) = value.text;
    if (!is_id) entry.line = value.line;
    if (!entry.id.empty() && entry.id != "0" && !entry.path.empty())
      content.entries.push_back(std::exchange(entry, {}));
  });
  return content;
}

std::array<std::string, 3> paths_in_registry(const MetaForm& form, std::string_view written) {
  const auto from = [&](std::string_view folder) {
    return plain_relative_path(join_path(folder, written)).value_or("");
  };
  return {from(folder_of(form.registry)), from(join_path(folder_of(form.registry), "Assets")), from("")};
}

}  // namespace gameship
