// Turns files and builtins into a game's own objects, and shares, groups and reloads them.
//
// A game adds each *type* with the callbacks that make one. It then asks for a resource by a *reference*: a virtual
// path, a name, "guid://<id>" or ":type:description". All references to one asset give one instance, which lives while
// a *container* or another resource holds it. A *handle* finds that instance, and finds nothing once it is gone.
//
// Use one Resources from one thread at a time. Every callback runs inside the call that needs it, but for the first
// step of a load in the background.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gameship/builtins.hpp>
#include <gameship/resource_type.hpp>
#include <gameship/vfs.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gameship {

/// How many loaders may be waiting, each on a resource that it asked for.
inline constexpr std::size_t max_load_depth = 128;

/// False in a release whose project file says `"builtins": false`. That setting is the only switch, so
/// `gameship verify` always knows what the game will refuse.
[[nodiscard]] bool builtins_enabled();

class Container {
 public:
  Container() = default;

 private:
  friend class Resources;
  explicit Container(detail::Id id) : id_(id) {}
  detail::Id id_;
};

struct ResourceInfo {
  /// The virtual path, a builtin's canonical description, or a reference that names no file.
  std::string name;
  std::string type;
  std::size_t bytes = 0;
  bool builtin = false;
  /// The type's fallback stands in for it.
  bool uses_fallback = false;
  /// Why its last load or reload failed, else empty.
  std::string failure;
  /// How many times it has been reloaded.
  std::uint32_t version = 0;
};

struct Usage {
  std::size_t count = 0, bytes = 0;
};

/// In files, those that others asked for included. It counts from the last time that nothing was loading.
struct LoadProgress {
  std::size_t done = 0, total = 0;

  [[nodiscard]] bool is_done() const { return done == total; }
  /// From 0 to 1. It steps back when a file turns out to need others.
  [[nodiscard]] float fraction() const { return is_done() ? 1 : static_cast<float>(done) / static_cast<float>(total); }
};

namespace detail {
using Outcome = std::optional<Result<Id>>;
}

/// A request in the background. To drop it does not stop the load.
template <typename T>
class Pending {
 public:
  /// It becomes true only inside a call of the Resources.
  [[nodiscard]] bool is_ready() const { return outcome_->has_value(); }

  /// What Resources::load() would have given. Until it is ready, an error.
  [[nodiscard]] Result<Handle<T>> result() const {
    if (!is_ready())
      return Error{"the resource is still loading", std::make_error_code(std::errc::operation_in_progress)};
    const Result<detail::Id>& id = **outcome_;
    if (!id) return id.error();
    return Handle<T>(*id);
  }

 private:
  friend class Resources;
  explicit Pending(std::shared_ptr<const detail::Outcome> outcome) : outcome_(std::move(outcome)) {}
  std::shared_ptr<const detail::Outcome> outcome_;
};

class Resources {
 public:
  /// `vfs` must outlive this. The workers start at the first load_async(), by default one for each core but one, and 1
  /// to 4. With none, as in a browser without threads, finish_loading() does their work.
  explicit Resources(Vfs& vfs, std::optional<unsigned> workers = std::nullopt);
  Resources(const Resources&) = delete;
  Resources& operator=(const Resources&) = delete;
  /// Releases every container, the newest first.
  ~Resources();

  /// Fails when another type has that name, or when it has more than one way to load a file.
  template <typename T>
  Result<Type<T>> add_type(ResourceType<T> type) {
    if (!!type.load + !!type.load_stream + !!type.steps.decode > 1)
      return Error{"the resource type '" + type.name + "' may have only one of load, load_stream and load_in_steps"};
    const Result<detail::Id> id = add_erased_type(detail::erase(std::move(type)));
    if (!id) return id.error();
    return Type<T>(*id);
  }

  /// Made on first use. It lasts as long as this object.
  [[nodiscard]] Container container(std::string_view name);

