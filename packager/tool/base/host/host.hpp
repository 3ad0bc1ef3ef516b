// What the tool needs of the machine that it runs on, with one implementation per OS.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace gameship::tool::host {

/// Called first. Gives the arguments in UTF-8, lets libarchive handle UTF-8 names, prepares the console, and makes
/// Ctrl-C and a request to terminate call note_interrupt().
[[nodiscard]] std::vector<std::string> start(int argc, char** argv);

/// The cores that this process may use, within its CPU affinity and its container's quota.
[[nodiscard]] unsigned usable_cores();

/// Whether this is Unix's root user.
[[nodiscard]] bool is_root();

/// The columns of the terminal behind stdout or stderr. 0 when there is none, or it knows no escape sequences.
[[nodiscard]] unsigned terminal_width(std::FILE* stream);

/// Writes UTF-8 to stdout or stderr at once.
void print(std::FILE* stream, std::string_view text);

}  // namespace gameship::tool::host
