// The tests of small reports, which share one start of each browser.
import { inBrowsers } from "../../../support/browser/browser.mjs";
import { testLinks } from "./links.mjs";
import { testLists } from "./lists.mjs";
import { testLooks } from "./looks.mjs";
import { testHistory, testKeyboard, testSearch } from "./navigation.mjs";
import { testSafety } from "./safety.mjs";

inBrowsers(["chromium", "firefox"], (test) => {
  for (const declare of [testLinks, testLists, testSearch, testHistory, testKeyboard, testLooks, testSafety]) {
    declare(test);
  }
});
