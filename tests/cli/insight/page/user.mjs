// A user's hands and eyes on the report's page. Clicks and keys go through the browser, as real ones do.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

/** @typedef {import("../../../support/browser/browser.mjs").Page} Page */
/** @typedef {import("../../../support/browser/browser.mjs").Key} Key */
/** @typedef {(title: string, steps: (page: Page) => Promise<void>) => void} Test */

export class User {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {Page} page
   * @param {string} hash
   * @param {string} file In the working folder.
   */
  static async open(page, hash = "", file = "game.html") {
    await page.goto(pathToFileURL(file).href + hash);
    return new User(page);
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.evaluate(
      (selector) => Array.from(document.querySelectorAll(selector), (one) => (one.textContent ?? "").trim()),
      selector,
    );
  }

  /** The names in the table's rows. */
  rows() {
    return this.texts("#panel .entry");
  }

  crumbs() {
    return this.texts("#crumbs button");
  }

  async openTab() {
    return (await this.texts("[role=tab][aria-selected=true]"))[0];
  }

  /** @param {string} name The end of a row's name. */
  async cells(name) {
    const at = (await this.rows()).findIndex((row) => row.endsWith(name));
    assert.ok(at >= 0, `no row is named ${name}`);
    return (await this.texts("#panel .row > td")).slice(5 * at, 5 * at + 5);
  }

  /** The lists of the open rows by their headings. Each item is its texts, joined by " | ". */
  details() {
    return this.page.$$eval(".details section", (sections) =>
      Object.fromEntries(
        sections.map((section) => [
          section.querySelector("h3")?.textContent,
          [...section.querySelectorAll(":scope > .list > ul > li")].map((item) =>
            [...item.querySelectorAll(":scope > button, summary, .evidence > *")]
              .map((part) => part.textContent)
              .filter(Boolean)
              .join(" | "),
          ),
        ]),
      ),
    );
  }

  /** Such as "treemap: Textures/". The page itself is "page". */
  focus() {
    return this.page.evaluate(() => {
      const active = document.activeElement;
      if (!active || active === document.body) return "page";
      const region = active.parentElement?.closest("[data-region]");
      const label = active.matches(".tile") ? active.firstElementChild : active;
      return region ? `${region.id}: ${label?.textContent}` : active.id;
    });
  }

  /**
   * @param {string} selector
   * @param {string} text Part of its text.
   */
  async find(selector, text) {
    const found = await this.page.evaluateHandle(
      (selector, text) => [...document.querySelectorAll(selector)].find((one) => one.textContent?.includes(text)),
      selector,
      text,
    );
    const element = /** @type {import("../../../support/browser/browser.mjs").ElementHandle | null} */ (
      found.asElement()
    );
    assert.ok(element, `no ${selector} says ${text}`);
    return element;
  }

  /**
   * Near its corner, where a folder's tile has its heading.
   * @param {string} selector
   * @param {string} text
   */
  async click(selector, text = "") {
    const element = await this.find(selector, text);
    await element.evaluate((one) => one.scrollIntoView({ block: "nearest" }));
    await element.click({ offset: { x: 6, y: 6 } });
  }

  /** @param {...Key} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * Types in place of the last search.
   * @param {string} text
   */
  async search(text) {
    await this.page.$eval("input", (box) => box.select());
    await this.page.focus("input");
    await this.page.keyboard.type(text);
    await this.page.waitForSelector("main[aria-busy=false]");
  }

  searchText() {
    return this.page.$eval("input", (box) => box.value);
  }

  /** @param {number} steps Back is -1. */
  async travel(steps) {
    await this.page.evaluate(
      (steps) =>
        new Promise((resolve) => {
          addEventListener("popstate", () => resolve(null), { once: true });
          history.go(steps);
        }),
      steps,
    );
  }
}
