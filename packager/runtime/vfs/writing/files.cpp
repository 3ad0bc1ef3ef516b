// Writing a file: whole, or through a stream.
#include <algorithm>

#include "common/base/files.hpp"
#include "runtime/vfs/state.hpp"
#include "runtime/vfs/writing/sink.hpp"

namespace gameship {

Result<> Vfs::State::store(const vfs::InMount& target, std::string_view content) {
  vfs::Mount& mount = *target.mount;
  if (mount.memory) {
    const vfs::IndexedFile* known = mount.contents.index.find(target.path);
    const auto number = known != nullptr ? known->place.number : static_cast<std::uint32_t>(mount.memory->add());
    mount.memory->set(number, Bytes(std::string(content)));
    apply(mount, {.places = {{0, number}}, .touched = {target.path}});
    return {};
  }
  if (Result<> written = write_file(target.native(), content, Durability::sync); !written) return written;
  return take_in(mount, mount.examine({target.path}));
}

Result<> Vfs::write(std::string_view path, std::string_view content) {
  state_->catch_up(path);
  const std::scoped_lock update(state_->updating);
  const Result<vfs::InMount> target = state_->writable_place(path, {"write"});
  return target ? state_->store(*target, content) : target.error();
}

Result<std::unique_ptr<vfs::Sink>> Vfs::State::sink_for(const vfs::InMount& target, WriteMode mode) {
  // A stream may outlive its mount and its Vfs.
  const auto in_mount = [weak = weak_from_this(), id = target.mount->id](const auto& change, Result<> otherwise) {
    const std::shared_ptr<State> state = weak.lock();
    if (!state) return otherwise;
    const std::scoped_lock update(state->updating);
    const auto mount = std::ranges::find(state->mounts, id, [](const auto& one) { return one->id; });
    return mount == state->mounts.end() ? otherwise : change(*state, **mount);
  };
  if (!target.mount->memory) {
    const auto notice = [in_mount, path = target.path] {
      return in_mount([&](State& state, vfs::Mount& mount) { return state.take_in(mount, mount.examine({path})); }, {});
    };
    if (mode == WriteMode::replace) return vfs::replacing_sink(target.native(), notice);
    // The sink refuses a link, so one that stays inside the mount is followed here.
    const Result<fs::path> real = os::real_path(target.native());
    const bool is_inside = real && target.mount->contents.rules.is_inside(target.home(), to_text(*real));
    return vfs::appending_sink(is_inside ? *real : target.native(), notice);
  }
  return vfs::memory_sink([in_mount, mode, path = target.path](std::string content) {
    const auto store_in = [&](State& state, vfs::Mount& mount) -> Result<> {
      const Result<vfs::InMount> place = state.writable_place(mount.virtual_path(path), {"write"});
      if (!place) return place.error();
      if (const vfs::IndexedFile* old = mount.contents.index.find(path); old != nullptr && mode == WriteMode::append)
        content.insert(0, mount.contents.read(*old).value_or({}).text());
      return state.store({&mount, path}, content);
    };
    return in_mount(store_in, vfs::WriteAction{"write"}.refusal(path, "its mount in memory is gone"));
  });
}

/// Gives the mount a file of its own to append to: an empty one, or a copy of what a package or lower mount has there.
Result<std::uint64_t> Vfs::State::prepare_to_append(const vfs::InMount& target) {
  const vfs::Mount& mount = *target.mount;
  const vfs::IndexedFile* own = mount.contents.index.find(target.path);
  if (own != nullptr && mount.is_writable(mount.contents.layer_of(*own))) {
    const Result<FileStatus> status = mount.contents.layer_of(*own).status(own->path, own->place.number);
    return status ? Result<std::uint64_t>(status->size) : status.error();
  }
  const vfs::Found covered = find(mount.virtual_path(target.path));
  const Result<Bytes> start = covered ? covered.mount->contents.read(*covered.file) : Bytes();
  if (!start) return start.error();
  if (const Result<> stored = store(target, start->text()); !stored) return stored.error();
  return start->size();
}

Result<WriteStream> Vfs::State::open_stream(std::string_view path, WriteMode mode) {
  catch_up(path);
  const std::scoped_lock update(updating);
  const Result<vfs::InMount> target = writable_place(path, {"write"});
  if (!target) return target.error();
  const Result<std::uint64_t> first_offset = mode == WriteMode::append ? prepare_to_append(*target) : 0;
  if (!first_offset) return first_offset.error();
  Result<std::unique_ptr<vfs::Sink>> sink = sink_for(*target, mode);
  if (!sink) return sink.error();
  (*sink)->appends = mode == WriteMode::append;
  (*sink)->first_offset = *first_offset;
  (*sink)->warn = [weak = weak_from_this()](const Error& error) {
    if (const std::shared_ptr<State> state = weak.lock()) state->warnings.add(error.message);
  };
  return WriteStream(std::move(*sink));
}

Result<WriteStream> Vfs::open_write(std::string_view path) {
  return state_->open_stream(path, State::WriteMode::replace);
}

Result<WriteStream> Vfs::open_append(std::string_view path) {
  return state_->open_stream(path, State::WriteMode::append);
}

}  // namespace gameship
