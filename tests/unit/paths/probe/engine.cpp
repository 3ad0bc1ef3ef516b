// Prints one line for each question about the running game.
#include <gameship/json.hpp>
#include <gameship/meta.hpp>
#include <iostream>

namespace {

using namespace gameship;

template <typename T>
std::string outcome(const Result<T>& result) {
  return result ? "ok" : result.error().message;
}

std::string list_metas(AssetRoot root) {
  const Result<std::vector<Meta>> metas = read_metas(root);
  if (!metas) return metas.error().message;
  std::string assets;
  for (const Meta& meta : *metas) assets += meta.asset + ";";
  return assets;
}

std::string answer(const std::string& question) {
  const std::string subject = question.substr(question.find('=') + 1);
  const auto asks = [&](const char* start) { return question.rfind(start, 0) == 0; };
  if (asks("build")) return is_development_build() ? "development" : "release";
  if (asks("executable")) return to_utf8(executable_dir());
  if (asks("project")) return to_utf8(project_assets_dir());
  if (asks("engine")) return to_utf8(engine_assets_dir());
  if (asks("check")) return outcome(check_assets());
  if (asks("saves")) return to_utf8(save_dir());
  if (asks("settings")) return to_utf8(settings_path());
  if (asks("first-run")) return outcome(read_json(settings_path()));
  if (asks("metas")) return list_metas(AssetRoot::project);
  if (asks("json=")) return outcome(read_json(project_assets_dir() / from_utf8(subject)));
  if (asks("optional=")) return outcome(read_json_or(project_assets_dir() / from_utf8(subject), {}));
  return to_utf8(asset_path(read_meta(project_assets_dir() / from_utf8(subject)).value()));
}

}  // namespace

void probe_engine(const char* question) { std::cout << Json(answer(question)) << '\n'; }
