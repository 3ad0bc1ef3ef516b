#include "tool/archive/part.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "common/assets/walk/walker.hpp"

namespace gameship::tool {
namespace {

/// JSON may take six bytes for one of a path.
constexpr std::size_t max_inflated_part = 7 * max_part_content;

std::optional<Bytes> inflate_part(std::string_view compressed) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  // The stream does not tell its size.
  for (const std::size_t room : {std::size_t{2} * max_part_content, max_inflated_part}) {
    const std::unique_ptr<char[]> buffer(new char[room]);
    std::size_t size = 0;
    const libdeflate_result result =
        libdeflate_zlib_decompress(inflater.get(), compressed.data(), compressed.size(), buffer.get(), room, &size);
    if (result == LIBDEFLATE_SUCCESS) return Bytes(std::string(buffer.get(), size));
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE) break;
  }
  return std::nullopt;
}

bool is_path_of_part(const std::string& path) {
  return !path.empty() && path.size() <= 2 * max_asset_path && plain_relative_path(path) == path;
}

/// Throws nlohmann's errors.
PartListing read_part_listing(std::string_view line) {
  const nlohmann::json json = nlohmann::json::parse(line);
  PartListing listing{.folders = json.at("folders").get<std::vector<std::string>>()};
  for (const nlohmann::json& item : json.at("pieces")) {
    const auto number = [&](std::size_t at) { return item.at(at).get<std::uint64_t>(); };
    const bool is_whole = item.size() == 2;
    listing.pieces.push_back(
        {item.at(0).get<std::string>(), number(1), is_whole ? 0 : number(2), number(is_whole ? 1 : 3)});
  }
  return listing;
}

}  // namespace

std::string PartListing::line() const {
  nlohmann::json items = nlohmann::json::array();
  for (const PartPiece& piece : pieces) {
    items.push_back(piece.size == piece.file_size
                        ? nlohmann::json::array({piece.path, piece.size})
                        : nlohmann::json::array({piece.path, piece.size, piece.offset, piece.file_size}));
  }
  const nlohmann::json json = {{"pieces", std::move(items)}, {"folders", folders}};
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string compress_part(std::string_view content, Level level) {
  const int strength = level == Level::fast ? 1 : level == Level::best ? 12 : 7;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(strength), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  std::string compressed(libdeflate_zlib_compress_bound(deflater.get(), content.size()), '\0');
  compressed.resize(
      libdeflate_zlib_compress(deflater.get(), content.data(), content.size(), compressed.data(), compressed.size()));
  return compressed;
}

Result<OpenPart> open_part(std::string_view compressed) {
  const std::optional<Bytes> content = inflate_part(compressed);
  if (!content) return Error{"is damaged or cut short"};
  const Error bad_listing{"has a damaged list of files"};
  std::size_t at = content->text().find('\n');
  if (at == std::string_view::npos) return bad_listing;
  OpenPart part;
  try {
    part.listing = read_part_listing(content->text().substr(0, at++));
  } catch (const nlohmann::json::exception&) {
    return bad_listing;
  }
  for (const PartPiece& piece : part.listing.pieces) {
    if (!is_path_of_part(piece.path) || piece.size > content->size() - at) return bad_listing;
    part.contents.push_back(content->slice(at, static_cast<std::size_t>(piece.size)));
    at += static_cast<std::size_t>(piece.size);
  }
  if (at != content->size() || !std::ranges::all_of(part.listing.folders, is_path_of_part)) return bad_listing;
  return part;
}

}  // namespace gameship::tool
