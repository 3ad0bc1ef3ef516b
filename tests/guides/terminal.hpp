// The terminal of someone who has installed Gameship.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {

using Catch::Matchers::Contains;

/// It starts in the sandbox. Games are built with the compiler of this build, unoptimised to save time.
class Terminal : public Sandbox {
 public:
  Terminal();

  /// Runs lines of bash until one fails. A `cd` holds for later calls.
  [[nodiscard]] Finished attempt(const std::string& commands);
  /// Ends the test unless they succeed. Gives all that they printed.
  std::string type(const std::string& commands);

  /// By every type() so far.
  [[nodiscard]] const std::string& printed() const { return printed_; }
  [[nodiscard]] const fs::path& working_folder() const { return working_folder_; }

  std::map<std::string, std::optional<std::string>> environment;

 private:
  fs::path working_folder_ = path();
  std::string printed_;
};

}  // namespace gameship::test
