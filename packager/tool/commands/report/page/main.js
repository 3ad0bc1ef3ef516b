// Starts the page, and draws each view.

function showView() {
  cancelTypingTimer();
  const scope = scopeOfView();
  document.body.classList.toggle("searching", !scope.search.isEmpty);
  showToolbar(scope);
  drawTreemap(scope);
  showPanels(scope);
}

/**
 * The search box and the path are in reach from far down a list, and the new list starts at its top.
 * @param {FocusPlace | null} focus
 */
function showNewView(focus) {
  const wasFarDown = byId("panel").getBoundingClientRect().top < 0;
  showView();
  if (wasFarDown) byId("lists").scrollIntoView();
  if (focus) restoreFocus(focus);
}

function listenToWindow() {
  addEventListener("popstate", () => {
    const focus = history.state ?? currentFocus();
    // The theme is no step to go back over.
    amendView({ ...viewAt(location.hash), theme: view.theme });
    showView();
    if (focus) restoreFocus(focus);
  });
  addEventListener("resize", () => {
    const focus = currentFocus();
    drawTreemap(scopeOfView());
    if (focus && document.activeElement === document.body) restoreFocus(focus);
  });
}

showTheme();
showHeader();
showView();
listenToThemeSwitch();
listenToToolbar();
listenToTreemap();
listenToPanels();
listenToWindow();
