// Who names a file, and what it names.
import assert from "node:assert/strict";
import { User } from "./user.mjs";

const level = (/** @type {number} */ number) =>
  `a_level_with_a_name_that_is_wider_than_a_phone_${String(number).padStart(2, "0")}.scene`;

/** @param {import("./user.mjs").Test} test */
export function testLinks(test) {
  test("a search for a file shows all 15 that name it, and each leads to what it names", async (page) => {
    const user = await User.open(page);
    await user.search("theme.ogg");
    assert.equal((await user.cells("theme.ogg"))[2], `${level(1)}:2 and 14 more 1 guess`);
    assert.deepEqual(
      (await user.details())["Named by (15)"],
      Array.from(
        { length: 15 },
        (_, at) => `ProjectAssets/Levels/${level(at + 1)} | line ${at + 2} | theme.ogg | reference`,
      ),
    );

    await user.click(".details button", level(7));
    assert.equal(await user.focus(), `panel: ProjectAssets/Levels/${level(7)}`);
    assert.deepEqual(await user.details(), {
      "Names (1)": ["ProjectAssets/Music/theme.ogg | line 8 | theme.ogg | reference"],
    });
    await user.travel(-1);
    assert.equal(await user.focus(), `panel: ProjectAssets/Levels/${level(7)}`);
    assert.equal((await user.details())["Named by (15)"].length, 15);
  });

  test("a guess is called one, with its kind and line", async (page) => {
    const user = await User.open(page, "#tab=guessed");
    assert.equal((await user.cells("fr.po"))[2], "1 guess");
    await user.click(".row", "fr.po");
    assert.deepEqual(await user.details(), {
      "Perhaps named by (1)": [
        "ProjectAssets/credits.lua | line 3 | phil.fr | guess: word | a word that is like the name",
      ],
    });
    await user.click(".row .packed");
    assert.deepEqual(await user.details(), {});
  });

  test("a row tells of a namer inside a package, and of copies and problems", async (page) => {
    const user = await User.open(page, "#search=sea.png");
    assert.deepEqual((await user.details())["Named by (1)"], [
      "ProjectAssets/extra.zip | bonus.scene, line 2 | sea.png | reference",
    ]);
    await user.search("old.png");
    assert.deepEqual(await user.details(), { "Identical files (1)": ["ProjectAssets/Textures/ship.png"] });
    await user.search("broken.scene");
    assert.deepEqual(Object.keys(await user.details()), ["Diagnostics (3)", "Names (1)"]);
  });
}
