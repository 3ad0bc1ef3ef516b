#pragma once

#include <gameship/json.hpp>
#include <gameship/meta.hpp>
#include <map>
#include <string>

namespace engine {

/// Finds assets by the `FileName` in their metas. Every function throws gameship::Failure when it cannot.
class Assets {
 public:
  Assets();

  [[nodiscard]] gameship::Json json(const std::string& name) const;
  /// A sprite is one line of text.
  [[nodiscard]] std::string sprite(const std::string& name) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;

  std::map<std::string, gameship::Meta> by_name_;
};

}  // namespace engine
