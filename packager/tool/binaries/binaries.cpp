#include "tool/binaries/binaries.hpp"

#include "tool/binaries/image.hpp"

namespace gameship {
namespace {

Binaries recognise_executable(const PlanFile& file, Plan& plan, Diagnostics& diagnostics) {
  const Bytes bytes = file.source.map();
  const Result<Image> image = read_image(bytes.text());
  if (!image) {
    diagnostics.add({.code = "binary-invalid",
                     .file = file.source.shown(),
                     .message = "the executable " + image.error().message,
                     .subject = file.path});
    return {};
  }
  plan.target = {image->os, image->architecture()};
  return {.tree = {{.name = std::string(name_of(file.path)), .path = file.path}}};
}

}  // namespace

Binaries add_binaries(const Project& project, const fs::path&, Plan& plan, Diagnostics& diagnostics) {
  plan.target.os = project.target_os.value_or(host_os());
  if (project.executable.empty()) return {};
  plan.files.push_back({.path = to_text(project.executable.filename()),
                        .source = Source::on_disk(project.executable),
                        .reason = Reason::executable});
  return recognise_executable(plan.files.back(), plan, diagnostics);
}

void add_libraries(const Project&, Binaries&, Plan& plan, Diagnostics&, const std::function<bool(std::string_view)>&) {
  plan.sort();
}

bool can_seal_bundle(const Project&, const Plan&) { return false; }

void seal_bundle(const Project&, const fs::path&, Plan&, Diagnostics&) {}

std::vector<PlanFile> prepare_binaries(const Project&, const Binaries&, const fs::path&, Plan&, Diagnostics&) {
  return {};
}

Binaries check_released_binaries(const Project&, Plan& plan, Diagnostics& diagnostics) {
  const PlanFile* executable = plan.executable();
  return executable != nullptr ? recognise_executable(*executable, plan, diagnostics) : Binaries();
}

}  // namespace gameship
