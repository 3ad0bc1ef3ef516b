/* Every call of the C header, as C99. c_test.cpp makes the folder that -data_path names. */
#include <errno.h>
#include <string.h>
#include <time.h>

#include "check.h"

/* Both free what they are given. */
static bool is_text(void* given, const char* text) {
  const bool is_same = given != NULL && strcmp(given, text) == 0;
  gameship_free(given);
  return is_same;
}

static bool is_list(char** list, const char* joined) {
  char text[1000] = "";
  for (char** item = list; item != NULL && *item != NULL; ++item) strcat(strcat(text, *item), " ");
  const bool is_same = list != NULL && strcmp(text, joined) == 0;
  gameship_free((void*)list);
  return is_same;
}

static void check_paths(void) {
  const char* folder = gameship_executable_dir();
  CHECK(folder == gameship_executable_dir() && folder[strlen(folder) - 1] != '/');
  CHECK(strcmp(gameship_project_assets_dir() + strlen(folder), "/ProjectAssets") == 0);
  CHECK(strcmp(gameship_engine_assets_dir() + strlen(folder), "/EngineAssets") == 0);
  CHECK(strcmp(gameship_save_dir() + strlen(folder), "/Saves") == 0);
  CHECK(strcmp(gameship_settings_path() + strlen(folder), "/Saves/settings.json") == 0);
  CHECK(strcmp(gameship_game_name(), "Tour") == 0 && !gameship_is_development_build());
  CHECK(!gameship_check_assets() && gameship_start(0, NULL) == NULL && gameship_error_code() == ENOENT);
  CHECK(strstr(gameship_error(), "cannot find its game data") != NULL);
  CHECK(gameship_load(NULL, "a", NULL) == NULL && gameship_read(NULL, NULL, 0) == -1);
}

static void check_reading(gameship_vfs* vfs) {
  size_t size = 0;
  uint64_t number = 0;
  char text[8] = "";
  CHECK(is_text(gameship_load(vfs, "a.txt", &size), "abcdef") && size == 6);
  CHECK(is_text(gameship_resolve(vfs, "a", NULL), "/assets/Text/a.txt"));
  CHECK(gameship_exists(vfs, "Text/a.txt") && gameship_exists(vfs, "/assets/Text") && !gameship_exists(vfs, "b"));
  CHECK(gameship_open(vfs, "A.txt", "r") == NULL && strstr(gameship_error(), "spelled 'a.txt'") != NULL);
  CHECK(gameship_open(vfs, "a.txt", "r+") == NULL && gameship_error_code() == EINVAL);
  gameship_file* file = gameship_open(vfs, "/assets/Text/a.txt", "rb");
  CHECK(gameship_size(file) == 6 && gameship_seek(file, -2, SEEK_END) == 4 && gameship_read(file, text, 7) == 2);
  CHECK(strcmp(text, "ef") == 0 && gameship_seek(file, -7, SEEK_CUR) == -1 && gameship_seek(file, 0, SEEK_SET) == 0);
  CHECK(gameship_read_unsigned(file, &number, 2, GAMESHIP_BIG_ENDIAN) && number == 0x6162 && gameship_tell(file) == 2);
  CHECK(!gameship_write(file, "x", 1) && gameship_error_code() == EBADF && gameship_close(file));
  const char* const german[] = {"de", NULL};
  CHECK(gameship_set_modifiers(vfs, german) && is_text(gameship_load(vfs, "/assets/Text/a.txt", NULL), "de"));
  CHECK(is_list(gameship_poll_changes(vfs), "/assets/Text/a.txt "));
}

