// Keeps the latest programs, so that a cell runs again with no link.

import { collectGarbage, importingMemory } from "./memory.js";

const programsKept = 2;

export class Programs {
  /**
   * By key, the latest last. They are bytes, as a page frees a compiled module only when it sees fit.
   * @type {Map<string, Linked>}
   */
  #kept = new Map();

  /**
   * @param {string} key
   * @param {() => Promise<Bytes>} link is called unless the program is kept
   */
  async get(key, link) {
    const program = this.#kept.get(key) ?? importingMemory(await link());
    this.#kept.delete(key);
    this.#kept.set(key, program);
    for (const old of [...this.#kept.keys()].slice(0, -programsKept)) this.#kept.delete(old);
    collectGarbage();
    return program;
  }
}
