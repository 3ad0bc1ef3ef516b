// Loads the game, starts it and watches how it ends. A project's page may define `Module` first, as with Emscripten.

/**
 * The last that the game wrote to stderr, which often says why it stopped.
 * @type {string[]}
 */
const lastErrorLines = [];

/** @param {string} cause */
function showCrash(cause) {
  const lines = lastErrorLines.filter((line) => !cause.includes(line) && !line.startsWith("Aborted("));
  showFailure([`${game.name} has stopped: ${cause}`, ...lines].join("\n"));
}

/**
 * Runs `hook`, and then what the page has put into `Module` under that name.
 * @param {string} name
 * @param {(...values: any[]) => void} hook
 */
function addHook(name, hook) {
  const own = [Module[name] ?? []].flat();
  Module[name] = (/** @type {unknown[]} */ ...values) => [hook, ...own].forEach((one) => one(...values));
}

/** Whether the game goes on after main() has returned. */
function hasWorkLeft() {
  const loops = /^_emscripten_(request_animation_frame|set_timeout|set_interval|set_immediate|async_|fetch|start_fetch)/;
  return globalThis.MainLoop?.func || globalThis.Asyncify?.currData || Object.keys(globalThis).some((key) => loops.test(key));
}

/** Emscripten sends each exit, and each exception that leaves the game's code, through its quit_(). */
function watchExits() {
  const quit = quit_;
  quit_ = (status, thrown) => {
    if (thrown?.name !== "ExitStatus") {
      showCrash(causeOf(thrown));
    } else if (status !== 0) {
      console.info(`gameship: exit ${status}`);
      showCrash(`it ended with status ${status}.`);
    } else if (document.documentElement.dataset.gameship === "running" && !hasWorkLeft()) {
      console.info("gameship: exit 0");
      setState("ended");
    }
    return quit(status, thrown);
  };
}

/** What stacks call the game's script, in place of its blob: address. */
const scriptName = "game.js";

/** @param {string} url The game's script. Errors of the page's own scripts are not the game's. */
function watchErrors(url) {
  addEventListener("error", (event) => {
    if ([url, scriptName].includes(event.filename) || event.error instanceof WebAssembly.RuntimeError) showCrash(causeOf(event.error));
  });
  addEventListener("unhandledrejection", ({ reason }) => {
    // A browser may refuse full screen or the pointer to a game that then runs on.
    const isStarting = document.documentElement.dataset.gameship === "loading";
    if (isStarting || reason instanceof WebAssembly.RuntimeError) showCrash(causeOf(reason));
  });
}

/** @param {unknown} error */
function failToLoad(error) {
  showFailure(`${game.name} could not be loaded. ${causeOf(error)}`);
  throw error;
}

/**
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {Uint8Array<ArrayBuffer>} script
 * @param {() => Promise<void>} fillFileSystem
 */
function startGame(wasm, script, fillFileSystem) {
  if (!globalThis.SharedArrayBuffer && /var PThread ?= ?\{/.test(new TextDecoder().decode(script))) {
    throw new Error("It has threads, so its host must send Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy.");
  }
  const element = document.createElement("script");
  const blob = new Blob([script, `\n//# sourceURL=${scriptName}`], { type: "text/javascript;charset=utf-8" });
  element.src = URL.createObjectURL(blob);
  Object.assign(Module, { wasmBinary: wasm, mainScriptUrlOrBlob: blob });
  Module.thisProgram ??= `/${game.name}`;
  if (globalThis.gameshipTry?.words) Module.arguments = [...globalThis.gameshipTry.words];
  Module.printErr ??= console.warn;
  addHook("printErr", (line) => lastErrorLines.push(line) > 5 && lastErrorLines.shift());
  addHook("onAbort", (what) => showCrash(what ? String(what) : "it aborted."));
  addHook("preRun", () => {
    watchExits();
    addRunDependency("gameship");
    fillFileSystem().then(() => {
      globalThis.gameshipTry?.({ Module, FS, ENV: globalThis.ENV ?? {}, exitStatus: () => globalThis.EXITSTATUS });
      removeRunDependency("gameship");
    }, failToLoad);
  });
  addHook("onRuntimeInitialized", () => {
    setState("running");
    Module.canvas.focus({ preventScroll: true });
    console.info("gameship: started");
  });
  addHook("postRun", () =>
    requestAnimationFrame(() => {
      performance.mark("gameship:first-frame");
      console.info("gameship: first frame");
    }),
  );
  watchErrors(element.src);
  element.onerror = () => showFailure(`${game.name} could not be loaded. The page may not run scripts from blob: addresses.`);
  document.head.append(element);
}

function requireFitBrowser() {
  if (location.protocol === "file:") {
    throw new Error(
      "This page was opened from disk, and a browser runs the game only from a web server.\n" +
        "Upload its files, or run `python3 -m http.server` in their folder and open http://localhost:8000.",
    );
  }
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    throw new Error("It needs a newer browser, with WebAssembly turned on.");
  }
}

async function load() {
  setState("loading");
  requireFitBrowser();
  globalThis.Module ??= {};
  Module.canvas = setUpControls();
  const manifest = await getManifest();
  const programNames = [manifest.executable, manifest.executable.replace(/(\.[^./]*)?$/, ".js")];
  const files = new GameFiles();
  let isStarted = false;
  // The code compiles while the assets still arrive.
  const arrived = Promise.all(
    getParts(manifest).map(async (part) => {
      files.add(await part);
      const [wasm, script] = programNames.map((name) => files.whole.get(name));
      if (isStarted || !wasm || !script) return;
      isStarted = true;
      programNames.forEach((name) => files.whole.delete(name));
      startGame(wasm, script, async () => {
        await Promise.all([arrived, mountSaves()]);
        files.install(manifest);
      });
    }),
  );
  await arrived;
  if (!isStarted) throw new Error(`Its files do not hold ${manifest.executable}.`);
}

if (document.readyState === "loading") {
  document.addEventListener("DOMContentLoaded", () => load().catch(failToLoad));
} else {
  load().catch(failToLoad);
}
