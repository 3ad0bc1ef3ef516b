// Runs the C programs of c/.
#include "unit/vfs/support.hpp"

namespace gameship::test {
namespace {

fs::path built_program(const std::string& name) {
  return gameship_executable().parent_path() / (name + to_text(gameship_executable().extension()));
}

/// A portable copy of the program, so that its saves stay in the sandbox.
void check_c_program_passes(const std::string& name, const Sandbox& box) {
  const fs::path copy = box / ("Tour" + to_text(gameship_executable().extension()));
  fs::copy_file(built_program(name), copy);
  box.write("portable.txt", "");
  const Finished run = box.run({to_text(copy), "-data_path", "data"});
  CHECK(run.errors.empty());
  CHECK((run.ok() && run.output.starts_with("passed")));
}

}  // namespace

TEST_CASE("a C99 program finds its folders, reads, writes and mounts") {
  const Sandbox box({{"data/Text/a.txt", "abcdef"},
                     {"data/Text/a.de.txt", "de"},
                     {"data/Text.cfg", "cfg"},
                     {"mods/m.zip", zip_of({{"in/x", "mod"}})}});
  check_c_program_passes("vfs_c_tour", box);
}

#ifndef _WIN32
TEST_CASE("SDL2 writes and reads an image through the VFS") {
  SKIP_UNLESS(is_file(built_program("vfs_sdl2")), "SDL2 is not installed");
  check_c_program_passes("vfs_sdl2", Sandbox());
}

TEST_CASE("SDL3 writes and reads an image through the VFS") {
  SKIP_UNLESS(is_file(built_program("vfs_sdl3")), "SDL3 is not installed");
  check_c_program_passes("vfs_sdl3", Sandbox());
}
#endif

}  // namespace gameship::test
