// A narrow screen, the themes, and what a screen reader gets.
import assert from "node:assert/strict";
import { accessibilityFaults } from "../../../support/browser/browser.mjs";
import { User } from "./user.mjs";

export const backgrounds = { light: "rgb(244, 245, 247)", dark: "rgb(17, 20, 24)" };

/** @param {import("./user.mjs").Page} page */
export function backgroundOf(page) {
  return page.evaluate(() => getComputedStyle(document.body).backgroundColor);
}

/** @param {import("./user.mjs").Test} test */
export function testLooks(test) {
  test("at 400 px nothing lies beside the screen, and the path stays in sight", async (page) => {
    await page.setViewport({ width: 400, height: 700 });
    const user = await User.open(page, "#toggled=ProjectAssets/Music/theme.ogg&layout=flat");
    const outOfSight = () =>
      page.evaluate(() =>
        [...document.querySelectorAll("body *:not(script, noscript, #treemap *, .unseen)")]
          .filter((one) => one.getBoundingClientRect().right > innerWidth || one.scrollWidth > one.clientWidth + 1)
          .filter((one) => one.id !== "treemap" && getComputedStyle(one).display !== "inline")
          .map((one) => `${one.tagName}.${one.className}: ${one.textContent?.slice(0, 60)}`),
      );
    const cells = await (await user.find(".row", "theme.ogg")).$$eval("td", (all) => all.map((one) => one.clientWidth));
    assert.deepEqual(
      cells.map((width) => width > 40),
      [true, true, true, true, true],
    );
    await page.evaluate(() => scrollTo(0, 2000));
    assert.ok(await (await user.find("#crumbs", "All")).isIntersectingViewport());
    for (const tab of await user.texts("[role=tab]")) {
      await user.click("[role=tab]", tab);
      assert.deepEqual(await outOfSight(), [], tab);
    }
  });

  test("axe finds no fault in roles, labels or contrast, in either theme", async (page) => {
    const user = await User.open(page, "#zoom=ProjectAssets/Music&toggled=ProjectAssets/Music/theme.ogg");
    assert.equal(await backgroundOf(page), backgrounds.light);
    assert.deepEqual(await accessibilityFaults(page), []);
    await user.click(".figure", "Checks");
    assert.deepEqual(await accessibilityFaults(page), []);
    await user.click("[role=tab]", "Libraries");
    await user.click("#theme");
    assert.deepEqual(await accessibilityFaults(page), []);

    await user.travel(-2);
    await page.reload();
    assert.equal(await backgroundOf(page), backgrounds.dark);
    assert.deepEqual(await accessibilityFaults(page), []);
  });
}
