#include "tool/commands/pack/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>

#include "common/base/files.hpp"
#include "common/base/record.hpp"
#include "tool/archive/part.hpp"
#include "tool/base/hash.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"
#include "tool/binaries/preparing/copy_cache.hpp"

namespace gameship::tool {
namespace {

struct PlannedPart {
  PartListing listing;
  /// Of each piece.
  std::vector<const OutputFile*> files;
  std::uint64_t size = 0;
};

/// Where a part ends depends on its last file alone. So a file that is added, removed or edited changes its own part,
/// and the player keeps the others.
class PartCutter {
 public:
  explicit PartCutter(std::uint64_t total_size)
      : usual_size_(std::clamp<std::uint64_t>(std::bit_floor(total_size / 8), 4 << 20, max_part_content / 2)) {}

  void add(const OutputFile& file) {
    const std::uint64_t size = file.content.size;
    std::uint64_t offset = 0;
    do {
      const std::uint64_t piece = std::min(size - offset, max_part_content - file.name.size());
      PlannedPart& part = part_with_room(piece + file.name.size());
      part.listing.pieces.push_back({std::string(file.name), piece, offset, size});
      part.files.push_back(&file);
      offset += piece;
    } while (offset < size);
    if (hash_of(file.name) % usual_size_ < size) end_part();
  }

  void add_folder(const std::string& path) { part_with_room(path.size()).listing.folders.push_back(path); }
  void end_part() { is_open_ = false; }
  [[nodiscard]] std::vector<PlannedPart> take() { return std::move(parts_); }

 private:
  PlannedPart& part_with_room(std::uint64_t size) {
    if (!is_open_ || parts_.back().size + size > max_part_content) parts_.emplace_back();
    is_open_ = true;
    parts_.back().size += size;
    return parts_.back();
  }

  std::uint64_t usual_size_;
  std::vector<PlannedPart> parts_;
  bool is_open_ = false;
};

/// The code changes with most versions, so it shares no part with the assets.
std::vector<PlannedPart> cut_into_parts(const std::vector<OutputFile>& files, const Plan& plan) {
  const auto is_code = [](const OutputFile& output) {
    return output.file->reason == Reason::executable || output.file->reason == Reason::library;
  };
  std::uint64_t total_size = 0;
  for (const OutputFile& output : files) total_size += output.ships() ? output.content.size : 0;
  PartCutter cutter(total_size);
  for (const OutputFile& output : files) {
    if (is_code(output)) cutter.add(output);
  }
  cutter.end_part();
  for (const OutputFile& output : files) {
    if (output.ships() && !is_code(output)) cutter.add(output);
  }
  for (const std::string& folder : plan.empty_folders(Root::none)) cutter.add_folder(folder);
  for (const RootFolder& root : plan.roots) {
    for (const std::string& folder : plan.empty_folders(root.id)) cutter.add_folder(plan.path_of(root.id, folder));
  }
  return cutter.take();
}

std::uint64_t key_of_part(const PlannedPart& part, const std::string& line, Level level) {
  std::string record = compression_label(level) + line;
  for (const OutputFile* file : part.files) put_number(record, file->content.hash);
  return hash_of(record);
}

std::string content_of_part(const PlannedPart& part, std::string content) {
  FolderCache folders;
  content.reserve(content.size() + static_cast<std::size_t>(part.size));
  for (std::size_t index = 0; index < part.files.size(); ++index) {
    stop_if_interrupted();
    const PartPiece& piece = part.listing.pieces[index];
    const OutputFile& output = *part.files[index];
    const std::size_t start = content.size(), size = static_cast<std::size_t>(piece.size);
    content.resize(start + size);
    SourceReader(output.file->source, &folders).read(piece.offset, content.data() + start, size);
    if (piece.size == piece.file_size && hash_of(std::string_view(content).substr(start)) != output.content.hash)
      fail_as_changed(output.file->source);
  }
  return content;
}

PlanFile make_part(const PlannedPart& part, Level level, CopyCache& cache) {
  std::string line = part.listing.line();
  const std::uint64_t key = key_of_part(part, line, level);
  const std::string name = fmt::format("{:016x}.bin", key);
  std::vector<Source> kept = cache.find(key);
  if (kept.empty()) {
    write_file(cache.start(key) / name, compress_part(content_of_part(part, std::move(line)), level)).value();
    kept = cache.keep(key, {name});
  }
  return {join_path(parts_folder, name), std::move(kept.front()), Reason::generated};
}

/// The pipeline reads what has changed, for its hash and its facts.
std::vector<OutputFile> read_files_of_parts(PlannedRelease& planned, const WriteTo& to) {
  FileSet set{.checks = &planned.project.checks, .settings = planned.project.shipped_settings};
  for (PlanFile& file : planned.plan.files) {
    if (file.in_part) set.files.push_back({.file = &file, .name = file.path});
  }
  ReleaseWriter reader(std::move(set), to);
  reader.commit();
  return reader.files();
}

}  // namespace

std::vector<PlanFile> make_parts(PlannedRelease& planned, const WriteTo& to, const fs::path& work_folder) {
  const Plan& plan = planned.plan;
  std::vector<OutputFile> files = read_files_of_parts(planned, to);
  std::deque<PlanFile> databases;
  for (const RootFolder& root : plan.roots) {
    PlanFile& file = databases.emplace_back(guid_database_file(plan, root.id, planned.project.checks));
    files.push_back({.file = &file, .name = file.path, .content = content_of(file.source.map().text())});
  }

  const std::vector<PlannedPart> parts = cut_into_parts(files, plan);
  std::uint64_t total = 0, done = 0;
  for (const PlannedPart& part : parts) total += part.size;
  std::vector<PlanFile> made(parts.size());
  CopyCache cache(work_folder);
  std::mutex progress_mutex;
  parallel_ranges(parts.size(), 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      made[at] = make_part(parts[at], to.options.level, cache);
      const std::scoped_lock lock(progress_mutex);
      if (to.progress) to.progress(done += parts[at].size, total);
    }
  });
  cache.finish();
  return made;
}

}  // namespace gameship::tool
