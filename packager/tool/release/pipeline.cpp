#include "tool/release/pipeline.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "common/files.hpp"
#include "tool/checks/checks.hpp"
#include "tool/system/ordered_work.hpp"
#include "tool/system/parallel.hpp"

namespace gameship {
namespace {

/// A file above the first size is compressed in pieces of the second. They are part of the recipe, as they shape the
/// bytes.
constexpr std::size_t largest_small_file = std::size_t{4} << 20, piece_size = std::size_t{2} << 20;
/// Small files go to the threads in batches of about this weight. Each weighs its size and its system calls.
constexpr std::size_t batch_weight = 512 << 10;
constexpr std::size_t weight_of_a_file = 2 << 10;

/// What the pieces of one large file share.
struct LargeFile {
  std::size_t pieces = 0;
  bool needs_source = false, needs_staging = false, is_deflated = false;
  std::optional<SourceReader> reader;
  std::optional<os::File> staged;
  ContentReader content;

  /// Pieces read in turn, since a hash takes its bytes in order. The rest of their work overlaps.
  std::mutex mutex;
  std::condition_variable turn_passed;
  std::size_t turn = 0;
  bool has_failed = false;
};

/// A batch of small files, or one piece of a large one.
struct PipelineTask {
  std::span<Parcel* const> parcels;
  LargeFile* large = nullptr;
  std::size_t piece = 0;
};

std::uint64_t weight_of(const Parcel& parcel) { return parcel.file->source.size() + weight_of_a_file; }

bool needs_staging(const Parcel& parcel, const Destinations& to) {
  return !to.staging.empty() && parcel.ships() && !parcel.is_released();
}

bool needs_source(const Parcel& parcel, const Destinations& to) {
  return !parcel.is_known || needs_staging(parcel, to) || (to.zip != nullptr && parcel.ships() && !parcel.is_reusable);
}

void look_for_reuse(Parcel& parcel, const Destinations& to) {
  if (to.zip == nullptr || !parcel.is_known || parcel.is_reusable || parcel.is_manifest()) return;
  if (const std::optional<Packed> packed = to.previous->find(parcel.content))
    parcel.packed = *packed, parcel.is_reusable = true;
}

void finish_staging(Parcel& parcel, os::File& staged) {
  parcel.released = staged.status()->stamp;
  parcel.is_staged = true;
  staged.close().value();
}

class PipelineWorker {
 public:
  explicit PipelineWorker(const Destinations& to) : to_(to), deflater_(to.level) {}

  void do_batch(std::span<Parcel* const> parcels, Slot& slot) {
    char* out = slot.bytes;
    for (std::size_t index = 0; index < parcels.size();) {
      Parcel& parcel = *parcels[index];
      if (needs_source(parcel, to_)) read_small_file(parcel, out);
      if (to_.zip == nullptr || !parcel.ships()) {
        slot.parts.emplace_back();
      } else if (parcel.is_reusable) {
        out += reuse_run(parcels.subspan(index), out, slot);
      } else {
        const std::optional<std::string_view> deflated =
            deflater_for(parcel).deflate({out, static_cast<std::size_t>(parcel.content.size)});
        parcel.packed.is_deflated = deflated.has_value();
        slot.parts.emplace_back(out, deflated ? deflated->copy(out, deflated->size()) : parcel.content.size);
        out += slot.parts.back().size();
      }
      index = slot.parts.size();
    }
  }

  void do_piece(Parcel& parcel, LargeFile& large, std::size_t piece, Slot& slot) {
    const std::uint64_t offset = std::uint64_t{piece} * piece_size;
    const bool is_last = piece + 1 == large.pieces;
    std::string_view bytes(slot.bytes,
                           is_last ? static_cast<std::size_t>(parcel.file->source.size() - offset) : piece_size);
    if (large.needs_source && !read_in_turn(parcel, large, piece, slot.bytes, bytes.size())) return;
    if (large.needs_staging) large.staged->write(offset, bytes).value();
    if (to_.zip == nullptr || !parcel.ships()) return;
    if (parcel.is_reusable) {
      const std::uint64_t share = (parcel.packed.size + large.pieces - 1) / large.pieces;
      const std::uint64_t start = std::min(parcel.packed.size, piece * share);
      bytes = {slot.bytes, static_cast<std::size_t>(std::min(parcel.packed.size - start, share))};
      to_.previous->read(parcel.packed.offset + start, slot.bytes, bytes.size());
    } else if (large.is_deflated) {
      const std::string_view deflated =
          deflater_for(parcel).deflate_piece(bytes, is_last ? Deflater::Piece::last : Deflater::Piece::inner);
      bytes = {slot.bytes, deflated.copy(slot.bytes, deflated.size())};
    }
    slot.parts.push_back(bytes);
  }

