#include "tool/binaries/collecting/program_files.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_set>

#include "tool/base/parallel.hpp"
#include "tool/base/wording.hpp"
#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {
namespace {

enum class FileStart : std::uint8_t { other, binary, crlf_script };

bool is_named_like_binary(std::string_view path) {
  return is_among(ascii_lower(extension_of(path)), {".dll", ".exe", ".so", ".dylib"}) ||
         name_of(path).find(".so.") != std::string_view::npos;
}

/// A repack opens no unchanged asset but for this, so the commonest kinds are taken at their word.
bool may_be_program(const PlanFile& file, const Project& project) {
  static const std::unordered_set<std::string_view> data = {
      ".png",  ".jpg", ".jpeg", ".bmp",  ".tga",   ".dds",    ".ktx",  ".ktx2",     ".webp", ".gif",  ".svg", ".hdr",
      ".exr",  ".pcx", ".xpm",  ".ogg",  ".wav",   ".mp3",    ".flac", ".opus",     ".mid",  ".xm",   ".it",  ".s3m",
      ".webm", ".mp4", ".ogv",  ".ttf",  ".otf",   ".fnt",    ".obj",  ".mtl",      ".fbx",  ".gltf", ".glb", ".dae",
      ".md3",  ".b3d", ".json", ".xml",  ".yaml",  ".yml",    ".toml", ".ini",      ".cfg",  ".csv",  ".txt", ".md",
      ".html", ".po",  ".mo",   ".meta", ".scene", ".prefab", ".mat",  ".material", ".anim", ".tmx",  ".tsx", ".tmj",
      ".ldtk", ".map", ".glsl", ".hlsl", ".vert",  ".frag",   ".spv",  ".zip",      ".gz",   ".gpak"};
  if (file.in_package || file.reason == Reason::executable || file.reason == Reason::generated) return false;
  if (file.root != Root::none && project.packed_roots) return false;
  if (file.root == Root::none) return true;
  const std::string extension = ascii_lower(extension_of(file.path));
  if (data.contains(extension)) return false;
  // The headers of a program that needs a library take more than this.
  return file.source.size() >= 1024 || is_named_like_program(file.path) ||
         is_among(extension, {".sh", ".bash", ".command", ".py", ".pl", ".rb"});
}

FileStart read_start(const PlanFile& file, FolderCache& folders) {
  if (is_named_like_binary(file.path)) return FileStart::binary;
  // Linux reads no more of a "#!" line.
  std::array<char, 256> buffer{};
  const std::string_view start(buffer.data(), std::min<std::uint64_t>(buffer.size(), file.source.size()));
  try {
    SourceReader(file.source, &folders).read(0, buffer.data(), start.size());
  } catch (const Failure&) {
    // Whatever reads all of the file reports that.
    return FileStart::other;
  }
  if (starts_like_image(start)) return FileStart::binary;
  const std::string_view line = start.substr(0, start.find('\n'));
  const bool is_script = without_bom(line).starts_with("#!/") || without_bom(line).starts_with("#! /");
  return is_script && (line.ends_with('\r') || without_bom(line) != line) ? FileStart::crlf_script : FileStart::other;
}

}  // namespace

bool is_named_like_program(std::string_view path) { return extension_of(path).empty() || is_named_like_binary(path); }

ProgramFiles find_program_files(const Project& project, const Plan& plan) {
  std::vector<FileStart> starts(plan.files.size());
  parallel_ranges(plan.files.size(), 512, [&](std::size_t begin, std::size_t end) {
    FolderCache folders;
    for (std::size_t i = begin; i < end; ++i) {
      if (may_be_program(plan.files[i], project)) starts[i] = read_start(plan.files[i], folders);
    }
  });
  ProgramFiles found;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (starts[i] == FileStart::binary) found.binaries.push_back(&plan.files[i]);
    if (starts[i] == FileStart::crlf_script && plan.target.rules.has_unix_programs)
      found.crlf_scripts.push_back(plan.files[i].path);
  }
  return found;
}

std::string unix_script(std::string_view script) { return replaced(without_bom(script), "\r\n", "\n"); }

}  // namespace gameship::tool
