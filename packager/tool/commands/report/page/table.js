// The table of folders and files.

/**
 * @typedef {object} Column
 * @property {string} id
 * @property {string} title
 * @property {number} sign -1 when the largest comes first.
 * @property {(file: ShippedFile) => number | string} ofFile
 * @property {(branch: Branch) => number | string} ofFolder
 */

/** @typedef {{item: ShippedFile | Branch, name: string, depth: number}} Row */

/** @type {Column[]} */
const columns = [
  { id: "name", title: "Name", sign: 1, ofFile: (file) => file.path, ofFolder: (branch) => branch.way.join("/") },
  { id: "type", title: "Type", sign: 1, ofFile: (file) => file.type, ofFolder: () => "" },
  {
    id: "namers",
    title: "Named by",
    sign: -1,
    // A file that only guesses name comes between those with one namer and those with none.
    ofFile: (file) => sureNamerCounts[file.position] || (isOnlyGuessed(file) ? 0.5 : 0),
    ofFolder: () => Infinity,
  },
  { id: "size", title: "Raw", sign: -1, ofFile: (file) => file.size, ofFolder: (branch) => branch.size },
  { id: "packed", title: "Packed", sign: -1, ofFile: (file) => file.packed, ofFolder: (branch) => branch.packed },
];
/** More rows than this do not open by themselves. */
const mostOpenedBySearch = 3;

function tableOrder() {
  const byName = (/** @type {string} */ wanted) => columns.find(({ id }) => id === wanted);
  const column = byName(view.sort) ?? /** @type {Column} */ (byName(view.measure));
  return { column, sign: view.order === "reversed" ? -column.sign : column.sign };
}

/**
 * @template {Row} SomeRow
 * @param {SomeRow[]} rows
 */
function sortRows(rows) {
  const { column, sign } = tableOrder();
  return rows
    .map((row) => ({ row, key: "way" in row.item ? column.ofFolder(row.item) : column.ofFile(row.item) }))
    .sort((a, b) => (a.key < b.key ? -sign : a.key > b.key ? sign : 0))
    .map(({ row }) => row);
}

/** @type {{column: Column, sign: number, rows: (Row & {item: ShippedFile})[]} | undefined} */
let everyFlatRow;

/**
 * All files are sorted once for each order, so that a search need not sort.
 * @param {ShippedFile[]} some
 */
function flatRows(some) {
  const { column, sign } = tableOrder();
  if (everyFlatRow?.column !== column || everyFlatRow.sign !== sign) {
    everyFlatRow = { column, sign, rows: sortRows(files.map((item) => ({ item, name: item.path, depth: 0 }))) };
  }
  const isShown = new Uint8Array(files.length);
  for (const file of some) isShown[file.position] = 1;
  return everyFlatRow.rows.filter(({ item }) => isShown[item.position]);
}

/**
 * What lies directly in a branch. A folder that has no other beside it is followed by its content.
 * @param {Branch} parent
 * @returns {Row[]}
 */
function folderRows(parent, depth = 0) {
  const folders = foldersIn(parent);
  const nameOf = (/** @type {ShippedFile} */ file) => (view.grouping === "type" ? file.path : file.name);
  const rows = sortRows([
    ...folders.map((item) => ({ item, name: nameBelow(parent, item), depth })),
    ...parent.leaves.map((item) => ({ item, name: nameOf(item), depth })),
  ]);
  if (depth > 0 || folders.length !== 1 || folders[0].branches.size === 0) return rows;
  return rows.flatMap((row) => (row.item === folders[0] ? [row, ...folderRows(folders[0], 1)] : [row]));
}

/** @param {ShippedFile} file */
function makeNamersCell(file) {
  const links = linksTo(file);
  const sure = links.filter((link) => link.isSure);
  const guesses = links.length - sure.length;
  const cell = make("td", "namers");
  if (sure.length > 0) {
    const [{ from, line }] = sure;
    cell.append(visible(`${from.name}${line > 0 ? `:${line}` : ""}`));
    if (sure.length > 1) cell.append(` and ${numberFormat.format(sure.length - 1)} more`);
  }
  if (guesses > 0) cell.append(" ", make("span", "tag guess", counted(guesses, "guess", "guesses")));
  return cell;
}

