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

/** @type {string[] | undefined} */
let plainPathsOnceMade;

/** By position. */
function plainPaths() {
  return (plainPathsOnceMade ??= files.map(({ path }) => plain(path)));
}

/**
 * Marks the files that a word finds. A type is tested once, not for each of its files.
 * @param {(text: string) => boolean} test
 */
function filesFoundBy(test) {
  /** @type {Map<string, boolean>} */
  const answers = new Map();
  const finds = (/** @type {string} */ type) => answers.get(type) ?? answers.set(type, test(plain(type))).get(type);
  return plainPaths().map((path, at) => test(path) || finds(files[at].type) || finds(files[at].kind));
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
  const isEmpty = whole === "";
  const foundByWord = isEmpty ? [] : tests.map(filesFoundBy);
  const ending = `/${whole}`;
  const isExactly = (/** @type {ShippedFile} */ { position }) =>
    !isEmpty && (plainPaths()[position] === whole || plainPaths()[position].endsWith(ending));
  return {
    isEmpty,
    findsText: (texts) => isEmpty || tests.every((test) => texts.some((text) => test(plain(text)))),
    // A name may hold what looks like a pattern.
    findsFile: (file) => foundByWord.every((found) => found[file.position]) || isExactly(file),
    isExactly,
  };
}
