#pragma once

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {

/// A sandbox with one of the templates in "src".
class TemplateCopy : public Sandbox {
 public:
  explicit TemplateCopy(const std::string& name) {
    for (const auto& [path, content] : tree_of(source_dir() / "templates" / name)) write("src/" + path, content);
  }

  /// Ends the test, with all that the program said, unless it succeeds.
  Finished must_run(Words words, std::map<std::string, std::optional<std::string>> environment = {}) const {
    const Finished finished = run(std::move(words), std::move(environment));
    INFO("status " << finished.status << ": " << finished.output << finished.errors);
    REQUIRE(finished.ok());
    return finished;
  }

  Finished must_pack(Words arguments) const {
    arguments.insert(arguments.begin(), {to_text(gameship_executable()), "pack"});
    return must_run(std::move(arguments));
  }
};

}  // namespace gameship::test
