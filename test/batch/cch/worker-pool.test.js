import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { buildIndexInStages } from "../../../src/batch/cch/build.ts";
import { CchIndex } from "../../../src/batch/cch/cch-index.ts";
import { WorkerPool } from "../../../src/batch/cch/worker-pool.ts";
import { LAUNCHER_PATH } from "../../support/command.js";
import { DEFAULT_MAX_BYTES, generateFixture } from "../query-fixtures.js";

const QUERY_WORKER = `require(${JSON.stringify(LAUNCHER_PATH)}).loadProgram().then(({ runWorker }) => runWorker())`;
const FAILING_WORKER = "throw 1";

const ignoreProgress = () => {};

function buildIndexData(graph) {
  const stages = buildIndexInStages(graph, false, DEFAULT_MAX_BYTES, ignoreProgress);
  let stage = stages.next();
  while (!stage.done) stage = stages.next();
  return stage.value;
}

test.each([
  ["divide the queries", {}, QUERY_WORKER, 4],
  ["divide the hubs", { isWeighted: true, diagonal: true }, QUERY_WORKER, 4],
  ["fail", { isWeighted: true }, FAILING_WORKER, 0],
])("the results match a single thread's when the workers %s", async (_, options, workerSource, expectedReplyCount) => {
  const { graph, createQueries } = generateFixture("noise", 150, options);
  const pairs = Int32Array.from(createQueries(1000).flat());
  let replyCount = 0;
  const startWorker = () => new Worker(workerSource, { eval: true }).on("message", () => replyCount++);
  const index = new CchIndex(buildIndexData(graph), new WorkerPool({ startWorker }));
  async function solveWithThreads(threadCount) {
    const results = [];
    await index.solveQueries(pairs, threadCount, (result) => results.push(result), ignoreProgress);
    return results;
  }

  const expectedResults = await solveWithThreads(1);
  for (let round = 0; round < 2; round++) expect(await solveWithThreads(3)).toEqual(expectedResults);
  expect(replyCount).toBe(expectedReplyCount);
});
