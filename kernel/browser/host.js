// Runs a page's cells. Each run is a program of its own, linked from the cell and the
// earlier cells that can affect it, so nothing lasts from one run to the next.

import { Blobs } from "./blobs.js";
import { Builder } from "./builder.js";
import { Programs } from "./programs.js";

/**
 * @typedef {object} Listener
 * @property {(output: Output, panel?: Drawing) => void} show
 * @property {(prompt: string) => Promise<string>} ask
 * @property {(files: Record<string, Bytes>) => void} offer takes the files that the program has written
 */

/** What a call that Stop has ended fails with. */
export class Stopped extends Error {}

export class Host {
  /** @type {Set<Program>} those that have not ended */
  #programs = new Set();
  /** @type {Worker | undefined} started ahead, as that takes a while */
  #spare;
  #linked = new Programs();
  #stopping = new AbortController();
  #blobs;
  /** For what nobody waits for. */
  #quietBlobs;
  #builder;
  #tools;
  #notebook;

  /**
   * @param {string} folder the address of the blobs, ending in "/"
   * @param {Tools} tools
   * @param {BuiltNotebook} notebook
   * @param {Progress} onProgress told of the downloads that a run waits for
   */
  constructor(folder, tools, notebook, onProgress) {
    this.#blobs = new Blobs(folder, tools.Sizes, onProgress);
    this.#builder = new Builder({ folder, tools }, onProgress);
    this.#tools = tools;
    this.#notebook = notebook;
    this.#quietBlobs = new Blobs(folder, tools.Sizes, () => {});
  }

  /** Whether a run has needed the compiler. */
  hasBuilt = false;

