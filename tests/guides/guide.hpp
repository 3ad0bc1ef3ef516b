// Does what a page of the manual says, so that the page cannot drift from the product.
//
// The opening fence of a block tells what to do with it:
//
//   sh             Its commands are run, and must succeed.
//   console        So are its lines that start with "$ ". The other lines must be printed.
//   LANG >FILE     It is saved as FILE.
//   LANG >>FILE    It is added to FILE: at the end, or for JSON as a merge patch.
//
// Any other block is only there to be read.
#pragma once

#include <string>
#include <string_view>

#include "guides/terminal.hpp"

namespace gameship::test {

class Guide {
 public:
  /// `page` starts at the top of the checkout. The archives that it names become this machine's.
  Guide(std::string_view page, Terminal& terminal);

  /// For what a reader would fill in, such as an address. Ends the test unless the page has `placeholder`.
  void replace(std::string_view placeholder, std::string_view value);

  /// Follows the blocks from the last stop to the next place where the page has these words.
  void follow_until(std::string_view words);
  void follow_to_end();
  void skip_until(std::string_view words);

  /// Checks that each line of `printed` is on the page, whatever its indentation and its numbers.
  void check_shows(const std::string& printed) const;

 private:
  void follow_block(const std::string& fence, const std::string& content);
  [[nodiscard]] std::size_t position_of(std::string_view words) const;

  Terminal& terminal_;
  std::string text_;
  std::size_t position_ = 0;
};

}  // namespace gameship::test
