// starter_posix_test.cpp has put the starter game into "release", and it and runtime.cpp into "preview".
import assert from "node:assert/strict";
import { inBrowsers } from "../../support/browser/browser.mjs";
import { Host, saved, until, visit } from "./host.mjs";

/** @typedef {import("../../support/browser/browser.mjs").Page} Page */

/**
 * The places of the gold pixels at the top right, where the game writes "Best" and its score.
 * @param {Page} page
 */
async function bestOnScreen(page) {
  const png = await page.screenshot({ encoding: "base64", clip: { x: 720, y: 0, width: 240, height: 45 } });
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(240, 45).getContext("2d"));
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, 240, 45).data.buffer);
    return [...pixels.keys()].filter((at) => pixels[at] === 0xff66d6ff).join();
  }, png);
}

/** @param {Page} page */
const savedBest = async (page) => JSON.parse((await saved(page, "/Starter/score.json")) ?? "{}").best ?? 0;

inBrowsers(["chromium"], (test) => {
  test("the starter game is played by keys, and its best score outlasts a reload", async (page) => {
    const host = await Host.start();
    await page.setViewport({ width: 960, height: 540 });
    await visit(page, `${host.origin}/release/`);
    const bestOfNone = await bestOnScreen(page);
    assert.notEqual(bestOfNone, "");
    await visit(page, `${host.origin}/release/`);
    assert.equal(await bestOnScreen(page), bestOfNone);

    await page.keyboard.down("Space");
    await until(async () => {
      await page.keyboard.press("ArrowUp", { delay: 500 });
      await page.keyboard.press("ArrowDown", { delay: 500 });
      return (await savedBest(page)) > 0;
    });
    await page.screenshot({ path: "playing.png" });
    await page.keyboard.up("Space");
    const best = await savedBest(page);

    await visit(page, `${host.origin}/release/`);
    assert((await savedBest(page)) >= best);
    assert.notEqual(await bestOnScreen(page), bestOfNone);
    assert.notEqual(await bestOnScreen(page), "");
    await page.screenshot({ path: "reloaded.png" });
  });

  test("its Debug build runs from the build folder, with the assets that a release leaves out", async (page) => {
    const host = await Host.start();
    await page.setViewport({ width: 960, height: 540 });
    const lines = await visit(page, `${host.origin}/preview/Starter/`);
    assert.notEqual(await bestOnScreen(page), "", lines.join("\n"));
  });

  test("the runtime loads in the background without threads, catches its errors and keeps saves", async (page) => {
    const host = await Host.start();
    for (const folder of ["preview/Runtime", "runtime"]) {
      const lines = await visit(page, `${host.origin}/${folder}/`);
      const visits = folder === "runtime" ? "xx" : "x";
      const wanted = ["roots: /data /share/core /", "loaded: one, and 1 beside", "caught", `saved: ${visits}`, "gameship: exit 0"];
      assert.deepEqual(lines.filter((line) => wanted.includes(line)), wanted, lines.join("\n"));
      await until(async () => (await saved(page, "/Runtime/visits")) === visits);
    }
  });
});
