// The lists under the treemap, and their tabs.

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {number} count
 * @property {() => Node[]} render
 */

/**
 * @template T
 * @typedef {object} ListOf
 * @property {string} id
 * @property {string} title
 * @property {T[]} items
 * @property {(item: T) => boolean} isFound By the search.
 * @property {(item: T) => boolean} isInZoom
 * @property {(shown: T[]) => Node[]} render
 * @property {(item: T) => boolean} [isCounted]
 * @property {string} none What to say when the whole game has none.
 */

const guessedFiles = files.filter(isOnlyGuessed);
const leftOutFiles = report.leftOut.map(([path, phrase]) => ({ file: fileFromRow([path, 0, 0, "", ""], -1), phrase }));

/**
 * @param {string} text
 * @param {string} label
 * @param {Partial<View>} change
 * @param {FocusPlace} focus
 */
function makeNotice(text, label, change, focus = { region: "panel", key: "" }) {
  const action = () => go({ ...change, toggled: [] }, focus);
  return make("p", "notice", `${text} `, keyed(makeButton("link", action, label), label));
}

/**
 * A list follows the search and the zoom, and says what they hide.
 * @template T
 * @param {ListOf<T>} list
 * @returns {Panel}
 */
function panelOf({ id, title, items, isFound, isInZoom, render, isCounted, none }) {
  const found = items.filter(isFound);
  const shown = found.filter(isInZoom);
  const outside = found.length - shown.length;
  const renderWithNotices = () => {
    if (items.length === 0) return [make("p", "empty", none)];
    if (found.length === 0) {
      const text = `The search finds none of the ${numberFormat.format(items.length)} in this list.`;
      return [makeNotice(text, "Show all", { search: "", zoom: [] })];
    }
    const content = shown.length > 0 ? render(shown) : [];
    // That a folder leaves out other files goes without saying.
    if (outside === 0 || (id === "files" && found.length === items.length)) return content;
    const more = shown.length > 0 ? counted(outside, "more is", "more are") : counted(outside, "is", "are");
    return [makeNotice(`${more} outside ${view.zoom.join("/")}.`, "Zoom out", { zoom: [] }), ...content];
  };
  return { id, title, count: isCounted ? shown.filter(isCounted).length : shown.length, render: renderWithNotices };
}

/** @param {number[]} set */
function makeIdenticalSet(set) {
  const sizes = ` of ${shownSize(files[set[0]].size)}; one would save ${shownSize(wasteOf(set))} packed`;
  const title = make("strong", "", `${numberFormat.format(set.length)} copies`);
  return make("li", "", title, make("span", "quiet", sizes), makeFileList(set, "set"));
}

/** @param {Scope} scope */
function makeFilesPanel({ search, branch, files: shown }) {
  const isFlat = view.layout === "flat" || (view.layout !== "folders" && !search.isEmpty);
  const choices = Object.entries({ folders: "By folder", flat: "All files" }).map(([layout, label]) => {
    const button = makeButton("", () => go({ layout }), label);
    button.ariaPressed = String(isFlat === (layout === "flat"));
    return keyed(button, layout);
  });
  const choice = Object.assign(make("div", "choice", ...choices), { role: "group", ariaLabel: "Rows" });
  return [
    make("div", "lead spread", "Open a file to see what names it, and what it names.", choice),
    makeTable(isFlat ? flatRows(shown) : folderRows(branch), search),
  ];
}

/**
 * @param {Scope} scope
 * @returns {Panel[]}
 */
function panelsFor(scope) {
  const { search, isInZoom } = scope;
  const ofFiles = { isFound: search.findsFile, isInZoom };
  const tableUnder = (/** @type {string} */ lead) => (/** @type {ShippedFile[]} */ shown) => [
    make("p", "lead", lead),
    makeTable(flatRows(shown), search),
  ];
  const panels = [
    panelOf({ id: "files", title: "Files", items: files, ...ofFiles, render: () => makeFilesPanel(scope), none: "" }),
    panelOf({
      id: "identical",
      title: "Identical files",
      items: report.identical,
      isFound: (set) => set.some((at) => search.findsFile(files[at])),
      isInZoom: (set) => set.some((at) => isInZoom(files[at]) && search.findsFile(files[at])),
      render: (shown) => [makeList(shown, makeIdenticalSet)],
      none: "No two files are identical.",
    }),
    panelOf({
      id: "unnamed",
      title: "Named by nothing",
      items: [...unnamedFiles],
      ...ofFiles,
      render: tableUnder("No other file names these. The game may still load them by a name that it puts together."),
      none: "Every asset is named, or may be.",
    }),
    panelOf({
      id: "guessed",
      title: "Only guesses",
      items: guessedFiles,
      ...ofFiles,
      render: tableUnder("Other files may name these, but none is sure to. Pruning follows guesses too."),
      none: "No file is named by guesses alone.",
    }),
    panelOf({
      id: "libraries",
      title: "Libraries",
      items: report.libraries,
      isFound: ({ name, position }) => (position < 0 ? search.findsText([name]) : search.findsFile(files[position])),
      isInZoom: ({ position }) => isInZoom(files[position]),
      isCounted: isShippedLibrary,
      render: (shown) => makeLibraries(shown, search),
      none: "There is no executable whose libraries could be read.",
    }),
    panelOf({
      id: "diagnostics",
      title: "Diagnostics",
      items: report.diagnostics,
      isFound: ({ position, file, severity, code, message, note, help }) =>
        search.findsText([files[position]?.path ?? file, file, severity, code, message, note, help]),
      isInZoom: ({ position }) => isInZoom(files[position]),
      render: (shown) => [makeList(shown, makeDiagnostic)],
      none: "The checks found no problems.",
    }),
    panelOf({
      id: "left-out",
      title: "Left out",
      items: leftOutFiles,
      isFound: ({ file, phrase }) => search.findsText([file.path, phrase]),
      isInZoom: ({ file }) => isInZoom(file),
      render: (shown) => [
        makeList(shown, ({ file, phrase }) => make("li", "", makePath(file.path), make("p", "quiet", phrase))),
      ],
      none: "Nothing was left out.",
    }),
  ];
  // A release no longer knows what was left out of it.
  return panels.filter(({ id }) => id !== "left-out" || !report.isRelease);
}

/** @param {Scope} scope */
function showPanels(scope) {
  const panels = panelsFor(scope);
  const open = panels.find(({ id }) => id === view.tab) ?? panels[0];
  const tabs = panels.map(({ id, title, count }) => {
    const choose = () => go({ tab: id }, { region: "tabs", key: id });
    const tab = keyed(makeButton("", choose, `${title} `, make("span", "tag", numberFormat.format(count))), id);
    const isOpen = id === open.id;
    tab.setAttribute("aria-controls", "panel");
    return Object.assign(tab, {
      id: `tab-${id}`,
      role: "tab",
      ariaSelected: String(isOpen),
      tabIndex: isOpen ? 0 : -1,
    });
  });
  byId("tabs").replaceChildren(...tabs);
  byId("panel").setAttribute("aria-labelledby", `tab-${open.id}`);
  byId("panel").replaceChildren(...open.render());
}

function listenToPanels() {
  listenToArrows(byId("tabs"), "[role=tab]", { ArrowLeft: -1, ArrowRight: 1 }, (tab) => tab.click());
  listenToArrows(byId("panel"), ".entry", { ArrowUp: -1, ArrowDown: 1 });
}
