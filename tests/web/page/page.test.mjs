// page_posix_test.cpp has packed game.c into the folders that these tests serve.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { accessibilityFaults, inBrowsers } from "../../support/browser/browser.mjs";
import { Host, saved, until, visit } from "./host.mjs";

/** @typedef {import("../../support/browser/browser.mjs").Page} Page */

/** @param {string[]} lines @param {string[]} wanted */
const assertPrinted = (lines, ...wanted) => wanted.forEach((line) => assert(lines.includes(line), `${line} in ${lines}`));
/** @param {Page} page */
const shownMessage = (page) => page.$eval("[role=alert]", (box) => (box.checkVisibility() && box.textContent) || "");
/** @param {Page} page @returns {Promise<string[]>} */
const cachedParts = (page) =>
  page.evaluate(async () => {
    const keys = await (await caches.open("gameship:Orbit")).keys();
    return keys.map(({ url }) => url.slice(url.lastIndexOf("/") + 1)).sort();
  });
/** @param {Page} page @param {string} folder */
const untilCached = (page, folder) =>
  until(async () => String(await cachedParts(page)) === String(readdirSync(`${folder}/gameship-data`).sort()));
/** @param {Page} page @param {number} count */
const untilVisitsSaved = (page, count) => until(async () => (await saved(page, "/visits")) === String(count));

inBrowsers(["chromium", "firefox"], (test) => {
  test("saves and unchanged parts outlast a reload, a new version and a new address", async (page) => {
    const host = await Host.start();
    assertPrinted(await visit(page, `${host.origin}/one/`), "level one", "has empty folder", "visit 1");
    assert.equal(host.takePartCount(), 2);
    await untilCached(page, "one");
    await untilVisitsSaved(page, 1);

    assertPrinted(await visit(page, `${host.origin}/one/`), "level one", "visit 2");
    assert.equal(host.takePartCount(), 0);
    await untilVisitsSaved(page, 2);

    assertPrinted(await visit(page, `${host.origin}/two/index.html`), "level two", "visit 3");
    assert.equal(host.takePartCount(), 1);
    await untilCached(page, "two");
  });

  test("a part that is missing or cut short gives a message, and nothing of it is kept", async (page, errors) => {
    const host = await Host.start();
    host.alter = (path, content) => (path.endsWith(".bin") ? undefined : content);
    await visit(page, `${host.origin}/one/`);
    assert.match(await shownMessage(page), /^Orbit could not be loaded\. The server answered 404 for gameship-data/);

    host.cacheControl = "max-age=3600";
    host.alter = (path, content) => (path.endsWith(".bin") ? content.subarray(0, -5) : content);
    await visit(page, `${host.origin}/one/`);
    assert.match(await shownMessage(page), /arrived damaged or incomplete/);

    host.alter = (_, content) => content;
    assertPrinted(await visit(page, `${host.origin}/one/`), "level one");
    errors.length = 0;
  });

  test("a page that is opened from disk says what to do", async (page, errors) => {
    await visit(page, pathToFileURL("one/index.html").href);
    assert.match(await shownMessage(page), /opened from disk/);
    errors.length = 0;
  });
});

