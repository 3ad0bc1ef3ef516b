// The title, the theme's switch, and the cards with the totals of the whole game.

/**
 * A card counts the whole game, so it opens its list with nothing hidden.
 * @param {{tab: string, label: string, value: string, remark: string, style?: string, measure?: Measure}} card
 */
function makeCard({ tab, label, value, remark, style = "", measure }) {
  const open = () => {
    const order = measure ? { measure, sort: "", order: "" } : {};
    go({ tab, search: "", zoom: [], toggled: [], ...order }, { region: "tabs", key: tab });
    byId("lists").scrollIntoView();
  };
  const lines = [make("span", "quiet", label), make("strong", style, value), make("span", "quiet", remark)];
  return makeButton("figure", open, lines[0], " ", lines[1], " ", lines[2]);
}

function showHeader() {
  const title = [report.name || "Assets", report.version].join(" ").trim();
  document.title = visible(`${title}: what ships`);
  byId("title").replaceChildren(visible(title));
  const source = report.isRelease ? "What this release holds" : "What a pack would ship";
  byId("subtitle").replaceChildren(visible(`${source} · ${report.target.trim()} · Gameship ${report.gameship}`));

  const [size, packed] = [totalOf(files, "size"), totalOf(files, "packed")];
  const [errors, warnings] = ["error", "warning"].map(
    (wanted) => report.diagnostics.filter(({ severity }) => severity === wanted).length,
  );
  const share = `${Math.round((100 * packed) / size)}% of raw`;
  byId("figures").replaceChildren(
    makeCard({ tab: "files", measure: "packed", label: "Packed", value: shownSize(packed), remark: share }),
    makeCard({
      tab: "files",
      measure: "size",
      label: "Raw",
      value: shownSize(size),
      remark: counted(files.length, "file"),
    }),
    makeCard({
      tab: "identical",
      label: "Copies",
      value: shownSize(report.identical.reduce((sum, set) => sum + wasteOf(set), 0)),
      remark: counted(report.identical.length, "set"),
    }),
    makeCard({
      tab: "unnamed",
      label: "Named by nothing",
      value: shownSize(totalOf([...unnamedFiles], "packed")),
      remark: counted(unnamedFiles.size, "asset"),
    }),
    makeCard({
      tab: "diagnostics",
      label: "Checks",
      value: errors > 0 ? counted(errors, "error") : "Passed",
      remark: counted(warnings, "warning"),
      style: errors > 0 ? "error" : "good",
    }),
  );
}

function showTheme() {
  document.documentElement.dataset.theme = view.theme;
}

function listenToThemeSwitch() {
  byId("theme").addEventListener("click", () => {
    const isDark = view.theme ? view.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    amendView({ theme: isDark ? "light" : "dark" });
    showTheme();
  });
}
