// The worker that holds the kernel's front end: see kernel/internal/browser/frontend.

import "./wasm_exec.js";
import { answerCalls, once } from "./calls.js";
import { FileSystem } from "./filesystem.js";
import { newMemory } from "./memory.js";

/**
 * @param {object} question as in the front end's main.go
 * @returns {Promise<unknown>}
 */
function ask(question) {
  return new Promise((resolve, reject) => {
    /** @type {(error: string | null, answer: string) => void} */
    const callBack = (error, answer) => (error ? reject(new Error(error)) : resolve(JSON.parse(answer)));
    Reflect.get(globalThis, "askFrontEnd")(JSON.stringify(question), callBack);
  });
}

answerCalls((tools, blobs) => {
  Object.assign(globalThis, {
    /** @type {(key: string, callBack: (error: string | null, bytes?: Bytes) => void) => void} */
    readArchive: (key, callBack) => {
      blobs.bytes(key).then((bytes) => callBack(null, bytes), (error) => callBack(error.message));
    },
  });

  const start = once(async (key) => {
    const go = new Go();
    const [module, index] = await Promise.all([blobs.module(key), blobs.bytes(tools.Index)]);
    const instance = await WebAssembly.instantiate(module, { ...go.importObject, gamebook: { memory: newMemory(32) } });
    /** @param {Bytes} bytes */
    const print = (bytes) => console.error(new TextDecoder().decode(bytes));
    new FileSystem({}).install({ print: (_, bytes) => print(bytes), printRuntime: print });
    go.env = { GOGC: "300" };
    go.run(instance).finally(() => reportError(new Error("the front end has ended")));
    await ask({ Method: "start", Index: JSON.parse(new TextDecoder().decode(index)) });
  });

  return {
    warm: () => start(tools.FrontEnd),
    ask: (/** @type {object} */ question) => start(tools.FrontEnd).then(() => ask(question)),
  };
});
