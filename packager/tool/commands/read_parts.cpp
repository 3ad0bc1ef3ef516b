#include "tool/commands/read_parts.hpp"

#include <algorithm>
#include <map>

#include "tool/archive/part.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"
#include "tool/settings/limits.hpp"

namespace gameship::tool {
namespace {

struct FilePieces {
  std::uint64_t size = 0;
  std::map<std::uint64_t, Bytes> by_offset;

  /// Nothing when one is missing.
  [[nodiscard]] std::optional<Bytes> joined() const {
    if (const Bytes& first = by_offset.begin()->second; first.size() == size) return first;
    std::string content;
    for (const auto& [offset, piece] : by_offset) {
      if (offset != content.size()) return std::nullopt;
      content += piece.text();
    }
    return content.size() == size ? std::optional(Bytes(std::move(content))) : std::nullopt;
  }
};

Result<OpenPart> open_part_file(const PlanFile& file) {
  try {
    return open_part(file.source.map().text());
  } catch (const Failure&) {
    if (is_interrupted() || file.source.is_on_disk()) throw;
    return Error{"cannot be unpacked"};
  }
}

}  // namespace

PartsContent read_parts(const Plan& plan, const std::string& shown, Diagnostics& diagnostics) {
  const auto report = [&](std::string file, std::string message) {
    diagnostics.add({.code = "package-invalid",
                     .file = std::move(file),
                     .message = std::move(message),
                     .help = "pack again, or get a new copy of the release"});
  };
  std::vector<const PlanFile*> part_files;
  for (const PlanFile& file : plan.files) {
    if (file.is_part()) part_files.push_back(&file);
  }
  std::vector<Result<OpenPart>> parts(part_files.size(), Error{});
  parallel_ranges(parts.size(), 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) parts[at] = open_part_file(*part_files[at]);
  });

  PartsContent content;
  std::map<std::string_view, FilePieces> files;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (!parts[at]) {
      report(part_files[at]->source.shown(), "this part of the game " + parts[at].error().message);
      continue;
    }
    const PartListing& listing = parts[at]->listing;
    for (std::size_t index = 0; index < listing.pieces.size(); ++index) {
      FilePieces& file = files[listing.pieces[index].path];
      file.size = listing.pieces[index].file_size;
      file.by_offset[listing.pieces[index].offset] = parts[at]->contents[index];
    }
    content.empty_folders.insert(content.empty_folders.end(), listing.folders.begin(), listing.folders.end());
    if (files.size() + content.empty_folders.size() > max_release_entries) fail_as_too_many(shown);
  }
  for (const auto& [path, pieces] : files) {
    if (std::optional<Bytes> bytes = pieces.joined()) {
      content.files.emplace_back(path, Source::in_memory(std::move(*bytes), join_path(shown, path)));
    } else {
      report(join_path(shown, path), "the part that holds a piece of this file is missing");
    }
  }
  return content;
}

}  // namespace gameship::tool
