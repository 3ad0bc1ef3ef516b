#include "cli/try/puppet_game.hpp"

namespace gameship::test {

TEST_CASE("a program's input and both of its outputs may be larger than a pipe") {
  const std::string input = noise(3'000'000);
  const Finished finished =
      run_command({.words = {"sh", "-c", "cat; head -c 500000 /dev/zero >&2"}, .input = input}).value();
  CHECK(finished.ok());
  CHECK((finished.output == input));
  CHECK(finished.errors.size() == 500'000);
  CHECK(run_command({.words = {"true"}, .input = input})->ok());
}

TEST_CASE("output past the limit keeps its start and its end") {
  const auto kept_of = [](const char* text) {
    return run_command({.words = {"printf", text}, .output_limit = 8})->output;
  };
  CHECK(kept_of("12345678") == "12345678");
  CHECK(kept_of("123456789") == "1234\n[1 byte left out]\n6789");
  CHECK(kept_of("abcdefghijklmnopqrstuvwxyz") == "abcd\n[18 bytes left out]\nwxyz");
}

TEST_CASE("the time limit ends a program that never stops writing, and a child that holds the pipes is not awaited") {
  CHECK(run_command({.words = {"yes"}, .time_limit = std::chrono::milliseconds(30), .output_limit = 100})->timed_out);
  const Finished finished = run_command({.words = {"sh", "-c", "sleep 3000 & echo done"}}).value();
  CHECK(finished.ok());
  CHECK(finished.output == "done\n");
}

TEST_CASE("a program that cannot be started is an error that names the cause") {
  const Sandbox sandbox(Tree{{"data", ""}});
  CHECK(run_command({.words = {to_text(sandbox / "absent")}}).error().code == std::errc::no_such_file_or_directory);
  CHECK(run_command({.words = {to_text(sandbox / "data")}}).error().code == std::errc::permission_denied);
}

}  // namespace gameship::test
