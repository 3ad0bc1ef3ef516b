// Keeps the keyboard's place while the page is drawn anew. A control that is made anew has the same key each time.

/** @typedef {{region: string, key: string}} FocusPlace The region is the id of an element that stays. */

/**
 * @param {HTMLElement} control
 * @param {string} key
 */
function keyed(control, key) {
  control.dataset.key = key;
  return control;
}

/** @param {ShippedFile} file */
function keyOfFile(file) {
  return `file ${file.position}`;
}

/** @param {string[]} way */
function keyOfFolder(way) {
  return `folder ${way.join("/")}/`;
}

/** @returns {FocusPlace | null} Null on a control that stays, or on none. */
function currentFocus() {
  const active = /** @type {HTMLElement | null} */ (document.activeElement);
  const region = active?.closest("[data-region]");
  return region ? { region: region.id, key: active?.dataset.key ?? "" } : null;
}

/**
 * Where that control is gone, a folder below it, the region's first item or the region itself gets the focus.
 * @param {FocusPlace} place
 */
function restoreFocus({ region, key }) {
  const holder = byId(region);
  const controls = selectAll(holder, "[data-key]");
  const control =
    controls.find(({ dataset }) => dataset.key === key) ??
    controls.find(({ dataset }) => key.endsWith("/") && dataset.key?.startsWith(key)) ??
    selectAll(holder, ".entry, [aria-current]")[0] ??
    holder;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "nearest" });
}

/**
 * Lets the arrow keys, Home and End move between a region's items.
 * @param {HTMLElement} region
 * @param {string} selector
 * @param {Record<string, number>} steps By key.
 * @param {(item: HTMLElement) => void} arrive
 */
function listenToArrows(region, selector, steps, arrive = (item) => item.focus()) {
  region.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const items = selectAll(region, selector);
    const at = items.indexOf(/** @type {HTMLElement} */ (event.target));
    const step = { ...steps, Home: -at, End: -at - 1 }[event.key];
    if (at < 0 || step === undefined) return;
    event.preventDefault();
    arrive(items[(at + step + items.length) % items.length]);
  });
}
