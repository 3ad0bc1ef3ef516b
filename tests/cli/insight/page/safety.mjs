// Names that look like markup, in the page and in its address.
import assert from "node:assert/strict";
import { User } from "./user.mjs";

const names = [
  "</script><script>alert(1)</script>.png",
  "<!--<script>.png",
  "<img src=x onerror=alert(1)>.png",
  "__proto__/constructor.png",
  "a&amp;\"b'`${c}`.png",
  "x/* data */音.png",
  "50% #1+&=?/[(.png",
  "line\\u{A}end\\u{202E}gnp.exe",
];

/** @param {import("./user.mjs").Test} test */
export function testSafety(test) {
  test("names that look like markup stay text, and the page asks for nothing", async (page) => {
    /** @type {string[]} */
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const user = await User.open(page, "#layout=flat", "markup.html");
    assert.deepEqual(await user.texts("h1"), ["&lt;b&gt;"]);
    const rows = await user.rows();
    for (const name of names) assert.ok(rows.includes(`ProjectAssets/${name}`), name);

    await user.click(".row", "names.json");
    assert.ok((await user.texts(".details code")).includes(names[2]));
    await user.click(".details button", "<img");
    assert.deepEqual(await user.texts("[aria-expanded=true]"), [`ProjectAssets/${names[2]}`]);
    await user.travel(-1);
    for (const tab of await user.texts("[role=tab]")) {
      await user.click("[role=tab]", tab);
      assert.deepEqual(await user.texts("img, main script, b"), []);
    }
    for (const folder of ["__proto__", "50% #1+&=?"]) {
      await user.click("#crumbs button", "All");
      await user.click(".tile", folder);
      await page.reload();
      assert.deepEqual(await user.crumbs(), ["All", "ProjectAssets", folder]);
    }
    assert.deepEqual(
      requests.filter((url) => !url.split("#")[0].endsWith("/markup.html")),
      [],
    );
  });
}
