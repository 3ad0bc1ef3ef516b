// The virtual file system beside PhysicsFS, on the same zips and folders.
#include <libdeflate.h>
#include <physfs.h>

#include <algorithm>
#include <gameship/vfs.hpp>
#include <random>
#include <unordered_set>

#include "bench/bench.hpp"
#include "common/base/files.hpp"
#include "common/formats/zip/format.hpp"
#include "common/formats/zip/reader.hpp"
#include "support/sandbox.hpp"

namespace gameship::bench {
namespace {

using VirtualPaths = std::vector<std::string>;

void expect_in_vfs(bool condition, const std::string& what) {
  if (!condition) throw Failure("the file system benchmark failed at " + what);
}

/// PhysicsFS has one global tree, which holds one mount while this lives.
class PhysicsMount {
 public:
  explicit PhysicsMount(const fs::path& place) {
    expect_in_vfs(PHYSFS_init(nullptr) != 0 && PHYSFS_mount(to_text(place).c_str(), "/", 0) != 0, to_text(place));
  }
  PhysicsMount(const PhysicsMount&) = delete;
  PhysicsMount& operator=(const PhysicsMount&) = delete;
  ~PhysicsMount() { PHYSFS_deinit(); }
};

using PhysicsFile = std::unique_ptr<PHYSFS_File, int (*)(PHYSFS_File*)>;

PhysicsFile open_with_physics(const std::string& path) {
  PhysicsFile file(PHYSFS_openRead(path.c_str()), PHYSFS_close);
  if (!file) expect_in_vfs(false, path);
  return file;
}

class VfsComparison {
 public:
  VfsComparison(Bench& bench, std::string data, fs::path place)
      : bench_(bench), data_(std::move(data)), place_(std::move(place)), physics_(std::in_place, place_) {
    vfs_.mount("/", place_).value();
    for (ListEntry& file : vfs_.list("/", Listing::recursive).value()) {
      // A game may ship zips of its own, whose content only we would show.
      if (PHYSFS_exists(file.path.c_str()) != 0) paths_.push_back(std::move(file.path));
    }
  }

  void mount(std::optional<double> target) {
    std::optional<Vfs> ours;
    const Timing timing = bench_.time_call([&] { ours.emplace().mount("/", place_).value(); }, [&] { ours.reset(); });
    add("Mount", timing, bench_.time_call([&] { physics_.emplace(place_); }, [&] { physics_.reset(); }), target);
  }

  /// This and read_all() give PhysicsFS's time.
  Timing look_up(std::optional<double> target) {
    return compare(
        "Look every name up", target, shuffled_paths(), [&](const std::string& path) { return vfs_.exists(path); },
        [](const std::string& path) { return PHYSFS_exists(path.c_str()) != 0; });
  }

  /// What a look-up costs with no lock, mounts or modifiers around it.
  void look_up_in_bare_table(Timing theirs) {
    const std::unordered_set<std::string_view> table(paths_.begin(), paths_.end());
    const VirtualPaths shuffled = shuffled_paths();
    const auto look_up_all = [&] {
      expect_in_vfs(std::ranges::all_of(shuffled, [&](const std::string& path) { return table.contains(path); }),
                    "the bare table");
    };
    add("For comparison, a std::unordered_set", bench_.time_call(look_up_all), theirs, std::nullopt);
  }

  /// The least that reading a zip can take: no look-up, system call, allocation or CRC, and no stored entry.
  void inflate_only(Timing theirs) {
    const zip::Reader reader = zip::Reader::open(Bytes(read_file(place_).value()), data_).value();
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    std::string buffer(std::ranges::max(reader.entries(), {}, &zip::Entry::size).size, '\0');
    const auto inflate_all = [&] {
      for (const zip::Entry& entry : reader.entries()) {
        if (entry.method != zip::method_deflated) continue;
        const Bytes packed = reader.packed(entry).value();
        const libdeflate_result result = libdeflate_deflate_decompress(decompressor.get(), packed.data(), packed.size(),
                                                                       buffer.data(), entry.size, nullptr);
        if (result != LIBDEFLATE_SUCCESS) expect_in_vfs(false, std::string(entry.name));
      }
    };
    add("For comparison, libdeflate alone", bench_.time_call(inflate_all), theirs, std::nullopt);
  }

  Timing read_all(std::optional<double> target) {
    std::string buffer;
    return compare(
        "Read everything", target, paths_, [&](const std::string& path) { return vfs_.read(path)->size(); },
        [&](const std::string& path) {
          const PhysicsFile file = open_with_physics(path);
          const auto size = static_cast<std::size_t>(PHYSFS_fileLength(file.get()));
          if (buffer.size() < size) buffer.resize(size);
          return static_cast<std::size_t>(PHYSFS_readBytes(file.get(), buffer.data(), size));
        });
  }

