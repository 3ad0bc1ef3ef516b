// The stock builtins, `:tex2d:` and `:mesh:`, as plain pixel and vertex data for any graphics API.
#pragma once

#include <array>
#include <cstdint>
#include <gameship/description.hpp>
#include <gameship/result.hpp>
#include <string_view>
#include <vector>

namespace gameship {

/// Of a texture's `size` and `cell`, which are at least 1.
inline constexpr int max_texture_side = 4096;
/// Of a plane's `div`, and a sphere's `seg` and `rings`, which are at least 1, 3 and 2.
inline constexpr int max_mesh_divisions = 512;
/// Of a mesh's `dim`, `radius` and `pos`. The first two are at least 0.0001.
inline constexpr double max_mesh_extent = 1e6;

/// Rows from the top, with no padding. Alpha is not premultiplied.
struct TextureData {
  int width = 0, height = 0;
  std::vector<Colour> pixels;
};

struct Vertex {
  std::array<float, 3> position, normal;
  /// (0,0) is a texture's top left corner.
  std::array<float, 2> uv;
};

/// Triangles, counter-clockwise when seen from outside, in a right-handed space with Y up.
struct MeshData {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

/// `solid`, `checker` or `gradient`.
Result<TextureData> make_texture(const Description& description);
/// `cube`, `plane` or `sphere`.
Result<MeshData> make_mesh(const Description& description);

/// Checks the syntax of any `:type:description`, and the parameters and limits of a `tex2d` or `mesh`, without making
/// its data. A base that is not a stock one, which a game's own code may still know, gives std::errc::not_supported.
Result<> check_builtin(std::string_view text);

}  // namespace gameship
