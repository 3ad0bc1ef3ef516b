// What a game says about one type of resource, and the typed values that it gets back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <gameship/bytes.hpp>
#include <gameship/description.hpp>
#include <gameship/result.hpp>
#include <gameship/vfs_stream.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gameship {

namespace detail {

class Store;
struct Attempt;

/// A place in a table, and which of that place's occupants is meant. No occupant has the serial 0.
struct Id {
  std::uint32_t index = 0, serial = 0;
};

/// A resource that another is going to ask for.
struct Need {
  Id type;
  std::string reference;
};

[[nodiscard]] void* value_of(const Store& store, Id resource);
Result<Id> load_for(Store& store, Attempt& asker, Id type, std::string_view reference, std::string_view from);

}  // namespace detail

template <typename T>
class Pending;

/// Small, and free to copy. It does not keep its resource alive.
template <typename T>
class Handle {
 public:
  Handle() = default;

  /// Whether it was ever given a resource. Resources::get() tells whether that is still there.
  explicit operator bool() const { return id_.serial != 0; }
  friend bool operator==(Handle a, Handle b) { return a.id_.serial == b.id_.serial; }
  friend bool operator!=(Handle a, Handle b) { return !(a == b); }

 private:
  friend class Resources;
  friend class Loader;
  friend class Pending<T>;
  explicit Handle(detail::Id id) : id_(id) {}
  detail::Id id_;
};

/// What Resources::add_type() gives. Two types may share one T, as a texture and a shader share GLuint.
template <typename T>
class Type {
 public:
  Type() = default;

 private:
  friend class Resources;
  friend class Loader;
  friend class Decoder;
  explicit Type(detail::Id id) : id_(id) {}
  detail::Id id_;
};

/// Lets a callback ask for other resources, which then live at least as long as the one that it makes.
/// Valid during the call only.
class Loader {
 public:
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;

  /// The virtual path or description of what is being made.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// The reference means what Vfs::resolve() says from name(), so a path may start at this file's folder.
  /// A cycle is an error, even where the type has a fallback. Keep the handle and no pointer: a resource whose own
  /// reload fails outlives the old values of those that it needs.
  template <typename T>
  Result<Handle<T>> load(Type<T> type, std::string_view reference) {
    const Result<detail::Id> id = detail::load_for(store_, attempt_, type.id_, reference, name_);
    if (!id) return id.error();
    return Handle<T>(*id);
  }

  template <typename T>
  [[nodiscard]] T* get(Handle<T> handle) const {
    return static_cast<T*>(detail::value_of(store_, handle.id_));
  }

 private:
  friend class detail::Store;
  Loader(detail::Store& store, detail::Attempt& attempt, const std::string& name)
      : store_(store), attempt_(attempt), name_(name) {}

  detail::Store& store_;
  detail::Attempt& attempt_;
  const std::string& name_;
};

/// What the first step of ResourceType::load_in_steps() is given. Valid during the call only.
class Decoder {
 public:
  Decoder(const std::string& name, std::vector<detail::Need>& needs) : name_(name), needs_(needs) {}
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  /// The file's virtual path.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Says that the second step will ask its Loader for this, so that it is loaded in the background too.
  template <typename T>
  void will_load(Type<T> type, std::string_view reference) {
    needs_.push_back({type.id_, std::string(reference)});
  }

 private:
  const std::string& name_;
  std::vector<detail::Need>& needs_;
};

namespace detail {

using Decode = std::function<Result<std::shared_ptr<void>>(const Bytes&, Decoder&)>;

template <typename T>
struct Steps {
  Decode decode;
  std::function<Result<T>(void* decoded, Loader&)> finish;
};

}  // namespace detail

