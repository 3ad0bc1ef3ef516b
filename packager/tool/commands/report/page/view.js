// What the page shows. All of it is in the address, so that Back, reload and a copied link work.

/**
 * @typedef {object} View
 * @property {string} tab
 * @property {string} search
 * @property {string[]} zoom
 * @property {Grouping} grouping
 * @property {Measure} measure
 * @property {string} layout "folders" or "flat". When empty, only a search is flat.
 * @property {string} sort A column. When empty, the measure's.
 * @property {string} order "reversed" or empty.
 * @property {string[]} toggled The paths of the rows that the user has opened, or closed.
 * @property {string} theme "light", "dark" or empty.
 */

/**
 * The address may have been typed, so any value may be unknown.
 * @param {string} hash
 * @returns {View}
 */
function viewAt(hash) {
  const values = new URLSearchParams(hash.slice(1));
  const text = (/** @type {string} */ key) => values.get(key) ?? "";
  const grouping = text("grouping") === "type" ? "type" : "folder";
  return {
    tab: text("tab") || "files",
    search: text("search"),
    zoom: followWay(wholeTree(grouping), text("zoom").split("/")).way,
    grouping,
    measure: text("measure") === "size" ? "size" : "packed",
    layout: text("layout"),
    sort: text("sort"),
    order: text("order"),
    toggled: values.getAll("toggled"),
    theme: text("theme"),
  };
}

const firstView = viewAt("");
const view = viewAt(location.hash);

function hashOfView() {
  const values = new URLSearchParams();
  const { zoom, toggled, ...texts } = view;
  if (zoom.length > 0) values.set("zoom", zoom.join("/"));
  for (const [key, value] of Object.entries(texts)) {
    if (value !== firstView[/** @type {keyof View} */ (key)]) values.set(key, value);
  }
  for (const path of toggled) values.append("toggled", path);
  return `#${String(values).replaceAll("%2F", "/")}`;
}

/**
 * Changes the view in its place in the history, and draws nothing.
 * @param {Partial<View>} change
 */
function amendView(change) {
  Object.assign(view, change);
  history.replaceState(history.state, "", hashOfView());
}

/**
 * Shows another view, from which Back returns.
 * @param {Partial<View>} change
 * @param {FocusPlace} [focus] Where the focus goes, unless it is to stay.
 */
function go(change, focus) {
  const left = currentFocus();
  history.replaceState(left, "");
  Object.assign(view, change);
  const hash = hashOfView();
  if (hash !== (location.hash || "#")) history.pushState(null, "", hash);
  showNewView(focus ?? left);
}

/**
 * @param {string[]} zoom
 * @param {FocusPlace} [focus]
 */
function zoomTo(zoom, focus) {
  go({ zoom, toggled: [] }, focus);
}

/**
 * Shows one file, with its row open.
 * @param {ShippedFile} file
 */
function goToFile(file) {
  go({ tab: "files", search: file.path, zoom: [], layout: "", toggled: [] }, { region: "panel", key: keyOfFile(file) });
}

/**
 * What the search and the zoom leave.
 * @typedef {object} Scope
 * @property {Search} search
 * @property {Branch} found All that the search finds.
 * @property {Branch} branch The part of that in the zoom.
 * @property {ShippedFile[]} files Those of `branch`.
 * @property {(file: ShippedFile | undefined) => boolean} isInZoom
 */

/** @type {{query: string, grouping: Grouping, search: Search, found: Branch} | undefined} */
let lastSearch;

/** @returns {Scope} */
function scopeOfView() {
  if (lastSearch?.query !== view.search || lastSearch.grouping !== view.grouping) {
    const search = searchFor(view.search);
    const found = filterTree(wholeTree(view.grouping), search.findsFile);
    lastSearch = { query: view.search, grouping: view.grouping, search, found };
  }
  const { search, found } = lastSearch;
  const nearest = followWay(found, view.zoom);
  const branch = nearest.way.length === view.zoom.length ? nearest : emptyBranch(view.zoom);
  const folder = `${view.zoom.join("/")}/`;
  /** @type {(file: ShippedFile) => boolean} */
  const isBelow =
    view.grouping === "folder"
      ? (file) => file.path.startsWith(folder)
      : (file) => view.zoom.every((name, depth) => wayTo(file, "type")[depth] === name);
  return {
    search,
    found,
    branch,
    files: filesIn(branch),
    isInZoom: (file) => view.zoom.length === 0 || (file !== undefined && isBelow(file)),
  };
}
