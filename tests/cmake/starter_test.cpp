#include "cmake/consumer.hpp"

namespace gameship::test {

TEST_CASE("four commands take a new user to a tried zip, which runs with its source and build trees gone") {
  Consumer user("");
  const std::string gameship = to_text(installed_prefix() / "bin/gameship");
  // As after any installation, only PATH leads to Gameship.
  user.environment["PATH"] = to_text(installed_prefix() / "bin") + ":" + os::environment("PATH");
  const std::string source = "Мои игры/Café starter", build = "Мои игры/build 测试";
  const std::string zip = build + "/" + zip_name("Starter", "1.0.0");

  require_success(user.run({gameship, "init", source}, user.environment));
  require_success(
      user.run({user.cmake, "-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS_RELEASE=-O0"},
               user.environment));
  require_success(user.run({user.cmake, "--build", build, "--target", "package"}, user.environment));
  require_success(user.run({gameship, "try", zip, "--", "--frames", "30"}, user.environment));

  user.unpack(zip, "Téléchargements/新しい フォルダー");
  user.remove("Мои игры");
  check_says(user.play("Téléchargements/新しい フォルダー/Starter/Starter", {"--frames", "30"}), "played 30 frames");
}

}  // namespace gameship::test
