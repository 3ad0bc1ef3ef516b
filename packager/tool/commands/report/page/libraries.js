// The list of libraries. Each is in it once.

/** @type {Map<number, Library[]>} */
const librariesByFirstLoader = new Map();
for (const library of report.libraries) addToList(librariesByFirstLoader, library.neededBy, library);

/**
 * Programs are in the tree too. A plug-in is a library that nothing asks for.
 * @param {Library} library
 */
function isShippedLibrary({ name, position, neededBy }) {
  return position >= 0 && (neededBy >= 0 || /\.(dll|dylib|so(\.\d+)*)$/i.test(name));
}

/**
 * The binaries that ship, each under the first that loads it.
 * @param {Set<Library>} shown
 * @returns {Row[]}
 */
function libraryRows(shown, loader = -1, depth = 0) {
  return (librariesByFirstLoader.get(loader) ?? []).flatMap((library) => {
    const item = files[library.position];
    const own = item && shown.has(library) ? [{ item, name: item.path, depth }] : [];
    // Nothing may seem to lie under a row that does not load it.
    return [...own, ...libraryRows(shown, report.libraries.indexOf(library), own.length > 0 ? depth + 1 : 0)];
  });
}

/** @param {Library} library One that does not ship. */
function makeOutsideLibrary(library) {
  const at = report.libraries.indexOf(library);
  const loaders = report.libraries.flatMap(({ needs, position }) =>
    position >= 0 && needs.includes(at) ? [position] : [],
  );
  const who = loaders.length === 1 ? files[loaders[0]].name : counted(loaders.length, "file");
  const summary = `${library.name}, loaded by ${who}`;
  return make(
    "li",
    library.supplier,
    makeDisclosure(summary, () => makeFileList(loaders, library.name)),
  );
}

/**
 * @param {Library[]} shown
 * @param {Search} search
 */
function makeLibraries(shown, search) {
  /** @type {(supplier: string, title: string) => HTMLElement[]} */
  const outside = (supplier, title) => {
    const some = shown
      .filter((library) => library.supplier === supplier)
      .sort((a, b) => a.name.localeCompare(b.name, "en"));
    if (some.length === 0) return [];
    return [make("h3", "lead", `${title} (${numberFormat.format(some.length)})`), makeList(some, makeOutsideLibrary)];
  };
  const rows = libraryRows(new Set(shown));
  const shipped = shown.filter(isShippedLibrary).map(({ position }) => files[position]);
  const sizes = `${shownSize(totalOf(shipped, "size"))} raw, ${shownSize(totalOf(shipped, "packed"))} packed`;
  const table = [
    make("h3", "lead", `${counted(shipped.length, "library ships", "libraries ship")}: ${sizes}`),
    makeTable(rows, search, ({ id, title }) => make("th", id, id === "namers" ? "Loaded by" : title)),
  ];
  const notes = search.isEmpty ? [make("div", "lead", ...report.libraryNotes.map((note) => make("p", "", note)))] : [];
  return [
    ...outside("nobody", "Missing"),
    ...notes,
    ...(rows.length > 0 ? table : []),
    ...outside("system", "From the player's system"),
  ];
}
