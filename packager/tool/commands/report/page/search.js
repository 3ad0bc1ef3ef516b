// What a search finds.

/**
 * @typedef {object} Search
 * @property {boolean} isEmpty
 * @property {(texts: string[]) => boolean} findsText Each word must be in one of the texts.
 * @property {(file: ShippedFile) => boolean} findsFile By its path, type and kind.
 * @property {(file: ShippedFile) => boolean} isExactly Whether the search is the file's whole name or path.
 */

/**
 * Letter case, Unicode form and the kind of slash do not count.
 * @param {string} text
 */
function plain(text) {
  return text.normalize().toLowerCase().replaceAll("\\", "/");
}

/**
 * Made by the first search that needs them.
 * @type {string[][]}
 */
const plainTextsByFile = Array(files.length);

/** @param {ShippedFile} file */
function plainTextsOf(file) {
  return (plainTextsByFile[file.position] ??= [file.path, file.type, file.kind].map(plain));
}

/**
 * A pattern stands for a whole name, or the end of a path. The pieces between its stars are found one after another,
 * as one expression would take a time that grows with each star.
 * @param {string} pattern
 * @returns {(text: string) => boolean}
 */
function testForPattern(pattern) {
  const sources = pattern
    .replaceAll("**/", "*")
    .split("*")
    .map((piece) => piece.replace(/[$()+.[\]^{|}]/g, "\\$&").replaceAll("?", "[^/]"));
  if (sources[0] !== "" && !sources[0].startsWith("/")) sources[0] = `(?:^|/)${sources[0]}`;
  if (sources.at(-1) !== "") sources[sources.length - 1] += "$";
  const pieces = sources.filter(Boolean).map((source) => new RegExp(source, "gu"));
  return (text) => {
    let end = 0;
    return pieces.every((piece) => {
      piece.lastIndex = end;
      const isFound = piece.test(text);
      end = piece.lastIndex;
      return isFound;
    });
  };
}

/**
 * @param {string} query
 * @returns {Search}
 */
function searchFor(query) {
  // A path that is pasted from a terminal may have quotes around it, or "./" before it.
  const whole = plain(query)
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2")
    .replace(/^\.\//, "");
  const tests = whole
    .split(/\s+/)
    .map((word) => (/[*?]/.test(word) ? testForPattern(word) : (/** @type {string} */ text) => text.includes(word)));
  const finds = (/** @type {string[]} */ texts) => texts[0] === whole || tests.every((test) => texts.some(test));
  const isEmpty = whole === "";
  const ending = `/${whole}`;
  return {
    isEmpty,
    findsText: (texts) => isEmpty || finds(texts.map(plain)),
    findsFile: (file) => isEmpty || finds(plainTextsOf(file)),
    isExactly: (file) => !isEmpty && (plainTextsOf(file)[0] === whole || plainTextsOf(file)[0].endsWith(ending)),
  };
}
