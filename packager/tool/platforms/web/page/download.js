// Gets the game's parts, from the browser's cache or the host. archive/part.hpp has their format.

const manifestName = "gameship.manifest.json";

/**
 * @param {string} path
 * @param {RequestCache} cache
 */
async function request(path, cache) {
  const response = await fetch(path, { cache }).catch(() => {
    throw new Error(`${path} could not be reached. Check the connection, and reload the page.`);
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${path}.`);
  return response;
}

/**
 * It is the one file that a browser must ask for on each visit. A part's name changes with its content.
 * @returns {Promise<Manifest>}
 */
async function getManifest() {
  const response = await request(manifestName, "no-cache");
  return response.json().catch(() => {
    throw new Error(`${manifestName} is damaged or incomplete.`);
  });
}

/**
 * @param {ArrayBuffer} content Inflated.
 * @returns {Part}
 */
function readPart(content) {
  const bytes = new Uint8Array(content);
  let end = bytes.indexOf(10) + 1;
  /** @type {{pieces: [string, number, number?, number?][], folders: string[]}} */
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const pieces = listing.pieces.map(([path, size, offset = 0, fileSize = size]) => {
    end += size;
    return { path, bytes: bytes.subarray(end - size, end), offset, fileSize };
  });
  if (end !== bytes.length) throw new Error("The part is not as long as its list says.");
  return { pieces, folders: listing.folders };
}

/**
 * @param {string} path
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} onProgress
 */
async function downloadPart(path, cache, onProgress) {
  const body = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ ((await request(path, cache)).body);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      onProgress((received += chunk.length));
      output.enqueue(chunk);
    },
  });
  // The stream ends in a checksum, so what is cut short or changed fails here.
  const inflated = body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).arrayBuffer().catch(() => {
    throw new Error(`${path} arrived damaged or incomplete. Reload the page to try again.`);
  });
}

/**
 * Keeps parts inflated, and by their names alone, so they also serve a version at another address.
 * The game does not depend on it: plain http and sandboxed frames have no cache, and any cache may be full.
 */
class PartCache {
  /** @param {string[]} paths Any other part is of an older version, and makes room. */
  constructor(paths) {
    this.cache = (async () => caches.open(`gameship:${game.id}`))().catch(() => undefined);
    this.cleaned = this.cache.then(async (cache) => {
      const wanted = new Set(paths.map(PartCache.keyOf));
      const old = ((await cache?.keys()) ?? []).filter(({ url }) => !wanted.has(url));
      await Promise.all(old.map((key) => cache?.delete(key)));
    }).catch(() => {});
  }

  /** @param {string} path */
  static keyOf(path) {
    return new URL(`/${path}`, location.href).href;
  }

  /** @param {string} path */
  async get(path) {
    try {
      const response = await (await this.cache)?.match(PartCache.keyOf(path));
      return response && readPart(await response.arrayBuffer());
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} path
   * @param {ArrayBuffer} content It is copied at once, as the game may write to its files.
   */
  async put(path, content) {
    try {
      const cache = await this.cache;
      if (!cache) return;
      const response = new Response(content);
      this.cleaned.then(() => cache.put(PartCache.keyOf(path), response)).catch(PartCache.warn);
    } catch (error) {
      PartCache.warn(error);
    }
  }

  /** @param {unknown} error */
  static warn(error) {
    console.warn(`gameship: a download is not kept for the next visit: ${causeOf(error)}`);
  }
}

/**
 * @param {Manifest} manifest
 * @returns {Promise<Part>[]}
 */
function getParts(manifest) {
  const files = manifest.files.filter(({ path }) => /^gameship-data\/[^/]+$/.test(path));
  const cache = new PartCache(files.map(({ path }) => path));
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  return files.map(async ({ path, size }) => {
    let counted = 0;
    const onProgress = (/** @type {number} */ bytes) => {
      showProgress((done += bytes - counted) / total);
      counted = bytes;
    };
    const kept = await cache.get(path);
    if (kept) {
      onProgress(size);
      return kept;
    }
    // The second try also gets past a bad copy in the browser's HTTP cache.
    const content = await downloadPart(path, "force-cache", onProgress).catch(() =>
      downloadPart(path, "reload", onProgress),
    );
    await cache.put(path, content);
    return readPart(content);
  });
}