  /** Readies the compiler, if that takes no download. */
  async warm() {
    if (await this.#blobs.isKept(this.#tools.Compile)) await this.#builder.warm();
  }

  /**
   * Keeps what the page needs with no network: its controls, and the compiler once that has been used.
   * @param {string[]} extra the keys of other blobs
   */
  keepOffline(extra) {
    const { Compile, Link, FrontEnd, Drawer, Index } = this.#tools;
    const forControls = Object.values(this.#notebook.Ahead).map((run) => run.Program);
    const forEdits = this.hasBuilt ? [Compile, Link, FrontEnd, Index, ...this.#notebook.Wanted, Drawer] : [];
    return this.#quietBlobs.keep([...extra, ...forEdits, ...forControls]);
  }

  /** @param {string} key */
  bytes(key) {
    return this.#blobs.bytes(key);
  }

  /** @param {object} stored an output as a notebook file holds it */
  render(stored) {
    return this.#builder.render(stored);
  }

  /**
   * Runs the last of cells.
   * @param {SourceCell[]} cells
   * @param {boolean} areAsExported
   * @param {Promise<Record<string, Bytes>>} files for the working folder
   * @param {Listener} listener
   * @param {(program: Program) => void} onStart is given the program, if there is one, before it shows anything
   */
  async run(cells, areAsExported, files, listener, onStart) {
    const { signal } = this.#stopping;
    this.#spare ??= newWorker();
    const ahead = areAsExported ? this.#notebook.Ahead[cells.length - 1] : undefined;
    const [{ run, program, complaint }, folder] = await unlessStopped(signal, Promise.all([this.#build(cells, ahead), files]));
    if (complaint !== undefined) {
      for (const output of await this.#builder.close(cells, { Complaint: complaint }, true)) listener.show(output);
    } else if (!program) {
      for (const step of run.Steps ?? []) if (step.Show) listener.show(step.Show);
    } else {
      const started = new Program(this.#spare ?? newWorker(), this.#builder, cells, run, listener, () => this.#programs.delete(started));
      this.#spare = undefined;
      this.#programs.add(started);
      onStart(started);
      await started.start(program, folder);
    }
  }

  /**
   * @param {SourceCell[]} cells
   * @param {Run} [ahead]
   * @returns {Promise<{run: Run, program?: Linked, complaint?: string}>}
   */
  async #build(cells, ahead) {
    const run = ahead ?? (await this.#builder.plan(cells));
    this.hasBuilt ||= !ahead;
    try {
      if (!run.Program) {
        if (run.Jobs) await this.#builder.build(run); // the compiler may refuse a declaration
        return { run };
      }
      const link = () => (this.#blobs.has(run.Program) ? this.#blobs.bytes(run.Program) : this.#builder.build(run));
      return { run, program: await this.#linked.get(run.Program, link) };
    } catch (error) {
      if (error instanceof Error && error.name === "Complaint") return { run, complaint: error.message };
      throw error;
    }
  }

  /**
   * Ends whatever is at work. A program that only waits for its controls is spared,
   * with the game in it, unless evenIdle is set.
   * @param {boolean} evenIdle
   */
  stop(evenIdle) {
    this.#stopping.abort();
    this.#stopping = new AbortController();
    this.#builder.stop(new Stopped());
    for (const program of this.#programs) if (evenIdle || program.isBusy) program.end();
  }
}

function newWorker() {
  return new Worker(new URL("program-worker.js", import.meta.url), { type: "module" });
}

/**
 * @template T
 * @param {AbortSignal} signal
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
function unlessStopped(signal, work) {
  return new Promise((resolve, reject) => {
    const stop = () => reject(new Stopped());
    signal.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}

/** A program that is running, or that waits for its controls to be moved. */
export class Program {
  isAlive = true;
  #hasPanels = false;
  /** @type {{resolve: (message: ProgramMessage) => void, reject: (error: Error) => void, preview?: (outputs: Output[]) => void} | undefined} */
  #order;
  /** Settles when the latest order has been carried out. */
  #lastOrder = Promise.resolve({});
  /** Keeps the messages in order, though some need the front end. */
  #inbox = Promise.resolve();
  #worker;
  #builder;
  #cells;
  #run;
  #listener;
  #onEnd;

  /**
   * @param {Worker} worker
   * @param {Builder} builder
   * @param {SourceCell[]} cells
   * @param {Run} run
   * @param {Listener} listener
   * @param {() => void} onEnd
   */
  constructor(worker, builder, cells, run, listener, onEnd) {
    this.#worker = worker;
    this.#builder = builder;
    this.#cells = cells;
    this.#run = run;
    this.#listener = listener;
    this.#onEnd = onEnd;
    worker.onmessage = ({ data }) => {
      this.#inbox = this.#inbox.then(() => this.#take(data)).catch((error) => this.end(error));
    };
    worker.onerror = ({ message }) => this.end(new Error(`The program stopped (${message ?? "it could not be fetched"}).`));
  }

  get isBusy() {
    return this.#order !== undefined;
  }

  /**
   * Carries out the run's steps, and ends the program unless it has controls.
   * @param {Linked} program
   * @param {Record<string, Bytes>} files
   */
  async start(program, files) {
    const { Ending: ending = {} } = await this.#send({ program, files, Steps: this.#run.Steps });
    if (!this.#hasPanels) this.end();
    for (const output of await this.#close(ending, false)) this.#listener.show(output);
  }

  /**
   * Calls a panel's function again.
   * @param {Redraw} request
   * @param {(outputs: Output[]) => void} preview takes what the function wants on view meanwhile
   * @returns {Promise<{controls?: Control[], outputs: Output[]}>} with no controls if the call failed
   */
  async redraw(request, preview) {
    const { Ending: ending = {}, Panel: drawing } = await this.#send({ Redraw: request }, preview);
    const outputs = [...(drawing?.Outputs ?? []), ...(await this.#close(ending, true))];
    return { outputs, controls: drawing && !ending.Failure ? (drawing.Controls ?? []) : undefined };
  }

  /** @param {Error} reason */
  end(reason = new Stopped()) {
    this.#worker.terminate();
    this.isAlive = false;
    this.#order?.reject(reason);
    this.#order = undefined;
    this.#onEnd();
  }

  /**
   * Waits for earlier orders, and then for the message that ends this one.
   * @param {ProgramOrder} order
   * @param {(outputs: Output[]) => void} [preview]
   * @returns {Promise<ProgramMessage>}
   */
  #send(order, preview) {
    const send = () => new Promise((resolve, reject) => {
      if (!this.isAlive) throw new Stopped();
      this.#order = { resolve, reject, preview };
      this.#worker.postMessage(order);
    });
    return (this.#lastOrder = this.#lastOrder.then(send, send));
  }

  /** @param {ProgramMessage} message */
  async #take(message) {
    if (!this.isAlive) return;
    const { Output: output, Ending: ending } = message;
    if (output) {
      if (this.#run.PlacesLogs && output.Text) output.Text = await this.#builder.placeLogs(this.#cells, output.Text);
      this.#hasPanels ||= Boolean(message.Panel);
      this.#listener.show(output, message.Panel);
    }
    if (message.Preview) this.#order?.preview?.(message.Preview);
    if (message.Stray) {
      for (const note of await this.#close({ Failure: message.Stray }, true)) this.#listener.show(note);
    }
    if (message.Prompt !== undefined) {
      this.#listener.ask(message.Prompt).then((Answer) => this.#worker.postMessage({ Answer }));
    }
    if (ending) {
      this.#listener.offer(message.Written ?? {});
      this.#order?.resolve(message);
      this.#order = undefined;
      if (ending.Crash) this.end();
    }
  }

  /**
   * @param {Ending} ending
   * @param {boolean} isPanel
   * @returns {Promise<Output[]>}
   */
  async #close(ending, isPanel) {
    const { Failure: failure } = ending;
    // An error with no place, such as a calculator's for bad input, needs no front end.
    if (isPanel && failure?.Kind === "error" && !failure.Frames) {
      return [{ Type: "error", Error: { Name: "Error", Value: failure.Message, Traceback: [failure.Message] } }];
    }
    const isTraced = !isPanel && this.#run.IsTraced;
    return failure || ending.Crash || isTraced ? this.#builder.close(this.#cells, ending, isPanel) : [];
  }
}
