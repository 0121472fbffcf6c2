// The worker in which one program runs, so that ending the worker stops anything.
// Its other half is package kernel/internal/browser/program.

import "./wasm_exec.js";
import { FileSystem } from "./filesystem.js";
import { newMemory } from "./memory.js";

/** Typed in place of Ctrl-D, which a browser keeps for itself. */
const endOfInput = "^D";

const decoder = new TextDecoder();
/** What Go's runtime has written and the program has not taken: println, or a crash. */
let runtimeText = "";
/** @type {FileSystem} */
let folder;

/** The program adds print and obey. */
const host = {
  /** @type {(stream: string, bytes: Bytes) => void} */
  print: () => {},
  /** @type {(order: string) => void} */
  obey: () => {},
  /** @param {string} encoded */
  post(encoded) {
    /** @type {ProgramMessage} */
    const message = JSON.parse(encoded);
    if (message.Ending) message.Written = folder.written();
    postMessage(message);
  },
  takeRuntimeText() {
    const text = runtimeText;
    runtimeText = "";
    return text;
  },
};

/** Time spent in the program, as against waiting for its timers or for the reader. */
const clock = { total: 0, since: 0, depth: 0 };

/** @param {() => void} enterProgram */
function timed(enterProgram) {
  if (clock.depth++ === 0) clock.since = performance.now();
  try {
    enterProgram();
  } catch (error) {
    crash(error);
  } finally {
    if (--clock.depth === 0) clock.total += performance.now() - clock.since;
  }
}

Object.assign(globalThis, {
  gamebookHost: host,
  busyMilliseconds: () => clock.total + performance.now() - clock.since,
});

/** @param {unknown} error thrown by the browser, or what the program's last words were */
function crash(error) {
  // Firefox calls it an InternalError.
  const isTooDeep = error instanceof Error && /RangeError|InternalError/.test(error.name) && /stack|recursion/.test(error.message);
  postMessage({ Ending: { Crash: isTooDeep ? "fatal error: stack overflow inside a library" : String(error) } });
  close();
}

/** @type {((line: string) => void) | undefined} */
let answerStdin;
let unread = new Uint8Array();
let inputEnded = false;

/** @param {number} most */
async function readStdin(most) {
  if (unread.length === 0 && !inputEnded) {
    postMessage({ Prompt: `(${endOfInput} ends the input)` });
    /** @type {string} */
    const line = await new Promise((resolve) => (answerStdin = resolve));
    answerStdin = undefined;
    inputEnded = line === endOfInput;
    if (!inputEnded) unread = new TextEncoder().encode(`${line}\n`);
  }
  const bytes = unread.subarray(0, most);
  unread = unread.subarray(bytes.length);
  return bytes;
}

/**
 * @param {Linked} program
 * @param {Record<string, Bytes>} files
 */
async function start(program, files) {
  const go = new Go();
  const imports = { ...go.importObject, gamebook: { memory: newMemory(program.megabytes) } };
  const { instance } = await WebAssembly.instantiate(program.module, imports);
  folder = new FileSystem(files);
  folder.install({
    print: (descriptor, bytes) => host.print(descriptor === 1 ? "stdout" : "stderr", bytes),
    printRuntime: (bytes) => (runtimeText += decoder.decode(bytes, { stream: true })),
    input: readStdin,
  });
  // The limit keeps garbage alone from using up the memory. GOGC lasts for one collection: see collect.go.
  go.env = { GOMEMLIMIT: "800MiB", GOGC: "800" };
  go.exit = (status) => crash(`${runtimeText}\nexit status ${status}`);
  const resume = go._resume.bind(go);
  go._resume = () => timed(resume);
  timed(() => go.run(instance).catch(crash));
}

addEventListener("message", async (/** @type {MessageEvent<ProgramOrder>} */ { data: { program, files, ...order } }) => {
  if (program) await start(program, files ?? {}).catch(crash);
  if (answerStdin && order.Answer !== undefined) answerStdin(order.Answer);
  else host.obey(JSON.stringify(order));
});
