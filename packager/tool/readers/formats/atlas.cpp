// The atlases of Spine and libGDX.
#include <utility>

#include "tool/readers/formats/formats.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

bool is_atlas(const ReaderInput& input) {
  return (input.extension == ".atlas" || input.file.path.ends_with(".atlas.txt")) && !input.text.is_binary();
}

Facts read_atlas(const ReaderInput& input) {
  FieldCollector fields;
  bool expects_page = true, has_page = false;
  std::pair<std::string_view, int> page;
  for_each_line(input.text.whole(), [&](std::string_view line, int number) {
    const bool is_property = contains(line, ":");
    // Other engines call their own formats ".atlas" too. A page of this one is followed by its properties.
    if (is_one_of(trimmed(line.substr(0, line.find(':'))), {"size", "format", "filter", "repeat", "pma", "scale"})) {
      fields.add({Certainty::required, Search::beside_or_root}, page.first, page.second);
      has_page |= !page.first.empty();
    }
    page = {};
    if (line.empty()) expects_page = true;
    if (line.empty() || is_property) return;
    if (std::exchange(expects_page, false)) {
      page = {line, number};
    } else {
      fields.add({Certainty::label}, line, number);
    }
  });
  return has_page ? Facts{ContentKind::links, fields.take()} : key_values_format.read(input);
}

}  // namespace

const Format atlas_format = {{".atlas"}, is_atlas, read_atlas};

}  // namespace gameship::tool
