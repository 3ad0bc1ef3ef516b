#include "tool/binaries/formats/image.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gameship::tool {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t max_names_in_image = 2000;

using ImageReader = Result<Image> (*)(std::string_view);

ImageReader reader_for(std::string_view start) {
  if (start.starts_with("MZ")) return read_pe;
  if (start.starts_with("\177ELF")) return read_elf;
  if (start.starts_with("\xCF\xFA\xED\xFE") || start.starts_with("\xCE\xFA\xED\xFE")) return read_mach_o;
  // A Java class starts like a fat file, but has its version, 45 or more, in place of the count.
  const bool is_fat = start.starts_with("\xCA\xFE\xBA\xBE\0\0\0"sv) || start.starts_with("\xCA\xFE\xBA\xBF\0\0\0"sv);
  return is_fat && start.size() >= 8 && static_cast<unsigned char>(start[7]) < 45 ? read_mach_o : nullptr;
}

std::string_view what_else(std::string_view bytes) {
  if (bytes.empty()) return "is empty";
  if (bytes.starts_with("#!")) return "is a script, not a compiled program";
  if (bytes.starts_with("!<arch>")) return "is a static or import library";
  if (bytes.starts_with("version https://git-lfs")) return "is a Git LFS pointer, not the file that it stands for";
  return "is not a program or library for Windows, Linux or macOS";
}

}  // namespace

std::string Image::architecture() const {
  if (os == "web") return "";
  return architectures.empty() ? "any" : architectures.size() == 1 ? architectures.front() : "universal";
}

bool Image::serves(const Image& other) const {
  return os == other.os &&
         (architectures.empty() || std::includes(architectures.begin(), architectures.end(),
                                                 other.architectures.begin(), other.architectures.end()));
}

bool Image::has_uneven_search_paths() const {
  return std::any_of(parts.begin(), parts.end(), [&](const MachOPart& part) {
    return !std::is_permutation(part.search_paths.begin(), part.search_paths.end(), search_paths.begin(),
                                search_paths.end());
  });
}

std::string Image::gnu_processor() const {
  const std::string name = architecture();
  return name == "x64" ? "x86_64" : name == "x86" ? "i686" : name == "arm64" ? "aarch64" : name;
}

bool Image::holds(std::string_view text) const {
  return std::ranges::any_of(constants,
                             [&](std::string_view part) { return part.find(text) != std::string_view::npos; });
}

bool starts_like_image(std::string_view start) { return reader_for(start) != nullptr; }

Result<Image> read_image(std::string_view bytes) {
  const ImageReader reader = bytes.starts_with("\0asm"sv) ? read_wasm : reader_for(bytes);
  if (reader == nullptr) return Error{std::string(what_else(bytes))};
  Result<Image> image = reader(bytes);
  if (!image) return image;
  // Each need is looked for on each search path.
  std::size_t most = std::max(image->needs.size(), image->search_paths.size());
  for (const MachOPart& part : image->parts) most = std::max(most, part.search_paths.size());
  if (most > max_names_in_image) {
    return Error{fmt::format("names more than {} libraries or search paths", max_names_in_image)};
  }
  return image;
}

}  // namespace gameship::tool
