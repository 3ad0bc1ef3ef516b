// The treemap, the table and the other lists.
import assert from "node:assert/strict";
import { User } from "./user.mjs";

/** @param {import("./user.mjs").Test} test */
export function testLists(test) {
  test("the table has folders with their totals, which open, and it sorts", async (page) => {
    const user = await User.open(page);
    assert.deepEqual(await user.texts("h1"), ["Game 1.0"]);
    await user.click(".row", "ProjectAssets/");
    assert.deepEqual((await user.rows()).slice(0, 2), ["Textures/", "Music/"]);
    assert.deepEqual(await user.cells("Textures/"), ["Textures/", "6 files", "", "65.5 kB", "65.5 kB"]);
    assert.match(String(await user.cells("Tiny/")), /^Tiny\/,1 file,,1.0 kB,\d\d B$/);
    await user.click("th button", "Raw");
    assert.deepEqual((await user.rows()).slice(0, 2), ["blank.ttf", "Textures/"]);
    await user.click("th button", "Raw");
    assert.equal((await user.rows()).at(-1), "blank.ttf");
    await user.click("th button", "Packed");
    await user.click(".choice button", "All files");
    assert.equal((await user.rows())[0], "ProjectAssets/Textures/Big/sky.png");
    await user.click("th button", "Named by");
    assert.equal((await user.rows())[0], "ProjectAssets/Music/theme.ogg");
  });

  test("the treemap is to scale, zooms, groups by type and opens a file's row", async (page) => {
    const user = await User.open(page);
    await user.click(".tile", "Textures");
    assert.deepEqual(await user.crumbs(), ["All", "ProjectAssets", "Textures"]);
    const [sea, ship] = [await user.find(".tile", "sea.png"), await user.find(".tile", "ship.png")];
    const areaOf = (/** @type {Element} */ tile) => tile.clientWidth * tile.clientHeight;
    assert.ok(Math.abs((await sea.evaluate(areaOf)) / (await ship.evaluate(areaOf)) - 4) < 0.1);
    await sea.hover();
    assert.deepEqual(await user.texts("#tip p"), ["ProjectAssets/Textures/sea.png", "20.0 kB raw, 20.0 kB packed"]);
    await user.click(".tile", "sea.png");
    assert.deepEqual(await user.texts("[aria-expanded=true]"), ["sea.png"]);
    await user.click(".tile", "sky.png");
    assert.deepEqual(await user.crumbs(), ["All", "ProjectAssets", "Textures", "Big"]);

    await user.click(".choice button", "Types");
    assert.equal((await user.texts(".tile"))[0], "Images/.png/ 70.3 kB");
    await user.click(".choice button", "Raw");
    assert.equal((await user.texts(".tile"))[0], "Fonts/.ttf/ 100.0 kB");
    await user.click(".tile", "Images");
    assert.equal((await user.rows()).length, 5);
  });

  test("each folder is named in the treemap or under it, at any width", async (page) => {
    const user = await User.open(page, "#zoom=ProjectAssets");
    for (const width of [1280, 400]) {
      await page.setViewport({ width, height: 900 });
      await page.reload();
      const labels = await user.texts(".tile.folder > span, #small-folders button");
      for (const folder of ["Textures", "Music", "Levels", "Drafts", "Scenes", "Prefabs", "po", "Tiny"]) {
        assert.ok(
          labels.some((label) => label.startsWith(`${folder}/`)),
          `${folder} at ${width}: ${labels}`,
        );
      }
    }
    await user.click("#small-folders button", "Tiny");
    assert.deepEqual(await user.rows(), ["a.txt"]);
  });

  test("libraries are counted as they ship, listed once, sized both ways and searched", async (page) => {
    const user = await User.open(page, "#tab=libraries");
    assert.equal(await user.openTab(), "Libraries 2");
    assert.deepEqual(await user.rows(), ["Game.exe", "sound.dll", "codec.dll", "editor.exe"]);
    assert.deepEqual(await user.texts("#panel summary"), ["KERNEL32.dll, loaded by 2 files"]);
    assert.deepEqual((await user.texts("#panel th")).slice(3), ["Raw", "Packed"]);
    const [, , loaders, raw, packed] = await user.cells("sound.dll");
    assert.equal(loaders, "Game.exe and 1 more");
    assert.match(`${raw}, ${packed}`, /^3\d\.\d kB, \d+ B$/);
    await user.click("#panel summary");
    await page.waitForSelector("#panel details button");
    assert.deepEqual(await user.texts("#panel details .link"), ["Game.exe", "sound.dll"]);

    await user.search("codec");
    assert.equal(await user.openTab(), "Libraries 1");
    assert.deepEqual(await user.texts("#panel .entry, #panel summary"), ["codec.dll"]);
    await user.search("kernel");
    assert.deepEqual(await user.texts("#panel .entry, #panel summary"), ["KERNEL32.dll, loaded by 2 files"]);
  });

  test("copies, unnamed assets and what is left out are listed", async (page) => {
    const user = await User.open(page, "#tab=identical");
    assert.deepEqual(await user.texts("#panel .path"), [
      "ProjectAssets/Drafts/old.png",
      "ProjectAssets/Textures/ship.png",
    ]);
    await user.click("[role=tab]", "Named by nothing");
    assert.deepEqual((await user.rows()).slice(0, 2), [
      "ProjectAssets/Textures/Big/sky.png",
      "ProjectAssets/Drafts/old.png",
    ]);
    await user.click("[role=tab]", "Left out");
    assert.deepEqual(await user.texts("#panel .path"), ["ProjectAssets/Textures/art.psd"]);
  });
}
