// Fetches the site's large files. Each is in gzip and named by a key that never
// stands for other bytes, so a copy that has been kept is always right.

import { collectGarbage, importingMemory } from "./memory.js";

export class Blobs {
  /** Whether fetch passes through the site's service worker. */
  hasServiceWorker = false;
  #loaded = 0;
  #total = 0;
  #folder;
  #sizes;
  #onProgress;
  /** A page that is not served securely has no caches, and relies on the browser's own. */
  #cache;

  /**
   * @param {string} folder the address of the blobs, ending in "/"
   * @param {Record<string, number>} sizes by key
   * @param {Progress} onProgress told of downloads; loaded equals total when there is none
   */
  constructor(folder, sizes, onProgress) {
    this.#folder = folder;
    this.#sizes = sizes;
    this.#onProgress = onProgress;
    this.#cache = globalThis.caches?.open(`gamebook ${folder}`).catch(() => undefined);
  }

  /** @param {string} key */
  has(key) {
    return key in this.#sizes;
  }

  /**
   * @param {string} key
   * @returns {Promise<Bytes>}
   */
  async bytes(key) {
    return unpack(await this.#packed(key));
  }

  /**
   * Compiles a tool so that it imports its memory, and keeps it unpacked. Chromium stores the
   * machine code of a module that a service worker gives from a cache, so the next start is quicker.
   * @param {string} key
   */
  async module(key) {
    const cache = this.hasServiceWorker ? await this.#cache : undefined;
    const address = `${this.#folder}${key}.wasm`;
    if (!(await cache?.match(address))) {
      const { module } = importingMemory(await this.bytes(key));
      const keeping = cache?.put(address, new Response(module, { headers: { "Content-Type": "application/wasm" } }));
      const isKept = await keeping?.then(() => true, () => false); // there may be no room
      if (!isKept) return WebAssembly.compile(module).finally(collectGarbage);
    }
    collectGarbage();
    return WebAssembly.compileStreaming(fetch(address));
  }

  /** @param {string} key */
  async isKept(key) {
    return Boolean(await (await this.#cache)?.match(this.#address(key)));
  }

  /**
   * Fetches blobs for later, one at a time, and drops those that the site no longer has.
   * @param {string[]} keys
   * @returns {Promise<boolean>} whether they are now all kept
   */
  async keep(keys) {
    const cache = await this.#cache;
    if (!cache) return false;
    for (const key of keys) {
      if (!(await this.isKept(key))) await this.#packed(key);
      if (!(await this.isKept(key))) return false;
    }
    for (const { url } of await cache.keys()) {
      if (!this.has(url.slice(this.#folder.length, url.lastIndexOf(".")))) await cache.delete(url);
    }
    return true;
  }

  /** @param {string} key */
  #address(key) {
    // Some hosts would unpack a file named .gz on the way.
    return `${this.#folder}${key}.bin`;
  }

  /** @param {string} key */
  async #packed(key) {
    const cache = await this.#cache;
    const kept = await cache?.match(this.#address(key));
    if (kept) return new Uint8Array(await kept.arrayBuffer());
    const packed = await this.#download(key);
    await cache?.put(this.#address(key), new Response(packed)).catch(() => {}); // keep() finds out
    return packed;
  }

  /** @param {string} key */
  async #download(key) {
    const size = this.#sizes[key];
    let received = 0;
    this.#total += size;
    try {
      const response = await fetch(this.#address(key));
      if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
      const packed = new Uint8Array(size);
      await fill(packed, response.body, (count) => {
        received += count;
        this.#advance(count);
      });
      return packed;
    } catch (error) {
      this.#advance(size - received);
      const reason = error instanceof Error ? error.message : error;
      const advice = "Check the connection, or reload the page. Your work is kept.";
      throw new Error(`A file that this needs could not be fetched (${reason}). ${advice}`, { cause: error });
    }
  }

  /** @param {number} bytes */
  #advance(bytes) {
    this.#loaded += bytes;
    this.#onProgress(this.#loaded, this.#total);
    if (this.#loaded === this.#total) this.#loaded = this.#total = 0;
  }
}

/** @param {Bytes} packed */
async function unpack(packed) {
  const size = new DataView(packed.buffer).getUint32(packed.length - 4, true); // gzip ends with it
  const step = 1 << 18; // given all at once, a browser would unpack all into a second copy
  let at = 0;
  const source = new ReadableStream({
    pull: (stream) => (at < packed.length ? stream.enqueue(packed.subarray(at, (at += step))) : stream.close()),
  });
  const bytes = new Uint8Array(size);
  await fill(bytes, source.pipeThrough(new DecompressionStream("gzip")), () => {});
  return bytes;
}

/**
 * Reads a stream that must be just as long as bytes. So a Wi-Fi network's login page is
 * not kept in a file's place.
 * @param {Bytes} bytes
 * @param {ReadableStream<Bytes>} stream
 * @param {(count: number) => void} onRead
 */
async function fill(bytes, stream, onRead) {
  const reader = stream.getReader();
  let at = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const chunk = read.value;
    if (at + chunk.length > bytes.length) throw new Error(`more than its ${bytes.length} bytes came`);
    bytes.set(chunk, at);
    at += chunk.length;
    onRead(chunk.length);
  }
  if (at < bytes.length) throw new Error(`${at} bytes came, not ${bytes.length}`);
}