 private:
  Deflater& deflater_for(const Parcel& parcel) {
    return parcel.is_manifest() && to_.level != Level::best ? quick_deflater_ : deflater_;
  }

  void read_small_file(Parcel& parcel, char* out) {
    const std::string_view bytes(out, static_cast<std::size_t>(parcel.file->source.size()));
    SourceReader(parcel.file->source, &sources_).read(0, out, bytes.size());
    if (parcel.is_known) {
      if (hash_of(bytes) != parcel.content.hash) fail_as_changed(parcel.file->source);
    } else {
      parcel.content = content_of(bytes);
      learn_facts(parcel, bytes);
      parcel.is_known = true;
      look_for_reuse(parcel, to_);
    }
    if (!needs_staging(parcel, to_)) return;
    os::File staged = create_staged(parcel.name, parcel.content.mode);
    staged.write(0, bytes).value();
    finish_staging(parcel, staged);
  }

  /// Takes, with one read, the first parcel and those that follow it closely in the previous archive.
  std::size_t reuse_run(std::span<Parcel* const> parcels, char* out, Slot& slot) const {
    const std::uint64_t start = parcels[0]->packed.offset;
    std::uint64_t end = start;
    for (const Parcel* parcel : parcels) {
      const Packed& packed = parcel->packed;
      const bool follows = parcel->is_reusable && parcel->ships() && !needs_source(*parcel, to_) &&
                           packed.offset >= end && packed.offset - end <= weight_of_a_file;
      if (parcel != parcels[0] && !follows) break;
      slot.parts.emplace_back(out + (packed.offset - start), static_cast<std::size_t>(packed.size));
      end = packed.offset + packed.size;
    }
    to_.previous->read(start, out, static_cast<std::size_t>(end - start));
    return static_cast<std::size_t>(end - start);
  }

  /// False when an earlier piece has failed, which ends the run.
  bool read_in_turn(Parcel& parcel, LargeFile& large, std::size_t piece, char* out, std::size_t count) {
    std::unique_lock lock(large.mutex);
    large.turn_passed.wait(lock, [&] { return large.turn == piece; });
    ++large.turn;
    large.turn_passed.notify_all();
    if (std::exchange(large.has_failed, true)) return false;
    if (piece == 0) large.reader.emplace(parcel.file->source);
    large.reader->read(std::uint64_t{piece} * piece_size, out, count);
    large.content.add({out, count});
    if (piece == 0) {
      if (!parcel.is_known) learn_facts(parcel, {out, count});
      if (large.needs_staging) large.staged = create_staged(parcel.name, large.content.finish().mode);
      if (to_.zip != nullptr && !parcel.is_reusable) large.is_deflated = is_worth_deflating(parcel.file->source);
    }
    large.has_failed = false;
    return true;
  }

  /// Samples all of a large file, since a pack file may start with media and go on with text.
  bool is_worth_deflating(const Source& source) {
    constexpr std::size_t part = 8 << 10;
    const auto parts = static_cast<std::size_t>(std::clamp<std::uint64_t>(source.size() >> 19, 8, 128));
    std::string sample(parts * part, '\0');
    SourceReader reader(source);
    for (std::size_t index = 0; index < parts; ++index) {
      reader.read(source.size() / (2 * parts) * (2 * index + 1), sample.data() + index * part, part);
    }
    return deflater_.is_worth_deflating(sample);
  }

  void learn_facts(Parcel& parcel, std::string_view start) const {
    if (to_.checks != nullptr) parcel.file->facts = inspect(*parcel.file, start, *to_.checks);
  }

  os::File create_staged(std::string_view name, os::Mode mode) {
    if (!staging_ || staging_name_ != folder_of(name)) {
      staging_.reset();
      staging_name_ = folder_of(name);
      const fs::path folder = to_.staging / to_path(staging_name_);
      create_folders(folder).value();
      staging_ = os::Folder::open(folder).value();
    }
    return staging_->create_file(name_of(name), mode).value();
  }

