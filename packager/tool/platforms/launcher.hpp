// The script that starts a program on Linux and macOS, where it needs more than its own search paths can give.
#pragma once

#include <string>
#include <string_view>

#include "tool/binaries/binary_set.hpp"

namespace gameship::tool {

/// Whether a launcher can take this program's place, and the program the name "<name>.bin".
[[nodiscard]] bool can_have_launcher(const Binary& program, const Plan& plan);

/// Does that, if there is anything for a launcher to do: to give Binary::launcher_paths, to enter the working folder,
/// to let it find its helpers or Platform::fixed_release_path(), or to run `steps`. Those are lines of `sh`, in which
/// $self is the launcher's absolute path with no link at its end.
void add_launcher(Binary& program, std::string_view steps, const BinarySet& set, const Project& project, Plan& plan,
                  Diagnostics& diagnostics);

/// The other way round, in a finished release.
void read_launcher(Binary& program, Plan& plan);

/// Its launcher if it has one, else the executable itself.
[[nodiscard]] fs::path launcher_of(const fs::path& executable);

/// As one word of `sh` that stays text.
[[nodiscard]] std::string shell_word(std::string_view text);

/// In a release: the path of its executable's launcher, or of the executable itself.
[[nodiscard]] std::string path_to_start(const Plan& plan);

}  // namespace gameship::tool