  /// When the load fails and the type has a fallback, the handle gives the fallback until a reload succeeds.
  template <typename T>
  Result<Handle<T>> load(Type<T> type, Container into, std::string_view reference) {
    const Result<detail::Id> id = load_erased(type.id_, into.id_, reference);
    if (!id) return id.error();
    return Handle<T>(*id);
  }

  /// Starts to load on the workers. finish_loading() completes it, unless the container is released first.
  /// A type without load_in_steps() has only its file read or opened there. Builtins, fallbacks and whatever
  /// Decoder::will_load() did not name load on this thread. load() of a file that a worker is busy with waits for it.
  template <typename T>
  Pending<T> load_async(Type<T> type, Container into, std::string_view reference) {
    return Pending<T>(start_loading(type.id_, into.id_, reference));
  }
  /// Finishes what the workers have ready, one resource after another until `budget` is spent. It never waits, so call
  /// it every frame. Does nothing inside a callback.
  LoadProgress finish_loading(std::chrono::microseconds budget = std::chrono::milliseconds(2));
  /// Finishes every request, however long that takes.
  void wait_for_loading();

  /// Null for an empty or stale handle. The pointer is good until the next release or reload, so keep the handle.
  template <typename T>
  [[nodiscard]] T* get(Handle<T> handle) const {
    return static_cast<T*>(detail::value_of(*store_, handle.id_));
  }

  /// Empties a container, the newest resource first. A resource is destroyed before those that it asked for.
  /// From inside a callback, this takes effect when the outermost call ends.
  void release(Container container);
  /// Takes one resource out of a container, or out of all. It lives on while something else holds it.
  template <typename T>
  void release(Container container, Handle<T> handle) {
    release_one(handle.id_, container.id_);
  }
  template <typename T>
  void release(Handle<T> handle) {
    release_one(handle.id_, std::nullopt);
  }

  /// Called for each failed load or reload, also when a fallback stands in. It must not throw.
  /// The trace gets each failure too, which fails `gameship try`.
  void on_failure(std::function<void(const Error&)> handler);

  /// Polls the Vfs, then reloads each changed file and whatever asked for it, and gives their names. A failed reload,
  /// or a removed file, keeps the old resource. Cheap enough for every frame. Does nothing inside a callback.
  std::vector<std::string> reload_changed();
  /// The same, for a game that polls the Vfs itself.
  std::vector<std::string> reload(const std::vector<FileChange>& changes);
  /// Reloads every file. After a change of mounts, a path that is loaded keeps its content until this call.
  std::vector<std::string> reload_all();

  /// Nothing for an empty or stale handle.
  template <typename T>
  [[nodiscard]] std::optional<ResourceInfo> info(Handle<T> handle) const {
    return info_of(handle.id_);
  }

  /// By type, then name. A container's resources include those that they asked for.
  [[nodiscard]] std::vector<ResourceInfo> list() const;
  [[nodiscard]] std::vector<ResourceInfo> list(Container container) const;
  template <typename T>
  [[nodiscard]] std::vector<ResourceInfo> list(Type<T> type) const {
    return list_type(type.id_);
  }

  /// The totals of the same lists.
  [[nodiscard]] Usage usage() const;
  [[nodiscard]] Usage usage(Container container) const;
  template <typename T>
  [[nodiscard]] Usage usage(Type<T> type) const {
    return usage_of_type(type.id_);
  }

  /// In the order in which they were made.
  [[nodiscard]] std::vector<std::string> container_names() const;

 private:
  Result<detail::Id> add_erased_type(detail::ErasedType type);
  Result<detail::Id> load_erased(detail::Id type, detail::Id container, std::string_view reference);
  std::shared_ptr<const detail::Outcome> start_loading(detail::Id type, detail::Id container,
                                                       std::string_view reference);
  void release_one(detail::Id resource, std::optional<detail::Id> container);
  [[nodiscard]] std::optional<ResourceInfo> info_of(detail::Id resource) const;
  [[nodiscard]] std::vector<ResourceInfo> list_type(detail::Id type) const;
  [[nodiscard]] Usage usage_of_type(detail::Id type) const;

  std::unique_ptr<detail::Store> store_;
};

}  // namespace gameship
