// Runs a Go program on files: the compiler, the linker or the drawer.

import "./wasm_exec.js";
import { FileSystem } from "./filesystem.js";
import { collectGarbage, newMemory } from "./memory.js";

/** A Complaint is what a tool printed as it failed. */
class Complaint extends Error {
  name = "Complaint";
}

/** Every run has this, in turn: new memory is slow to get, and a browser frees the old only when it sees fit. */
const memory = newMemory(32);

/**
 * Runs a tool in a folder of its own, and returns the file "out" that it writes.
 * @param {WebAssembly.Module} tool
 * @param {string[]} args
 * @param {Record<string, Bytes>} files
 */
export async function runTool(tool, args, files) {
  const folder = new FileSystem(files);
  const decoder = new TextDecoder();
  let printed = "";
  /** @param {Bytes} bytes */
  const print = (bytes) => (printed += decoder.decode(bytes, { stream: true }));
  folder.install({ print: (_, bytes) => print(bytes), printRuntime: print });
  /** @type {(descriptor: number, at: number, into: number, length: number) => void} see directRead in gotool.go */
  const read = (descriptor, at, into, length) => void folder.read(descriptor, new Uint8Array(memory.buffer, into, length), at);

  const go = new Go();
  go.argv = ["tool", ...args];
  // A tool ends within a second or two, so collecting its garbage is time lost.
  go.env = { GOOS: "js", GOARCH: "wasm", GOGC: "off", GOMEMLIMIT: "400MiB" };
  new Uint8Array(memory.buffer).fill(0); // as Go takes it to be
  const instance = await WebAssembly.instantiate(tool, { ...go.importObject, gamebook: { memory, read } });
  const status = await new Promise((resolve, reject) => {
    go.exit = resolve;
    go.run(instance).catch(reject);
  }).catch((error) => {
    printed = `this is more than the compiler can handle in a browser (${error})`;
  });
  go._scheduledTimeouts.forEach(clearTimeout);
  collectGarbage();
  if (status !== 0) throw new Complaint(printed);
  return folder.written().out;
}
