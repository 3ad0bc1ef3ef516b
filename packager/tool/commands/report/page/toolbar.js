// The path of the zoom, the search box, and the choices above the treemap.

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
/** In milliseconds. A search is drawn when the typing pauses, as a large game takes longer than a key press. */
const typingPause = 80;
let typingTimer = 0;
/** The address that typing last led to. More typing from there is the same step in the history. */
let typedHash = "";

/** @param {Scope} scope */
function showToolbar({ search, found, branch }) {
  const crumbs = ["All", ...view.zoom].map((name, depth) => {
    const way = view.zoom.slice(0, depth);
    const key = keyOfFolder(way);
    const crumb = makeButton("link", () => zoomTo(way, { region: "crumbs", key }), name);
    if (depth === view.zoom.length) crumb.ariaCurrent = "location";
    return keyed(crumb, key);
  });
  byId("crumbs").replaceChildren(...crumbs);
  const count = search.isEmpty ? counted(branch.count, "file") : counted(branch.count, "match", "matches");
  const sizes = `${shownSize(branch[view.measure])} ${view.measure === "size" ? "raw" : "packed"}`;
  byId("status").replaceChildren(make("span", "quiet", `${count}, ${sizes}`));
  if (!search.isEmpty && found.count > branch.count) {
    const text = `${counted(found.count - branch.count, "match is", "matches are")} outside ${view.zoom.at(-1)}.`;
    byId("status").append(" ", makeNotice(text, "Search everywhere", { zoom: [] }, { region: "crumbs", key: "" }));
  }
  for (const button of selectAll(document, "#grouping button, #measure button")) {
    const value = button.getAttribute("value");
    button.ariaPressed = String(value === view.grouping || value === view.measure);
  }
  // Setting it would move the caret.
  if (searchBox.value !== view.search) searchBox.value = view.search;
}

function cancelTypingTimer() {
  clearTimeout(typingTimer);
  byId("main").ariaBusy = "false";
}

function showTypedSearch() {
  if (location.hash === typedHash && typedHash !== "") {
    amendView({});
    showNewView(currentFocus());
  } else {
    go({});
  }
  typedHash = view.search === "" ? "" : location.hash;
}

/** Escape undoes one thing: an open row, the search in its box, a step of the zoom, or else the search. */
function stepBack() {
  if (closeFocusedRow()) return;
  const isInBox = document.activeElement === searchBox;
  if (view.search !== "" && (isInBox || view.zoom.length === 0)) return go({ search: "", toggled: [] });
  if (view.zoom.length === 0) return;
  // The focus goes to the folder that is left, or else stays where it is.
  const region = document.activeElement === document.body ? "crumbs" : currentFocus()?.region;
  const showsFolders = region === "treemap" || region === "panel" || region === "crumbs";
  zoomTo(view.zoom.slice(0, -1), showsFolders ? { region, key: keyOfFolder(view.zoom) } : undefined);
}

function listenToToolbar() {
  searchBox.addEventListener("input", () => {
    // At once, so that a click before the pause ends does not lose it.
    Object.assign(view, { search: searchBox.value, toggled: [] });
    clearTimeout(typingTimer);
    typingTimer = setTimeout(showTypedSearch, typingPause);
    byId("main").ariaBusy = "true";
  });
  searchBox.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Or the same key press would close the row that gets the focus.
    event.preventDefault();
    showTypedSearch();
    restoreFocus({ region: "panel", key: "" });
  });
  for (const button of selectAll(byId("grouping"), "button")) {
    const grouping = /** @type {Grouping} */ (button.getAttribute("value"));
    button.addEventListener("click", () => grouping !== view.grouping && go({ grouping, zoom: [], toggled: [] }));
  }
  for (const button of selectAll(byId("measure"), "button")) {
    const measure = /** @type {Measure} */ (button.getAttribute("value"));
    button.addEventListener("click", () => go({ measure }));
  }
  addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      event.preventDefault();
      stepBack();
    } else if (event.key === "/" && event.target !== searchBox) {
      event.preventDefault();
      searchBox.focus();
      searchBox.select();
    }
  });
}
