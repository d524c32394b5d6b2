import type { GridGraph } from "../graph/grid-graph.ts";
import { type Query, QueryReader } from "../input/query-reader.ts";
import { formatCost } from "../util/number-format.ts";
import type { QueryPlanner } from "./query-planner.ts";
import type { QueryResult } from "./query-result.ts";

/** Scenario files round their lengths, in some cases to two decimal places. */
const SCENARIO_COST_TOLERANCE = 0.006;
const MAX_REPORTED_MISMATCHES = 10;

/** Receives one query and its result, which is null if there is no path. */
type ResultWriter = (graph: GridGraph, start: number, target: number, result: QueryResult | null) => void;

/** Parses and solves the lines of one query file. For a MovingAI scenario, it also checks the expected costs. */
export class BatchSession {
  /** The messages for the first MAX_REPORTED_MISMATCHES mismatches. */
  readonly mismatches: string[] = [];
  mismatchCount = 0;
  private readonly reader: QueryReader;
  private planner: QueryPlanner;
  private solvedCount = 0;

  /**
   * `fileName` is used in messages. `createPlanner` is called immediately, and again if the file turns out to be a
   * scenario, which implies diagonal moves. `reportProgress` receives a null fraction if the file size is unknown.
   */
  constructor(
    fileName: string,
    createPlanner: (isScenario: boolean) => QueryPlanner,
    private readonly reportProgress: (label: string, fraction: number | null) => void,
  ) {
    this.planner = createPlanner(false);
    this.reader = new QueryReader(fileName, (isScenario) => {
      if (isScenario) this.planner = createPlanner(true);
      return this.planner.graph;
    });
  }

  /**
   * Calls `writeResult` for each query in `lines`, in order. If a line is invalid, the preceding queries are solved
   * before the error is thrown. `fractionRead` is the fraction of the file that has been read, or null if unknown.
   */
  async processLines(lines: readonly string[], fractionRead: number | null, writeResult: ResultWriter): Promise<void> {
    const pairs = new Int32Array(2 * lines.length);
    const scenarioQueries: Query[] = [];
    let endpointCount = 0;
    try {
      for (let i = 0; i < lines.length; i++) {
        const query = this.reader.readLine(lines[i]);
        if (!query) continue;
        pairs[endpointCount++] = query.from;
        pairs[endpointCount++] = query.to;
        if (this.reader.isScenario) scenarioQueries.push(query);
      }
    } finally {
      await this.solveQueries(pairs.subarray(0, endpointCount), scenarioQueries, fractionRead, writeResult);
    }
  }

  /**
   * `scenarioQueries` has one entry per pair in a scenario, and is otherwise empty. A query with an obstructed endpoint
   * has no path, and is not passed to the planner.
   */
  private async solveQueries(
    pairs: Int32Array,
    scenarioQueries: Query[],
    fractionRead: number | null,
    writeResult: ResultWriter,
  ): Promise<void> {
    const { planner, reportProgress } = this;
    const estimatedTotal = fractionRead ? (this.solvedCount + pairs.length / 2) / fractionRead : fractionRead;
    let nextQuery = 0;
    const writeNextResult = (result: QueryResult | null): void => {
      writeResult(planner.graph, pairs[2 * nextQuery], pairs[2 * nextQuery + 1], result);
      if (nextQuery < scenarioQueries.length) {
        this.checkScenarioCost(scenarioQueries[nextQuery], result?.cost ?? Infinity);
      }
      nextQuery++;
      this.solvedCount++;
      reportProgress(
        `${this.solvedCount} queries`,
        estimatedTotal ? this.solvedCount / estimatedTotal : estimatedTotal,
      );
    };
    const writeObstructedQueries = (): void => {
      while (nextQuery < scenarioQueries.length && scenarioQueries[nextQuery].obstruction) writeNextResult(null);
    };
    const unobstructedPairs =
      scenarioQueries.length > 0 ? pairs.filter((_, i) => !scenarioQueries[i >> 1].obstruction) : pairs;

    writeObstructedQueries();
    await planner.solveQueries(unobstructedPairs, (result) => {
      writeNextResult(result);
      writeObstructedQueries();
    });
  }

  /** Records a mismatch if the query has an obstructed endpoint, or if `cost` differs from its expected cost. */
  private checkScenarioCost({ lineNumber, expectedCost, obstruction }: Query, cost: number): void {
    if (expectedCost === null) return;
    const isExpectedCost = cost === expectedCost || Math.abs(cost - expectedCost) <= SCENARIO_COST_TOLERANCE;
    if (isExpectedCost && !obstruction) return;

    this.mismatchCount++;
    if (this.mismatchCount > MAX_REPORTED_MISMATCHES) return;
    const expectedText = expectedCost === Infinity ? "0, for no path" : expectedCost;
    const reason = obstruction ?? `the scenario's length is ${expectedText}, but the least cost is ${formatCost(cost)}`;
    this.mismatches.push(`${this.reader.formatLocation(lineNumber)}: ${reason}`);
  }
}
