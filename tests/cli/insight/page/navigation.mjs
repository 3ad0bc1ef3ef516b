// The search, the history and the keyboard.
import assert from "node:assert/strict";
import { User } from "./user.mjs";

/** @param {import("./user.mjs").Test} test */
export function testSearch(test) {
  test("a search takes words, patterns and pasted paths", async (page) => {
    const user = await User.open(page);
    const expected = {
      "*.png": ["sky.png", "sea.png", "old.png", "ship.png", "Default.png"],
      "textures/s??.png": ["sea.png"],
      "big/**/*.png": ["sky.png"],
      "s*.png big": ["sky.png"],
      "textures\\SHIP": ["ship.png", "ship.png.meta"],
      "'./po/fr.po'": ["fr.po", "fr.po.meta"],
      fonts: ["blank.ttf"],
      "([*": [],
    };
    for (const [query, names] of Object.entries(expected)) {
      await user.search(query);
      assert.deepEqual(
        (await user.rows()).map((path) => path.split("/").at(-1)),
        names,
        query,
      );
    }
    assert.match((await user.texts("#panel"))[0], /^The search finds none of the \d+ in this list/);
  });

  test("a search while zoomed keeps the zoom, and says what lies outside", async (page) => {
    const user = await User.open(page, "#zoom=ProjectAssets/Textures");
    await user.search("*.png");
    assert.deepEqual(await user.texts(".notice"), [
      "2 matches are outside Textures. Search everywhere",
      "2 more are outside ProjectAssets/Textures. Zoom out",
    ]);
    await user.search("*.ogg");
    assert.deepEqual(await user.crumbs(), ["All", "ProjectAssets", "Textures"]);
    await user.click("#status button", "Search everywhere");
    assert.deepEqual(await user.rows(), ["ProjectAssets/Music/theme.ogg"]);
    assert.equal(await user.focus(), "crumbs: All");
  });

  test("a card opens all that it counts, whatever the zoom and the search", async (page) => {
    const user = await User.open(page, "#zoom=ProjectAssets/Music&search=theme&tab=diagnostics");
    assert.equal(await user.openTab(), "Diagnostics 0");
    await user.click(".figure", "3 errors");
    assert.equal((await user.texts("#panel .error")).length, 3);
    assert.deepEqual([await user.searchText(), await user.crumbs()], ["", ["All"]]);
    await user.travel(-1);
    assert.equal(await user.searchText(), "theme");
    await user.click(".figure", "1 set");
    assert.equal(await user.openTab(), "Identical files 1");
  });
}

/** @param {import("./user.mjs").Test} test */
export function testHistory(test) {
  test("Back, Forward and reload bring the whole view back", async (page) => {
    const user = await User.open(page);
    const seen = async () => ({
      search: await user.searchText(),
      view: await user.texts(
        "#crumbs button, [aria-pressed=true], [aria-selected=true], [aria-sort], .entry, .details",
      ),
    });
    const views = [await seen()];
    for (const step of [
      () => user.click(".tile", "Textures"),
      async () => {
        await user.search("s");
        await user.search("sh");
      },
      () => user.click("#measure button", "Raw"),
      async () => {
        await user.click("th button", "Name");
        await user.click(".row", "ship.png");
      },
      () => user.click("[role=tab]", "Identical"),
    ]) {
      await step();
      assert.notDeepEqual(await seen(), views.at(-1));
      views.push(await seen());
    }
    for (const view of views.toReversed().slice(1)) {
      await user.travel(-1);
      assert.deepEqual(await seen(), view);
    }
    await user.travel(4);
    await page.reload();
    assert.deepEqual(await seen(), views[4]);
    await page.goto("about:blank");
    await page.evaluate(() => history.back());
    await page.waitForSelector(".details");
    assert.deepEqual(await seen(), views[4]);
  });

  test("an address from another report shows the nearest view", async (page) => {
    const user = await User.open(
      page,
      "#zoom=ProjectAssets/Gone/x&tab=no&sort=no&measure=no&grouping=no&toggled=%E0%A4",
    );
    assert.deepEqual(await user.crumbs(), ["All", "ProjectAssets"]);
    assert.equal((await user.rows())[0], "Textures/");
  });
}

/** @param {import("./user.mjs").Test} test */
export function testKeyboard(test) {
  test("Enter, Space, the arrows and Escape work in the treemap, which keeps the focus", async (page) => {
    const user = await User.open(page);
    await user.press("/", "Tab", "Tab", "Tab", "Tab", "Tab");
    assert.equal(await user.focus(), "treemap: ProjectAssets/");
    await user.press("Enter");
    assert.equal(await user.focus(), "treemap: Textures/");
    await user.press("ArrowRight", " ");
    assert.deepEqual(await user.crumbs(), ["All", "ProjectAssets", "Music"]);
    assert.equal(await user.focus(), "treemap: theme.ogg");
    await user.press("Escape");
    assert.equal(await user.focus(), "treemap: Music/");
    await page.setViewport({ width: 1000, height: 900 });
    await page.waitForFunction(() => (document.querySelector(".tile")?.clientWidth ?? 0) < 1000);
    assert.equal(await user.focus(), "treemap: Music/");
    await user.press("Escape");
    assert.equal(await user.focus(), "treemap: ProjectAssets/");
  });

  test("the arrows move between tabs, and Tab leaves them", async (page) => {
    const user = await User.open(page);
    await page.focus("[role=tab]");
    await user.press("ArrowRight");
    assert.deepEqual([await user.openTab(), await user.focus()], ["Identical files 1", "tabs: Identical files 1"]);
    await user.press("Home", "ArrowLeft");
    assert.equal(await user.focus(), "tabs: Left out 1");
    await user.press("ArrowRight", "Tab");
    assert.equal(await user.focus(), "panel: By folder");
  });

  test("the table, the path and the search keep the focus", async (page) => {
    const user = await User.open(page, "#zoom=ProjectAssets");
    await page.focus("#panel .entry");
    await user.press("ArrowDown", " ");
    assert.equal(await user.focus(), "panel: theme.ogg");
    await user.press("Enter", "Tab", "Escape");
    assert.deepEqual([await user.focus(), await user.details()], ["panel: theme.ogg", {}]);
    await user.press("Escape");
    assert.equal(await user.focus(), "panel: Music/");

    await page.focus("th.size button");
    await user.press("Enter");
    assert.equal(await user.focus(), "panel: Raw");
    await page.focus("#crumbs button");
    await user.press("Enter");
    assert.equal(await user.focus(), "crumbs: All");

    await user.press("/", "s", "k", "y", "Enter");
    assert.equal(await user.focus(), "panel: ProjectAssets/Textures/Big/sky.png");
    await user.press("/", "Escape");
    assert.deepEqual([await user.focus(), await user.searchText()], ["search", ""]);
    assert.equal((await user.rows())[0], "ProjectAssets/");
  });
}
