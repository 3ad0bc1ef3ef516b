// A report of 200,000 files, on a system with a dark theme.
import assert from "node:assert/strict";
import { inBrowsers } from "../../../support/browser/browser.mjs";
import { backgroundOf, backgrounds } from "./looks.mjs";
import { User } from "./user.mjs";

inBrowsers(
  ["chromium", "firefox"],
  (test) => {
    test("the page draws a screenful, and still finds each file and each namer", async (page) => {
      const user = await User.open(page, "#zoom=ProjectAssets/flat", "large.html");
      assert.equal(await backgroundOf(page), backgrounds.dark);
      assert.equal((await user.rows()).length, 100);
      await user.click(".more", "99,900 left");
      const rows = await user.rows();
      assert.equal(rows.length, 600);
      assert.equal(await user.focus(), `panel: ${rows[100]}`);

      await user.search("tile_1");
      assert.ok(await (await user.find("th", "Name")).isIntersectingViewport(), "the results start out of sight");
      await user.press("Escape");

      await user.click("#crumbs button", "All");
      for (const tab of (await user.texts("[role=tab]")).reverse()) {
        await user.click("[role=tab]", tab);
        assert.ok((await page.evaluate(() => document.querySelectorAll("*").length)) < 10_000, tab);
      }
      await user.search("*_199998.png");
      assert.deepEqual(await user.rows(), ["ProjectAssets/flat/tile_199998.png"]);
      assert.equal((await user.details())["Perhaps named by (1,000)"].length, 25);

      await user.click(".details button", ".lua");
      assert.match((await user.details())["Perhaps names (1)"][0], /guess: prefix .* it fits 100,000 files$/);
      await user.click(".details summary");
      await page.waitForSelector("details .more");
      assert.equal((await user.texts("details .link")).length, 10);
    });
  },
  { dark: true },
);
