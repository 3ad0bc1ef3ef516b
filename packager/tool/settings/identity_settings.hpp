// Who made the game, and how a player's system can tell.
#pragma once

#include <string>
#include <vector>

#include "common/formats/setting.hpp"

namespace gameship::tool {

struct WindowsSigning {
  /// As written, with {file}, {out} and {env:NAME} in it. It may hold a password. Empty when nothing is signed.
  std::vector<std::string> command;
  /// That of its project file, where it runs.
  fs::path folder;
};

/// With none of these, a bundle is signed ad hoc.
struct MacosSigning {
  /// For codesign and notarytool: names in the keychain.
  std::string identity, notary_profile;
  /// For rcodesign: a .p12 file, the file that holds its password, and an App Store Connect key.
  fs::path certificate, password_file, notary_key;
  fs::path entitlements;
};

struct IdentitySettings {
  /// A square PNG.
  fs::path icon;
  std::string publisher;
  /// The project's own page for the browser: a file, or a folder with an index.html.
  fs::path web_page;
  /// What a browser keeps the game's saves under, in place of its publisher and name.
  std::string web_id;
  WindowsSigning windows_signing;
  MacosSigning macos_signing;
};

/// Reads the keys `icon`, `publisher`, `web` and `sign` from the top of a project file.
void read_identity_settings(const Setting& top, IdentitySettings& settings);

}  // namespace gameship::tool
