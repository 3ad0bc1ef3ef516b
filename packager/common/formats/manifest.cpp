#include "common/formats/manifest.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "common/json_reader.hpp"
#include "common/text.hpp"

namespace gameship {
namespace {

constexpr std::pair<std::string_view, std::string Manifest::*> manifest_texts[] = {
    {"name", &Manifest::name},
    {"version", &Manifest::version},
    {"os", &Manifest::os},
    {"architecture", &Manifest::architecture},
    {"executable", &Manifest::executable},
    {"roots", &Manifest::roots}};

constexpr std::size_t hash_digits = 16;

bool parse_whole_number(std::string_view text, std::uint64_t& number, int base) {
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(end - text.size(), end, number, base);
  return parsed.ec == std::errc() && parsed.ptr == end;
}

/// Builds the one small part of the manifest that is kept as JSON, from the values of a walk.
class SettingsBuilder {
 public:
  void add(const JsonValue& value) {
    using Type = JsonValue::Type;
    nlohmann::json node = value.type == Type::object   ? nlohmann::json::object()
                          : value.type == Type::array  ? nlohmann::json::array()
                          : value.type == Type::string ? nlohmann::json(value.text)
                                                       : nlohmann::json::parse(value.text, nullptr, false);
    open_.resize(value.keys.size() - 1);
    nlohmann::json& place = open_.empty()              ? settings
                            : open_.back()->is_array() ? open_.back()->emplace_back()
                                                       : (*open_.back())[value.keys.back()];
    place = std::move(node);
    open_.push_back(&place);
  }

  nlohmann::json settings = nlohmann::json::object();

 private:
  std::vector<nlohmann::json*> open_;
};

}  // namespace

std::string write_manifest(const Manifest& manifest) {
  std::string text = "{\n\"format\": " + std::to_string(manifest_format) + ",\n";
  text.reserve(manifest.files.size() * 128);
  for (const auto& [key, member] : manifest_texts) {
    append_json_string(text, key);
    append_json_string(text += ": ", manifest.*member);
    text += ",\n";
  }
  text += "\"settings\": " + manifest.settings + ",\n\"files\": [";
  for (const ManifestFile& file : manifest.files) {
    text += &file == manifest.files.data() ? "\n{\"path\":" : ",\n{\"path\":";
    append_json_string(text, file.path);
    text.append(",\"size\":").append(std::to_string(file.size)).append(",\"hash\":\"");
    char digits[hash_digits];
    const auto count = static_cast<std::size_t>(std::to_chars(digits, std::end(digits), file.hash, 16).ptr - digits);
    text.append(hash_digits - count, '0').append(digits, count).append("\"}");
  }
  text += "\n]\n}\n";
  return text;
}

Result<Manifest> read_manifest(std::string_view text) {
  Manifest manifest;
  SettingsBuilder builder;
  std::uint64_t format = 0;
  std::size_t file_fields = 0;
  const auto problem = walk_json(text, [&](const JsonValue& value) {
    const std::vector<std::string>& keys = value.keys;
    if (keys.empty()) return;
    if (keys[0] == "settings") return builder.add(value);
    if (keys.size() == 1) {
      if (keys[0] == "format" && !parse_whole_number(value.text, format, 10)) format = 0;
      for (const auto& [key, member] : manifest_texts) {
        if (keys[0] == key) manifest.*member = value.text;
      }
    } else if (keys[0] == "files" && keys.size() == 2) {
      manifest.files.emplace_back();
    } else if (keys[0] == "files" && keys.size() == 3) {
      ManifestFile& file = manifest.files.back();
      if (keys[2] == "path") file.path = value.text;
      if (keys[2] == "size" && parse_whole_number(value.text, file.size, 10)) ++file_fields;
      if (keys[2] == "hash" && parse_whole_number(value.text, file.hash, 16)) ++file_fields;
    }
  });
  if (format > manifest_format) {
    return Error{"its format is version " + std::to_string(format) + ", and this Gameship reads up to version " +
                     std::to_string(manifest_format) + "; update Gameship",
                 std::make_error_code(std::errc::not_supported)};
  }
  if (problem) return Error{"line " + std::to_string(problem->line) + ": " + problem->cause};
  if (format == 0) return Error{"it has no format version"};
  if (file_fields != 2 * manifest.files.size()) return Error{"a file in it lacks its size or hash"};
  for (const ManifestFile& file : manifest.files) {
    if (file.path.empty() || plain_relative_path(file.path) != file.path || file.path.find('\0') != std::string::npos) {
      return Error{"'" + file.path + "' is not a plain path inside the release"};
    }
  }
  for (const std::string& path : {manifest.executable, manifest.roots}) {
    if (plain_relative_path(path) != path) return Error{"'" + path + "' is not a plain path inside the release"};
  }
  manifest.settings = builder.settings.dump();
  return manifest;
}

}  // namespace gameship
