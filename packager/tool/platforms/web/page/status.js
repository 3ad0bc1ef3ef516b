// Tells the player, the page's styles and the console how the game is doing.

/** @param {"loading" | "running" | "ended" | "failed"} state */
function setState(state) {
  if (document.documentElement.dataset.gameship !== "failed") document.documentElement.dataset.gameship = state;
}

/** @param {number} done From 0 to 1. */
function showProgress(done) {
  const bar = document.getElementById("gameship-progress");
  if (bar instanceof HTMLProgressElement) bar.value = done * bar.max;
}

/** For a project's page that has no place for a message. */
function addMessageBox() {
  const box = document.createElement("p");
  box.setAttribute("role", "alert");
  box.style.cssText =
    "position:fixed;inset:0 0 auto;z-index:2147483647;margin:0;padding:1em;background:#14161a;color:#eee;" +
    "font:16px/1.5 system-ui,sans-serif;white-space:pre-line";
  return document.body.appendChild(box);
}

/**
 * Only the first failure shows, as the others follow from it.
 * @param {string} message
 */
function showFailure(message) {
  if (document.documentElement.dataset.gameship === "failed") return;
  setState("failed");
  console.error(`gameship: failed: ${message}`);
  (document.getElementById("gameship-message") ?? addMessageBox()).textContent = message;
}

/** @param {unknown} thrown */
function causeOf(thrown) {
  const message = /** @type {{message?: unknown} | null} */ (thrown)?.message;
  if (message) return String(message);
  // Without its debug support, Emscripten throws a C++ exception as its address or as an opaque object.
  return typeof thrown === "string" ? thrown : "an exception that the game did not catch";
}
