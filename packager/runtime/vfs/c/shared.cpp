#include "runtime/vfs/c/shared.hpp"

#include <cstdlib>

#include "common/base/text.hpp"

namespace gameship::c {
namespace {

void* allocate(std::size_t size) {
  void* const memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

/// Gives the place after the NUL.
char* put_text(char* place, std::string_view text) {
  place[text.copy(place, text.size())] = '\0';
  return place + text.size() + 1;
}

}  // namespace

Vfs& vfs_of(gameship_vfs* vfs) {
  if (vfs == nullptr) throw Failure("the gameship_vfs is NULL");
  return from_c_handle(vfs);
}

std::vector<std::string> texts_of(const char* const* list) {
  std::vector<std::string> texts;
  for (; list != nullptr && *list != nullptr; ++list) texts.emplace_back(*list);
  return texts;
}

char* copy_of(std::string_view text) {
  auto* const copy = static_cast<char*>(allocate(text.size() + 1));
  put_text(copy, text);
  return copy;
}

char** copy_of(const std::vector<std::string>& texts) {
  std::size_t size = (texts.size() + 1) * sizeof(char*);
  for (const std::string& text : texts) size += text.size() + 1;
  auto* const list = static_cast<char**>(allocate(size));
  char* place = reinterpret_cast<char*>(list + texts.size() + 1);
  for (std::size_t at = 0; at < texts.size(); ++at) {
    list[at] = place;
    place = put_text(place, texts[at]);
  }
  list[texts.size()] = nullptr;
  return list;
}

std::string whole_path(const char* path) {
  const std::string_view text = text_of(path);
  const std::optional<std::string> relative = text.starts_with(guid_scheme) ? std::nullopt : plain_relative_path(text);
  return relative ? join_path(project_mount_point, *relative) : std::string(text);
}

Result<std::string> path_of(const Vfs& vfs, const char* name) {
  const std::string_view text = text_of(name);
  const std::string path = whole_path(name);
  if (path == text) return text.starts_with('/') || vfs.exists(text) ? path : vfs.resolve(text);
  // What the game wrote under this path must come back, though a mod takes no name from the game.
  const bool is_written = vfs.exists(path) && vfs.is_from_mod(path) && vfs.stat(path).value_or({}).writable;
  return is_written ? path : vfs.resolve(text);
}

}  // namespace gameship::c

void gameship_free(void* memory) { std::free(memory); }
