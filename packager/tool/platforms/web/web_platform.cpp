#include "tool/platforms/web/web_platform.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/files.hpp"
#include "tool/base/wording.hpp"

namespace gameship::tool {
namespace {

/// A game for the browser is linked statically.
class BrowserLoader final : public SystemLoader {
 public:
  [[nodiscard]] SystemPart system_part_of(std::string_view) const override { return SystemPart::none; }
  [[nodiscard]] std::vector<LibraryNeed> opened_by(const Binary&, BinarySet&) const override { return {}; }
  [[nodiscard]] std::vector<fs::path> search_folders(const Binary&, const BinarySet&) const override { return {}; }
  [[nodiscard]] std::vector<fs::path> machine_folders(const BinarySet&) const override { return {}; }
};

/// A readme or a licence, which people look for in the zip.
bool is_document(const PlanFile& file) {
  return file.reason == Reason::listed && folder_of(file.path).empty() &&
         is_among(ascii_lower(extension_of(file.path)), {"", ".txt", ".md"});
}

/// DWARF counts from the start of the code, so the whole original serves a debugger for the stripped copy.
Result<> strip_wasm(const Tool&, const Binary& binary, const fs::path& folder) {
  write_file(folder / to_path(binary.name + ".debug"), binary.bytes.text()).value();
  return write_file(folder / to_path(binary.name), wasm_without_symbols(binary.bytes.text()));
}

class WebPlatform final : public Platform {
 public:
  [[nodiscard]] std::string_view name() const override { return "web"; }
  [[nodiscard]] FileRules file_rules() const override { return {.counts_name_bytes = true}; }
  [[nodiscard]] const SystemLoader& loader() const override { return loader_; }
  [[nodiscard]] std::string_view fixed_release_path() const override { return "/"; }
  [[nodiscard]] ReleaseLayout layout(const std::string&) const override {
    return {.has_top_folder = false, .has_parts = true};
  }

  void adapt(Project& project) const override {
    // The parts do what packing would.
    project.packed_roots = false;
    project.binaries.extra.clear();
    const fs::path& page = project.identity.web_page;
    if (!page.empty()) project.files.push_back({page, is_folder(page) ? "" : std::string(web_page_name), true});
  }

  void connect(BinarySet& set, const Project& project, Plan& plan, Diagnostics& diagnostics) const override {
    if (set.is_finished_release) return;
    for (PlanFile& file : plan.files) {
      file.is_served |= file.reason == Reason::listed && file.path == web_page_name;
      file.in_part = !file.is_served;
      file.is_served |= is_document(file);
    }
    connect_own_page(project, plan, diagnostics);
  }

  void complete_executable(BinarySet& set, Plan& plan, Diagnostics& diagnostics) const override {
    add_emscripten_script(set, plan, diagnostics);
  }

  [[nodiscard]] std::vector<std::string> check(const BinarySet&, const Project&, const Plan&,
                                               Diagnostics&) const override {
    return {};
  }

  [[nodiscard]] std::vector<PlanFile> own_files(const BinarySet&, const Project& project, const Plan& plan,
                                                Diagnostics& diagnostics) const override {
    return make_page_files(project, plan, diagnostics);
  }

  [[nodiscard]] CopyTools copy_tools(const BinarySet&, const BinaryTools&, Diagnostics&) const override {
    return {.strip = {{.key = "strip", .program = os::executable_path().value()}, strip_wasm}};
  }

  /// itch.io's, from its page on HTML5 games.
  void check_store_limits(const std::vector<ManifestFile>& files, Diagnostics& diagnostics) const override {
    constexpr std::uint64_t most_files = 1000, most_in_all = 500'000'000, largest_file = 200'000'000,
                            longest_path = 240;
    const auto report = [&](const std::string& path, const std::string& fact, const std::string& limit) {
      diagnostics.add({.code = "store-limit",
                       .file = path,
                       .message = fmt::format("{}, and itch.io takes at most {}", fact, limit),
                       .help = R"(for another host, set "severity": {"store-limit": "off"})",
                       .subject = path});
    };
    std::uint64_t total = 0;
    for (const ManifestFile& file : files) {
      total += file.size;
      if (file.size > largest_file)
        report(file.path, "the file has " + shown_size(file.size), shown_size(largest_file));
      const auto letters =
          static_cast<std::uint64_t>(std::ranges::count_if(file.path, [](char byte) { return (byte & 0xC0) != 0x80; }));
      if (letters > longest_path)
        report(file.path, "its path has " + counted(letters, "character"), std::to_string(longest_path));
    }
    const std::size_t with_manifest = files.size() + 1;
    if (with_manifest > most_files)
      report("", "the zip holds " + counted(with_manifest, "file"), counted(most_files, "file"));
    if (total > most_in_all) report("", "the zip holds " + shown_size(total), shown_size(most_in_all));
  }

  [[nodiscard]] Runner runner() const override { return Runner::browser; }
  [[nodiscard]] std::vector<Ending> endings() const override { return {}; }

  [[nodiscard]] PlayerGuide player_guide(const Plan& plan) const override {
    return {.system = "the browser",
            .start = std::string(web_page_name),
            .icon = plan.find(web_icon_name) != nullptr ? std::string(web_icon_name) : ""};
  }

 private:
  BrowserLoader loader_;
};

}  // namespace

const Platform& web_platform() {
  static const WebPlatform platform;
  return platform;
}

}  // namespace gameship::tool
