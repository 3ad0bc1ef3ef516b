// A part: one of the few files in which a web release carries its game. platforms/web/page/download.js reads them too.
//
// It is one zlib stream of a line of JSON, and then the bytes of the pieces that the line lists:
//
//   {"pieces": [["Assets/a.png", 120], ["Assets/film.webm", 33554432, 0, 50000000]], "folders": ["Assets/Empty"]}
//
// A piece is [path, size], or [path, size, offset, size of the file] for a file that several parts share.
// Files are compressed together, as that is smaller than a zip and a browser then inflates a few streams, not
// thousands. It is not gzip, which some hosts recognise and have the browser undo.
#pragma once

#include <cstdint>
#include <gameship/bytes.hpp>
#include <gameship/result.hpp>
#include <span>
#include <string>
#include <vector>

#include "tool/archive/deflater.hpp"

namespace gameship::tool {

/// Of the pieces and their paths in one part. It bounds the memory that a thread needs to write or read one.
inline constexpr std::uint64_t max_part_content = std::uint64_t{32} << 20;

struct PartPiece {
  std::string path;
  std::uint64_t size = 0, offset = 0, file_size = 0;
};

struct PartListing {
  std::vector<PartPiece> pieces;
  /// The empty ones.
  std::vector<std::string> folders;

  /// With its line end.
  [[nodiscard]] std::string line() const;
};

/// `content` is a listing's line and its pieces.
[[nodiscard]] std::string compress_part(std::string_view content, Level level);

struct OpenPart {
  PartListing listing;
  /// Of each piece.
  std::vector<Bytes> contents;
};

/// The error goes on from the file's name. Every path stays inside the release.
Result<OpenPart> open_part(std::string_view compressed);

}  // namespace gameship::tool
