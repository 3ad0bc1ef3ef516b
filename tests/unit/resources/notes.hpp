// A resource type for tests. A note is a file of words: its text, then the references that it asks for.
#pragma once

#include <gameship/resources.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {

struct Note {
  std::string text;
  std::vector<Handle<Note>> needs;
};

class Notes {
 public:
  explicit Notes(const Tree& files, const std::string& fallback = "") {
    vfs.mount_memory("/assets", files, {.writable = true}).value();
    resources->on_failure([this](const Error& error) { failures.push_back(error.message); });
    type = resources
               ->add_type<Note>({.name = "note",
                                 .load = [this](const Bytes& bytes, Loader& loader) { return read(bytes, loader); },
                                 .create_builtin = create,
                                 .destroy = [this](Note& note) { forget(note); },
                                 .fallback = fallback})
               .value();
  }

  [[nodiscard]] Result<Handle<Note>> ask(std::string_view reference, std::string_view container = "base") {
    return resources->load(type, resources->container(container), reference);
  }
  Handle<Note> load(std::string_view reference, std::string_view container = "base") {
    return ask(reference, container).value();
  }
  [[nodiscard]] std::string text(Handle<Note> handle) const {
    const Note* const note = resources->get(handle);
    return note == nullptr ? "(stale)" : note->text;
  }
  void release(std::string_view container) { resources->release(resources->container(container)); }

  /// Writes the files, and gives what was reloaded.
  Words edit(const Tree& files) {
    std::vector<FileChange> changes;
    for (const auto& [name, content] : files) {
      vfs.write("/assets/" + name, content).value();
      changes.push_back({"/assets/" + name});
    }
    return resources->reload(changes);
  }

  Vfs vfs;
  Words loaded, destroyed, failures;
  Type<Note> type;
  std::optional<Resources> resources{std::in_place, vfs};

 private:
  /// "bad" fails, "throw" throws, and a reference that starts with '?' is one that the note can do without.
  Result<Note> read(const Bytes& bytes, Loader& loader) {
    std::istringstream words{std::string(bytes.text())};
    Note note;
    words >> note.text;
    for (std::string reference; words >> reference;) {
      const bool optional = reference[0] == '?';
      const Result<Handle<Note>> need = loader.load(type, reference.substr(optional ? 1 : 0));
      if (!need && !optional) return need.error();
      if (need) note.needs.push_back(*need);
    }
    if (note.text == "bad") return Error{"it is bad"};
    if (note.text == "throw") throw std::runtime_error("it threw");
    loaded.push_back(note.text);
    return note;
  }

  static Result<Note> create(const Description& description, Loader& /*loader*/) {
    Parameters parameters(description);
    const int count = parameters.integer("count", 1, 1, 9);
    if (const Result<> done = parameters.finish(); !done) return done.error();
    return Note{description.base() + std::to_string(count), {}};
  }

  void forget(const Note& note) {
    const auto is_alive = [&](Handle<Note> need) { return store_->get(need) != nullptr; };
    const bool has_its_needs = std::all_of(note.needs.begin(), note.needs.end(), is_alive);
    destroyed.push_back(has_its_needs ? note.text : note.text + " (after something that it needs)");
  }

  const Resources* store_ = &*resources;
};

}  // namespace gameship::test
