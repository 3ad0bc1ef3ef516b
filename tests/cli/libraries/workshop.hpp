// A sandbox in which real compilers build a game, and the real executable packs it.
#pragma once

#include "support/sandbox.hpp"

namespace gameship::test {

using Variables = std::map<std::string, std::optional<std::string>>;

/// Whether this is Linux, with all these programs on PATH.
[[nodiscard]] bool has_programs(const Words& names);
[[nodiscard]] bool has_text(std::string_view text, std::string_view part);

class Workshop : public Sandbox {
 public:
  /// The project's executable is "build/game" or "build/game.exe". `settings` are more members of the project file.
  explicit Workshop(const std::string& settings = "");

  void configure(const std::string& settings) const;
  /// Runs a command that must succeed, and gives its output. `line` is split at spaces. In it, {} stands for this
  /// folder, and SHIPPED for `shipped_folder`.
  std::string must(const std::string& line) const;
  /// Runs a compiler on `code`, which the line names as main.c or main.cpp.
  void compile(const std::string& line, const std::string& code) const;

  [[nodiscard]] Report pack(const Variables& variables = {}) const;
  /// Packs, verifies the archive, unzips it as "Игра 测试/Game" and removes the build folder.
  Report ship() const;
  /// The names at the top of a folder.
  [[nodiscard]] Words names_in(const std::string& folder) const;
  /// Runs a program in this folder.
  [[nodiscard]] Finished play(Words words, const Variables& variables = {}) const;
  /// Runs a Windows program. Wine's prefix is that of WINEPREFIX, or one in the build tree.
  [[nodiscard]] Finished run_in_wine(const std::string& program) const;
};

inline const std::string shipped_folder = "Игра 测试/Game";

}  // namespace gameship::test
