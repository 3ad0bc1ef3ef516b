// Any bytes, under the name of any format that names files, are searched, checked and followed as pruning does.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "tool/checks/checks.hpp"
#include "tool/checks/usage/links.hpp"

namespace {
/// The first byte of an input picks one.
constexpr std::array reference_file_names = {"a.scene", "a.gltf", "a.glb",    "a.obj",   "a.mtl",  "a.tmx",
                                             "a.json",  "a.ldtk", "a.fnt",    "a.atlas", "a.frag", "a.xml",
                                             "a.yaml",  "a.lua",  "a.sprite", "a.ini",   "a.csv",  "assets.db"};
}  // namespace

std::vector<std::string> fuzz_seeds() {
  using namespace std::string_literals;
  const std::string gltf = R"({"asset":{"version":"2.0"},"images":[{"uri":"%62.png"}]})";
  return {
      "\0"s + R"({"name":"b","skin":["b.png","B.png","../x","guid://1",":mesh:cube","res://b.png#1"],} /* */ [1])",
      "\0"s + R"({"a":[1,2,3],"b":")" + std::string(9000, 'A') + R"(\""})",
      "\1" + gltf,
      "\2glTF\2\0\0\0\0\0\0\0"s + static_cast<char>(gltf.size()) + "\0\0\0JSON"s + gltf,
      "\3mtllib a\\ b.mtl c.mtl\nv 0 0 0",
      "\4map_Kd -o 1 2 -clamp on b.png -bm 2",
      "\5"s + R"(<map ><tileset source="b.png"/><property type="file" value="c&amp;"/></map>)",
      "\6"s + R"({"tilewidth":1,"tilesets":[{"image":"b.png"}],"properties":[{"type":"file","value":"c"}]})",
      "\6"s + R"({"frames":{"f.png":{"frame":{}}},"meta":{"app":"http://aseprite","image":"b.png"}})",
      "\7"s +
          R"({"layerInstances":[{"__tilesetRelPath":"b.png"}],"fieldInstances":[{"__type":"FilePath","__value":"c"}]})",
      "\10info \ncommon lineHeight=1\npage file=\"b.png\"",
      "\10BMF\3\3\6\0\0\0b.png\0"s,
      "\11\nb.png\nsize: 1,1\nhead\n",
      "\12/* */\n#include \"b.png\"\n#include <c.h>",
      "\13"s + R"(<?xml version="1.0"?><a b="x;b.png"><param name="c">guid://1</param><![CDATA[c.png]]></a>)",
      "\13\xFF\xFE<\0a\0>\0b\0.\0p\0n\0g\0<\0/\0a\0>\0"s,
      "\14a: &x [b.png, {c: 'd.png'}]\n? [k]\n: *x\n---\n- |\n  e\n",
      "\15--[[ c ]] a = {f('b.png' .. x), require \"a.b\", t[ [[x]] ], 'c\\'.png'}",
      "\16; c\n(a (image \"b.png\" \"c\\\"\n.png\") #| x |#)",
      "\17[a]\nb=b.png,c.png ; d\nc = [\"art/b\" { d = 'e.png' }]\nf = \"\"\"\n\"\"\"\n/*\n*/\ng b.png",
      "\20a,\"b\"\n\"x,y\",b.png,c.png\n",
      "\21- {id: 18000000000000000001, path: b.png}\n- {id: 18000000000000000002, path: c.png}",
  };
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gameship;
  using namespace gameship::tool;
  if (size == 0) return 0;
  const std::string content(reinterpret_cast<const char*>(data) + 1, size - 1);
  CheckSettings settings;
  if (data[0] >= 128) settings.meta = {.id = "id", .path = "", .name = "", .type = "", .location = ""};
  Plan plan;
  const std::string name = reference_file_names[data[0] % 128 % reference_file_names.size()];
  for (const std::string& asset :
       {"art/" + name, std::string("art/b.png"), std::string("b.png"), std::string("é.png")}) {
    plan.files.push_back(
        plan.asset_file(Root::project, asset, Source::in_memory(plan.files.empty() ? content : "", asset)));
  }
  inspect_all(plan, settings);
  PlanFile whole = plan.files.front();
  whole.facts = inspect(whole, content, settings);
  if (facts_of(whole) != facts_of(plan.files.front())) std::abort();
  plan.sort();

  Diagnostics diagnostics;
  run_checks(plan, settings, diagnostics);
  const AssetIndex index(plan, settings);
  const Links links(index);
  for (FileId file = 0; file < index.size(); ++file) {
    for (const Link& link : links.from(file)) {
      if (link.to.empty() || link.to.back() >= index.size()) std::abort();
    }
  }
  return 0;
}
