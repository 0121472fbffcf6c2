// The page's handle on the front end and on Go's tools, each in a worker of its own.

import { Remote } from "./calls.js";

export class Builder {
  #front;
  #tools;

  /**
   * @param {import("./calls.js").Site} site
   * @param {Progress} onProgress told of both workers' downloads together
   */
  constructor(site, onProgress) {
    const downloads = [[0, 0], [0, 0]];
    /** @type {(worker: number) => Progress} */
    const progressOf = (worker) => (loaded, total) => {
      downloads[worker] = loaded === total ? [0, 0] : [loaded, total];
      onProgress(downloads[0][0] + downloads[1][0], downloads[0][1] + downloads[1][1]);
    };
    this.#front = new Remote("front-worker.js", site, progressOf(0));
    this.#tools = new Remote("tools-worker.js", site, progressOf(1));
  }

  /** Loads what a first run needs. */
  warm() {
    return Promise.all([this.#front.call("warm"), this.#tools.call("warm")]);
  }

  /**
   * @param {SourceCell[]} cells down to the one to run
   * @returns {Promise<Run>}
   */
  plan(cells) {
    return this.#front.call("ask", { Method: "plan", Cells: cells });
  }

  /**
   * Does a run's jobs. It fails with an error named Complaint if a tool refuses the code.
   * @param {Run} run
   * @returns {Promise<Bytes>} the program, if the run has one
   */
  build(run) {
    return this.#tools.call("build", run);
  }

  /**
   * Returns what a cell shows last: its trace, and its error in the kernel's words.
   * @param {SourceCell[]} cells
   * @param {Ending} ending
   * @param {boolean} isPanel
   * @returns {Promise<Output[]>}
   */
  async close(cells, ending, isPanel) {
    /** @type {{Draw: string, Outputs: Output[] | null}} */
    const closing = await this.#front.call("ask", { Method: "close", Cells: cells, Ending: ending, IsPanel: isPanel });
    const outputs = closing.Outputs ?? [];
    if (closing.Draw) outputs.unshift({ Type: "display_data", Data: await this.#tools.call("draw", closing.Draw) });
    return outputs;
  }

  /**
   * @param {SourceCell[]} cells
   * @param {string} printed
   * @returns {Promise<string>}
   */
  placeLogs(cells, printed) {
    return this.#front.call("ask", { Method: "placeLogs", Cells: cells, Text: printed });
  }

  /**
   * @param {object} stored an output as a notebook file holds it
   * @returns {Promise<string>} its HTML
   */
  render(stored) {
    return this.#front.call("ask", { Method: "render", Text: JSON.stringify(stored) });
  }

  /**
   * Ends a worker that is at work, and fails the calls that wait for it.
   * @param {Error} reason
   */
  stop(reason) {
    this.#front.stop(reason);
    this.#tools.stop(reason);
  }
}
