#include <windows.h>
// shlobj.h needs windows.h first.
#include <shlobj.h>

#include "common/os/file.hpp"
#include "runtime/paths/system.hpp"

namespace gameship::os {

GameInfo* find_game_info() {
  return reinterpret_cast<GameInfo*>(::GetProcAddress(::GetModuleHandleW(nullptr), "gameship_game"));
}

fs::path user_data_folder() {
  // The variable comes first, so that a launcher or a test can move the folder.
  fs::path chosen = to_path(environment("APPDATA"));
  if (chosen.is_absolute()) return chosen;
  wchar_t folder[MAX_PATH] = {};
  return SUCCEEDED(::SHGetFolderPathW(nullptr, CSIDL_APPDATA, nullptr, 0, folder)) ? fs::path(folder) : fs::path();
}

fs::path user_config_folder() { return user_data_folder(); }

void append_to_file(const fs::path& path, std::string_view text) {
  const HANDLE file = ::CreateFileW(path.c_str(), FILE_APPEND_DATA | SYNCHRONIZE,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                                    FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return;
  DWORD written = 0;
  ::WriteFile(file, text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
  ::CloseHandle(file);
}

}  // namespace gameship::os
