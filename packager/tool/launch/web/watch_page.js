// The launch test runs this in each frame, before the page's own scripts. page_watcher.cpp reads its reports.

/**
 * @param {string[]} words The game's arguments.
 * @param {(json: string) => void} send
 */
function gameshipWatchPage(words, send) {
  /** @param {string} kind @param {unknown} value */
  const report = (kind, value = "") =>
    send(JSON.stringify({ kind, value }, (_, part) => (typeof part === "string" ? part.toWellFormed() : part)));

  /** A page may hide an error from the console, but not from the first listener. @param {any} error */
  function reportUncaught(error) {
    // These two are how Emscripten leaves main().
    if (error === "unwind" || error?.name === "ExitStatus") return;
    // With no player, the browser refuses sound, full screen and the pointer.
    if (error?.name === "NotAllowedError") return console.warn(String(error));
    if (typeof error === "number") return report("uncaught", `a C++ exception, at address ${error}`);
    report("uncaught", String(error?.stack || error?.message || error));
  }
  addEventListener("error", (event) => {
    if (event.message.startsWith("ResizeObserver loop")) return;
    const hasPlace = event.error && !(event.error instanceof SyntaxError);
    reportUncaught(hasPlace ? event.error : `${event.message}\n    at ${event.filename}:${event.lineno}`);
  });
  addEventListener("unhandledrejection", (event) => reportUncaught(event.reason));

  /**
   * Every file that the release has put there.
   * @param {any} FS
   * @param {(path: string) => boolean} isGames
   * @returns {string[]}
   */
  function filesBelow(FS, isGames, folder = "") {
    return FS.readdir(folder || "/").flatMap((/** @type {string} */ name) => {
      const path = `${folder}/${name}`;
      if (name === "." || name === ".." || !isGames(path)) return [];
      return FS.isDir(FS.lstat(path).mode) ? filesBelow(FS, isGames, path) : [path];
    });
  }

  /** @param {any} FS Emscripten's file system. */
  function watchFiles(FS) {
    const saves = FS.getMounts(FS.root.mount).filter((/** @type {any} */ mount) => mount.type.syncfs);
    const others = ["/dev", "/proc", "/tmp", "/home/web_user", "/libsdl", ...saves.map((/** @type {any} */ m) => m.mountpoint)];
    const isGames = (/** @type {string} */ path) => !others.some((folder) => `${path}/`.startsWith(`${folder}/`));
    report("files", filesBelow(FS, isGames));

    const reported = new Set();
    /** @param {string} kind @param {unknown} path */
    function reportUse(kind, path) {
      if (typeof path !== "string") return;
      const whole = path.startsWith("/") ? path : `${FS.cwd()}/${path}`;
      if (isGames(whole) && reported.size < reported.add(kind + whole).size) report(kind, whole);
    }
    const noEntry = 44;
    const writeFlags = 0o1103; // O_WRONLY, O_RDWR, O_CREAT and O_TRUNC
    for (const name of ["open", "stat"]) {
      const original = FS[name];
      FS[name] = (/** @type {unknown} */ path, /** @type {any[]} */ ...rest) => {
        const writes = name === "open" && (typeof rest[0] === "string" ? rest[0] !== "r" : rest[0] & writeFlags);
        if (writes) reportUse("written", path);
        try {
          const result = original(path, ...rest);
          if (!writes) reportUse(name === "open" ? "read" : "found", path);
          return result;
        } catch (error) {
          if (/** @type {any} */ (error).errno === noEntry) reportUse(name === "open" ? "wanted" : "missed", path);
          throw error;
        }
      };
    }
  }

  /** Where a player would click on a page that waits for that. */
  function placeToClick() {
    const buttons = [...document.querySelectorAll("button")].filter((button) => button.checkVisibility());
    const box = buttons.find((button) => /play|start/i.test(button.innerText))?.getBoundingClientRect();
    return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x: innerWidth / 2, y: innerHeight / 2 };
  }

  /** The game's loader, gameship.js, calls this just before main(). @param {{FS: any, ENV: any}} runtime */
  function watchGame({ FS, ENV }) {
    /** @type {number[]} */
    const line = [];
    FS.createDevice("/dev", "gameship-trace", null, (/** @type {number} */ byte) => {
      line.push(byte);
      if (byte === 10) report("trace", new TextDecoder().decode(Uint8Array.from(line.splice(0))));
    });
    ENV.GAMESHIP_TRACE = "/dev/gameship-trace";
    watchFiles(FS);
  }

  const gameshipTry = Object.assign(watchGame, { words: words.length > 0 ? words : undefined, placeToClick });
  Object.assign(globalThis, { gameshipTry });
}
