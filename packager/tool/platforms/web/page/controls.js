// The canvas, the keyboard, full screen and sound.

/**
 * Gives the page's styles the shape that the game draws in. While the window changes size the canvas has none, so a
 * game that follows its canvas takes the new size, and any other keeps its proportions.
 * @param {HTMLCanvasElement} canvas
 */
function followShapeOf(canvas) {
  let hasShape = false;
  const showShape = () => {
    canvas.style.setProperty("--gameship-aspect", String(canvas.width / canvas.height));
    canvas.toggleAttribute("data-shaped", hasShape && canvas.width > 0 && canvas.height > 0);
  };
  new MutationObserver(() => {
    hasShape = true;
    showShape();
  }).observe(canvas, { attributeFilter: ["width", "height"] });
  const releaseShape = () => {
    canvas.removeAttribute("data-shaped");
    requestAnimationFrame(showShape);
  };
  // Before the game's own listeners.
  addEventListener("resize", releaseShape, true);
  addEventListener("fullscreenchange", releaseShape, true);
}

/** @param {HTMLCanvasElement} canvas */
function giveKeysTo(canvas) {
  canvas.tabIndex = 0;
  // A game cancels its mouse events, so a click alone would not bring the keys into a frame.
  canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  /** @param {RegExp} keys */
  const keepFromScrolling = (keys) => (/** @type {KeyboardEvent} */ event) => {
    const isForGame = event.target === canvas || event.target === document.body;
    if (isForGame && keys.test(event.key) && !event.altKey) event.preventDefault();
  };
  addEventListener("keydown", keepFromScrolling(/^(Arrow.*|Page.*|Home|End)$/));
  // Cancelling its keydown would also keep a space out of the game's text input.
  addEventListener("keypress", keepFromScrolling(/^ $/));
}

/** @param {HTMLCanvasElement} canvas */
function offerFullScreen(canvas) {
  const button = document.getElementById("gameship-fullscreen");
  if (!button) return;
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    document.documentElement.requestFullscreen().catch(() => {});
    canvas.focus({ preventScroll: true });
  });
}

/** A browser keeps sound off until the player has done something, and then only if the page resumes it. */
function startSoundOnFirstInput() {
  /** @type {Set<AudioContext>} */
  const waiting = new Set();
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      if (this.state === "suspended") waiting.add(this);
      // From then on, a pause is the game's own.
      this.addEventListener("statechange", () => this.state !== "suspended" && waiting.delete(this));
    }
  };
  const resume = () => waiting.forEach((context) => context.resume().catch(() => {}));
  for (const type of ["pointerdown", "pointerup", "keydown"]) addEventListener(type, resume, true);
}

function setUpControls() {
  const found = globalThis.Module.canvas ?? document.getElementById("canvas") ?? document.querySelector("canvas");
  /** @type {HTMLCanvasElement} */
  const canvas = found ?? document.body.appendChild(document.createElement("canvas"));
  // SDL looks for it by this name.
  canvas.id ||= "canvas";
  followShapeOf(canvas);
  giveKeysTo(canvas);
  offerFullScreen(canvas);
  if (globalThis.AudioContext) startSoundOnFirstInput();
  return canvas;
}
