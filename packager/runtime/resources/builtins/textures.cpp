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

Colour pixel_of(const TextureRecipe& recipe, int x, int y) {
  switch (recipe.pattern) {
    case TextureRecipe::Pattern::checker:
      return (x / recipe.cell[0] + y / recipe.cell[1]) % 2 == 0 ? recipe.first : recipe.second;
    case TextureRecipe::Pattern::gradient:
      return blend(recipe.first, recipe.second, recipe.across ? x : y, recipe.size[recipe.across ? 0 : 1]);
    default: return recipe.first;
  }
}

/// Whether a row differs from the one above it.
bool starts_new_row(const TextureRecipe& recipe, int y) {
  if (recipe.pattern == TextureRecipe::Pattern::checker) return y % recipe.cell[1] == 0;
  return y == 0 || (recipe.pattern == TextureRecipe::Pattern::gradient && !recipe.across);
}

}  // namespace

Result<TextureRecipe> TextureRecipe::read(const Description& description) {
  constexpr Colour white{255, 255, 255, 255}, black{0, 0, 0, 255}, magenta{255, 0, 255, 255};
  Parameters parameters(description);
  TextureRecipe recipe;
  recipe.pattern = static_cast<Pattern>(parameters.base({"solid", "checker", "gradient"}));
  if (recipe.pattern == Pattern::solid) {
    recipe.first = parameters.colour("col", white);
  } else if (recipe.pattern == Pattern::checker) {
    recipe.first = parameters.colour("col", magenta);
    recipe.second = parameters.colour("col2", black);
    recipe.cell = parameters.integers<2>("cell", {8, 8}, 1, max_texture_side);
  } else {
    recipe.first = parameters.colour("from", black);
    recipe.second = parameters.colour("to", white);
    recipe.across = parameters.choice("dir", {"y", "x"}) == 1;
  }
  const int side = recipe.pattern == Pattern::solid ? 1 : 64;
  recipe.size = parameters.integers<2>("size", {side, side}, 1, max_texture_side);
  if (const Result<> done = parameters.finish(); !done) return done.error();
  return recipe;
}

Result<TextureData> make_texture(const Description& description) {
  static_assert(sizeof(Colour) == 4, "pixels go to graphics APIs as RGBA bytes");
  const Result<TextureRecipe> checked = TextureRecipe::read(description);
  if (!checked) return checked.error();
  const TextureRecipe& recipe = *checked;
  TextureData texture{recipe.size[0], recipe.size[1], {}};
  std::vector<Colour> row(static_cast<std::size_t>(texture.width));
  texture.pixels.reserve(row.size() * static_cast<std::size_t>(texture.height));
  for (int y = 0; y < texture.height; ++y) {
    if (starts_new_row(recipe, y)) {
      for (int x = 0; x < texture.width; ++x) row[x] = pixel_of(recipe, x, y);
    }
    texture.pixels.insert(texture.pixels.end(), row.begin(), row.end());
  }
  return texture;
}

}  // namespace gameship
