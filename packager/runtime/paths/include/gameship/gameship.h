/* Gameship for C99: where a game's files are, and the virtual file system. See docs/c.md.
 *
 * All text is UTF-8. A call that fails gives false, NULL, 0 or -1 as its comment says, and gameship_error() tells why.
 * Every call is safe from several threads, but a gameship_file serves one thread at a time. */
#ifndef GAMESHIP_GAMESHIP_H
#define GAMESHIP_GAMESHIP_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size) */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Paths: link gameship::paths. Each has `/` between its parts, none at its end, and is valid until exit. ---- */

const char* gameship_executable_dir(void);
const char* gameship_project_assets_dir(void);
const char* gameship_engine_assets_dir(void);
/* These two create the folder. */
const char* gameship_save_dir(void);
const char* gameship_settings_path(void);
const char* gameship_game_name(void);
bool gameship_is_development_build(void);
/* False when a root is missing. The error is fit to show a player. */
bool gameship_check_assets(void);

/* Of this thread's last failed call, and valid until its next. The message names the path and the cause. */
const char* gameship_error(void);
/* The same as a value of <errno.h>, such as ENOENT. EIO where none fits. */
int gameship_error_code(void);

/* ---- The virtual file system: link gameship::vfs. <gameship/vfs.hpp> says more of each call. ----
 *
 * A `path` or `folder` in the tree is a virtual path, or a relative one, which starts at "/assets". A `name` may also
 * be any other way to name a file: "ship.png", "ship", "guid://<id>". */

typedef struct gameship_vfs gameship_vfs;
typedef struct gameship_file gameship_file;
/* 0 is no mount. */
typedef uint64_t gameship_mount_id;

/* A tree with the game's roots at "/assets", "/engine" and so on, or NULL. It takes -data_path and -skip_guidsdb from
 * main()'s arguments, which may be 0 and NULL. */
gameship_vfs* gameship_start(int argc, char* const* argv);
/* A tree with no mounts, or NULL. */
gameship_vfs* gameship_create(void);
/* Open files stay valid. */
void gameship_destroy(gameship_vfs* vfs);
/* For whatever a call below gives that is not const. A list is freed with its items. */
void gameship_free(void* memory);

/* All zero, or NULL in its place, gives the defaults. */
typedef struct gameship_mount_options {
  int priority;
  bool writable, plain;
  const char* subfolder;
  /* Ended by NULL. */
  const char* const* link_targets;
} gameship_mount_options;

/* `place` is a folder, zip or .gpak. A relative one starts at the executable's folder. */
gameship_mount_id gameship_mount(gameship_vfs* vfs, const char* point, const char* place,
                                 const gameship_mount_options* options);
/* A zip in memory, which is not copied. It must outlive the mount, and the files opened from it. */
gameship_mount_id gameship_mount_zip(gameship_vfs* vfs, const char* point, const void* zip, size_t size,
                                     const gameship_mount_options* options);
/* A zip in a file that is open for reading. This call takes the file over, even if it fails. */
gameship_mount_id gameship_mount_file(gameship_vfs* vfs, const char* point, gameship_file* zip,
                                      const gameship_mount_options* options);
/* At "/saves". */
gameship_mount_id gameship_mount_saves(gameship_vfs* vfs);
/* Mounts each folder, zip and .gpak in the folder `place`. Gives the number of mods, or -1. */
int gameship_mount_mods(gameship_vfs* vfs, const char* point, const char* place, const gameship_mount_options* options);
bool gameship_unmount(gameship_vfs* vfs, gameship_mount_id mount);

/* A list is ended by NULL, and is NULL on failure. */

