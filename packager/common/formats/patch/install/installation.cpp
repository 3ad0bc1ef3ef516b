#include "common/formats/patch/install/installation.hpp"

#include <algorithm>
#include <functional>
#include <future>

#include "common/base/files.hpp"
#include "common/base/record.hpp"
#include "common/formats/patch/install/obstacles.hpp"
#include "common/formats/patch/install/switch.hpp"

namespace gameship::patch {
namespace {

/// The journal has the first name while an update waits, and the second while the game's files are being renamed.
constexpr const char *staged_journal = "staged", *switching_journal = "switching";
constexpr std::string_view journal_start = "gameship journal 1";

struct Journal {
  Changes changes;
  std::string stamps;
  /// Names the folder for the old files. Windows cannot remove that of an earlier switch while its program runs.
  std::string word;
};

std::string write_journal(const Journal& journal) {
  std::string out;
  put_text(out, journal_start);
  put_text(out, journal.changes.version);
  put_text(out, journal.stamps);
  put_text(out, journal.word);
  for (const std::vector<std::string>* folders : {&journal.changes.removed_folders, &journal.changes.new_folders}) {
    for (const std::string& folder : *folders) put_text(out, folder);
    put_text(out, "");
  }
  for (const Change& change : journal.changes.files) {
    put_text(out, change.path);
    put_number(out, change.is_written ? 1 : 0);
    put_number(out, change.is_kept ? 1 : 0);
    put_number(out, static_cast<std::uint64_t>(change.mode));
  }
  return out;
}

Journal read_journal(const fs::path& path) {
  const std::string bytes = read_file(path).value();
  const auto require = [&](bool holds) {
    if (!holds) throw Failure("'" + to_text(path) + "' is damaged, or is from a newer Gameship");
  };
  RecordReader in(bytes);
  const auto next_path = [&] {
    std::string text(in.text());
    require(text.empty() || is_safe_path(text));
    return text;
  };
  require(in.text() == journal_start);
  Journal journal;
  journal.changes.version = in.text();
  journal.stamps = in.text();
  journal.word = next_path();
  for (std::vector<std::string>* folders : {&journal.changes.removed_folders, &journal.changes.new_folders}) {
    for (std::string folder; !(folder = next_path()).empty();) folders->push_back(folder);
  }
  while (!in.at_end()) {
    journal.changes.files.push_back(
        {next_path(), in.number() != 0, in.number() != 0, static_cast<os::Mode>(in.number() != 0)});
    require(!journal.changes.files.back().path.empty());
  }
  return journal;
}

std::string stamps_of(const fs::path& folder, const Changes& changes) {
  std::string stamps;
  for (const Change& change : changes.files) {
    const os::Status status = os::status(folder / to_path(change.path), os::Links::keep).value();
    put_number(stamps, static_cast<std::uint64_t>(status.kind));
    if (status.kind != os::Kind::file) continue;
    put_number(stamps, status.stamp.size);
    put_number(stamps, static_cast<std::uint64_t>(status.stamp.modified));
  }
  return digest_of(stamps);
}

/// A virus scanner may take a new program away, or empty it, while the update waits.
std::string staged_sizes_of(const Installation& installation, const Changes& changes) {
  std::string sizes;
  for (std::size_t i = 0; i < changes.files.size(); ++i) {
    const os::Status status = os::status(installation.staged_file(i), os::Links::keep).value();
    put_number(sizes, status.kind == os::Kind::file ? status.stamp.size + 1 : 0);
  }
  return digest_of(sizes);
}

/// Calls `work` for each number below `count`, on several threads if they are many. A sync waits for the disk, and so
/// may a removal, and a disk answers many at a time nearly as fast as one.
void wait_on_disk_together(std::size_t count, const std::function<void(std::size_t)>& work) {
  const std::size_t threads = std::clamp<std::size_t>(count / 8, 1, 16);
  const auto work_from = [&](std::size_t first) {
    for (std::size_t i = first; i < count; i += threads) work(i);
  };
  std::vector<std::future<void>> others;
  for (std::size_t first = 1; first < threads; ++first) others.push_back(std::async(work_from, first));
  work_from(0);
  for (std::future<void>& other : others) other.get();
}

/// remove_tree() would wait two seconds for a program that Windows still runs, at the start of the game.
void remove_what_is_unused(const fs::path& path, os::Kind kind) {
  const auto remove = [](const fs::path& place) {
    std::error_code still_in_use;
    fs::remove_all(place, still_in_use);
  };
  if (kind == os::Kind::folder) {
    const std::vector<os::FolderEntry> entries = list_folder(path).value_or({});
    wait_on_disk_together(entries.size(), [&](std::size_t i) { remove(path / to_path(entries[i].name)); });
  }
  remove(path);
}

}  // namespace

Installation::Installation(fs::path folder) : folder_(std::move(folder)), work_(folder_ / to_path(work_folder_name)) {
  if (!is_folder(folder_)) throw Failure("'" + to_text(folder_) + "' is no folder");
  require_no_link(work_);
  os::create_folder(work_).value();
  Result<os::File> lock = os::File::lock(work_ / "lock");
  if (!lock && lock.error().code == std::errc::device_or_resource_busy) {
    throw Failure("another program is updating '" + to_text(folder_) + "'");
  }
  lock_ = std::move(lock).value();
}

Installation::~Installation() {
  if (!is_file(work_ / switching_journal)) {
    const bool is_staged = is_file(work_ / staged_journal);
    for (const os::FolderEntry& entry : list_folder(work_).value_or({})) {
      const bool is_wanted = entry.name == "lock" || (is_staged ? entry.name == staged_journal || entry.name == "new"
                                                                : entry.name == "downloads");
      if (!is_wanted) remove_what_is_unused(work_ / to_path(entry.name), entry.kind);
    }
  }
  (void)os::remove(download_folder());
  (void)os::remove(work_ / "lock");
  lock_.reset();
  (void)os::remove(work_);
}

void Installation::begin_staging(const Changes& changes) {
  if (was_cut_short()) throw Failure("the last update of '" + to_text(folder_) + "' has to be finished first");
  require_no_obstacles(folder_, changes);
  stamps_ = stamps_of(folder_, changes);
  os::remove(work_ / staged_journal).value();
  remove_tree(work_ / "new").value();
  os::create_folder(work_ / "new").value();
}

fs::path Installation::staged_file(std::size_t change) const { return work_ / "new" / std::to_string(change); }

void Installation::finish_staging(const Changes& changes) {
  wait_on_disk_together(changes.files.size(), [&](std::size_t i) {
    if (changes.files[i].is_written) os::File::open_to_write(staged_file(i))->sync().value();
  });
  const Journal journal{changes, stamps_ + staged_sizes_of(*this, changes), unique_word()};
  write_file(work_ / staged_journal, write_journal(journal), Durability::sync).value();
}

std::optional<std::string> Installation::staged_version() const {
  const fs::path journal = work_ / (was_cut_short() ? switching_journal : staged_journal);
  return is_file(journal) ? std::optional(read_journal(journal).changes.version) : std::nullopt;
}

bool Installation::was_cut_short() const { return is_file(work_ / switching_journal); }

void Installation::switch_over() {
  const Journal journal = read_journal(work_ / (was_cut_short() ? switching_journal : staged_journal));
  if (!was_cut_short()) {
    try {
      if (stamps_of(folder_, journal.changes) + staged_sizes_of(*this, journal.changes) != journal.stamps) {
        throw Refused("'" + to_text(folder_) + "' has changed since the update was prepared");
      }
      require_no_obstacles(folder_, journal.changes);
    } catch (const Refused&) {
      (void)os::remove(work_ / staged_journal);
      throw;
    }
    os::rename(work_ / staged_journal, work_ / switching_journal).value();
  }
  const Switch steps(*this, journal.changes, work_ / to_path("old-" + journal.word));
  try {
    steps.forward();
  } catch (const Failure& failure) {
    steps.back();
    os::rename(work_ / switching_journal, work_ / staged_journal).value();
    throw Failure(std::string(failure.what()) + "; the old version is still in place");
  }
  steps.keep_players_files();
  os::remove(work_ / switching_journal).value();
}

}  // namespace gameship::patch
