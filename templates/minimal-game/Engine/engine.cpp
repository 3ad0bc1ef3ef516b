#include "engine.hpp"

#include <fstream>

namespace engine {

Assets::Assets() {
  gameship::check_assets().value();
  // The first asset with a name keeps it, so a game can replace one of the engine's.
  for (const gameship::AssetRoot root : {gameship::AssetRoot::project, gameship::AssetRoot::engine}) {
    for (const gameship::Meta& meta : gameship::read_metas(root).value()) by_name_.emplace(meta.file_name, meta);
  }
}

std::filesystem::path Assets::path_of(const std::string& name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) throw gameship::Failure("no asset is called '" + name + "'");
  return gameship::asset_path(found->second);
}

gameship::Json Assets::json(const std::string& name) const { return gameship::read_json(path_of(name)).value(); }

std::string Assets::sprite(const std::string& name) const {
  std::ifstream file(path_of(name));
  std::string line;
  if (!std::getline(file, line)) throw gameship::Failure("cannot read the sprite '" + name + "'");
  return line;
}

}  // namespace engine
