// What inspect() keeps of a file's content. The checks see nothing else of it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "tool/plan/plan.hpp"
#include "tool/readers/field.hpp"
#include "tool/settings/check_settings.hpp"

namespace gameship::tool {

enum class ContentKind : std::uint8_t {
  /// Of no format that has a reader.
  other,
  meta,
  /// A meta, or a file of a format that has a reader, with a Problem. What it names is not known.
  unreadable,
  /// Its fields are the game's own.
  data,
  /// A format that says which of its values name files.
  links,
  /// The file of the `meta.registry` setting.
  registry,
};

/// What a data file is written in.
enum class Notation : std::uint8_t {
  json,
  /// XML and YAML.
  markup,
  /// Read without a grammar: INI, TOML, SJSON, CSV, s-expressions.
  text,
  /// The same, but code, in which a name may be tested, written to or never reached.
  script,
};

/// What is wrong with a file. In one of ContentKind::other, `invalid` and `unlike_json` tell only why it was not
/// taken for JSON, which it may never have been meant to be.
struct Problem {
  enum class Kind : std::uint8_t {
    none,
    invalid,
    /// It does not even start as JSON does.
    unlike_json,
    conflict,
    too_large,
    lfs_pointer,
    /// Of an image, a sound or a font.
    damaged,
    /// The same, and all that it holds is the path in `cause`.
    link_as_text,
  };

  Kind kind = Kind::none;
  int line = 0;
  std::string cause;

  bool operator==(const Problem&) const = default;
};

enum class Secret : std::uint8_t { none, private_key, credentials };

struct MetaFacts {
  /// The root that it names.
  Root root = Root::none;
  /// As written. Empty when it names what it lies beside.
  std::string path;
  std::string name, type;
  std::vector<Value> ids;
  int path_line = 0, location_line = 0;

  bool operator==(const MetaFacts&) const = default;
};

struct Facts {
  ContentKind kind = ContentKind::other;
  /// Of a game's binary: one field, of its literals that look like file names.
  std::vector<Field> fields;
  MetaFacts meta;
  Problem problem;
  /// What guess_keys() made of a file that may be a meta of another form.
  std::vector<std::string> form_guess;
  Secret secret = Secret::none;
  /// Of a zip outside the roots: the entry that holds the secret.
  std::string secret_entry = {};
  Notation notation = Notation::json;
  /// Of a game's binary: Gameship's VFS is linked into it.
  bool holds_vfs = false;
  /// Of a registry, or of the files compiled from a meta's asset. They are in step. A part of that asset has no path.
  std::vector<Value> listed_ids, listed_paths;

  bool operator==(const Facts&) const = default;
};

/// For PlanFile::facts: null when they say nothing.
[[nodiscard]] inline std::shared_ptr<const Facts> shared_facts(Facts&& facts) {
  static const auto bare_data = std::make_shared<const Facts>(Facts{ContentKind::data});
  static const auto bare_links = std::make_shared<const Facts>(Facts{ContentKind::links});
  if (facts == *bare_data) return bare_data;
  if (facts == *bare_links) return bare_links;
  return facts == Facts() ? nullptr : std::make_shared<const Facts>(std::move(facts));
}

/// Empty ones for a file that has none.
[[nodiscard]] inline const Facts& facts_of(const PlanFile& file) {
  static const Facts none;
  return file.facts ? *file.facts : none;
}
[[nodiscard]] inline ContentKind content_of(const PlanFile& file) { return facts_of(file).kind; }
[[nodiscard]] inline const std::vector<Field>& fields_of(const PlanFile& file) { return facts_of(file).fields; }
[[nodiscard]] inline const MetaFacts& meta_facts(const PlanFile& file) { return facts_of(file).meta; }
[[nodiscard]] inline const Problem& problem_of(const PlanFile& file) { return facts_of(file).problem; }

/// Then the game loads exactly the names that the shared resolver finds, and takes either kind of slash.
[[nodiscard]] inline bool reads_through_vfs(const Plan& plan) {
  return std::ranges::any_of(plan.files,
                             [](const PlanFile& file) { return file.root == Root::none && facts_of(file).holds_vfs; });
}

[[nodiscard]] inline bool is_guid_database(const PlanFile& file) {
  return file.root != Root::none && file.asset() == guid_database_name;
}
[[nodiscard]] inline bool is_meta(const PlanFile& file, const CheckSettings& settings) {
  return file.root != Root::none && settings.meta.is_meta(file.asset());
}

}  // namespace gameship::tool
