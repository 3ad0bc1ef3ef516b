#include <archive_entry.h>
#include <locale.h>

#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

#include "runtime/vfs/archive/entry_names.hpp"

namespace gameship::vfs {

std::shared_ptr<void> keep_names_whole(archive* /*reader*/) {
  // macOS has only the second.
  for (const char* name : {"C.UTF-8", "en_US.UTF-8"}) {
    if (locale_t utf8 = ::newlocale(LC_CTYPE_MASK, name, nullptr)) {
      return {utf8, [before = ::uselocale(utf8)](locale_t used) {
                ::uselocale(before);
                ::freelocale(used);
              }};
    }
  }
  return nullptr;
}

EntryNames names_of(archive_entry* entry) {
  const auto text = [](const char* name) { return name == nullptr ? "" : name; };
  return {text(archive_entry_pathname(entry)), text(archive_entry_hardlink(entry)), text(archive_entry_symlink(entry))};
}

}  // namespace gameship::vfs