  const Destinations& to_;
  Deflater deflater_, quick_deflater_{Level::fast};
  FolderCache sources_;
  std::optional<os::Folder> staging_;
  std::string_view staging_name_;
};

/// A large file is compressed as it is read, so one that may be unchanged has to be hashed first.
void hash_likely_unchanged(std::span<Parcel* const> parcels, const Destinations& to) {
  std::vector<Parcel*> likely;
  for (Parcel* parcel : parcels) {
    const std::uint64_t size = parcel->file->source.size();
    if (parcel->is_known || size <= largest_small_file) continue;
    if ((parcel->is_released_hash_known && parcel->released.size == size) || to.previous->has_size(size))
      likely.push_back(parcel);
  }
  parallel_ranges(likely.size(), 1, [&](std::size_t index, std::size_t) {
    likely[index]->content = read_content_and_facts(*likely[index]->file, to.checks);
    likely[index]->is_known = true;
  });
}

std::vector<PipelineTask> make_tasks(std::span<Parcel* const> parcels, const Destinations& to,
                                     std::deque<LargeFile>& large_files) {
  std::vector<PipelineTask> tasks;
  std::uint64_t weight = batch_weight;
  for (std::size_t index = 0; index < parcels.size(); ++index) {
    Parcel& parcel = *parcels[index];
    look_for_reuse(parcel, to);
    if (const std::uint64_t size = parcel.file->source.size(); size > largest_small_file) {
      LargeFile& large = large_files.emplace_back();
      large.pieces = static_cast<std::size_t>((size + piece_size - 1) / piece_size);
      large.needs_source = needs_source(parcel, to);
      large.needs_staging = needs_staging(parcel, to);
      large.is_deflated = parcel.packed.is_deflated;
      for (std::size_t piece = 0; piece < large.pieces; ++piece)
        tasks.push_back({parcels.subspan(index, 1), &large, piece});
      weight = batch_weight;
    } else if (weight + weight_of(parcel) > batch_weight) {
      tasks.push_back({parcels.subspan(index, 1)});
      weight = weight_of(parcel);
    } else {
      weight += weight_of(parcel);
      tasks.back().parcels = {tasks.back().parcels.data(), tasks.back().parcels.size() + 1};
    }
  }
  return tasks;
}

void deliver_batch(const PipelineTask& task, const Slot& slot, ZipWriter* zip) {
  for (std::size_t index = 0; zip != nullptr && index < task.parcels.size(); ++index) {
    Parcel& parcel = *task.parcels[index];
    if (!parcel.ships()) continue;
    zip->begin(parcel.name, parcel.content.size, parcel.packed.is_deflated);
    zip->append(slot.parts[index]);
    parcel.packed = zip->end(parcel.content);
  }
}

void deliver_piece(const PipelineTask& task, const Slot& slot, ZipWriter* zip) {
  Parcel& parcel = *task.parcels[0];
  LargeFile& large = *task.large;
  if (!parcel.ships()) zip = nullptr;
  if (zip != nullptr && task.piece == 0) zip->begin(parcel.name, parcel.file->source.size(), large.is_deflated);
  if (zip != nullptr) zip->append(slot.parts[0]);
  if (task.piece + 1 < large.pieces) return;
  if (!parcel.is_known) parcel.content = large.content.finish();
  if (large.needs_source && large.content.finish().hash != parcel.content.hash) fail_as_changed(parcel.file->source);
  parcel.is_known = true;
  if (large.staged) finish_staging(parcel, *large.staged);
  large.reader.reset();
  if (zip != nullptr) parcel.packed = zip->end(parcel.content);
}

}  // namespace

void run_pipeline(std::span<Parcel* const> parcels, const Destinations& to) {
  hash_likely_unchanged(parcels, to);
  std::deque<LargeFile> large_files;
  const std::vector<PipelineTask> tasks = make_tasks(parcels, to, large_files);
  std::uint64_t total = 0, to_read = 0, done = 0;
  for (const Parcel* parcel : parcels) {
    total += weight_of(*parcel);
    if (needs_source(*parcel, to) || parcel->is_manifest()) to_read += weight_of(*parcel);
  }

  const auto make_worker = [&]() -> OrderedWork::Step {
    return [&, worker = std::make_shared<PipelineWorker>(to)](std::size_t index, Slot& slot) {
      // ext4 makes a rename over an old archive wait for this. Here it overlaps with the writing.
      if (to.zip != nullptr && to.previous->is_open() && index % 16 == 15) to.zip->start_writing_out();
      const PipelineTask& task = tasks[index];
      if (task.large == nullptr) return worker->do_batch(task.parcels, slot);
      worker->do_piece(*task.parcels[0], *task.large, task.piece, slot);
    };
  };
  const auto deliver = [&](std::size_t index, const Slot& slot) {
    const PipelineTask& task = tasks[index];
    (task.large == nullptr ? deliver_batch : deliver_piece)(task, slot, to.zip);
    for (const Parcel* parcel : task.parcels)
      done += weight_of(*parcel) / (task.large == nullptr ? 1 : task.large->pieces);
    if (to.progress) to.progress(done, total);
  };
  // Each thread's compressor takes 9 MB at the best level.
  const std::size_t most_slots = to.level == Level::best ? 10 : 20;
  // Copying waits on the one thread that writes, and reading further ahead would only push its bytes out of the cache.
  const bool mostly_copies = to_read <= largest_small_file && to_read < total / 8;
  const std::size_t slots = mostly_copies ? 3 : most_slots;
  run_in_order({tasks.size(), largest_small_file + weight_of_a_file, slots, make_worker, deliver});
}

}  // namespace gameship