/* The point and then the folder or package of each mount, the winner first. */
char** gameship_mounts(gameship_vfs* vfs);
char** gameship_take_warnings(gameship_vfs* vfs);
/* The paths that were added, changed or removed since the last call. */
char** gameship_poll_changes(gameship_vfs* vfs);
/* Whole virtual paths, sorted. A folder's ends in `/`. A recursive list has files only. */
char** gameship_list(gameship_vfs* vfs, const char* folder, bool recursive);
/* The bare names of what lies directly in a folder, sorted. */
char** gameship_list_names(gameship_vfs* vfs, const char* folder);
/* `modifiers` is ended by NULL. */
bool gameship_set_modifiers(gameship_vfs* vfs, const char* const* modifiers);

typedef struct gameship_status {
  uint64_t size;
  /* In seconds since 1970, or -1. */
  int64_t modified;
  bool is_folder, writable;
} gameship_status;

bool gameship_exists(gameship_vfs* vfs, const char* name);
bool gameship_stat(gameship_vfs* vfs, const char* name, gameship_status* status);
/* The file's virtual path, or NULL. `from` is the virtual path of the file that holds the name, or NULL. */
char* gameship_resolve(gameship_vfs* vfs, const char* name, const char* from);
/* The loose file or the package that holds the content, or NULL. */
char* gameship_origin(gameship_vfs* vfs, const char* name);
/* The whole file with a NUL after it, or NULL. `size` may be NULL. */
void* gameship_load(gameship_vfs* vfs, const char* name, size_t* size);

/* Replaces or creates a file in one step. */
bool gameship_save(gameship_vfs* vfs, const char* path, const void* content, size_t size);
bool gameship_make_folder(gameship_vfs* vfs, const char* path);
/* A file or an empty folder. */
bool gameship_remove(gameship_vfs* vfs, const char* path);
bool gameship_rename(gameship_vfs* vfs, const char* from, const char* to);

/* `mode` is "r", "w" or "a", and may end in "b". NULL on failure.
 * With "w" and "a", `name` is a path. With "w" the old file stays until gameship_close(), which exit() does not call.
 */
gameship_file* gameship_open(gameship_vfs* vfs, const char* name, const char* mode);
/* Frees the file, even if it fails. False when what was written could not be stored. */
bool gameship_close(gameship_file* file);
/* Frees the file. One that was opened with "w" is left as it was before. */
void gameship_discard(gameship_file* file);
/* The number of bytes, which is less than `count` only at the end of the file, or -1. */
int64_t gameship_read(gameship_file* file, void* buffer, size_t count);
bool gameship_write(gameship_file* file, const void* bytes, size_t count);
bool gameship_flush(gameship_file* file);
/* `whence` is SEEK_SET, SEEK_CUR or SEEK_END. Gives the new offset, or -1 where that lies outside the file. */
int64_t gameship_seek(gameship_file* file, int64_t offset, int whence);
int64_t gameship_tell(const gameship_file* file);
int64_t gameship_size(const gameship_file* file);
/* True at the end of the file, before a read has met it too. */
bool gameship_eof(const gameship_file* file);

/* Integers of 1 to 8 bytes. */
typedef enum gameship_byte_order { GAMESHIP_LITTLE_ENDIAN, GAMESHIP_BIG_ENDIAN } gameship_byte_order;
bool gameship_read_unsigned(gameship_file* file, uint64_t* value, size_t size, gameship_byte_order order);
bool gameship_write_unsigned(gameship_file* file, uint64_t value, size_t size, gameship_byte_order order);

#ifdef __cplusplus
}

namespace gameship {

class Stream;
class Vfs;

/* A Vfs as the calls above take it, for a game in both languages. Only its owner may destroy it. */
inline gameship_vfs* c_handle(const Vfs& vfs) { return reinterpret_cast<gameship_vfs*>(const_cast<Vfs*>(&vfs)); }
inline Vfs& from_c_handle(gameship_vfs* vfs) { return *reinterpret_cast<Vfs*>(vfs); }
/* For gameship_close() to free. */
gameship_file* c_file(Stream stream);

} /* namespace gameship */
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
