// Puts the parts' files into the game's file system, whose top is the release's folder.

/** The files of the parts that have arrived. */
class GameFiles {
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  whole = new Map();
  /** @type {Map<string, {bytes: Uint8Array<ArrayBuffer>, missing: number}>} */
  partial = new Map();
  /** @type {string[]} */
  emptyFolders = [];

  /** @param {Part} part */
  add({ pieces, folders }) {
    this.emptyFolders = this.emptyFolders.concat(folders);
    for (const { path, bytes, offset, fileSize } of pieces) {
      if (bytes.length === fileSize) {
        this.whole.set(path, bytes);
        continue;
      }
      const file = this.partial.get(path) ?? { bytes: new Uint8Array(fileSize), missing: fileSize };
      this.partial.set(path, file);
      file.bytes.set(bytes, offset);
      file.missing -= bytes.length;
      if (file.missing === 0) this.whole.set(path, file.bytes);
    }
  }

  /** @param {Manifest} manifest */
  install(manifest) {
    // A root may lie at the top, and Emscripten's own folders are none of its assets.
    const notAssets = [...(manifest.not_assets ?? []), "dev", "home", "libsdl", "proc", "tmp"];
    // The runtime reads no further than the files.
    const { files, ...head } = manifest;
    FS.writeFile(`/${manifestName}`, JSON.stringify({ ...head, not_assets: notAssets, files }));
    const folderOf = (/** @type {string} */ path) => path.slice(0, path.lastIndexOf("/") + 1);
    for (const folder of new Set([...this.emptyFolders, ...[...this.whole.keys()].map(folderOf)])) {
      FS.mkdirTree(`/${folder}`);
    }
    for (const [path, bytes] of this.whole) FS.writeFile(`/${path}`, bytes, { canOwn: true });
    FS.chdir(`/${manifest.settings.findLast((layer) => layer.working_folder)?.working_folder ?? ""}`);
  }
}
