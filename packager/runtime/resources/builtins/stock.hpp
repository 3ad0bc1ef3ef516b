// A stock builtin's parameters, read and checked. To read them costs nothing; to make the data may.
#pragma once

#include <gameship/builtins.hpp>

namespace gameship {

struct StockTexture {
  enum class Pattern { solid, checker, gradient };

  static Result<StockTexture> read(const Description& description);

  Pattern pattern = Pattern::solid;
  std::array<int, 2> size{}, cell{};
  Colour first, second;
  bool across = false;
};

struct StockMesh {
  enum class Shape { cube, plane, sphere };

  static Result<StockMesh> read(const Description& description);

  Shape shape = Shape::cube;
  std::array<double, 3> size{}, centre{};
  std::array<int, 2> divisions{1, 1};
};

}  // namespace gameship
