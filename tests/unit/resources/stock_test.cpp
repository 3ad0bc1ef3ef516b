#include <cmath>
#include <gameship/builtins.hpp>
#include <map>
#include <numbers>

#include "support/catch.hpp"

namespace gameship::test {
namespace {

using Triple = std::array<float, 3>;

TextureData texture_from(const char* text) { return make_texture(Description::parse(text).value()).value(); }
MeshData mesh_from(const char* text) { return make_mesh(Description::parse(text).value()).value(); }

Triple minus(Triple a, Triple b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
Triple cross(Triple a, Triple b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
float dot(Triple a, Triple b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

std::array<Vertex, 3> triangle_at(const MeshData& mesh, std::size_t index) {
  const auto corner = [&](std::size_t i) { return mesh.vertices.at(mesh.indices.at(index + i)); };
  return {corner(0), corner(1), corner(2)};
}

std::array<Triple, 2> bounds_of(const MeshData& mesh) {
  std::array<Triple, 2> box = {mesh.vertices[0].position, mesh.vertices[0].position};
  for (const Vertex& vertex : mesh.vertices) {
    for (std::size_t i = 0; i < 3; ++i) {
      box[0][i] = std::min(box[0][i], vertex.position[i]);
      box[1][i] = std::max(box[1][i], vertex.position[i]);
    }
  }
  return box;
}

}  // namespace

TEST_CASE("stock textures have the pixels that they describe") {
  using Pixels = std::vector<Colour>;
  constexpr Colour red{255, 0, 0, 255}, blue{0, 0, 255, 128};
  CHECK(texture_from(":tex2d:solid_col_FF0000FF").pixels == Pixels{red});
  CHECK(texture_from(":tex2d:solid_col_ff0000_size_2").pixels == Pixels(4, red));

  const TextureData checker = texture_from(":tex2d:checker_col_FF0000_col2_0000FF80_size_(3,2)_cell_(2,1)");
  CHECK(std::array{checker.width, checker.height} == std::array{3, 2});
  CHECK(checker.pixels == Pixels{red, red, blue, blue, blue, red});

  constexpr Colour between{128, 0, 128, 192};
  CHECK(texture_from(":tex2d:gradient_from_FF0000_to_0000FF80_size_(2,3)").pixels ==
        Pixels{red, red, between, between, blue, blue});
  CHECK(texture_from(":tex2d:gradient_from_FF0000_to_0000FF80_size_(3,2)_dir_X").pixels ==
        Pixels{red, between, blue, red, between, blue});
  CHECK(texture_from(":tex2d:gradient_from_FF0000_size_1").pixels == Pixels{red});
}

TEST_CASE("stock meshes have the size and place that they describe") {
  const MeshData cube = mesh_from(":mesh:cube_dim_(1,2,1)_pos_(0,1,0)");
  CHECK(bounds_of(cube) == std::array{Triple{-0.5, 0, -0.5}, Triple{0.5, 2, 0.5}});
  CHECK(std::array{cube.vertices.size(), cube.indices.size()} == std::array<std::size_t, 2>{24, 36});

  const MeshData plane = mesh_from(":mesh:plane_dim_(4,2)_div_(2,3)_pos_(0,5,0)");
  CHECK(bounds_of(plane) == std::array{Triple{-2, 5, -1}, Triple{2, 5, 1}});
  CHECK(plane.indices.size() == 2 * 3 * 6);
  CHECK(plane.vertices[0].normal == Triple{0, 1, 0});
  CHECK(bounds_of(mesh_from(":mesh:sphere_radius_2_pos_(1,0,0)")) == std::array{Triple{-1, -2, -2}, Triple{3, 2, 2}});
}

TEST_CASE("triangles wind counter-clockwise about unit normals, and no texture is mirrored") {
  const MeshData mesh =
      mesh_from(GENERATE(":mesh:cube_dim_(1,2,3)", ":mesh:plane_div_3", ":mesh:sphere_seg_7_rings_5"));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto [a, b, c] = triangle_at(mesh, i);
    const Triple facing = cross(minus(b.position, a.position), minus(c.position, a.position));
    for (const Vertex& vertex : {a, b, c}) {
      CHECK(dot(facing, vertex.normal) > 1e-3);
      CHECK(std::abs(dot(vertex.normal, vertex.normal) - 1) < 1e-5);
      CHECK((vertex.uv[0] >= 0 && vertex.uv[0] <= 1 && vertex.uv[1] >= 0 && vertex.uv[1] <= 1));
      // On an upright face, v grows downwards.
      if (vertex.normal[1] == 0) CHECK((vertex.position[1] > 0) == (vertex.uv[1] < 0.5));
    }
    // With v downwards, counter-clockwise is a negative area.
    CHECK((b.uv[0] - a.uv[0]) * (c.uv[1] - a.uv[1]) - (b.uv[1] - a.uv[1]) * (c.uv[0] - a.uv[0]) < 0);
  }
}

TEST_CASE("a cube and a sphere are closed, and face outwards") {
  const auto [text, volume] = GENERATE(std::pair(":mesh:cube_dim_(1,2,3)", 6.0),
                                       std::pair(":mesh:sphere_radius_1_seg_64_rings_32", 4 * std::numbers::pi / 3));
  const MeshData mesh = mesh_from(text);
  std::map<std::pair<Triple, Triple>, int> edges;
  double enclosed = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corners = triangle_at(mesh, i);
    enclosed += dot(corners[0].position, cross(corners[1].position, corners[2].position)) / 6;
    for (std::size_t k = 0; k < 3; ++k) ++edges[{corners[k].position, corners[(k + 1) % 3].position}];
  }
  CHECK(std::abs(enclosed / volume - 1) < 0.01);
  CHECK(std::all_of(edges.begin(), edges.end(), [&](const auto& edge) {
    return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
  }));
}

}  // namespace gameship::test
