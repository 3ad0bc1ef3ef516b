// Starts the page, and draws each view.

/** @param {FocusPlace | null} focus */
function showView(focus) {
  cancelTypingTimer();
  const scope = scopeOfView();
  document.body.classList.toggle("searching", !scope.search.isEmpty);
  showToolbar(scope);
  drawTreemap(scope);
  showPanels(scope);
  if (focus) restoreFocus(focus);
}

function listenToWindow() {
  addEventListener("popstate", () => {
    const left = currentFocus();
    // The theme is no step to go back over.
    amendView({ ...viewAt(location.hash), theme: view.theme });
    showView(history.state ?? left);
  });
  addEventListener("resize", () => {
    const focus = currentFocus();
    drawTreemap(scopeOfView());
    if (focus && document.activeElement === document.body) restoreFocus(focus);
  });
}

showTheme();
showHeader();
showView(null);
listenToThemeSwitch();
listenToToolbar();
listenToTreemap();
listenToPanels();
listenToWindow();
