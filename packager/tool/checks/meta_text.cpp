#include "tool/checks/meta_text.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "common/json_reader.hpp"
#include "tool/system/fail.hpp"

namespace gameship {
namespace {

std::string styled_meta(const nlohmann::json& meta) {
  std::string text = "{";
  for (const auto& [key, value] : meta.items()) {
    append_json_string(text += text.size() > 1 ? ",\n  " : "\n  ", key);
    text += " : ";
    for (const char c : value.dump(2)) (text += c) += c == '\n' ? "  " : "";
  }
  return text + "\n}\n";
}

/// The key may stand in a comment or a nested object too, so each edit is read back before it is kept.
bool replace_in_place(std::string& text, const std::string& key, const nlohmann::json& expected) {
  constexpr int most_attempts = 16;
  const std::string quoted_key = '"' + key + '"';
  std::size_t at = 0;
  for (int attempt = 0; attempt < most_attempts && (at = text.find(quoted_key, at)) != std::string::npos; ++attempt) {
    const std::size_t start = text.find('"', at += quoted_key.size());
    if (start == std::string::npos) break;
    std::size_t end = start + 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    const std::string edited =
        text.substr(0, start) + expected[key].dump() + text.substr(std::min(end + 1, text.size()));
    nlohmann::json result;
    if (!parse_json_text(edited, result) && result == expected) return text = edited, true;
  }
  return false;
}

}  // namespace

std::string new_meta_text(const MetaValues& values) { return styled_meta(values); }

std::string with_meta_values(std::string_view text, const MetaValues& values) {
  nlohmann::json meta;
  if (parse_json_text(text, meta) || !meta.is_object()) fail("a meta changed while it was being repaired; run again");
  std::string edited(text);
  bool is_in_place = true;
  for (const auto& [key, value] : values) {
    if (meta.contains(key) && meta[key] == value) continue;
    meta[key] = value;
    is_in_place = is_in_place && replace_in_place(edited, key, meta);
  }
  return is_in_place ? edited : styled_meta(meta);
}

std::string new_guid() {
  thread_local std::random_device random;
  const auto word = [] { return static_cast<std::uint32_t>(random()); };
  const std::uint32_t middle = word(), low = word();
  return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:04x}{:08x}", word(), middle >> 16, middle & 0xFFFU,
                     0x8000U | (low >> 18), low & 0xFFFFU, word());
}

}  // namespace gameship
