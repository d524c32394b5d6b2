import { once } from "node:events";
import type { MessagePort, Worker } from "node:worker_threads";
import type { BatchResults, ContractionHierarchy } from "./contraction-hierarchy.ts";
import { QueryRunner, type QueryTask } from "./query-runner.ts";

/** The threads and memory that the index may use. */
export interface ComputeResources {
  /** Includes the main thread. */
  readonly maxThreads: number;
  readonly maxBytes: number;
  /** Starts a worker thread that calls `serveQueryTasks`. */
  startWorker(): Worker;
}

/** Worker threads that each run a QueryRunner on one hierarchy in shared memory. */
export class WorkerPool {
  private readonly workers: Worker[] = [];
  /** The workers that have been sent the hierarchy. */
  private readonly initializedWorkers = new Set<Worker>();
  private readonly failedWorkers = new Set<Worker>();
  private sharedHierarchy: ContractionHierarchy | null = null;

  constructor(private readonly resources: ComputeResources) {}

  /** Starts workers until the pool has `workerCount`. An idle worker does not keep the process alive. */
  startWorkers(workerCount: number): void {
    while (this.workers.length < workerCount) {
      const worker = this.resources.startWorker();
      worker.on("error", () => this.failedWorkers.add(worker)).unref();
      this.workers.push(worker);
    }
  }

  /**
   * Runs `task` on a worker. `hierarchy` must be the same on every call. Resolves to null if the worker has failed,
   * for example because of a thread or memory limit.
   */
  async runTask(workerIndex: number, hierarchy: ContractionHierarchy, task: QueryTask): Promise<BatchResults | null> {
    const worker = this.workers[workerIndex];
    if (this.failedWorkers.has(worker)) return null;
    this.sharedHierarchy ??= copyToSharedMemory(hierarchy);
    if (!this.initializedWorkers.has(worker)) {
      worker.postMessage(this.sharedHierarchy);
      this.initializedWorkers.add(worker);
    }
    worker.postMessage(task);
    worker.ref();
    const [results] = await once(worker, "message").catch(() => [null]);
    worker.unref();
    return results;
  }
}

/**
 * The worker side of WorkerPool. The first message on `port` is the hierarchy, and each later message is a task.
 * `beforeReply` is called after each task, before its results are sent.
 */
export function serveQueryTasks(port: MessagePort, beforeReply: () => void): void {
  port.once("message", (hierarchy: ContractionHierarchy) => {
    const runner = new QueryRunner(hierarchy);
    port.on("message", (task: QueryTask) => {
      const results = runner.runTask(task);
      beforeReply();
      port.postMessage(results);
    });
  });
}

/** Returns a deep copy of the plain object `data` whose typed arrays are backed by SharedArrayBuffers. */
function copyToSharedMemory<T>(data: T): T {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map(copyToSharedMemory) as T;
  if (!ArrayBuffer.isView(data)) {
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, copyToSharedMemory(value)])) as T;
  }
  const bytes = new Uint8Array(new SharedArrayBuffer(data.byteLength));
  bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return Reflect.construct(data.constructor, [bytes.buffer]);
}
