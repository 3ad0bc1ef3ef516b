// The download page at SITE, which offers the puppet. publish_posix_test.cpp starts this.
import { inBrowsers } from "../support/browser/browser.mjs";

/**
 * @param {import("../support/browser/browser.mjs").Page} page
 * @param {string} line
 */
function printed(page, line) {
  return new Promise((resolve) => page.on("console", (message) => message.text() === line && resolve(line)));
}

inBrowsers(["chromium", "firefox"], (test) => {
  test("a player clicks the button, and the game reads its asset and gets a key", async (page) => {
    await page.goto(String(process.env.SITE));
    const started = Promise.all([printed(page, "/ProjectAssets/level.txt: one"), printed(page, "gameship: first frame")]);
    await page.click("a::-p-text(Play in the browser)");
    await started;
    await Promise.all([printed(page, "key ArrowUp"), page.keyboard.press("ArrowUp")]);
  });
});