/**
 * @param {Row} row
 * @param {HTMLElement} button
 * @param {...HTMLElement} cells Those between the name and the sizes.
 */
function makeRow({ item, depth }, button, ...cells) {
  const sizes = [make("td", "size", shownSize(item.size)), make("td", "packed", shownSize(item.packed))];
  const row = make("tr", "row", make("td", "name", button), ...cells, ...sizes);
  row.style.setProperty("--depth", String(Math.min(depth, 8)));
  // The whole row is as good as its button, but not for a drag that selects text.
  row.addEventListener("click", (event) => {
    if (event.composedPath().includes(button) || getSelection()?.type === "Range") return;
    button.focus();
    button.click();
  });
  return row;
}

/**
 * @param {Row} row
 * @param {Branch} branch
 */
function makeFolderRow(row, branch) {
  const open = () => zoomTo(branch.way, { region: "panel", key: "" });
  const button = keyed(makeButton("entry folder", open, make("span", "path", row.name)), keyOfFolder(branch.way));
  return makeRow(row, button, make("td", "type", counted(branch.count, "file")), make("td", "namers"));
}

/**
 * @param {Row} row
 * @param {ShippedFile} file
 * @param {boolean} isOpen
 */
function makeFileRows(row, file, isOpen) {
  const show = (/** @type {boolean} */ shown) => {
    button.ariaExpanded = String(shown);
    if (!shown) return;
    const cell = Object.assign(make("td", "", makeDetails(file)), { colSpan: columns.length });
    line.after(make("tr", "opened", cell));
  };
  const toggle = () => {
    const others = view.toggled.filter((path) => path !== file.path);
    amendView({ toggled: others.length < view.toggled.length ? others : [...others, file.path] });
    const wasOpen = button.ariaExpanded === "true";
    if (wasOpen) line.nextElementSibling?.remove();
    show(!wasOpen);
  };
  const button = keyed(makeButton("entry", toggle, makePath(row.name)), keyOfFile(file));
  const type = make("td", "type", make("i", `swatch ${classOfKind(file.kind)}`), file.type);
  const line = makeRow(row, button, type, makeNamersCell(file));
  const rows = document.createDocumentFragment();
  rows.append(line);
  show(isOpen);
  return rows;
}

/** @param {Column} column */
function makeSortingHeading(column) {
  const { column: chosen, sign } = tableOrder();
  const choose = () => go({ sort: column.id, order: column === chosen && sign === column.sign ? "reversed" : "" });
  const heading = make("th", column.id, keyed(makeButton("", choose, column.title), `column ${column.id}`));
  if (column === chosen) heading.ariaSort = sign < 0 ? "descending" : "ascending";
  return heading;
}

/**
 * A search opens the file that it names exactly, or the only one that it finds.
 * @param {Row[]} rows
 * @param {Search} search
 * @param {(column: Column) => HTMLElement} makeHeading
 */
function makeTable(rows, search, makeHeading = makeSortingHeading) {
  const found = rows.filter(({ item }) => !("way" in item) && (search.isExactly(item) || rows.length === 1));
  const sought = new Set(!search.isEmpty && found.length <= mostOpenedBySearch ? found : []);
  const toggled = new Set(view.toggled);
  const isToggled = (/** @type {Row} */ { item }) => "path" in item && toggled.has(item.path);
  const render = (/** @type {Row} */ row) =>
    "way" in row.item ? makeFolderRow(row, row.item) : makeFileRows(row, row.item, sought.has(row) !== isToggled(row));
  // An open row must not hide behind "Show more".
  const first = new Set(rows.filter((row, at) => sought.has(row) || (at >= rowsAtOnce && isToggled(row))));
  const body = make("tbody", "");
  const more = fillInSteps(body, [...first, ...rows.filter((row) => !first.has(row))], render, first.size + rowsAtOnce);
  return make("div", "", make("table", "", make("thead", "", make("tr", "", ...columns.map(makeHeading))), body), more);
}

/**
 * Closes the open row that the focus is on or in.
 * @returns {boolean} Whether there was one.
 */
function closeFocusedRow() {
  const row = document.activeElement?.closest("tr");
  const owner = row?.matches(".opened") ? row.previousElementSibling : row;
  const [button] = owner ? selectAll(owner, "[aria-expanded=true]") : [];
  button?.focus();
  button?.click();
  return button !== undefined;
}
