// The rectangles of the treemap. Their number depends on the screen, not on the number of files.

/**
 * What one rectangle shows: a folder, a file, or the rest that is too small to draw.
 * @typedef {object} Part
 * @property {string} name
 * @property {number} size
 * @property {number} packed
 * @property {Branch} parent
 * @property {Branch} [branch]
 * @property {ShippedFile} [file]
 * @property {ShippedFile[]} [rest]
 */

/** In square pixels. A folder needs more, for its name. */
const smallestArea = { file: 160, folder: 600 };
const tinyLetterWidth = 5.5;

/**
 * The size that each kind of file takes, largest first.
 * @param {ShippedFile[]} some
 */
function sizesByKind(some) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const file of some) sizes.set(file.kind, (sizes.get(file.kind) ?? 0) + file[view.measure]);
  return [...sizes].sort((a, b) => b[1] - a[1]);
}

/**
 * Largest first. What is too small for `room` becomes one part for each kind of file.
 * @param {Branch} parent
 * @param {Box} room
 */
function partsOf(parent, room) {
  const { measure } = view;
  const bytesPerPixel = parent[measure] / (room.width * room.height);
  /** @type {Part[]} */
  const parts = [];
  /** @type {Map<string, ShippedFile[]>} */
  const rests = new Map();
  for (const branch of foldersIn(parent)) {
    if (branch[measure] >= smallestArea.folder * bytesPerPixel) {
      parts.push({ name: nameBelow(parent, branch), size: branch.size, packed: branch.packed, parent, branch });
    } else {
      for (const file of filesIn(branch)) addToList(rests, file.kind, file);
    }
  }
  for (const file of parent.leaves) {
    if (file[measure] >= smallestArea.file * bytesPerPixel) {
      parts.push({ name: file.name, size: file.size, packed: file.packed, parent, file });
    } else {
      addToList(rests, file.kind, file);
    }
  }
  for (const rest of rests.values()) {
    const name = counted(rest.length, "file");
    parts.push({ name, size: totalOf(rest, "size"), packed: totalOf(rest, "packed"), parent, rest });
  }
  return parts.filter((part) => part[measure] > 0).sort((a, b) => b[measure] - a[measure]);
}

/**
 * How a part is drawn. An "open" folder has its content on top of it. A folder's name is set smaller, or upright,
 * before it is left out.
 * @param {Part} part
 * @param {Box} box
 */
function lookOf(part, { width, height }) {
  if (part.branch && width > 56 && height > 48) return "open";
  if (width > 56 && height > 18) return "named";
  if (!part.branch) return width > 44 && height > 18 ? "named" : "bare";
  if (Math.min(width, height) < 12) return "bare";
  return height > width * 1.3 && part.name.length * tinyLetterWidth > width ? "tiny upright" : "tiny";
}

/**
 * @param {"button" | "div"} tag
 * @param {Part} part
 * @param {Box} box
 */
function makeTile(tag, part, box) {
  const look = lookOf(part, box);
  const tile = make(tag, `tile ${look}`);
  if (part.branch) tile.classList.add("folder");
  if (part.rest) tile.classList.add("rest");
  if (look !== "open") {
    const kind = part.file?.kind ?? sizesByKind(part.branch ? filesIn(part.branch) : (part.rest ?? []))[0][0];
    tile.classList.add(classOfKind(kind));
  }
  if (look !== "bare") tile.append(make("span", "", part.name));
  if (look === "open" ? box.width > 130 : box.width > 56 && box.height > 34) {
    tile.append(" ", make("small", "", shownSize(part[view.measure])));
  }
  const [left, top] = [Math.round(box.x), Math.round(box.y)];
  const [width, height] = [Math.round(box.x + box.width) - left - 1, Math.round(box.y + box.height) - top - 1];
  tile.style.cssText = `left:${left}px;top:${top}px;width:${Math.max(width, 0)}px;height:${Math.max(height, 0)}px`;
  return tile;
}
