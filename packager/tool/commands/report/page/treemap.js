// The treemap, its legend and its tip.

const folderHeading = 18;
const folderMargin = 3;
const smallFoldersAtOnce = 10;

/** @type {WeakMap<EventTarget, Part>} */
const partByTile = new WeakMap();

/** @param {Part} part */
function describePart({ name, size, packed, branch, file }) {
  const sizes = `${shownSize(size)} raw, ${shownSize(packed)} packed`;
  return branch
    ? [`${branch.way.join("/")}/`, `${counted(branch.count, "file")}, ${sizes}`]
    : [file?.path ?? `${name}, too small to draw`, sizes];
}

/**
 * Names the folders that the treemap has no room to name, those nearest to the top first.
 * @param {Branch} top
 * @param {Branch[]} folders
 */
function showSmallFolders(top, folders) {
  const { measure } = view;
  const first = folders
    .sort((a, b) => a.way.length - b.way.length || b[measure] - a[measure])
    .slice(0, smallFoldersAtOnce);
  // The heading of the treemap's only folder need not be repeated.
  const [only, second] = foldersIn(top);
  const base = second || folders.includes(only) ? top : only;
  const buttons = first.map((folder) => {
    const open = () => zoomTo(folder.way, { region: "treemap", key: "" });
    const size = make("span", "quiet", shownSize(folder[measure]));
    return keyed(makeButton("link", open, `${nameBelow(base, folder)} `, size), keyOfFolder(folder.way));
  });
  const holder = byId("small-folders");
  holder.hidden = folders.length === 0;
  holder.replaceChildren(make("span", "quiet", "Small folders:"), ...buttons);
  const left = folders.length - first.length;
  if (left > 0) holder.append(make("span", "quiet", `and ${numberFormat.format(left)} more`));
}

/**
 * The keyboard and screen readers get the tiles directly in the zoom. The others are a click or a zoom away.
 * @param {Scope} scope
 */
function drawTreemap({ branch: top, files: shown }) {
  const map = byId("treemap");
  const tiles = document.createDocumentFragment();
  /** @type {Branch[]} */
  const smallFolders = [];
  /** @type {(parent: Branch, room: Box) => void} */
  const draw = (parent, room) => {
    const parts = partsOf(parent, room);
    const unlabelled = new Set(foldersIn(parent));
    const weights = parts.map((part) => part[view.measure]);
    squarify(weights, room).forEach((box, at) => {
      const part = parts[at];
      const tile = tiles.appendChild(makeTile(parent === top ? "button" : "div", part, box));
      partByTile.set(tile, part);
      if (parent === top) {
        keyed(tile, part.branch ? keyOfFolder(part.branch.way) : part.file ? keyOfFile(part.file) : `rest ${at}`);
        tile.classList.add("entry");
        const count = part.branch ? `, ${counted(part.branch.count, "file")}` : "";
        tile.ariaLabel = visible(`${part.name} ${shownSize(part[view.measure])}${count}`);
        tile.tabIndex = at === 0 ? 0 : -1;
      } else {
        tile.ariaHidden = "true";
      }
      if (!part.branch) return;
      const look = lookOf(part, box);
      if (look !== "bare") unlabelled.delete(part.branch);
      if (look !== "open") return;
      draw(part.branch, {
        x: box.x + folderMargin,
        y: box.y + folderHeading,
        width: box.width - 2 * folderMargin,
        height: box.height - folderHeading - folderMargin,
      });
    });
    for (const folder of unlabelled) smallFolders.push(folder);
  };
  draw(top, { x: 0, y: 0, width: map.clientWidth + 1, height: map.clientHeight + 1 });
  const nothing = top.count === 0 ? "No file here matches the search." : "These files are empty.";
  map.replaceChildren(tiles.hasChildNodes() ? tiles : make("p", "empty", nothing));
  byId("tip").hidden = true;
  showSmallFolders(top, smallFolders);
  byId("legend").replaceChildren(
    ...sizesByKind(shown).map(([kind, size]) =>
      make("span", "", make("i", `swatch ${classOfKind(kind)}`), `${kind} `, make("span", "quiet", shownSize(size))),
    ),
  );
}

/** @param {Event} event */
function partUnder(event) {
  const tile = /** @type {Element} */ (event.target).closest(".tile");
  return tile ? partByTile.get(tile) : undefined;
}

/**
 * @param {Part | undefined} part
 * @param {{x: number, y: number}} point In the window.
 */
function showTip(part, { x, y }) {
  const tip = byId("tip");
  tip.hidden = !part;
  if (!part) return;
  const [title, sizes] = describePart(part);
  tip.replaceChildren(make("p", "path", title), make("p", "quiet", sizes));
  const beside = (/** @type {number} */ pointer, /** @type {number} */ size, /** @type {number} */ room) =>
    `${Math.max(0, pointer + size + 30 < room ? pointer + 14 : pointer - size - 14)}px`;
  tip.style.left = "0";
  tip.style.left = beside(x, tip.offsetWidth, innerWidth);
  tip.style.top = beside(y, tip.offsetHeight, innerHeight);
}

/**
 * Zooms to a folder, or to the one around a file. A file that lies directly in the zoom opens in the table.
 * @param {Part} part
 */
function openPart({ branch, parent, file }) {
  const { way } = branch ?? parent;
  if (way.length > view.zoom.length) zoomTo(way, { region: "treemap", key: file ? keyOfFile(file) : "" });
  else if (file) openRow(file);
  else go({ tab: "files" }, { region: "panel", key: "" });
}

/** @param {ShippedFile} file One that the search and the zoom leave. */
function openRow(file) {
  const place = { region: "panel", key: keyOfFile(file) };
  go({ tab: "files", toggled: [file.path] }, place);
  // The search may have opened it already, and then that closed it.
  const row = /** @type {HTMLElement} */ (document.activeElement);
  if (row.ariaExpanded === "false") row.click();
  row.scrollIntoView({ block: "center" });
}

function listenToTreemap() {
  const map = byId("treemap");
  const hideTip = () => (byId("tip").hidden = true);
  map.addEventListener("click", (event) => {
    const part = partUnder(event);
    if (part) openPart(part);
  });
  map.addEventListener("pointermove", (event) => showTip(partUnder(event), event));
  map.addEventListener("pointerleave", hideTip);
  map.addEventListener("focusout", hideTip);
  addEventListener("scroll", hideTip);
  // Tab stops at one tile only.
  map.addEventListener("focusin", (event) => {
    if (!partUnder(event)) return;
    for (const tile of selectAll(map, ".entry")) tile.tabIndex = tile === event.target ? 0 : -1;
  });
  listenToArrows(map, ".entry", { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }, (tile) => {
    tile.focus();
    showTip(partByTile.get(tile), tile.getBoundingClientRect());
  });
}
