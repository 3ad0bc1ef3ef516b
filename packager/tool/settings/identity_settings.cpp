#include "tool/settings/identity_settings.hpp"

#include <algorithm>

namespace gameship::tool {
namespace {

void read_windows_signing(const Setting& command, WindowsSigning& signing) {
  signing = {.folder = command.file().parent_path()};
  for (const Setting& word : command.items()) signing.command.push_back(word.text());
  const auto names_file = [](const std::string& word) { return word.find("{file}") != std::string::npos; };
  if (!signing.command.empty() && std::none_of(signing.command.begin() + 1, signing.command.end(), names_file)) {
    command.reject("must be a list of a program and its arguments, with {file} for the file to sign",
                   R"(write it like ["signtool", "sign", "/a", "/fd", "SHA256", "{file}"])");
  }
}

void read_macos_signing(const Setting& section, MacosSigning& signing) {
  section.allow_keys({"identity", "notary_profile", "certificate", "password_file", "notary_key", "entitlements"});
  section.read("identity", signing.identity);
  section.read("notary_profile", signing.notary_profile);
  section.read("certificate", signing.certificate);
  section.read("password_file", signing.password_file);
  section.read("notary_key", signing.notary_key);
  section.read("entitlements", signing.entitlements);
  if (!signing.notary_profile.empty() && signing.identity.empty())
    section.reject(R"(needs an "identity" for "notary_profile", as Apple notarizes only what a developer signed)");
  if (!signing.notary_key.empty() && signing.certificate.empty())
    section.reject(R"(needs a "certificate" for "notary_key", as Apple notarizes only what a developer signed)");
  if (signing.certificate.empty() != signing.password_file.empty())
    section.reject(R"(needs "certificate" and "password_file" together)");
}

}  // namespace

void read_identity_settings(const Setting& top, IdentitySettings& settings) {
  top.read("icon", settings.icon);
  top.read("publisher", settings.publisher);
  if (const auto web = top.find("web")) {
    web->allow_keys({"page", "id"});
    web->read("page", settings.web_page);
    web->read("id", settings.web_id);
  }
  const std::optional<Setting> sign = top.find("sign");
  if (!sign) return;
  sign->allow_keys({"windows", "macos"});
  if (const auto windows = sign->find("windows")) read_windows_signing(*windows, settings.windows_signing);
  if (const auto macos = sign->find("macos")) read_macos_signing(*macos, settings.macos_signing);
}

}  // namespace gameship::tool
