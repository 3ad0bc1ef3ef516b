// What an open row says of its file: who names it, what it names, its copies and its problems.

const linksAtOnce = 25;
const meaningByLinkKind = new Map([
  ["possible", "a value that may match by chance"],
  ["text", "the name or id occurs in the content"],
  ["id", "both hold this, which may be an id"],
  ["word", "a word that is like the name"],
  ["prefix", "a folder, or the start of a path"],
  ["variant", "a variant or sidecar, going by its name"],
]);

/** @type {Map<number, Diagnostic[]>} */
const diagnosticsByFile = new Map();
for (const diagnostic of report.diagnostics) addToList(diagnosticsByFile, diagnostic.position, diagnostic);
const identicalSetByFile = new Map(report.identical.flatMap((set) => set.map((position) => [position, set])));

/**
 * A button that leads to a file.
 * @param {ShippedFile} file
 * @param {string} owner Sets it apart from other buttons for that file.
 * @param {Node | string} label
 */
function makeFileButton(file, owner, label = makePath(file.path)) {
  return keyed(
    makeButton("link", () => goToFile(file), label),
    `${owner} to ${file.position}`,
  );
}

/**
 * @param {number[]} positions
 * @param {string} owner
 */
function makeFileList(positions, owner) {
  return makeList(positions, (position) => make("li", "", makeFileButton(files[position], owner)), 10);
}

/**
 * Its content is made when it is first opened.
 * @param {string} summary
 * @param {() => Node} render
 */
function makeDisclosure(summary, render) {
  const details = make("details", "", make("summary", "", summary));
  details.addEventListener("toggle", () => details.append(render()), { once: true });
  return details;
}

/**
 * Where the link is, how it is spelled, and what kind it is.
 * @param {Link} link
 */
function makeEvidence({ kind, isSure, line, text, within, to }) {
  const place = [within, line > 0 ? `line ${line}` : ""].filter(Boolean).join(", ");
  const meaning = [meaningByLinkKind.get(kind), to.length > 1 ? `it fits ${counted(to.length, "file")}` : ""];
  return make(
    "div",
    "evidence",
    make("span", "quiet", place),
    make("code", "", text),
    make("span", isSure ? "tag" : "tag guess", isSure ? kind : `guess: ${kind}`),
    make("span", "quiet", meaning.filter(Boolean).join("; ")),
  );
}

/** @param {Diagnostic} diagnostic */
function makeDiagnostic({ severity, code, file, position, line, message, note, help }) {
  const remarks = Object.entries({ note, help }).flatMap(([label, text]) =>
    text ? text.split("\n").map((part) => make("p", "quiet", `${label}: ${part}`)) : [],
  );
  const place = `${files[position]?.path ?? file}${line > 0 ? `:${line}` : ""}`;
  const shownPlace = position < 0 ? place : makeFileButton(files[position], `${code} ${line}`, makePath(place));
  const heading = make("p", "", make("strong", severity, severity), " ", shownPlace, " ");
  heading.append(make("span", "quiet", `[${code}]`));
  return make("li", "", heading, make("p", "", message), ...remarks);
}

/** @param {ShippedFile} file */
function makeDetails(file) {
  const owner = keyOfFile(file);
  const makeNamer = (/** @type {Link} */ link) =>
    make("li", "", makeFileButton(link.from, `${owner} namer`), makeEvidence(link));
  const makeNamed = (/** @type {Link} */ link) => {
    const target =
      link.to.length === 1
        ? makeFileButton(files[link.to[0]], owner)
        : makeDisclosure("Any of several", () => makeFileList(link.to, owner));
    return make("li", "", target, makeEvidence(link));
  };
  const makeCopy = (/** @type {number} */ position) => make("li", "", makeFileButton(files[position], `${owner} copy`));
  /** @type {<T>(title: string, items: T[], render: (item: T) => Node) => HTMLElement[]} */
  const section = (title, items, render) =>
    items.length === 0
      ? []
      : [
          make(
            "section",
            "",
            make("h3", "", `${title} (${numberFormat.format(items.length)})`),
            makeList(items, render, linksAtOnce),
          ),
        ];

  const namers = linksTo(file).sort((a, b) => bySureness(a, b) || a.from.position - b.from.position);
  const named = (linksBySource.get(file) ?? []).toSorted((a, b) => bySureness(a, b) || a.line - b.line);
  const sure = (/** @type {Link[]} */ links) => links.filter((link) => link.isSure);
  const guessed = (/** @type {Link[]} */ links) => links.filter((link) => !link.isSure);
  const copies = (identicalSetByFile.get(file.position) ?? []).filter((position) => position !== file.position);
  const facts = [
    `${file.path}: ${counted(file.size, "byte")}, ${numberFormat.format(file.packed)} packed.`,
    namers.length === 0 ? "No file names it." : "",
    named.length === 0 ? "No name of another file was found in it." : "",
  ];
  return make(
    "div",
    "details",
    make("p", "quiet", facts.filter(Boolean).join(" ")),
    ...section("Diagnostics", diagnosticsByFile.get(file.position) ?? [], makeDiagnostic),
    ...section("Named by", sure(namers), makeNamer),
    ...section("Perhaps named by", guessed(namers), makeNamer),
    ...section("Names", sure(named), makeNamed),
    ...section("Perhaps names", guessed(named), makeNamed),
    ...section("Identical files", copies, makeCopy),
  );
}
