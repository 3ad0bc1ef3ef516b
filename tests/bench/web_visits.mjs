// node web_visits.mjs FOLDER: a new player opens the game in FOLDER twice. Prints both visits as JSON.
// The host compresses nothing and lets the browser revalidate its cache. The line has 100 Mbit/s and a ping of 20 ms.
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../support/browser/browser.mjs";

const bytesPerMillisecond = 12_500;
const ping = 20;
const slice = 256 << 10;
/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

let sent = 0;
/** When the line, which all connections share, has carried what it was given. */
let lineFree = 0;

/** @param {Buffer} content */
async function* overTheLine(content) {
  for (let at = 0; at < content.length; at += slice) {
    const bytes = content.subarray(at, at + slice);
    // The slack makes up for timers that fire late.
    lineFree = Math.max(lineFree, performance.now() - 10) + bytes.length / bytesPerMillisecond;
    await sleep(Math.max(0, lineFree - performance.now()));
    sent += bytes.length;
    yield bytes;
  }
}

const server = createServer(async (request, response) => {
  await sleep(ping);
  const file = join(process.argv[2], new URL(String(request.url), "http://host").pathname);
  const status = await stat(file).catch(() => undefined);
  if (!status) return void response.writeHead(404).end();
  const headers = { "Content-Type": types[extname(file)] ?? "", "Cache-Control": "no-cache", ETag: `"${status.mtimeMs}"` };
  if (request.headers["if-none-match"] === headers.ETag) return void response.writeHead(304, headers).end();
  const content = await readFile(file);
  response.writeHead(200, { ...headers, "Content-Length": content.length });
  await pipeline(overTheLine(content), response).catch(() => {});
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const browser = await launch("chromium");

async function visit() {
  const page = await browser.newPage();
  sent = 0;
  await page.goto(`http://127.0.0.1:${port}/index.html`);
  const frame = await (await page.waitForFunction("globalThis.firstFrame", { polling: 100, timeout: 120_000 })).jsonValue();
  // The player stays while the caches are written.
  await sleep(1500);
  await page.close();
  return { .../** @type {object} */ (frame), bytes: sent };
}

try {
  // The browser's own start is not the game's.
  await sleep(1000);
  console.log(JSON.stringify([await visit(), await visit()]));
} finally {
  await browser.close();
  server.close();
  server.closeAllConnections();
}
