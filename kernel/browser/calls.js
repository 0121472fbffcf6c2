// Calls from the page to a worker, which answers them one at a time.

import { Blobs } from "./blobs.js";

/** @typedef {{folder: string, tools: Tools}} Site */

/** The page's side. The worker is started when it is first called. */
export class Remote {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: Function, reject: (error: Error) => void}>} by the ID of the call */
  #waiting = new Map();
  #lastID = 0;
  #script;
  #site;
  #onProgress;

  /**
   * @param {string} script
   * @param {Site} site
   * @param {Progress} onProgress
   */
  constructor(script, site, onProgress) {
    this.#script = script;
    this.#site = site;
    this.#onProgress = onProgress;
  }

  /**
   * @template Result
   * @param {string} method
   * @param {unknown} [argument]
   * @returns {Promise<Result>}
   */
  call(method, argument) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id: ++this.#lastID, method, argument });
    return new Promise((resolve, reject) => this.#waiting.set(this.#lastID, { resolve, reject }));
  }

  /**
   * Ends the worker if it is at work, and fails the calls that wait for it.
   * @param {Error} reason
   */
  stop(reason) {
    if (this.#waiting.size > 0) this.#end(reason);
  }

  /** @param {Error} reason */
  #end(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
    this.#onProgress(0, 0);
  }

  #start() {
    const worker = new Worker(new URL(this.#script, import.meta.url), { type: "module" });
    worker.onmessage = ({ data: { id, result, error, progress } }) => {
      if (progress) this.#onProgress(progress[0], progress[1]);
      if (error) this.#waiting.get(id)?.reject(Object.assign(new Error(), error));
      else this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
    worker.onerror = ({ message }) => {
      this.#end(new Error(`The compiler stopped (${message ?? "it could not be fetched"}). Run the cell again.`));
    };
    worker.postMessage({ ...this.#site, hasServiceWorker: Boolean(navigator.serviceWorker?.controller) });
    return worker;
  }
}

/**
 * The worker's side. A method that returns bytes gives them away.
 * @param {(tools: Tools, blobs: Blobs) => Record<string, Function>} methodsFor
 */
export function answerCalls(methodsFor) {
  onmessage = ({ data: { folder, tools, hasServiceWorker } }) => {
    const blobs = new Blobs(folder, tools.Sizes, (loaded, total) => postMessage({ progress: [loaded, total] }));
    blobs.hasServiceWorker = hasServiceWorker;
    const methods = methodsFor(tools, blobs);
    let turn = Promise.resolve();
    onmessage = ({ data: { id, method, argument } }) => {
      turn = turn.then(async () => {
        try {
          const result = await methods[method](argument);
          postMessage({ id, result }, { transfer: result instanceof Uint8Array ? [result.buffer] : [] });
        } catch (error) {
          const { name, message } = error instanceof Error ? error : new Error(String(error));
          postMessage({ id, error: { name, message } });
        }
      });
    };
  };
}

/**
 * Returns a function that loads each key once. A failure is not remembered.
 * @template T
 * @param {(key: string) => Promise<T>} load
 * @returns {(key: string) => Promise<T>}
 */
export function once(load) {
  /** @type {Map<string, Promise<T>>} */
  const loaded = new Map();
  return (key) => {
    let value = loaded.get(key);
    if (!value) {
      value = load(key);
      loaded.set(key, value);
      value.catch(() => loaded.delete(key));
    }
    return value;
  };
}