static void check_writing(gameship_vfs* vfs) {
  gameship_status status;
  CHECK(gameship_mount_saves(vfs) && gameship_make_folder(vfs, "/saves/slot") &&
        gameship_save(vfs, "/saves/a", "1", 1));
  gameship_file* file = gameship_open(vfs, "/saves/a", "a");
  CHECK(gameship_write_unsigned(file, 0x3332, 2, GAMESHIP_LITTLE_ENDIAN) && gameship_flush(file) &&
        gameship_close(file));
  file = gameship_open(vfs, "/saves/a", "w");
  CHECK(gameship_write(file, "lost", 4));
  gameship_discard(file);
  CHECK(gameship_rename(vfs, "/saves/a", "/saves/b") && is_text(gameship_load(vfs, "/saves/b", NULL), "123"));
  CHECK(gameship_stat(vfs, "/saves/b", &status) && status.size == 3 && status.writable && !status.is_folder);
  CHECK(llabs(status.modified - time(NULL)) < 600);
  CHECK(is_list(gameship_list(vfs, "/saves", false), "/saves/b /saves/slot/ "));
  CHECK(gameship_remove(vfs, "/saves/b") && is_list(gameship_list(vfs, "/saves", true), ""));
}

/* As a game that comes from PhysicsFS does: docs/c.md. */
static void check_relative_paths(gameship_vfs* vfs) {
  const gameship_mount_options writes = {.priority = 1, .writable = true, .plain = true};
  gameship_status status;
  char letter = 0;
  CHECK(is_list(gameship_list_names(vfs, ""), "Text Text.cfg ") && gameship_exists(vfs, "./Text/"));
  CHECK(gameship_stat(vfs, "Text", &status) && status.is_folder && is_text(gameship_load(vfs, "Text", NULL), "cfg"));
  CHECK(!gameship_save(vfs, "a.txt", "1", 1) && strstr(gameship_error(), "'/assets/a.txt': no writable") != NULL);
  CHECK(!gameship_save(vfs, "../saves/a", "1", 1) && gameship_mount(vfs, "/assets", "written", &writes));
  CHECK(gameship_save(vfs, "a.txt", "1", 1) && gameship_close(gameship_open(vfs, "Text.cfg", "w")));
  CHECK(is_text(gameship_load(vfs, "a.txt", NULL), "1") && is_text(gameship_load(vfs, "Text.cfg", NULL), ""));
  CHECK(gameship_make_folder(vfs, "Replays") && gameship_rename(vfs, "a.txt", "Replays/1"));
  CHECK(is_list(gameship_list(vfs, "Replays", false), "/assets/Replays/1 "));
  gameship_file* file = gameship_open(vfs, "Replays/1", "r");
  CHECK(!gameship_eof(file) && gameship_read(file, &letter, 1) == 1 && gameship_eof(file) && gameship_close(file));
  CHECK(gameship_remove(vfs, "Text.cfg") && is_text(gameship_load(vfs, "Text.cfg", NULL), "cfg"));
}

static void check_mounting(void) {
  gameship_vfs* vfs = gameship_create();
  const gameship_mount_options inner = {.subfolder = "in"};
  size_t size = 0;
  const gameship_mount_id id = gameship_mount(vfs, "/raw", "mods", &(gameship_mount_options){.plain = true});
  void* zip = gameship_load(vfs, "/raw/m.zip", &size);
  CHECK(gameship_mount_zip(vfs, "/1", zip, size, &inner));
  CHECK(gameship_mount_file(vfs, "/2", gameship_open(vfs, "/raw/m.zip", "r"), &inner));
  CHECK(gameship_unmount(vfs, id) && !gameship_unmount(vfs, id));
  CHECK(is_list(gameship_mounts(vfs), "/2 /raw/m.zip /1 a zip in memory "));
  CHECK(gameship_mount_mods(vfs, "/3", "mods", NULL) == 1 && is_list(gameship_take_warnings(vfs), ""));
  CHECK(is_list(gameship_list(vfs, "/", true), "/1/x /2/x /3/in/x "));
  CHECK(is_text(gameship_origin(vfs, "/1/x"), "a zip in memory") && is_text(gameship_load(vfs, "/2/x", NULL), "mod"));
  gameship_destroy(vfs);
  gameship_free(zip);
}

int main(int argc, char** argv) {
  check_paths();
  gameship_vfs* vfs = gameship_start(argc, argv);
  CHECK(vfs != NULL);
  check_reading(vfs);
  check_writing(vfs);
  check_relative_paths(vfs);
  gameship_destroy(vfs);
  check_mounting();
  return puts("passed") < 0;
}
