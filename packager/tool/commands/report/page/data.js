// The report's data, which report_page.cpp writes. The scripts of this folder run as one, in the order given there.

/** @typedef {[path: string, size: number, packed: number, reason: string, type: string]} FileRow */
/**
 * `within` is the file that holds the text, when `from` is the package around it.
 * @typedef {[from: number, group: number, kind: string, isSure: 0 | 1, line: number, text: string, within?: string]}
 *   LinkRow
 */

/**
 * @typedef {object} Diagnostic
 * @property {string} severity
 * @property {string} code
 * @property {string} file As the command line shows it.
 * @property {number} position
 * @property {number} line
 * @property {string} message
 * @property {string} note
 * @property {string} help
 */

/**
 * @typedef {object} Library
 * @property {string} name
 * @property {number} position Of its file.
 * @property {"release" | "system" | "nobody"} supplier
 * @property {number[]} needs
 * @property {number} neededBy The first that asks for it.
 */

/**
 * Files, groups and libraries are given by position, and -1 is none.
 * @typedef {object} ReportData
 * @property {string} name
 * @property {string} version
 * @property {string} target
 * @property {boolean} isRelease
 * @property {string} gameship
 * @property {FileRow[]} files
 * @property {LinkRow[]} links
 * @property {number[][]} groups The files that a link may stand for.
 * @property {number[][]} identical
 * @property {number[]} unnamed
 * @property {Library[]} libraries
 * @property {string[]} libraryNotes
 * @property {Diagnostic[]} diagnostics
 * @property {[path: string, phrase: string][]} leftOut
 */

/**
 * @typedef {object} ShippedFile
 * @property {number} position In the order of paths.
 * @property {string} path
 * @property {string} name
 * @property {string} extension
 * @property {number} size
 * @property {number} packed
 * @property {string} reason
 * @property {string} kind
 * @property {string} type What its meta says, or else its kind.
 */

/** @typedef {"size" | "packed"} Measure */

/** @type {ReportData} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

const kindByExtension = new Map(
  Object.entries({
    Images: "png jpg jpeg bmp tga dds ktx ktx2 webp gif hdr exr svg ico icns psd xcf ase aseprite tif tiff qoi",
    Audio: "wav ogg mp3 flac opus aiff m4a mid midi mod xm it s3m bank sf2",
    Models: "obj mtl gltf glb fbx dae blend 3ds ply stl md2 md3 iqm mesh anim g3d b3d",
    Data: "json jsonc scene prefab xml yaml yml toml ini cfg csv txt md tmx tsx tmj tsj ldtk ldtkl atlas map po mo db",
    Scripts: "lua js py nut as wren glsl hlsl vert frag geom comp vs fs fx spv shader metal",
    Fonts: "ttf otf ttc fnt woff woff2",
    Video: "mp4 webm ogv avi mkv mov bik",
    Programs: "exe dll so dylib",
  }).flatMap(([kind, extensions]) => extensions.split(" ").map((extension) => [`.${extension}`, kind])),
);
const kindByReason = new Map([
  ["executable", "Programs"],
  ["library", "Programs"],
  ["meta", "Metas"],
]);

/**
 * @param {FileRow} row
 * @param {number} position
 * @returns {ShippedFile}
 */
function fileFromRow([path, size, packed, reason, type], position) {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const dot = name.lastIndexOf(".");
  const extension = dot > 0 ? name.slice(dot).toLowerCase() : "";
  const kind = kindByReason.get(reason) ?? kindByExtension.get(extension) ?? "Other";
  return { position, path, name, extension, size, packed, reason, kind, type: type || kind };
}

const files = report.files.map(fileFromRow);

/**
 * @param {{size: number, packed: number}[]} some
 * @param {Measure} measure
 */
function totalOf(some, measure) {
  return some.reduce((sum, file) => sum + file[measure], 0);
}

/**
 * What the copies in a set of identical files take.
 * @param {number[]} set
 */
function wasteOf(set) {
  return files[set[0]].packed * (set.length - 1);
}

/**
 * Adds to the list that a map has for a key.
 * @template Key, Value
 * @param {Map<Key, Value[]>} lists
 * @param {Key} key
 * @param {Value} value
 */
function addToList(lists, key, value) {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
