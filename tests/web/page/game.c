// A game that knows nothing of Gameship. It prints what it finds, and data/level.txt says how it ends.
#include <dirent.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char level[64];

static bool print_key(int type, const EmscriptenKeyboardEvent* event, void* unused) {
  (void)type;
  (void)unused;
  printf("key %s\n", event->code);
  if (strcmp(event->code, "KeyS") == 0) {
    char path[256];
    snprintf(path, sizeof path, "%s/slot", getenv("HOME"));
    fclose(fopen(path, "w"));
  }
  return false;
}

static void frame(void) {
  if (strcmp(level, "abort") == 0) abort();
  if (strcmp(level, "exit") == 0) {
    fprintf(stderr, "no <b>fuel</b>\n");
    exit(3);
  }
}

static void count_visit(void) {
  char path[256];
  snprintf(path, sizeof path, "%s/slot", getenv("HOME"));
  if (fopen(path, "r") != NULL) puts("has slot");
  snprintf(path, sizeof path, "%s/visits", getenv("HOME"));
  int visits = 0;
  FILE* file = fopen(path, "r");
  if (file != NULL && fscanf(file, "%d", &visits) == 1) fclose(file);
  file = fopen(path, "w");
  fprintf(file, "%d", ++visits);
  fclose(file);
  printf("visit %d\n", visits);
}

int main(void) {
  FILE* file = fopen("data/level.txt", "r");
  if (file == NULL || fgets(level, sizeof level, file) == NULL) return 1;
  printf("level %s\n", level);
  if (opendir("data/empty") != NULL) puts("has empty folder");
  file = fopen("data/caf\xC3\xA9 #1.dat", "rb");
  if (file != NULL && fseek(file, -1, SEEK_END) == 0) {
    const long size = ftell(file) + 1;
    printf("large %ld %c\n", size, fgetc(file));
  }
  count_visit();
  emscripten_set_canvas_element_size("#canvas", 320, 200);
  emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, print_key);
  emscripten_run_script("globalThis.sound = new AudioContext()");
  emscripten_set_main_loop(frame, 0, false);
  return 0;
}