inBrowsers(["chromium"], (test) => {
  test("a host that has everything cached for long still gives the new version", async (page) => {
    const host = await Host.start();
    host.cacheControl = "max-age=31536000";
    host.folders.game = "one";
    assertPrinted(await visit(page, `${host.origin}/game/`), "level one");
    host.folders.game = "two";
    await page.goto("about:blank");
    assertPrinted(await visit(page, `${host.origin}/game/`), "level two");
  });

  test("two games on one origin share nothing, and names stay text", async (page) => {
    const host = await Host.start();
    await visit(page, `${host.origin}/one/`);
    await untilCached(page, "one");
    await untilVisitsSaved(page, 1);
    assertPrinted(await visit(page, `${host.origin}/other/`), "visit 1", "large 41943040 z");
    assert.equal(await page.title(), "Zoë's {R&amp;D} game");
    assert.equal(await page.$eval("#cover img", (image) => image.naturalWidth > 0), true);
    await untilCached(page, "one");
  });

  test("a tab does not delete what another has saved", async (page) => {
    const host = await Host.start();
    await visit(page, `${host.origin}/one/`);
    await untilVisitsSaved(page, 1);
    const second = await page.browser().newPage();
    await visit(second, `${host.origin}/one/`);
    await second.keyboard.press("s");
    await until(async () => (await saved(second, "/slot")) === "");
    await second.close();
    await page.evaluate("new Promise((done) => FS.syncfs(false, done))");
    assertPrinted(await visit(page, `${host.origin}/one/`), "has slot", "visit 3");
  });

  test("a full cache does not stop the game", async (page) => {
    const host = await Host.start();
    const session = await page.createCDPSession();
    await session.send("Storage.overrideQuotaForOrigin", { origin: host.origin, quotaSize: 1 });
    const lines = await visit(page, `${host.origin}/one/`);
    await until(() => lines.some((line) => line.includes("not kept for the next visit")));
    assertPrinted(lines, "level one");
    assert.equal(await shownMessage(page), "");
  });

  test("in a sandboxed frame it runs without storage, and takes the keys after a click", async (page) => {
    const host = await Host.start();
    const lines = await visit(page, `${host.origin}/frame/`);
    assertPrinted(lines, "level one", "visit 1");
    await page.click("input");
    await page.click("iframe");
    for (const key of /** @type {const} */ (["ArrowDown", "Space", "ArrowLeft"])) await page.keyboard.press(key);
    await until(() => lines.includes("key ArrowLeft"));
    assertPrinted(lines, "key ArrowDown", "key Space");
    await new Promise((done) => setTimeout(done, 300));
    assert.equal(await page.evaluate(() => scrollY), 0);
  });

  test("the canvas keeps its shape in any window, and sound starts on a click", async (page) => {
    const host = await Host.start();
    await visit(page, `${host.origin}/one/`);
    const session = await page.createCDPSession();
    // Puppeteer's own calls count as a user's gesture.
    const sound = async () => (await session.send("Runtime.evaluate", { expression: "sound.state" })).result.value;
    assert.equal(await sound(), "suspended");
    await page.mouse.click(100, 300);
    await until(async () => (await sound()) === "running");

    const box = () => page.$eval("canvas", (canvas) => `${canvas.clientWidth}x${canvas.clientHeight}`);
    assert.equal(await box(), "1280x800");
    await page.setViewport({ width: 900, height: 400 });
    await until(async () => (await box()) === "640x400");
    assert.deepEqual(await accessibilityFaults(page).then((all) => all.filter((one) => !/heading-one/.test(one))), []);
    await page.click("#gameship-fullscreen");
    await page.waitForFunction(() => document.fullscreenElement && document.activeElement?.id === "canvas");
  });

  test("an abort or an exit status shows with what the game last said", async (page, errors) => {
    const host = await Host.start();
    await visit(page, `${host.origin}/exit/`);
    assert.equal(await shownMessage(page), "Orbit has stopped: it ended with status 3.\nno <b>fuel</b>");
    await visit(page, `${host.origin}/abort/`);
    assert.match(await shownMessage(page), /^Orbit has stopped: /);
    errors.length = 0;
  });

  test("a project's page keeps its own files and its Module, and gets a message when loading fails", async (page, errors) => {
    const host = await Host.start();
    await visit(page, `${host.origin}/own/`);
    assert.match(await page.$eval("output", (output) => output.value), /level one/);
    assert.equal(await page.$eval("output", (output) => getComputedStyle(output).color), "rgb(1, 2, 3)");
    host.alter = (path, content) => (path.endsWith(".json") ? content.subarray(0, 50) : content);
    await visit(page, `${host.origin}/own/`);
    assert.match(await shownMessage(page), /gameship\.manifest\.json is damaged or incomplete/);
    errors.length = 0;
  });
});
