// The worker that runs Go's compiler and linker, and draws traces. It is apart from the
// front end's, so that the two start side by side.

import { answerCalls, once } from "./calls.js";
import { runTool } from "./tool.js";

/** Every edit makes more archives. */
const archivesKept = 400;

/**
 * Chromium stores a module's optimised code once for each time that it is loaded, and does so
 * early. Loading the compiler again, after this many jobs, stores most of it for the next page.
 */
const jobsUntilWarm = 8;

/** @type {Map<string, Bytes>} what the compiler has made, by key, the latest last */
const compiled = new Map();

/**
 * @param {string} key
 * @param {Bytes} archive
 */
function keep(key, archive) {
  compiled.delete(key);
  compiled.set(key, archive);
  for (const old of [...compiled.keys()].slice(0, -archivesKept)) compiled.delete(old);
}

answerCalls((tools, blobs) => {
  const toolOf = once((key) => blobs.module(key));
  /** @param {Job} job */
  const toolFor = (job) => toolOf(job.Tool === "link" ? tools.Link : tools.Compile);
  const fetched = once((key) => blobs.bytes(key));
  /** @param {Promise<unknown>[]} loading what a job will need, and so will meet any error in */
  const early = (loading) => void Promise.allSettled(loading);

  let jobsDone = 0;

  /** @param {Job} job */
  async function doJob(job) {
    if (++jobsDone === jobsUntilWarm && blobs.hasServiceWorker) early([blobs.module(tools.Compile)]);
    const encoder = new TextEncoder();
    const inputs = await Promise.all(job.Inputs.map(async (key) => [key, compiled.get(key) ?? (await fetched(key))]));
    const texts = Object.entries(job.Files).map(([name, text]) => [name, encoder.encode(text)]);
    return runTool(await toolFor(job), job.Args, Object.fromEntries([...inputs, ...texts]));
  }

  return {
    warm: () => early([toolOf(tools.Compile), toolOf(tools.Link), ...tools.Always.map(fetched)]),

    /**
     * Does those jobs whose results are neither here nor on the site, and returns the program, if any.
     * @param {Run} run
     */
    async build(run) {
      const jobs = (run.Jobs ?? []).filter((job) => !blobs.has(job.Key));
      early(jobs.map(toolFor));
      early(jobs.flatMap((job) => job.Inputs).filter((key) => blobs.has(key)).map(fetched));
      for (const job of jobs) {
        if (job.Key === run.Program) return doJob(job);
        keep(job.Key, compiled.get(job.Key) ?? (await doJob(job)));
      }
    },

    /** @param {string} record */
    async draw(record) {
      const picture = await runTool(await toolOf(tools.Drawer), [], { record: new TextEncoder().encode(record) });
      return JSON.parse(new TextDecoder().decode(picture));
    },
  };
});
