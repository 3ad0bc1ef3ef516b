// The part of a launcher that chooses among the carried libraries: carried.sh, and what that must be told.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "tool/base/embedded.hpp"
#include "tool/binaries/collecting/load_paths.hpp"
#include "tool/platforms/launcher.hpp"
#include "tool/platforms/linux/linux_platform.hpp"

namespace gameship::tool {
namespace {

/// This binary, and all that the loader brings in with it at once.
void add_with_needs(const Binary& binary, std::set<const Binary*>& loaded) {
  if (!loaded.insert(&binary).second) return;
  for (const LibraryLink& link : binary.links) {
    if (std::ranges::count(binary.image.needs, link.need.name, &LibraryNeed::name) > 0)
      add_with_needs(*link.target, loaded);
  }
}

/// The libraries that the program opens while it runs. `loaded` gets all that its process may hold.
std::vector<const Binary*> plug_ins_of(const Binary& program, const BinarySet& set, std::set<const Binary*>& loaded) {
  add_with_needs(program, loaded);
  std::vector<const Binary*> plug_ins;
  for (const Binary& one : set.all) {
    if (!one.ships() || one.runs() || one.is_carried || loaded.contains(&one) || &set.host_of(one) != &program)
      continue;
    plug_ins.push_back(&one);
    add_with_needs(one, loaded);
  }
  return plug_ins;
}

bool may_use_carried(const std::set<const Binary*>& loaded, const BinarySet& set) {
  const auto asks_for_newer = [](const Binary* one) {
    return std::ranges::any_of(one->image.needs, is_too_new_for_oldest_systems);
  };
  return std::ranges::any_of(loaded, &Binary::is_carried) ||
         (std::ranges::any_of(set.all, &Binary::is_carried) && std::ranges::any_of(loaded, asks_for_newer));
}

/// The option came with glibc 2.33.
bool loader_takes_argv0(const Binary& program, const BinarySet& set) {
  return std::ranges::any_of(set.all, [&](const Binary& one) {
    return one.is_carried && one.name == name_of(program.image.interpreter) && one.image.holds("--argv0");
  });
}

}  // namespace

void redirect_certificates(Binary& library) {
  if (!library.is_carried || !is_among(library.name, {"libcurl*", "libgnutls.so.*"})) return;
  for (const std::string_view bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                                        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    // They heed no variable. More slashes keep the length, and mean nothing.
    if (library.image.holds(bundle))
      library.edits.replaced_literals.emplace_back(bundle, fmt::format("{:/>{}}", "/proc/self/fd/8", bundle.size()));
  }
}

std::string steps_for_carried(const Binary& program, const BinarySet& set) {
  if (program.image.interpreter.empty()) return "";
  std::set<const Binary*> loaded;
  std::vector<std::string_view> names;
  std::set<std::string> folders;
  for (const Binary* plug_in : plug_ins_of(program, set, loaded)) {
    // LD_PRELOAD is split at these.
    if (plug_in->name.find_first_of(" :") != std::string::npos) continue;
    names.push_back(plug_in->name);
    folders.insert("$ORIGIN/" + way_from(program, std::string(folder_of(plug_in->path))));
  }
  if (!may_use_carried(loaded, set)) return "";

  const bool is_32_bit = is_among(program.image.architecture(), {"x86", "arm"});
  const std::pair<std::string_view, std::string> settings[] = {
      {"carried", way_from(program, set.carried_folder)},
      {"plug_ins", fmt::format("{}", fmt::join(names, ":"))},
      {"plug_in_folders", fmt::format("{}", fmt::join(folders, ":"))},
      {"system_loader", std::string(program.image.interpreter)},
      {"takes_argv0", loader_takes_argv0(program, set) ? "yes" : ""},
      {"triple", multiarch_triple(program.image)},
      {"bits", is_32_bit ? "32" : "64"},
      {"rpm_suffix", is_32_bit ? "" : "()(64bit)"}};
  std::string steps = "\n";
  for (const auto& [name, value] : settings) steps += fmt::format("{}={}\n", name, shell_word(value));
  const std::string_view script = embedded_file("packager/tool/platforms/linux/carried.sh");
  // Its first line is for the linter.
  return steps.append(script.substr(script.find('\n')));
}

}  // namespace gameship::tool
