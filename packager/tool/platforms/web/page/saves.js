// Keeps in IndexedDB what the game writes to $HOME, which holds save_dir(), and to SDL_GetPrefPath().

/** IDBFS names its database for the mount point. So saves follow the game's id, whatever its address or version. */
const savesFolder = `/home/${encodeURIComponent(`gameship:${game.id}`)}`;
const savedPlaces = { home: "/home/web_user", sdl: "/libsdl" };

/** @param {unknown} error */
function warnOfLostSaves(error) {
  console.warn(`gameship: the browser does not keep this game's saves: ${causeOf(error)}`);
}

/**
 * IDBFS makes the database equal to this tab's files, which would delete what another tab has saved since.
 * With this, a tab writes and deletes only what it has changed itself.
 */
function keepSavesOfOtherTabs() {
  const { reconcile, storeLocalEntry } = IDBFS;
  let known = {};
  let hasWarned = false;
  IDBFS.reconcile = (/** @type {any} */ from, /** @type {any} */ to, /** @type {Function} */ done) => {
    if ((from.db ?? to.db).name !== savesFolder) return reconcile(from, to, done);
    reconcile(from, to.db ? { ...to, entries: known } : to, (/** @type {unknown} */ error) => {
      if (!error) known = from.entries;
      else if (to.db && !hasWarned) warnOfLostSaves(error);
      hasWarned = Boolean(error);
      done(error);
    });
  };
  // Another tab may have deleted a folder that this file was saved into.
  IDBFS.storeLocalEntry = (/** @type {string} */ path, /** @type {unknown[]} */ ...rest) => {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    storeLocalEntry(path, ...rest);
  };
}

/** Where there is no IndexedDB, as in a sandboxed frame, the game runs and its saves last until the page closes. */
async function mountSaves() {
  if (!globalThis.IDBFS) return;
  keepSavesOfOtherTabs();
  FS.mkdir(savesFolder);
  const { mount } = FS.mount(IDBFS, { autoPersist: true }, savesFolder);
  // Nothing is written back until all has been read.
  mount.idbPersistState = "idb";
  try {
    await new Promise((resolve, reject) => {
      IDBFS.syncfs(mount, true, (/** @type {unknown} */ error) => (error ? reject(error) : resolve(undefined)));
    });
  } catch (error) {
    FS.unmount(savesFolder);
    return warnOfLostSaves(error);
  }
  mount.idbPersistState = 0;
  FS.rmdir(savedPlaces.home);
  for (const [name, place] of Object.entries(savedPlaces)) {
    FS.mkdirTree(`${savesFolder}/${name}`);
    FS.symlink(`${savesFolder}/${name}`, place);
  }
  // IDBFS saves when a file is closed. These cover one that the game keeps open.
  const persist = () => IDBFS.queuePersist(mount);
  setInterval(persist, 2000);
  document.addEventListener("visibilitychange", persist);
}
