// The report's page, in headless Chromium.
#include <fmt/format.h>

#include "small_game.hpp"
#include "support/zip_builder.hpp"

namespace gameship::test {
namespace {

std::optional<fs::path> find_chromium() {
  for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
    if (auto program = find_program(name)) return program;
  }
  return std::nullopt;
}

/// A user's hands and eyes. What a test passes to see() comes back to it.
constexpr std::string_view page_driver = R"js(
  const seen = {};
  const see = (key, value) => (seen[key] = value);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const named = (selector, text) => all(selector).find((element) => element.textContent.startsWith(text));
  const mouse = (type, element) => {
    element.scrollIntoView({block: "nearest"});
    const box = element.getBoundingClientRect(), [clientX, clientY] = [box.left + 6, box.top + 6];
    document.elementFromPoint(clientX, clientY).dispatchEvent(new MouseEvent(type, {bubbles: true, clientX, clientY}));
  };
  const click = (selector, text) => mouse("click", named(selector, text));
  const type = (text) => Object.assign(all("#search")[0], {value: text}).dispatchEvent(new Event("input"));
  const paths = () => texts("#panel td .path");
)js";

/// Opens a copy of the page with `steps` at its end.
Json drive_page(const Sandbox& box, std::string_view steps, const Words& flags = {}) {
  std::string page = box.read("report.html");
  page.insert(page.find("<style>"), "<script>const errors = []; onerror = (text) => errors.push(text);</script>");
  page.insert(page.rfind("</body>"),
              fmt::format(R"js(<script>{{ {} try {{ {} }} catch (error) {{ errors.push(error.stack); }}
    document.documentElement.replaceChildren("SEEN" + JSON.stringify({{...seen, errors}})
      .replace(/[^ -~]|[<>&]/g, (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"))); }}</script>)js",
                          page_driver, steps));
  box.write("driven.html", page);
  Words words = {to_text(*find_chromium()),
                 "--headless",
                 "--disable-gpu",
                 "--disable-quic",
                 "--no-first-run",
                 "--disable-background-networking",
                 "--disable-component-update",
                 "--disable-sync",
                 "--window-size=1280,1000",
                 "--user-data-dir=" + to_text(box / unique_word()),
                 "--dump-dom",
                 to_text(box / "driven.html")};
  words.insert(words.begin() + 1, flags.begin(), flags.end());
  // Chromium refuses to start as root with its sandbox.
  if (find_program("id") && box.run({"id", "-u"}).output == "0\n") words.insert(words.begin() + 1, "--no-sandbox");
  const Finished finished = run_command({.words = std::move(words), .time_limit = std::chrono::minutes(5)}).value();
  const std::size_t start = finished.output.find("SEEN{");
  INFO(finished.errors);
  REQUIRE(start != std::string::npos);
  const std::string_view rest = std::string_view(finished.output).substr(start + 4);
  Json seen = Json::parse(rest.substr(0, rest.find('<')));
  REQUIRE(seen["errors"] == Json::array());
  return seen;
}

}  // namespace

TEST_CASE("the page zooms, searches, sorts and lists") {
  SKIP_UNLESS(find_chromium(), "Chromium is not installed");
  const SmallGame game(Json{{"ignore", {"*.psd"}}});
  game.write_asset("Textures/Big/sky.png", noise(40'000, 3));
  game.write_asset("Textures/sea.png", noise(20'000, 4));
  game.write("Assets/Textures/art.psd", "x");
  game.write("Assets/blank.ttf", std::string(100'000, ' '));
  game.must({"report", "--html", "report.html"});
  const Json seen = drive_page(game, R"js(
    see("title", texts("h1"));
    see("largest packed", paths()[0]);
    click("th button", "Raw");
    see("largest raw", paths()[0]);

    click(".tile", "Textures");
    see("zoomed", texts("#crumbs button"));
    see("in folder", paths().length);
    const area = (name) => named(".tile", name).offsetWidth * named(".tile", name).offsetHeight;
    see("area ratio", area("sea.png") / area("ship.png"));
    mouse("mousemove", named(".tile", "sea.png"));
    see("tip", texts("#tip p"));
    click(".tile", "sky.png");
    see("deeper", texts("#crumbs button"));
    dispatchEvent(new KeyboardEvent("keydown", {key: "Escape"}));
    see("back", texts("#crumbs button"));
    click("#crumbs button", "All");

    type("textures\\SHIP");
    see("found", paths());
    see("namer", texts("#panel tbody tr:first-child td")[2]);
    see("sea is drawn", named(".tile", "sea.png") !== undefined);
    type("no such thing");
    see("none", texts("#panel"));
    type("");

    click(".choice button", "Types");
    see("first type, packed", texts(".tile")[0]);
    click(".choice button", "Raw");
    see("first type, raw", texts(".tile")[0]);
    click(".tile", "Images");
    see("images", paths().length);
    click("#crumbs button", "All");

    click("#tabs button", "Identical");
    see("identical", texts("#panel .path"));
    click("#tabs button", "Named by nothing");
    see("unnamed", paths().length);
    click("#tabs button", "Libraries");
    see("third library", texts("#panel li li li > span:first-child"));
    click("#tabs button", "Diagnostics");
    see("diagnostics", texts("#panel .item p:first-child"));
    click("#tabs button", "Left out");
    see("left out", texts("#panel .item"));

    const background = () => getComputedStyle(document.body).backgroundColor;
    see("light", background());
    click("#theme", "");
    see("dark", background());
  )js",
                               {"--blink-settings=preferredColorScheme=1"});
  CHECK(seen["title"] == Words{"Game 1.0"});
  CHECK(seen["largest packed"] == "ProjectAssets/Textures/Big/sky.png");
  CHECK(seen["largest raw"] == "ProjectAssets/blank.ttf");
  CHECK(seen["zoomed"] == Words{"All", "ProjectAssets", "Textures"});
  CHECK(seen["in folder"] == 6);
  CHECK(std::abs(seen["area ratio"].get<double>() - 4) < 0.1);
  CHECK(seen["tip"] == Words{"ProjectAssets/Textures/sea.png", "20.0 kB raw, 20.0 kB packed"});
  CHECK(seen["deeper"] == Words{"All", "ProjectAssets", "Textures", "Big"});
  CHECK(seen["back"] == seen["zoomed"]);
  CHECK(seen["found"] == Words{"ProjectAssets/Textures/ship.png", "ProjectAssets/Textures/ship.png.meta"});
  CHECK(seen["namer"] == "ship.prefab");
  CHECK(seen["sea is drawn"] == false);
  CHECK(seen["none"] == Words{"None."});
  CHECK(seen["first type, packed"] == "Images/.png70.3 kB");
  CHECK(seen["first type, raw"] == "Fonts/.ttf100.0 kB");
  CHECK(seen["images"] == 5);
  CHECK(seen["identical"] == Words{"ProjectAssets/Drafts/old.png", "ProjectAssets/Textures/ship.png"});
  CHECK(seen["unnamed"] == 6);
  CHECK(seen["third library"] == Words{"codec.dll", "sound.dll"});
  CHECK(seen["diagnostics"] == Words{"warning Assets/blank.ttf [meta-missing]"});
  CHECK(seen["left out"].size() == 1);
  CHECK(seen["light"] == "rgb(244, 245, 247)");
  CHECK(seen["dark"] == "rgb(17, 20, 24)");
}

TEST_CASE("names that look like markup stay text, on a page that follows a dark system") {
  SKIP_UNLESS(find_chromium(), "Chromium is not installed");
  // A package can hold names that this machine's disk would refuse.
  const Words names = {"</script><script>errors.push('ran')</script>.png",
                       "<!--<script>.png",
                       "<img src=x onerror=errors.push(1)>.png",
                       "__proto__/constructor.png",
                       "a&amp;\"b'`${c}`.png",
                       "x/* data */\xE9\x9F\xB3.png"};
  Tree entries = {{"line\nend\xE2\x80\xAEgnp.exe", noise(3000)}};
  for (const std::string& name : names) entries[name] = noise(3000);
  const Sandbox box(
      {{"Assets/all.zip", build_zip(entries, stored_entry)},
       {"gameship.json", R"({"assets": "Assets", "packed": true, "name": "&lt;b&gt;", "target_os": "windows"})"}});
  REQUIRE(box.report({"report", "--html", "report.html"}).status == 1);
  const Json seen = drive_page(box, R"js(
    see("title", texts("h1"));
    see("paths", paths());
    see("background", getComputedStyle(document.body).backgroundColor);
    for (const tile of all(".tile")) mouse("mousemove", tile);
    let made = 0;
    for (const tab of texts("#tabs button")) {
      click("#tabs button", tab);
      made += all("img, main script, b").length;
    }
    see("elements from names", made);
    click(".tile", "__proto__");
    see("zoomed", texts("#crumbs button"));
  )js",
                               {"--blink-settings=preferredColorScheme=0"});
  CHECK(seen["title"] == Words{"&lt;b&gt;"});
  const Words paths = seen["paths"];
  for (const std::string& name : names) CHECK(std::count(paths.begin(), paths.end(), "ProjectAssets/" + name) == 1);
  CHECK(std::count(paths.begin(), paths.end(), "ProjectAssets/line\\u{A}end\\u{202E}gnp.exe") == 1);
  CHECK(seen["elements from names"] == 0);
  CHECK(seen["zoomed"] == Words{"All", "ProjectAssets", "__proto__"});
  CHECK(seen["background"] == "rgb(17, 20, 24)");
}

TEST_CASE("with 50,000 files the page draws a screenful, and still finds each one") {
  SKIP_UNLESS(find_chromium(), "Chromium is not installed");
  Tree entries;
  for (int number = 0; number < 50'000; ++number) {
    entries[fmt::format("{}/tile_{}.png", number % 2 == 0 ? "flat" : fmt::format("set_{}", number % 500), number)] =
        std::to_string(number / 2);
  }
  const Sandbox box({{"Assets/all.zip", build_zip(entries, stored_entry)},
                     {"gameship.json", R"({"assets": "Assets", "packed": true})"}});
  REQUIRE(box.gameship({"report", "--html", "report.html"}).ok());
  const Json seen = drive_page(box, R"js(
    let most = 0;
    for (const tab of texts("#tabs button").reverse()) {
      click("#tabs button", tab);
      most = Math.max(most, all("*").length);
    }
    see("most elements", most);
    see("rows", paths().length);
    click(".more", "Show more");
    see("more rows", paths().length);
    type("tile_49999");
    see("found", paths());
  )js");
  CHECK(seen["most elements"] < 10'000);
  CHECK(seen["more rows"] > seen["rows"]);
  CHECK(seen["found"] == Words{"ProjectAssets/set_499/tile_49999.png"});
}

}  // namespace gameship::test
