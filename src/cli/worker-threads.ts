import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import { serveQueryTasks } from "../batch/cch/worker-pool.ts";
import type { Launcher } from "./launcher.ts";
import { waitForCompilers } from "./v8-workarounds.ts";

/** Starts a worker thread that loads the program and answers queries from the batch index. */
export function startWorker(launcher: Launcher): Worker {
  return new Worker(`require(${JSON.stringify(launcher.path)}).loadProgram().then(({ runWorker }) => runWorker())`, {
    eval: true,
  });
}

/** Serves query tasks. A worker may be terminated at any time after a reply, so it first waits for pending compilations. */
export function serveParentThread(): void {
  serveQueryTasks(parentPort as MessagePort, waitForCompilers);
}
