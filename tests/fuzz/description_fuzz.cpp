// A description is refused or made, the check agrees with the makers, and its canonical form means the same.
#include <cstdint>
#include <cstdlib>
#include <gameship/builtins.hpp>
#include <string>
#include <vector>

std::vector<std::string> fuzz_seeds() {
  return {":tex2d:solid_col_FF0000FF",
          ":tex2d:checker_col_00112233_col2_ffffff_size_(9, 4)_cell_2",
          ":tex2d:gradient_from_000000_to_FFFFFF80_dir_x",
          ":mesh:cube_dim_(1,2,1)_pos_(0,+1,-.5)",
          ":mesh:plane_dim_2.50_div_(2,3)",
          ":mesh:sphere_radius_0.5_seg_8_rings_4",
          ":my_sound:beep_hz_440_wave_square"};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gameship;
  const auto insist = [](bool holds) { holds ? void() : std::abort(); };
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const bool valid = check_builtin(text).has_value();
  const Result<Description> description = Description::parse(text);
  insist(description ? is_builtin(text) : !valid);
  if (!description) return 0;

  const std::string canonical = description->canonical();
  if (canonical.size() <= max_description_size) {
    insist(Description::parse(canonical)->canonical() == canonical && check_builtin(canonical).has_value() == valid);
  }
  if (description->type() == "tex2d") {
    const Result<TextureData> texture = make_texture(*description);
    insist(texture.has_value() == valid);
    if (texture) insist(texture->pixels.size() == static_cast<std::size_t>(texture->width) * texture->height);
  } else if (description->type() == "mesh") {
    const Result<MeshData> mesh = make_mesh(*description);
    insist(mesh.has_value() == valid);
    if (!mesh) return 0;
    for (const std::uint32_t index : mesh->indices) insist(index < mesh->vertices.size());
  }
  return 0;
}
