#include <gameship/paths.hpp>

void probe_engine(const char* question);

int main(int argc, char** argv) {
  // With a shared engine, the executable now has a copy of the runtime too.
  if (gameship::game_name().empty()) return 1;
  for (int i = 1; i < argc; ++i) probe_engine(argv[i]);
}
