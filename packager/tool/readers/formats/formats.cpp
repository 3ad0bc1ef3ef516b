#include "tool/readers/formats/formats.hpp"

#include <algorithm>

#include "tool/readers/formats/meta.hpp"
#include "tool/readers/inspect.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {

namespace {

constexpr std::size_t largest_sidecar = 64 << 10;

bool starts_with_json_key(std::string_view text) { return trimmed(text).starts_with('"') && contains(text, "\":"); }

/// Why no reader took a file, where damage may be the cause. Others of its kind will tell.
Problem problem_of_unread(const ReaderInput& input) {
  const bool is_map = is_map_or_model_extension(input.extension);
  const std::string_view start = trimmed(input.head);
  if (start.empty() && input.text.size() < inspected_head_size && (is_map || input.extension == ".json"))
    return {Problem::Kind::unlike_json, 0, "it is empty"};
  // Other XML, an early GLB and TypeScript go by these extensions too.
  const bool is_other_format = start.starts_with('<') || (start.starts_with("glTF") && start.size() > 20) ||
                               (input.extension == ".tsx" && !contains(start, " tilewidth="));
  const bool has_stray_start =
      start.substr(0, 3).find('{') != std::string_view::npos && starts_with_json_key(start.substr(start.find('{') + 1));
  if (is_map ? is_other_format : !has_stray_start) return {};
  return {Problem::Kind::unlike_json, 1, "it does not start as its format does"};
}

}  // namespace

bool is_map_or_model_extension(std::string_view extension) {
  return is_one_of(extension, {".gltf", ".glb", ".tmx", ".tsx", ".tmj", ".tsj", ".tj", ".ldtk", ".ldtkl"});
}

Facts unreadable(int line, std::string_view cause) {
  const Problem::Kind kind = cause == conflict_cause ? Problem::Kind::conflict : Problem::Kind::invalid;
  return {.kind = ContentKind::unreadable, .problem = {kind, line, std::string(cause)}};
}

Facts read_by_format(const ReaderInput& input) {
  // Tiled's list of the files that it has had open.
  if (input.extension == ".tiled-session") return {};
  const bool is_binary = input.text.is_binary();
  if (is_binary && is_leaf_extension(input.extension)) return {};

  const auto is_promised = [&](const Format* format) {
    return std::find(format->extensions.begin(), format->extensions.end(), input.extension) != format->extensions.end();
  };
  const std::string_view fault = encoding_fault(input.head);
  const bool is_of_utf8_format = !fault.empty() && std::ranges::any_of(formats, is_promised);
  if (!fault.empty() && (is_of_utf8_format || !is_wide_xml(input.head))) {
    if (is_of_utf8_format || is_scene_like(input.file.asset(), input.settings)) return unreadable(1, fault);
    const bool may_be_lost_json =
        fault == encoding_fault({"\0", 1}) && !is_one_of(input.extension, {"", ".dat", ".bin"});
    return may_be_lost_json ? Facts{.problem = {Problem::Kind::unlike_json, 1, std::string(fault)}} : Facts();
  }
  const auto format = std::find_if(formats.begin(), formats.end(), [&](const Format* one) {
    return one->read != nullptr && (one->matches != nullptr ? one->matches(input) : !is_binary && is_promised(one));
  });
  try {
    Facts facts = format == formats.end() ? Facts() : (*format)->read(input);
    const bool is_unparsed = facts.kind == ContentKind::other || facts.notation == Notation::text;
    if (is_unparsed && facts.problem.kind == Problem::Kind::none) facts.problem = problem_of_unread(input);
    const std::string_view asset = input.file.asset(), beside = asset.substr(0, asset.size() - input.extension.size());
    if (facts.kind == ContentKind::data && input.text.size() <= largest_sidecar && !extension_of(beside).empty())
      facts.form_guess = guess_keys(input.text.whole(), beside);
    return facts;
  } catch (const TooLarge& too_large) {
    // Large text of no known format is geometry or a table. The summary counts it as not searched.
    if (*format == &key_values_format || *format == &csv_format) return {};
    return {.kind = ContentKind::unreadable, .problem = {Problem::Kind::too_large, 0, too_large.limit}};
  }
}

}  // namespace gameship::tool
