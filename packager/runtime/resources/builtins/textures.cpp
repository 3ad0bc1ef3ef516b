#include <algorithm>

#include "runtime/resources/builtins/stock.hpp"

namespace gameship {
namespace {

/// The first of `count` steps is exactly `from`, and the last exactly `to`.
Colour blend(Colour from, Colour to, int step, int count) {
  const int last = std::max(count - 1, 1);
  const auto mix = [&](int a, int b) {
    return static_cast<std::uint8_t>((a * (last - step) + b * step + last / 2) / last);
  };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

Colour pixel_of(const StockTexture& stock, int x, int y) {
  switch (stock.pattern) {
    case StockTexture::Pattern::checker:
      return (x / stock.cell[0] + y / stock.cell[1]) % 2 == 0 ? stock.first : stock.second;
    case StockTexture::Pattern::gradient:
      return blend(stock.first, stock.second, stock.across ? x : y, stock.size[stock.across ? 0 : 1]);
    default: return stock.first;
  }
}

/// Whether a row differs from the one above it.
bool starts_new_row(const StockTexture& stock, int y) {
  if (stock.pattern == StockTexture::Pattern::checker) return y % stock.cell[1] == 0;
  return y == 0 || (stock.pattern == StockTexture::Pattern::gradient && !stock.across);
}

}  // namespace

Result<StockTexture> StockTexture::read(const Description& description) {
  constexpr Colour white{255, 255, 255, 255}, black{0, 0, 0, 255}, magenta{255, 0, 255, 255};
  Parameters parameters(description);
  StockTexture stock;
  stock.pattern = static_cast<Pattern>(parameters.base({"solid", "checker", "gradient"}));
  if (stock.pattern == Pattern::solid) {
    stock.first = parameters.colour("col", white);
  } else if (stock.pattern == Pattern::checker) {
    stock.first = parameters.colour("col", magenta);
    stock.second = parameters.colour("col2", black);
    stock.cell = parameters.integers<2>("cell", {8, 8}, 1, max_texture_side);
  } else {
    stock.first = parameters.colour("from", black);
    stock.second = parameters.colour("to", white);
    stock.across = parameters.choice("dir", {"y", "x"}) == 1;
  }
  const int side = stock.pattern == Pattern::solid ? 1 : 64;
  stock.size = parameters.integers<2>("size", {side, side}, 1, max_texture_side);
  if (const Result<> done = parameters.finish(); !done) return done.error();
  return stock;
}

Result<TextureData> make_texture(const Description& description) {
  static_assert(sizeof(Colour) == 4, "pixels go to graphics APIs as RGBA bytes");
  const Result<StockTexture> checked = StockTexture::read(description);
  if (!checked) return checked.error();
  const StockTexture& stock = *checked;
  TextureData texture{stock.size[0], stock.size[1], {}};
  std::vector<Colour> row(static_cast<std::size_t>(texture.width));
  texture.pixels.reserve(row.size() * static_cast<std::size_t>(texture.height));
  for (int y = 0; y < texture.height; ++y) {
    if (starts_new_row(stock, y)) {
      for (int x = 0; x < texture.width; ++x) row[x] = pixel_of(stock, x, y);
    }
    texture.pixels.insert(texture.pixels.end(), row.begin(), row.end());
  }
  return texture;
}

}  // namespace gameship
