// Runs node:test tests in headless Chromium and Firefox. run_browser_tests() in ../browser.hpp starts them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, it } from "node:test";
import axe from "axe-core";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {import("puppeteer-core").Browser} Browser */
/** @typedef {import("puppeteer-core").ElementHandle} ElementHandle */
/** @typedef {import("puppeteer-core").KeyInput} Key */
/** @typedef {"chromium" | "firefox"} BrowserName */
/** @typedef {(page: Page, errors: string[]) => Promise<void>} Steps */

const timeout = 240_000;

/** @param {string} program */
function pathOf(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

/**
 * A browser with a new profile. It resolves no host name and uses no proxy, so give it addresses on 127.0.0.1.
 * @param {BrowserName} name
 * @param {{dark?: boolean}} [system] What the system's theme seems to be.
 */
export function launch(name, { dark = false } = {}) {
  const common = { timeout, protocolTimeout: timeout, defaultViewport: { width: 1280, height: 1000 } };
  if (name === "firefox") {
    return puppeteer.launch({
      ...common,
      browser: "firefox",
      executablePath: pathOf("firefox-esr"),
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "dom.push.connection.enabled": false,
        "ui.systemUsesDarkTheme": Number(dark),
      },
    });
  }
  return puppeteer.launch({
    ...common,
    executablePath: pathOf("chromium"),
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      "--enable-unsafe-swiftshader",
      `--blink-settings=preferredColorScheme=${dark ? 0 : 1}`,
      // Chromium refuses to start as root with its sandbox.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}

/**
 * @param {Browser} browser
 * @param {Steps} steps
 */
async function runInNewPage(browser, steps) {
  const page = await browser.newPage();
  page.setDefaultTimeout(timeout / 4);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => {
    const { hostname } = new URL(request.url());
    if (hostname !== "" && hostname !== "127.0.0.1") errors.push(`The page asked for ${request.url()}`);
  });
  try {
    await steps(page, errors);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

/**
 * Declares the same tests for each browser. Each test gets a new page, and a list of the page's uncaught errors and
 * requests past loopback. It fails unless that list is empty at its end, so a test removes the errors that it expects.
 * @param {BrowserName[]} names
 * @param {(test: (title: string, steps: Steps) => void, name: BrowserName) => void} declare
 * @param {{dark?: boolean}} [system]
 */
export function inBrowsers(names, declare, system) {
  for (const name of names) {
    describe(name, () => {
      /** @type {Browser} */
      let browser;
      before(async () => {
        browser = await launch(name, system);
      });
      after(() => browser.close());
      declare((title, steps) => it(title, { timeout }, () => runInNewPage(browser, steps)), name);
    });
  }
}

/**
 * What axe-core finds wrong with the page's roles, labels and contrast.
 * @param {Page} page
 */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate("axe.run({resultTypes: ['violations']})"));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}: ${nodes[0].failureSummary}`);
}
