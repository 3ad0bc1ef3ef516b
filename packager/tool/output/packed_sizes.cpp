#include "tool/output/packed_sizes.hpp"

#include <algorithm>
#include <atomic>
#include <string>
#include <vector>

#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"
#include "tool/output/pipeline.hpp"

namespace gameship::tool {
namespace {

class SizeCounter final : public EntryWriter {
 public:
  [[nodiscard]] bool takes_deflated_entries() const override { return true; }
  void begin(const EntryHead& head) override { packed_ = {.is_deflated = head.is_deflated}; }
  void append(std::string_view bytes) override { packed_.size += bytes.size(); }
  Packed end(const Content&) override { return packed_; }

 private:
  Packed packed_;
};

/// Takes one sample from each stretch, at a place that differs, so that content with a period cannot mislead.
void estimate_packed_size(OutputFile& output) {
  constexpr std::size_t sample_size = 512 << 10, samples_in_a_stretch = 8, most_threads = 16;
  const Source& source = output.file->source;
  const std::uint64_t stretches = source.size() / (sample_size * samples_in_a_stretch);
  std::atomic<std::uint64_t> next = 0, packed = 0;
  std::atomic_flag is_hashing;
  run_on_threads(most_threads, [&] {
    if (!is_hashing.test_and_set()) output.content = read_content(source);
    SourceReader reader(source);
    Deflater deflater(Level::standard);
    std::string sample(sample_size, '\0');
    for (std::uint64_t stretch = 0; (stretch = next++) < stretches;) {
      stop_if_interrupted();
      const std::uint64_t place =
          (stretch + hash_of(std::to_string(stretch / samples_in_a_stretch))) % samples_in_a_stretch;
      reader.read((stretch * samples_in_a_stretch + place) * sample_size, sample.data(), sample_size);
      packed += deflater.deflate(sample).value_or(sample).size();
    }
  });
  const double share = static_cast<double>(packed) / static_cast<double>(stretches * sample_size);
  output.packed.size = static_cast<std::uint64_t>(share * static_cast<double>(source.size()));
}

}  // namespace

void find_packed_sizes(std::span<OutputFile> outputs) {
  std::vector<OutputFile*> exact;
  for (OutputFile& output : outputs) {
    const Source& source = output.file->source;
    if (source.size() > largest_exactly_sized_file && source.is_on_disk()) {
      estimate_packed_size(output);
    } else {
      exact.push_back(&output);
    }
  }
  SizeCounter counter;
  const PreviousArchive no_previous;
  run_pipeline(exact, {.archive = &counter, .previous = &no_previous});
}

}  // namespace gameship::tool
