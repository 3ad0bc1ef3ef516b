#include "tool/commands/publish/uploads.hpp"

#include <sodium.h>

#include <algorithm>

#include "common/formats/glob.hpp"
#include "common/formats/patch/reading.hpp"
#include "common/formats/patch/signing.hpp"
#include "tool/archive/own_archive.hpp"
#include "tool/base/disk/pending_file.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/wording.hpp"
#include "tool/binaries/collecting/machine_folders.hpp"

namespace gameship::tool {
namespace {

std::string game_and_version(const Upload& upload) {
  const Manifest& manifest = upload.manifest();
  return manifest.name + (manifest.version.empty() ? " with no version" : ' ' + manifest.version);
}

void check_against_earlier(const Upload& upload, const std::vector<Upload>& earlier, Diagnostics& diagnostics) {
  for (const Upload& other : earlier) {
    const bool is_same_game = game_and_version(other) == game_and_version(upload);
    if (is_same_game && other.platform() != upload.platform()) continue;
    diagnostics.add({.code = "publish-refused",
                     .file = shown_path(upload.archive),
                     .message = is_same_game ? fmt::format("it is for {}, and so is '{}'", upload.platform(),
                                                           shown_path(other.archive))
                                             : fmt::format("it is {}, and '{}' is {}", game_and_version(upload),
                                                           shown_path(other.archive), game_and_version(other)),
                     .help = "give the archives of one version, one for each platform"});
    return;
  }
}

/// Windows' shells leave "dist/*.zip" to the program.
std::vector<fs::path> with_wildcards_expanded(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    const std::string pattern = to_text(path.filename());
    const std::size_t earlier = files.size();
    if (pattern.find('*') != std::string::npos && !is_file(path)) {
      for (const std::string& name : names_in_folder(tidy_path(path).parent_path())) {
        if (glob_matches(pattern, name)) files.push_back(path.parent_path() / to_path(name));
      }
    }
    if (files.size() == earlier) files.push_back(path);
  }
  return files;
}

}  // namespace

std::string Upload::platform() const {
  return manifest().architecture.empty() ? manifest().os : manifest().os + '-' + manifest().architecture;
}

void Upload::require_unchanged() const {
  if (os::status(archive)->stamp != stamp) fail("'{}' has changed since it was verified", shown_path(archive));
}

std::string Upload::copy_to(const fs::path& file) const {
  PendingFile copy(file);
  crypto_hash_sha256_state sha256;
  crypto_hash_sha256_init(&sha256);
  std::uint64_t offset = 0;
  patch::read_in_slices(os::File::open(archive).value(), 0, stamp.size, [&](std::string_view slice) {
    stop_if_interrupted();
    crypto_hash_sha256_update(&sha256, reinterpret_cast<const unsigned char*>(slice.data()), slice.size());
    copy.file().write(offset, slice).value();
    offset += slice.size();
  });
  require_unchanged();
  if (!os::status(file)->stamp.is_same_file(stamp)) copy.commit();
  std::string digest(crypto_hash_sha256_BYTES, '\0');
  crypto_hash_sha256_final(&sha256, reinterpret_cast<unsigned char*>(digest.data()));
  return patch::to_hex(digest);
}

std::vector<Upload> verify_uploads(const std::vector<fs::path>& archives, Diagnostics& diagnostics) {
  diagnostics.set_fixed_errors({"file-changed", "file-unlisted"});
  std::vector<Upload> uploads;
  for (const fs::path& archive : with_wildcards_expanded(archives)) {
    if (is_folder(archive)) fail("'{}' is a folder; give the archive that 'gameship pack' made", shown_path(archive));
    const os::Stamp stamp = Source::on_disk(archive).stamp;
    const auto is_this_file = [&](const Upload& upload) { return upload.stamp.is_same_file(stamp); };
    if (std::ranges::any_of(uploads, is_this_file)) continue;
    if (to_text(archive).ends_with("-symbols.zip") &&
        is_own_archive(archive, ArchiveKind::symbols, ArchiveFormat::zip)) {
      diagnostics.add({.severity = Severity::note,
                       .code = "publish-skipped",
                       .file = shown_path(archive),
                       .message = "it holds debug symbols, which are not for players"});
      continue;
    }
    std::optional<PlannedRelease> release = check_release(archive, diagnostics);
    if (!release) continue;
    Upload upload{tidy_path(archive), stamp, std::move(*release)};
    check_against_earlier(upload, uploads, diagnostics);
    uploads.push_back(std::move(upload));
  }
  return uploads;
}

}  // namespace gameship::tool