  void read_bytewise() {
    VirtualPaths some;
    for (std::size_t at = 0; at < paths_.size(); at += 31) some.push_back(paths_[at]);
    const auto ours = [&](const std::string& path) {
      Stream stream = vfs_.open(path).value();
      std::uint64_t sum = 0;
      for (int byte = stream.get(); byte >= 0; byte = stream.get()) sum += static_cast<unsigned>(byte);
      return sum;
    };
    compare("Read a sample byte by byte", std::nullopt, some, ours, [](const std::string& path) {
      const PhysicsFile file = open_with_physics(path);
      PHYSFS_setBuffer(file.get(), 32 << 10);
      std::uint64_t sum = 0;
      for (unsigned char byte = 0; PHYSFS_readBytes(file.get(), &byte, 1) == 1;) sum += byte;
      return sum;
    });
  }

 private:
  [[nodiscard]] VirtualPaths shuffled_paths() const {
    VirtualPaths shuffled = paths_;
    std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937(1));
    return shuffled;
  }

  /// Each side gives a number for a file, and their totals must agree. Gives their time.
  template <typename Ours, typename Theirs>
  Timing compare(const std::string& measure, std::optional<double> target, const VirtualPaths& paths, const Ours& ours,
                 const Theirs& theirs) {
    const auto timed = [&](const auto& work, std::uint64_t& total) {
      return bench_.time_call([&] {
        total = 0;
        for (const std::string& path : paths) total += work(path);
      });
    };
    std::uint64_t our_total = 0, their_total = 0;
    const Timing timing = timed(ours, our_total), peer = timed(theirs, their_total);
    add(measure, timing, peer, target);
    expect_in_vfs(our_total != 0 && our_total == their_total, measure + " in " + data_);
    return peer;
  }

  void add(const std::string& measure, Timing ours, Timing theirs, std::optional<double> target) {
    bench_.add({.measure = "VFS: " + measure,
                .data = data_,
                .ours = ours,
                .peer = "PhysicsFS",
                .peer_seconds = theirs.seconds,
                .ratio = theirs.seconds / ours.seconds,
                .at_least = target});
  }

  Bench& bench_;
  std::string data_;
  fs::path place_;
  std::optional<PhysicsMount> physics_;
  Vfs vfs_;
  VirtualPaths paths_;
};

/// Mounts a release's root, and finds one file by its id.
void time_guid_start(Bench& bench, const std::string& data, const fs::path& root) {
  Vfs vfs;
  vfs.mount("/", root).value();
  const std::vector<ListEntry> files = vfs.list("/", Listing::recursive).value();
  const auto meta =
      std::find_if(files.rbegin(), files.rend(), [](const auto& file) { return file.path.ends_with(".meta"); });
  expect_in_vfs(meta != files.rend(), "finding a meta");
  const std::string reference = "guid://" + vfs.guid_of(meta->path.substr(0, meta->path.rfind('.'))).value();
  const auto start = [&](bool skip) {
    return bench.time_call([&] {
      Vfs fresh;
      fresh.mount("/", root, {.watch = Watch::off, .skip_guid_database = skip}).value();
      expect_in_vfs(fresh.exists(reference) && fresh.take_warnings().empty(), reference);
    });
  };
  const Timing with_database = start(false), without = start(true);
  bench.add({.measure = "VFS: Start and find an id",
             .data = data,
             .ours = with_database,
             .peer = "without guids.db",
             .peer_seconds = without.seconds,
             .ratio = without.seconds / with_database.seconds});
}

void time_quiet_polls(Bench& bench, const std::string& data, const fs::path& root) {
  Vfs vfs;
  vfs.mount("/", root).value();
  bench.add({.measure = "VFS: 1,000 polls for changes", .data = data, .ours = bench.time_call([&] {
               for (int frame = 0; frame < 1000; ++frame) expect_in_vfs(vfs.poll_changes().empty(), "a poll");
             })});
}

void run_vfs_section(Bench& bench) {
  for (const std::string package : {"supertux-data", "wesnoth-1.16-data", "megaglest-data"}) {
    const fs::path out = bench.fresh_folder("vfs"), zip = out / "game.zip", root = out / "Release/ProjectAssets";
    const Command pack{.words = {to_text(test::gameship_executable()), "pack", "--out", to_text(out / "Release"),
                                 "--archive", to_text(zip)},
                       .working_folder = bench.game(package).folder};
    run_or_throw(pack);
    {
      VfsComparison zipped(bench, package + ", zip", zip);
      zipped.mount(50);
      zipped.look_up_in_bare_table(zipped.look_up(100));
      zipped.inflate_only(zipped.read_all(2.5));
      zipped.read_bytewise();
    }
    run_or_throw({{to_text(test::gameship_executable()), "archive", to_text(root), to_text(out / "game.gpak")}});
    VfsComparison(bench, package + ", gpak", out / "game.gpak").read_all(std::nullopt);
    // PhysicsFS does not list a folder that it mounts, and asks the OS at each look-up instead.
    VfsComparison loose(bench, package + ", loose", root);
    loose.mount(std::nullopt);
    loose.look_up(std::nullopt);
    loose.read_all(std::nullopt);
    time_guid_start(bench, package, root);
    time_quiet_polls(bench, package, root);
  }
}

const Section vfs_section("vfs", run_vfs_section);

}  // namespace
}  // namespace gameship::bench
