// A small project to pack.
#pragma once

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {

/// Holds gameship.json, build/Game, and both roots with a few assets.
class GameBox : public Sandbox {
 public:
  static constexpr const char* zip = "dist/Game.zip";

  /// `settings` are further keys of the project file.
  explicit GameBox(const nlohmann::json& settings = nlohmann::json::object());

  void set(const nlohmann::json& settings) const;
  /// `gameship pack --archive dist/Game.zip --json`
  [[nodiscard]] Report pack(Words flags = {}) const;
  void pack_well(Words flags = {}) const;
  /// What libarchive unpacks from an archive, by path in the release.
  [[nodiscard]] Tree unpacked(const std::string& archive = zip) const;
  /// Requires that dist/ is what a first pack into an empty folder gives, but for the files named.
  void require_same_as_cold(const Report& repack, const Words& flags = {}, const Words& foreign = {}) const;

  /// The executable's name, which has .exe on Windows.
  [[nodiscard]] static std::string executable();
};

[[nodiscard]] Words names_in(const Tree& tree);

}  // namespace gameship::test
