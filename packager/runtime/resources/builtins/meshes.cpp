#include <cmath>
#include <numbers>

#include "runtime/resources/builtins/stock.hpp"

namespace gameship {
namespace {

using Direction = std::array<double, 3>;

constexpr double least_mesh_size = 1e-4;

/// A point of a surface that fits a unit cube about the origin.
struct SurfacePoint {
  Direction position, normal;
};

/// A face as one sees it from outside, with its texture upright.
struct FlatFace {
  Direction normal, right, down;
};

constexpr FlatFace top_face = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
constexpr FlatFace cube_faces[] = {{{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                   {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},  top_face};

SurfacePoint point_on_face(const FlatFace& face, double u, double v) {
  SurfacePoint point{{}, face.normal};
  for (std::size_t i = 0; i < 3; ++i) {
    point.position[i] = face.normal[i] / 2 + face.right[i] * (u - 0.5) + face.down[i] * (v - 0.5);
  }
  return point;
}

/// The seam's two edges, and all of a pole's vertices, get exactly one position, so that the surface has no crack.
SurfacePoint point_on_sphere(double u, double v) {
  const double around = u == 1 ? 0 : 2 * std::numbers::pi * u;
  const double ring = v == 1 ? 0 : std::sin(std::numbers::pi * v);
  const Direction normal = {-ring * std::sin(around), std::cos(std::numbers::pi * v), -ring * std::cos(around)};
  return {{normal[0] / 2, normal[1] / 2, normal[2] / 2}, normal};
}

/// Adds a grid of the mesh's divisions, over which `surface` runs right with u and down with v.
template <typename Surface>
void add_grid(MeshData& mesh, const StockMesh& stock, const Surface& surface) {
  const auto columns = static_cast<std::uint32_t>(stock.divisions[0]);
  const auto rows = static_cast<std::uint32_t>(stock.divisions[1]);
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const double u = static_cast<double>(column) / columns, v = static_cast<double>(row) / rows;
      const SurfacePoint point = surface(u, v);
      Vertex& vertex = mesh.vertices.emplace_back(Vertex{{}, {}, {static_cast<float>(u), static_cast<float>(v)}});
      for (std::size_t i = 0; i < 3; ++i) {
        vertex.position[i] = static_cast<float>(stock.centre[i] + point.position[i] * stock.size[i]);
        vertex.normal[i] = static_cast<float>(point.normal[i]);
      }
    }
  }
  const bool has_poles = stock.shape == StockMesh::Shape::sphere;
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const std::uint32_t top = first + row * (columns + 1) + column, bottom = top + columns + 1;
      // Half of each cell at a pole has no area.
      if (!has_poles || row != 0) mesh.indices.insert(mesh.indices.end(), {top, bottom, top + 1});
      if (!has_poles || row != rows - 1) mesh.indices.insert(mesh.indices.end(), {top + 1, bottom, bottom + 1});
    }
  }
}

}  // namespace

Result<StockMesh> StockMesh::read(const Description& description) {
  Parameters parameters(description);
  StockMesh stock;
  stock.shape = static_cast<Shape>(parameters.base({"cube", "plane", "sphere"}));
  if (stock.shape == Shape::cube) {
    stock.size = parameters.numbers<3>("dim", {1, 1, 1}, least_mesh_size, max_mesh_extent);
  } else if (stock.shape == Shape::plane) {
    const std::array<double, 2> size = parameters.numbers<2>("dim", {1, 1}, least_mesh_size, max_mesh_extent);
    stock.size = {size[0], 0, size[1]};
    stock.divisions = parameters.integers<2>("div", {1, 1}, 1, max_mesh_divisions);
  } else {
    stock.size.fill(2 * parameters.number("radius", 0.5, least_mesh_size, max_mesh_extent));
    stock.divisions = {parameters.integer("seg", 32, 3, max_mesh_divisions),
                       parameters.integer("rings", 16, 2, max_mesh_divisions)};
  }
  stock.centre = parameters.numbers<3>("pos", {0, 0, 0}, -max_mesh_extent, max_mesh_extent);
  if (const Result<> done = parameters.finish(); !done) return done.error();
  return stock;
}

Result<MeshData> make_mesh(const Description& description) {
  const Result<StockMesh> stock = StockMesh::read(description);
  if (!stock) return stock.error();
  MeshData mesh;
  const auto add_face = [&](const FlatFace& face) {
    add_grid(mesh, *stock, [&](double u, double v) { return point_on_face(face, u, v); });
  };
  if (stock->shape == StockMesh::Shape::cube) {
    for (const FlatFace& face : cube_faces) add_face(face);
  } else if (stock->shape == StockMesh::Shape::plane) {
    add_face(top_face);
  } else {
    add_grid(mesh, *stock, point_on_sphere);
  }
  return mesh;
}

}  // namespace gameship
