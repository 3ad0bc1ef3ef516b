#include "tool/output/release_writer.hpp"

#include <algorithm>
#include <future>

#include "common/base/files.hpp"
#include "common/base/record.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/host_os.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/wording.hpp"
#include "tool/readers/facts_record.hpp"

namespace gameship::tool {
namespace {

bool is_late(const OutputFile& output) { return !output.file->source.home; }

bool is_partial_folder(std::string_view name) { return name.starts_with(".gameship-") && name.ends_with(".partial"); }

bool is_unchanged(const Source& source, const CachedFile& cached) {
  const bool is_in_memory = source.home->path.empty();
  return is_in_memory ? hash_of(source.home->memory.text()) == cached.content.hash
                      : key_of(source.stamp) == cached.source_key;
}

/// The last close of the old file frees its space, which takes half of a repack's time on a disk that discards blocks.
/// So a thread does it beside the work that is left, and the process waits for that thread when it ends.
void replace_archive(const fs::path& finished, const fs::path& place) {
  static std::future<void> closing;
  // Windows replaces a file best when it is closed.
  std::optional<os::File> old;
  if (Result<os::File> opened = os::File::open(place); opened && host_os() != HostOs::windows) old = std::move(*opened);
  os::rename(finished, place).value();
  if (old) closing = std::async([old = std::move(old)]() mutable { old.reset(); });
}

}  // namespace

ReleaseWriter::ReleaseWriter(FileSet set, WriteTo to) : set_(std::move(set)), to_(std::move(to)) {
  if (!to_.archive.empty()) {
    const fs::path folder = to_.archive.parent_path();
    remove_abandoned_folders(folder, is_partial_folder);
    partial_folder_.emplace(folder / to_path(".gameship-" + to_text(to_.archive.filename()) + ".partial"),
                            LockedFolder::Life::temporary);
  }
  complete_set();
  compare_with_last_run();
  if (!is_up_to_date_) write();
  if (!to_.archive.empty()) archive_size_ = os::status(finished_archive())->stamp.size;
}

void ReleaseWriter::complete_set() {
  std::vector<OutputFile>& files = set_.files;
  for (const LateFile& late : set_.late_files) {
    PlanFile& file = late_files_.emplace_back(PlanFile{.path = late.name, .reason = Reason::generated});
    files.push_back({.file = &file, .name = file.path});
  }
  // The plan's files come first, and are in order.
  const auto by_name = [](const OutputFile& a, const OutputFile& b) { return a.name < b.name; };
  const auto unsorted = std::is_sorted_until(files.begin(), files.end(), by_name);
  std::sort(unsorted, files.end(), by_name);
  std::inplace_merge(files.begin(), unsorted, files.end(), by_name);
  std::vector<std::string>& folders = set_.empty_folders;
  std::sort(folders.begin(), folders.end());
  folders.erase(std::unique(folders.begin(), folders.end()), folders.end());
}

void ReleaseWriter::compare_with_last_run() {
  const std::vector<OutputFile>& files = set_.files;
  Cache cache = to_.cache != nullptr ? Cache::load(to_.cache_file) : Cache{};
  const bool wants_archive = !to_.archive.empty(), wants_zip = wants_archive && is_zip(to_.options.format);
  const bool has_archive = wants_archive && is_file(to_.archive);
  const std::uint64_t archive_key = has_archive ? key_of(os::status(to_.archive)->stamp) : 0;
  const bool is_cached_archive = has_archive && cache.head.archive_key == archive_key;
  const bool lies_in_cache = to_.archive.parent_path() == to_.cache_file.parent_path() && to_.cache != nullptr;
  const bool may_be_foreign = wants_archive && !is_cached_archive && !lies_in_cache;
  if (may_be_foreign) require_replaceable(to_.archive, to_.kind, to_.options.format);

  if (wants_zip) previous_ = PreviousArchive(has_archive ? to_.archive : to_.older_archive, cache, to_.options.level);
  is_archive_edited_ = may_be_foreign && wants_zip && has_archive && !previous_.is_open() && is_edited_zip(to_.archive);
  if (is_archive_edited_ && to_.kept == nullptr)
    fail("cannot write '{}': somebody has edited it; move it away, or choose another name", shown_path(to_.archive));
  recall(cache);
  if (to_.folder != nullptr) to_.folder->examine(set_.files, cache);
  head_ = std::move(cache.head);

  const bool is_same_output =
      std::all_of(files.begin(), files.end(), [](const OutputFile& output) { return output.is_known; }) &&
      head_.output_key == output_key();
  const bool is_archive_current =
      is_same_output && has_archive && (wants_zip ? previous_.is_cached() : is_cached_archive);
  writes_archive_ = wants_archive && !is_archive_current;
  is_up_to_date_ = is_same_output && !writes_archive_ &&
                   (to_.folder == nullptr || to_.folder->is_current(files, set_.empty_folders));
  const auto has_cached_stamp = [](const OutputFile& output, const CachedFile& cached) {
    return !output.ships() || output.is_in_place || cached.released_key == key_of(output.released);
  };
  is_cache_current_ = is_up_to_date_ && head_.archive_key == archive_key &&
                      (to_.folder == nullptr || std::equal(files.begin(), files.end(), cache.files.begin(),
                                                           cache.files.end(), has_cached_stamp));
}

void ReleaseWriter::recall(const Cache& cache) {
  if (cache.head.facts_key != hash_of(set_.settings)) return;
  auto next = cache.files.begin();
  for (OutputFile& output : set_.files) {
    while (next != cache.files.end() && next->name < output.name) ++next;
    if (next == cache.files.end() || next->name != output.name || next->ships != output.ships()) continue;
    // A late file is taken on trust for now. It is made again unless all the others turn out to be unchanged.
    if (!is_late(output) && !is_unchanged(output.file->source, *next)) continue;
    output.content = next->content;
    output.file->facts = read_facts_record(next->facts);
    output.packed = next->packed;
    output.is_known = true;
    output.is_reusable = previous_.is_cached() && output.ships() && !output.is_manifest();
  }
}

std::uint64_t ReleaseWriter::output_key() const {
  const ArchiveOptions& options = to_.options;
  Hasher hasher;
  std::string record;
  for (const std::string& text : {set_.settings, set_.identity, options.top_folder, compression_label(options.level)})
    put_text(record, text);
  put_number(record, static_cast<std::uint64_t>(options.time));
  put_number(record, static_cast<std::uint64_t>(options.format));
  for (const std::string& folder : set_.empty_folders) put_text(record, folder);
  for (const OutputFile& output : set_.files) {
    put_text(record, output.name);
    put_number(record, output.content.hash);
    record += {static_cast<char>(output.ships()), static_cast<char>(output.file->left_out_of_guids)};
    hasher.take_if_long(record);
  }
  hasher.add(record);
  return hasher.value();
}

void ReleaseWriter::write() {
  std::optional<os::File> partial;
  std::unique_ptr<ArchiveWriter> archive;
  if (writes_archive_) {
    partial = os::File::create(finished_archive()).value();
    archive = make_archive_writer(*partial, to_.options);
  }
  Destinations destinations{.staging = to_.folder != nullptr ? to_.folder->staging() : fs::path(),
                            .archive = archive.get(),
                            .previous = &previous_,
                            .level = to_.options.level,
                            .is_package = to_.kind == ArchiveKind::package,
                            .checks = set_.checks,
                            .progress = to_.progress};
  std::vector<OutputFile*> early, late;
  early.reserve(set_.files.size());
  for (OutputFile& output : set_.files) (is_late(output) ? late : early).push_back(&output);
  run_pipeline(early, destinations);
  make_late_files();
  destinations.progress = {};
  run_pipeline(late, destinations);
  if (!archive) return;

  for (const std::string& folder : set_.empty_folders) archive->add_empty_folder(folder);
  head_.archive_comment = archive->finish();
  previous_.require_unchanged();
  partial->close().value();
}

OutputFile& ReleaseWriter::file_named(std::string_view name) {
  // A planned file of the same name is an error that the checks report. Until then it must not be taken for this one.
  const auto first = std::partition_point(set_.files.begin(), set_.files.end(),
                                          [&](const OutputFile& output) { return output.name < name; });
  return *std::find_if(first, set_.files.end(), is_late);
}

void ReleaseWriter::make_late_files() {
  for (const LateFile& late : set_.late_files) {
    std::string text = late.make(set_.files, set_.empty_folders);
    const Content content = content_of(text);
    OutputFile& output = file_named(late.name);
    output.is_reusable = output.is_reusable && content.hash == output.content.hash;
    output.content = content;
    output.is_known = true;
    output.file->source = Source::in_memory(std::move(text), late.name);
  }
}

fs::path ReleaseWriter::finished_archive() const {
  // The prefix keeps any name apart from the lock's.
  return writes_archive_ ? partial_folder_->path() / to_path("new-" + to_text(to_.archive.filename())) : to_.archive;
}

void ReleaseWriter::commit() {
  stop_if_interrupted();
  if (!is_up_to_date_ && to_.folder != nullptr) to_.folder->commit(set_.files, set_.empty_folders);
  previous_ = {};
  if (is_archive_edited_) {
    const fs::path output = to_.folder != nullptr ? to_.folder->path() : fs::path(to_.archive).replace_extension();
    to_.kept->keep(to_.archive, to_text(to_.archive.filename()), output);
  }
  if (writes_archive_) replace_archive(finished_archive(), to_.archive);
  if (to_.cache != nullptr && !is_cache_current_) remember();
}

void ReleaseWriter::remember() {
  head_.facts_key = hash_of(set_.settings);
  head_.output_key = output_key();
  head_.release_folder = to_.folder != nullptr ? to_text(to_.folder->path()) : "";
  head_.empty_folders = set_.empty_folders;
  if (to_.archive.empty()) head_.archive_comment.clear();
  try {
    const FileClock after = to_.cache->now(std::chrono::milliseconds(20));
    head_.archive_key = to_.archive.empty() ? 0 : after.trusted_key(os::status(to_.archive)->stamp);
    save_cache(to_.cache_file, head_, set_.files, to_.cache->start(), after);
  } catch (const Failure&) {
    // The release is out, and a full disk now costs only the speed of the next run.
    (void)os::remove(to_.cache_file);
  }
}

}  // namespace gameship::tool
