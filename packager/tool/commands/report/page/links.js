// Which files name which.

/**
 * @typedef {object} Link
 * @property {ShippedFile} from
 * @property {number[]} to The files that it may stand for. A sure link has one.
 * @property {string} kind
 * @property {boolean} isSure
 * @property {number} line 0 when unknown.
 * @property {string} text
 * @property {string} within The file that holds the text, when `from` is the package around it.
 */

/** @type {Map<number[], Link[]>} */
const linksByGroup = new Map();
/** @type {Map<ShippedFile, Link[]>} */
const linksBySource = new Map();
/** @type {Map<number, number[][]>} */
const groupsByFile = new Map();
/** How many files surely name each file. */
const sureNamerCounts = new Uint32Array(files.length);

for (const [from, group, kind, isSure, line, text, within = ""] of report.links) {
  const link = { from: files[from], to: report.groups[group], kind, isSure: isSure === 1, line, text, within };
  addToList(linksByGroup, link.to, link);
  addToList(linksBySource, link.from, link);
  if (link.isSure) ++sureNamerCounts[link.to[0]];
}
for (const group of linksByGroup.keys()) {
  for (const position of group) addToList(groupsByFile, position, group);
}

/** The surest first. */
const linkKinds = ["reference", "import", "possible", "text", "id", "word", "prefix", "variant"];

/**
 * @param {Link} a
 * @param {Link} b
 */
function bySureness(a, b) {
  return (
    Number(b.isSure) - Number(a.isSure) ||
    linkKinds.indexOf(a.kind) - linkKinds.indexOf(b.kind) ||
    a.to.length - b.to.length
  );
}

/**
 * The surest link from each other file that names this one, in no order.
 * @param {ShippedFile} file
 */
function linksTo(file) {
  /** @type {Map<ShippedFile, Link>} */
  const surest = new Map();
  for (const group of groupsByFile.get(file.position) ?? []) {
    for (const link of linksByGroup.get(group) ?? []) {
      const rival = surest.get(link.from);
      if (link.from !== file && (!rival || bySureness(link, rival) < 0)) surest.set(link.from, link);
    }
  }
  return [...surest.values()];
}

const unnamedFiles = new Set(report.unnamed.map((position) => files[position]));

/** @param {ShippedFile} file */
function isOnlyGuessed(file) {
  return sureNamerCounts[file.position] === 0 && groupsByFile.has(file.position) && !unnamedFiles.has(file);
}
