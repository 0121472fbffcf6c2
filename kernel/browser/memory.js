// What keeps a page's memory small.

/** WebAssembly counts memory in pages of this many bytes. */
const pageSize = 65536;
/** 1 GiB. Without a limit, a phone would end the whole tab. */
const mostPages = 16384;

/**
 * Prompts the browser to collect garbage, which it would let grow to hundreds of
 * megabytes. It counts this buffer as memory, though one that is never touched takes none.
 */
export function collectGarbage() {
  try {
    void new ArrayBuffer(128 << 20);
  } catch {
    // With no room for it, the browser has collected already.
  }
}

/**
 * Returns a memory for modules from {@link importingMemory}.
 * @param {number} megabytes at least the size of any such module's data
 */
export function newMemory(megabytes) {
  return new WebAssembly.Memory({ initial: Math.ceil((megabytes * 2 ** 20) / pageSize), maximum: mostPages });
}

/**
 * Rewrites what Go's linker wrote so that it imports its memory, as gamebook.memory.
 * The memory that it would make itself has no limit, and cannot be used again.
 * @param {Bytes} linked
 * @returns {{module: Bytes, megabytes: number}} with the least memory that it can start in
 */
export function importingMemory(linked) {
  const [importSection, memorySection] = [2, 5];
  let at = 8; // after the header
  const readNumber = () => {
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      number += (linked[at] & 127) * scale;
      if (linked[at++] < 128) return number;
    }
  };
  /**
   * Moves to the first entry of a section.
   * @param {number} id
   */
  const enter = (id) => {
    for (;;) {
      const start = at++;
      const end = readNumber() + at;
      if (linked[start] === id) return { start, end, count: readNumber() };
      at = end;
    }
  };
  const imports = enter(importSection);
  const entries = linked.subarray(at, (at = imports.end));
  const memories = enter(memorySection);
  const limits = linked.subarray(at++, memories.end); // a flag that there is no maximum, and the minimum
  const megabytes = (readNumber() * pageSize) / 2 ** 20;

  const isMemory = 2;
  const body = [...number(imports.count + 1), ...entries, ...name("gamebook"), ...name("memory"), isMemory, ...limits];
  const parts = [
    linked.subarray(0, imports.start), [importSection, ...number(body.length), ...body],
    linked.subarray(imports.end, memories.start), linked.subarray(memories.end),
  ];
  const module = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let written = 0;
  for (const part of parts) {
    module.set(part, written);
    written += part.length;
  }
  return { module, megabytes };
}

/**
 * Encodes a number in LEB128, seven bits a byte.
 * @param {number} n
 * @returns {number[]}
 */
function number(n) {
  return n < 128 ? [n] : [128 | (n & 127), ...number(n >> 7)];
}

/** @param {string} text in ASCII */
function name(text) {
  return [text.length, ...new TextEncoder().encode(text)];
}
