// Files grouped by folder or by type.

/** @typedef {"folder" | "type"} Grouping */

/**
 * Its count and sizes are those of all files at or below it.
 * @typedef {object} Branch
 * @property {string[]} way The names that lead here from the top.
 * @property {Map<string, Branch>} branches
 * @property {ShippedFile[]} leaves
 * @property {number} count
 * @property {number} size
 * @property {number} packed
 */

/**
 * @param {ShippedFile} file
 * @param {Grouping} grouping
 */
function wayTo(file, grouping) {
  return grouping === "type" ? [file.kind, file.extension || "no extension"] : file.path.split("/").slice(0, -1);
}

/**
 * @param {string[]} way
 * @returns {Branch}
 */
function emptyBranch(way) {
  return { way, branches: new Map(), leaves: [], count: 0, size: 0, packed: 0 };
}

/** @type {Map<Grouping, Branch>} */
const wholeTrees = new Map();

/**
 * Every file. Its totals are left for filterTree().
 * @param {Grouping} grouping
 */
function wholeTree(grouping) {
  const known = wholeTrees.get(grouping);
  if (known) return known;
  const top = emptyBranch([]);
  for (const file of files) {
    let branch = top;
    for (const name of wayTo(file, grouping)) {
      let next = branch.branches.get(name);
      if (!next) branch.branches.set(name, (next = emptyBranch([...branch.way, name])));
      branch = next;
    }
    branch.leaves.push(file);
  }
  wholeTrees.set(grouping, top);
  return top;
}

/**
 * A copy that has only the files to keep, and no empty branches.
 * @param {Branch} branch
 * @param {(file: ShippedFile) => boolean} keeps
 */
function filterTree(branch, keeps) {
  const copy = emptyBranch(branch.way);
  copy.leaves = branch.leaves.filter(keeps);
  copy.count = copy.leaves.length;
  copy.size = totalOf(copy.leaves, "size");
  copy.packed = totalOf(copy.leaves, "packed");
  for (const [name, whole] of branch.branches) {
    const child = filterTree(whole, keeps);
    if (child.count === 0) continue;
    copy.branches.set(name, child);
    copy.count += child.count;
    copy.size += child.size;
    copy.packed += child.packed;
  }
  return copy;
}

/**
 * The branch at the end of `way`, or the last on it that the tree has.
 * @param {Branch} top
 * @param {string[]} way
 */
function followWay(top, way) {
  let branch = top;
  for (const name of way) {
    const next = branch.branches.get(name);
    if (!next) break;
    branch = next;
  }
  return branch;
}

/**
 * @param {Branch} branch
 * @param {ShippedFile[]} found
 */
function filesIn(branch, found = []) {
  for (const file of branch.leaves) found.push(file);
  for (const child of branch.branches.values()) filesIn(child, found);
  return found;
}

/**
 * A folder that holds nothing but a folder gives way to that one.
 * @param {Branch} parent
 */
function foldersIn(parent) {
  return Array.from(parent.branches.values(), (branch) => {
    while (branch.leaves.length === 0 && branch.branches.size === 1) [branch] = branch.branches.values();
    return branch;
  });
}

/**
 * The way from `parent` down to `branch`, as a path.
 * @param {Branch} parent
 * @param {Branch} branch
 */
function nameBelow(parent, branch) {
  return `${branch.way.slice(parent.way.length).join("/")}/`;
}
