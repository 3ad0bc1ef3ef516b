#include "tool/commands/publish/publish.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "tool/base/fail.hpp"
#include "tool/commands/publish/stores/stores.hpp"

namespace gameship::tool {
namespace {

const Store& store_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Store* store : all_stores) {
    if (store->name == name) return *store;
    names.push_back(store->name);
  }
  fail("--to takes {}, and not '{}'", fmt::join(names, ", "), name);
}

std::vector<const Store*> choose_stores(const std::vector<std::string>& wanted, PublishSettings& settings) {
  std::vector<const Store*> stores;
  for (const std::string& word : wanted) {
    const std::size_t equals = word.find('=');
    const Store& store = store_named(std::string_view(word).substr(0, equals));
    if (std::ranges::count(stores, &store) > 0) fail("--to names {} twice", store.name);
    store.choose(settings, equals == std::string::npos ? "" : word.substr(equals + 1));
    stores.push_back(&store);
  }
  for (const Store* store : all_stores) {
    if (wanted.empty() && store->is_named_in(settings)) stores.push_back(store);
  }
  if (stores.empty()) fail("there is nowhere to publish to: give --to STORE, or \"publish\" in the project file");
  return stores;
}

std::string_view without_v(std::string_view version) { return version.substr(version.starts_with('v') ? 1 : 0); }

void settle_tag(Publication& publication) {
  const std::string& version = publication.version();
  if (publication.tag.empty()) {
    const bool is_number = version.find_first_of("0123456789") == 0;
    publication.tag = is_number ? 'v' + version : version;
  } else if (without_v(publication.tag) != without_v(version)) {
    publication.refuse(nullptr,
                       fmt::format("the tag is '{}', and the game's version is '{}'", publication.tag, version),
                       "set the version, pack again, and move the tag");
  }
}

void take_steps(Publication& publication, const PublishRequest& request) {
  for (const PublishStep& step : publication.steps) {
    if (request.on_step) request.on_step(step.words);
    try {
      step.action();
    } catch (const UploadFailed& failure) {
      publication.diagnostics.add({.code = "publish-failed",
                                   .message = "the upload failed, and the steps after it were not taken",
                                   .note = failure.what(),
                                   .help = failure.help});
      return;
    }
  }
}

}  // namespace

void publish(Project project, const PublishRequest& request, PublishResult& result, Diagnostics& diagnostics) {
  const std::vector<const Store*> stores = choose_stores(request.stores, project.publish);
  const std::vector<Upload> uploads = verify_uploads(request.archives, diagnostics);
  if (diagnostics.has_errors()) return;
  if (uploads.empty()) fail("none of these archives is a release");

  const ScratchFolder work;
  Publication publication{project,     uploads,          request.tag, request.is_dry_run,
                          work.path(), result.published, diagnostics};
  result.title = publication.title();
  settle_tag(publication);
  for (const Store* store : stores) store->add_steps(publication);
  if (publication.steps.empty() && !diagnostics.has_errors()) {
    publication.refuse(&uploads.front(), "none of the chosen stores takes it", "choose another with --to");
  }
  if (diagnostics.has_errors()) return;
  for (const PublishStep& step : publication.steps) result.steps.push_back(step.words);
  if (!request.is_dry_run) take_steps(publication, request);
}

}  // namespace gameship::tool
