// A host that compresses nothing, and a player who visits it.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after } from "node:test";

/** @typedef {import("../../support/browser/browser.mjs").Page} Page */

export class Host {
  /**
   * Folders of the working folder, by the first name in the address.
   * @type {Record<string, string>}
   */
  folders = {};
  /** @type {string[]} */
  requests = [];
  /**
   * Changes an answer. Nothing makes it a 404.
   * @type {(path: string, content: Buffer) => Buffer | undefined}
   */
  alter = (_, content) => content;
  cacheControl = "no-store";
  origin = "";

  /** Each has a port, and so a browser storage, of its own. */
  static async start() {
    const host = new Host();
    const server = createServer((request, response) => {
      const path = decodeURIComponent(request.url ?? "").replace(/\/$/, "/index.html");
      host.requests.push(path);
      const content = host.contentOf(path);
      const type = { html: "text/html", js: "text/javascript", css: "text/css" }[path.split(".").at(-1) ?? ""];
      response.writeHead(content ? 200 : 404, {
        "Content-Type": type ?? "application/octet-stream",
        "Cache-Control": host.cacheControl,
        "Access-Control-Allow-Origin": "*",
      });
      response.end(content);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    after(() => server.close().closeAllConnections());
    host.origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
    return host;
  }

  /** @param {string} path */
  contentOf(path) {
    const [, first, ...rest] = path.split("/");
    try {
      return this.alter(path, readFileSync([this.folders[first] ?? first, ...rest].join("/")));
    } catch {
      return undefined;
    }
  }

  /** How many parts were asked for since the last call. */
  takePartCount() {
    return this.requests.splice(0).filter((path) => path.endsWith(".bin")).length;
  }
}

/**
 * Opens an address, and waits for the game's first frame or its failure. Gives the console's lines, which grow on.
 * @param {Page} page
 * @param {string} url
 */
export async function visit(page, url) {
  /** @type {string[]} */
  const lines = [];
  page.removeAllListeners("console");
  page.on("console", (message) => lines.push(message.text()));
  const response = await page.goto(url);
  if (response?.status() === 404) throw new Error(`There is no ${url}`);
  await until(() => lines.some((line) => /^gameship: (first frame|failed)/.test(line)));
  return lines;
}

/** @param {() => unknown} condition */
export async function until(condition) {
  for (const end = Date.now() + 60_000; !(await condition()); await new Promise((next) => setTimeout(next, 50))) {
    if (Date.now() > end) throw new Error(`It never came true: ${condition}`);
  }
}

/**
 * What the browser holds of a saved file, by the end of its path.
 * @param {Page} page
 * @param {string} name
 * @returns {Promise<string | undefined>}
 */
export function saved(page, name) {
  return page.evaluate(async (ending) => {
    /** @param {IDBRequest} request @returns {Promise<any>} */
    const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open(/** @type {any} */ (globalThis).FS.readlink("/libsdl").slice(0, -4)));
    const store = database.transaction("FILE_DATA").objectStore("FILE_DATA");
    const key = (await resultOf(store.getAllKeys())).find((/** @type {string} */ path) => path.endsWith(ending));
    return key && new TextDecoder().decode((await resultOf(store.get(key))).contents);
  }, name);
}
