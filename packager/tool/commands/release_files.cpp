#include "tool/commands/release_files.hpp"

#include <algorithm>

#include "common/assets/walk/litter.hpp"
#include "common/base/files.hpp"
#include "tool/archive/unpack.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"

namespace gameship::tool {

ReleaseFiles::ReleaseFiles(const fs::path& path, PlannedRelease& planned) : folder_(path), shown_(shown_path(path)) {
  if (is_folder(path)) return;
  const Source archive = Source::on_disk(path);
  const std::string magic = archive.read(4);
  if (magic.starts_with("\x1F\x8B") || magic == "\x28\xB5\x2F\xFD") {
    planned.unpacked = std::make_unique<ScratchFolder>();
    unpacked_ = planned.unpacked->path();
    folder_ = unpack_release(path, unpacked_);
    top_ = folder_ == unpacked_ ? "" : to_text(folder_.filename());
    return;
  }
  zip_ = open_package(archive).value();
  if (!zip_->unusable.empty()) fail("cannot read '{}': {}", shown_, zip_->unusable);
  for (const auto& [name, source] : zip_->files) {
    if (name_of(name) == manifest_name && folder_of(folder_of(name)).empty()) top_ = folder_of(name);
  }
}

std::optional<Source> ReleaseFiles::find(std::string_view path) {
  if (zip_) {
    const std::string name = join_path(top_, path);
    const auto found = std::partition_point(zip_->files.begin(), zip_->files.end(),
                                            [&](const auto& file) { return file.first < name; });
    return found != zip_->files.end() && found->first == name ? std::optional(found->second) : std::nullopt;
  }
  if (!home_ || home_folder_ != folder_of(path)) {
    home_folder_ = folder_of(path);
    home_ = std::make_shared<SourceHome>(SourceHome{folder_ / to_path(home_folder_), shown(home_folder_)});
  }
  Source source{.home = home_, .name = std::string(name_of(path))};
  const os::Status status = os::status(source.path()).value();
  source.stamp = status.stamp;
  return status.kind == os::Kind::file ? std::optional(std::move(source)) : std::nullopt;
}

void ReleaseFiles::report_unlisted(const Plan& plan, Diagnostics& diagnostics) const {
  const std::string prefix = top_.empty() ? "" : top_ + '/';
  const auto check = [&](const std::string& name) {
    const std::string path = name.starts_with(prefix) ? name.substr(prefix.size()) : "";
    if (path == manifest_name || plan.find(path) != nullptr || lies_in_litter(name)) return;
    diagnostics.add({.severity = Severity::warning,
                     .code = "file-unlisted",
                     .file = join_path(shown_, name),
                     .message = "the manifest does not list this file, so it was not checked",
                     .help = "to ship it, add it to `files` and pack again",
                     .subject = path});
  };
  if (zip_) {
    for (const auto& file : zip_->files) check(file.first);
  } else if (!unpacked_.empty()) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(unpacked_)) {
      if (!entry.is_directory()) check(to_text(entry.path().lexically_relative(unpacked_)));
    }
  }
}

Diagnostic changed_file(std::string shown, std::string path, std::string message) {
  return {.code = "file-changed",
          .file = std::move(shown),
          .message = std::move(message),
          .help = "pack again, or get a new copy of the release",
          .subject = std::move(path)};
}

}  // namespace gameship::tool
