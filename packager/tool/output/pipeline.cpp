#include "tool/output/pipeline.hpp"

#include <algorithm>
#include <deque>
#include <memory>

#include "tool/base/ordered_work.hpp"
#include "tool/base/parallel.hpp"
#include "tool/output/pipeline_worker.hpp"

namespace gameship::tool {
namespace {

/// Small files go to the threads in batches of about this weight. Each weighs its size and its system calls.
constexpr std::size_t batch_weight = 512 << 10;

/// A batch of small files, or one piece of a large one.
struct PipelineTask {
  std::span<OutputFile* const> outputs;
  LargeFile* large = nullptr;
  std::size_t piece = 0;
};

std::uint64_t weight_of(const OutputFile& output) { return output.file->source.size() + weight_of_a_file; }

/// A large file is compressed as it is read, so one that may be unchanged has to be hashed first.
void hash_likely_unchanged(std::span<OutputFile* const> outputs, const Destinations& to) {
  std::vector<OutputFile*> likely;
  for (OutputFile* output : outputs) {
    const std::uint64_t size = output->file->source.size();
    if (output->is_known || size <= largest_small_file) continue;
    if ((output->is_released_hash_known && output->released.size == size) || to.previous->has_size(size))
      likely.push_back(output);
  }
  parallel_ranges(likely.size(), 1, [&](std::size_t index, std::size_t) {
    likely[index]->content = read_content_and_facts(*likely[index]->file, to.checks);
    likely[index]->is_known = true;
  });
}

std::vector<PipelineTask> make_tasks(std::span<OutputFile* const> outputs, const Destinations& to,
                                     std::deque<LargeFile>& large_files) {
  std::vector<PipelineTask> tasks;
  std::uint64_t weight = batch_weight;
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    OutputFile& output = *outputs[index];
    look_for_reuse(output, to);
    if (const std::uint64_t size = output.file->source.size(); size > largest_small_file) {
      LargeFile& large = large_files.emplace_back();
      large.pieces = static_cast<std::size_t>((size + piece_size - 1) / piece_size);
      large.needs_source = needs_source(output, to);
      large.needs_staging = needs_staging(output, to);
      large.is_deflated = output.packed.is_deflated;
      large.mode = output.content.mode;
      for (std::size_t piece = 0; piece < large.pieces; ++piece)
        tasks.push_back({outputs.subspan(index, 1), &large, piece});
      weight = batch_weight;
    } else if (weight + weight_of(output) > batch_weight) {
      tasks.push_back({outputs.subspan(index, 1)});
      weight = weight_of(output);
    } else {
      weight += weight_of(output);
      tasks.back().outputs = {tasks.back().outputs.data(), tasks.back().outputs.size() + 1};
    }
  }
  return tasks;
}

void deliver_batch(const PipelineTask& task, const Slot& slot, EntryWriter* archive) {
  for (std::size_t index = 0; archive != nullptr && index < task.outputs.size(); ++index) {
    OutputFile& output = *task.outputs[index];
    if (!output.ships()) continue;
    archive->begin({output.name, output.content.size, output.content.mode, output.packed.is_deflated});
    archive->append(slot.parts[index]);
    output.packed = archive->end(output.content);
  }
}

void deliver_piece(const PipelineTask& task, const Slot& slot, EntryWriter* archive) {
  OutputFile& output = *task.outputs[0];
  LargeFile& large = *task.large;
  if (!output.ships()) archive = nullptr;
  if (archive != nullptr && task.piece == 0)
    archive->begin({output.name, output.file->source.size(), large.mode, large.is_deflated});
  if (archive != nullptr) archive->append(slot.parts[0]);
  if (task.piece + 1 < large.pieces) return;
  if (!output.is_known) output.content = large.content.finish();
  if (large.needs_source && large.content.finish().hash != output.content.hash) fail_as_changed(output.file->source);
  output.is_known = true;
  if (large.staged) finish_staging(output, *large.staged);
  large.reader.reset();
  if (archive != nullptr) output.packed = archive->end(output.content);
}

}  // namespace

void run_pipeline(std::span<OutputFile* const> outputs, const Destinations& to) {
  hash_likely_unchanged(outputs, to);
  std::deque<LargeFile> large_files;
  const std::vector<PipelineTask> tasks = make_tasks(outputs, to, large_files);
  std::uint64_t total = 0, to_read = 0, done = 0;
  for (const OutputFile* output : outputs) {
    total += weight_of(*output);
    if (needs_source(*output, to) || output->is_manifest()) to_read += weight_of(*output);
  }

  const auto make_worker = [&]() -> OrderedWork::Step {
    return [&, worker = std::make_shared<PipelineWorker>(to)](std::size_t index, Slot& slot) {
      // ext4 makes a rename over an old archive wait for this. Here it overlaps with the writing.
      if (to.archive != nullptr && to.previous->is_open() && index % 16 == 15) to.archive->start_writing_out();
      const PipelineTask& task = tasks[index];
      if (task.large == nullptr) return worker->do_batch(task.outputs, slot);
      worker->do_piece(*task.outputs[0], *task.large, task.piece, slot);
    };
  };
  const auto deliver = [&](std::size_t index, const Slot& slot) {
    const PipelineTask& task = tasks[index];
    (task.large == nullptr ? deliver_batch : deliver_piece)(task, slot, to.archive);
    for (const OutputFile* output : task.outputs)
      done += weight_of(*output) / (task.large == nullptr ? 1 : task.large->pieces);
    if (to.progress) to.progress(done, total);
  };
  // Each thread's compressor takes 9 MB at the best level.
  const std::size_t most_slots = to.level == Level::best ? 10 : 20;
  // Copying waits on the one thread that writes, and reading further ahead would only push its bytes out of the cache.
  const bool mostly_copies = to_read <= largest_small_file && to_read < total / 8;
  // The same goes for an archive that compresses as it writes.
  const bool waits_on_writer = mostly_copies || (to.archive != nullptr && !to.deflates());
  const std::size_t slots = waits_on_writer ? 3 : most_slots;
  run_in_order({tasks.size(), largest_small_file + weight_of_a_file, slots, make_worker, deliver});
}

}  // namespace gameship::tool