/// T must be movable. The callbacks that make one may throw, which counts as failing; the others must not.
template <typename T>
struct ResourceType {
  /// Also the `type` in ":type:description".
  std::string name;
  /// Any of these may be left out. A type has at most one of `load`, `load_stream` and load_in_steps().
  std::function<Result<T>(const Bytes&, Loader&)> load = {};
  std::function<Result<T>(const Description&, Loader&)> create_builtin = {};
  /// Runs once, just before T's destructor.
  std::function<void(T&)> destroy = {};
  /// The memory that one takes. Without it, a file counts as its size, and a builtin or a stream as sizeof(T).
  std::function<std::size_t(const T&)> measure = {};
  /// A reference to what stands in when a load fails. It may be a builtin, even where builtins are off.
  std::string fallback = {};
  /// For what is read piece by piece, such as music. The T may keep the stream.
  std::function<Result<T>(Stream, Loader&)> load_stream = {};
  detail::Steps<T> steps = {};

  /// Loads in two steps, of which Resources::load_async() runs the first on a worker, where it must not use the
  /// Resources. It may run for several files at once. The `Decoded` may be destroyed on a worker too.
  template <typename Decoded>
  void load_in_steps(std::function<Result<Decoded>(const Bytes&, Decoder&)> decode,
                     std::function<Result<T>(Decoded&, Loader&)> finish) {
    steps.decode = [decode = std::move(decode)](const Bytes& bytes, Decoder& decoder) -> Result<std::shared_ptr<void>> {
      Result<Decoded> decoded = decode(bytes, decoder);
      if (!decoded) return decoded.error();
      return std::shared_ptr<void>(std::make_shared<Decoded>(std::move(*decoded)));
    };
    steps.finish = [finish = std::move(finish)](void* decoded, Loader& loader) {
      return finish(*static_cast<Decoded*>(decoded), loader);
    };
  }
};

namespace detail {

struct Made {
  /// To let go of it runs the type's `destroy`.
  std::shared_ptr<void> value;
  std::size_t bytes = 0;
};

/// A file in the form that its type takes.
struct Input {
  Bytes bytes;
  std::optional<Stream> stream;
  std::shared_ptr<void> decoded;
  std::size_t file_size = 0;
};

struct ErasedType {
  std::string name, fallback;
  bool takes_stream = false;
  Decode decode;
  std::function<Result<Made>(Input&, Loader&)> load;
  std::function<Result<Made>(const Description&, Loader&)> create_builtin;
};

template <typename T>
struct Kept {
  Kept(const ResourceType<T>& its_type, T&& made) : type(its_type), value(std::move(made)) {}
  Kept(const Kept&) = delete;
  Kept& operator=(const Kept&) = delete;
  ~Kept() {
    if (type.destroy) type.destroy(value);
  }

  const ResourceType<T>& type;
  T value;
};

template <typename T>
Result<Made> keep(const ResourceType<T>& type, Result<T> result, std::size_t usual_size) {
  if (!result) return result.error();
  const auto kept = std::make_shared<Kept<T>>(type, std::move(*result));
  return Made{{kept, std::addressof(kept->value)}, type.measure ? type.measure(kept->value) : usual_size};
}

template <typename T>
ErasedType erase(ResourceType<T> given) {
  const auto type = std::make_shared<const ResourceType<T>>(std::move(given));
  ErasedType erased{type->name, type->fallback, static_cast<bool>(type->load_stream), type->steps.decode, {}, {}};
  if (type->load || type->load_stream || type->steps.decode) {
    erased.load = [type](Input& input, Loader& loader) {
      if (input.stream) return keep(*type, type->load_stream(std::move(*input.stream), loader), sizeof(T));
      if (input.decoded) return keep(*type, type->steps.finish(input.decoded.get(), loader), input.file_size);
      return keep(*type, type->load(input.bytes, loader), input.file_size);
    };
  }
  if (type->create_builtin) {
    erased.create_builtin = [type](const Description& description, Loader& loader) {
      return keep(*type, type->create_builtin(description, loader), sizeof(T));
    };
  }
  return erased;
}

}  // namespace detail
}  // namespace gameship
