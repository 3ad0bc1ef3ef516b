// Why a file ships, or does not.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/commands/planned_release.hpp"
#include "tool/commands/why/field_explanation.hpp"

namespace gameship::tool {

/// One file that needs another.
struct Dependent {
  /// In the release, and as the user should see it.
  std::string path, file;
  int line = 0;
  /// The name of a Link::Kind, or "import".
  std::string_view kind;
  std::string spelling;
  /// Only pruning makes it false.
  bool ships = true;
  /// In a data file, the one that holds `spelling`.
  std::string field;
  /// False for a guess.
  bool is_sure = true;
  /// How many files `spelling` may stand for.
  std::size_t candidates = 1;
};

[[nodiscard]] bool has_guess(const std::vector<Dependent>& chain);

struct Explanation {
  /// In the release. `file` is empty for what has no source.
  std::string path, file;
  bool ships = true;
  /// A word for programs, and a clause such as "it is an entry point".
  std::string_view reason;
  std::string clause;
  /// From where it starts to the file that needs this one.
  std::vector<Dependent> chain;
  std::vector<Dependent> named_by;
};

struct Explanations {
  std::vector<Explanation> files;
  std::vector<FieldExplanation> fields;
};

/// One for each file and each field that `word` names. That it names nothing is an error in `diagnostics`.
/// The plan must have its facts, and must not have been pruned, whatever the project says.
[[nodiscard]] Explanations explain(const PlannedRelease& planned, std::string_view word, Diagnostics& diagnostics);

}  // namespace gameship::tool
