/* A browser game that does as its arguments say, in pairs. Then it paints its canvas green and prints each key. */
#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_file(const char* path) {
  char text[64] = "missing";
  FILE* file = fopen(path, "r");
  if (file != NULL && fgets(text, sizeof text, file) != NULL) fclose(file);
  printf("%s: %s\n", path, text);
}

static void obey(const char* verb, const char* object) {
  if (strcmp(verb, "read") == 0) print_file(object);
  if (strcmp(verb, "write") == 0) fclose(fopen(object, "w"));
  if (strcmp(verb, "script") == 0) emscripten_run_script(object);
  if (strcmp(verb, "exit") == 0) exit(atoi(object));
  if (strcmp(verb, "abort") == 0) abort();
  if (strcmp(verb, "trap") == 0) __builtin_trap();
}

static bool print_key(int type, const EmscriptenKeyboardEvent* event, void* data) {
  printf("key %s\n", event->key);
  return true;
}

static void paint(void) {
  emscripten_run_script(
      "{const g = Module.canvas.getContext('2d'); g.fillStyle = '#0f0'; g.fillRect(0, 0, 9999, 9999);}");
}

int main(int count, char** words) {
  print_file("/ProjectAssets/level.txt");
  for (int at = 1; at + 1 < count; at += 2) obey(words[at], words[at + 1]);
  emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, print_key);
  emscripten_set_main_loop(paint, 0, true);
}
