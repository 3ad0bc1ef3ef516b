// Pieces of messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/text.hpp"

namespace gameship::tool {

/// A path as the user should see it: from the working folder where that is short, else absolute.
[[nodiscard]] std::string shown_path(const fs::path& path);
/// "12.3 MB"
[[nodiscard]] std::string shown_size(std::uint64_t bytes);
/// "4,060"
[[nodiscard]] std::string shown_count(std::uint64_t count);
/// "1 file", "4,060 files"
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);
/// With `to` in every place of `from`. An empty `from` is nowhere.
[[nodiscard]] std::string replaced(std::string_view text, std::string_view from, std::string_view to);
/// For an element's text, or an attribute in double quotes.
[[nodiscard]] std::string as_html(std::string_view text);

/// Edits (insert, delete, change, swap) between two texts, ASCII case aside. Gives `limit + 1` when there are more.
[[nodiscard]] std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);
/// The candidate that `word` is most likely a slip for, or "".
[[nodiscard]] std::string_view nearest_word(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace gameship::tool
