// Prints what the runtime makes of a browser.
#include <gameship/paths.hpp>
#include <gameship/resources.hpp>
#include <gameship/vfs.hpp>
#include <iostream>
#include <string>

int main() {
  std::cout << "roots:";
  for (const auto& folder : gameship::asset_dirs()) std::cout << ' ' << folder.string();
  std::cout << '\n';

  gameship::Vfs vfs;
  vfs.mount_game().value();
  vfs.mount_saves().value();
  gameship::Resources resources(vfs);
  gameship::ResourceType<std::string> text{"text"};
  text.load = [](const gameship::Bytes& bytes, gameship::Loader&) { return std::string(bytes.text()); };
  const auto texts = resources.add_type(text).value();
  const gameship::Container all = resources.container("all");
  const auto level = resources.load_async(texts, all, "level.txt"),
             beside = resources.load_async(texts, all, "top.txt");
  while (!resources.finish_loading().is_done()) resources.reload_changed();
  std::cout << "loaded: " << *resources.get(level.result().value()) << ", and "
            << *resources.get(beside.result().value()) << " beside\n";

  try {
    vfs.read("/assets/absent.txt").value();
  } catch (const gameship::Failure&) {
    std::cout << "caught\n";
  }

  const gameship::Result<gameship::Bytes> before = vfs.read("/saves/visits");
  const std::string visits = std::string(before ? before->text() : "") + 'x';
  vfs.write("/saves/visits", visits).value();
  std::cout << "saved: " << visits << '\n';
}
