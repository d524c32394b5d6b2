import type { GridGraph } from "../graph/grid-graph.ts";
import type { GridSize } from "../grid/grid.ts";
import { type Position, resolvePosition } from "../grid/position.ts";
import { describeObstruction } from "../problem/obstruction.ts";
import { addErrorLocation, GridSearchError, quoteValue } from "../util/errors.ts";
import { QueryTable } from "./text/query-table.ts";

/** A query whose endpoints are cell indices of the graph. */
export interface Query {
  readonly from: number;
  readonly to: number;
  readonly lineNumber: number;
  /** The optimal cost that a scenario file states (Infinity for no path), or null in other files. */
  readonly expectedCost: number | null;
  /** Why the agent cannot occupy an endpoint, or null. Outside a scenario file, a blocked endpoint is an error instead. */
  readonly obstruction: string | null;
}

/** A query whose positions are not yet validated against the graph. */
interface ParsedQuery {
  readonly from: Position;
  readonly to: Position;
  /** The optimal path length that a scenario line states, or null. */
  readonly length: number | null;
}

export const MAX_QUERY_LINE_LENGTH = 4096;

const COORDINATE_LINE =
  /^[\s"([]*(-?\d+)(?:\s*[,;]\s*|\s+)(-?\d+)[\s,;"()[\]]+(-?\d+)(?:\s*[,;]\s*|\s+)(-?\d+)[\s,;")\]]*$/;
const SCENARIO_LINE = /\s(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+(?:\.\d*)?(?:e\+?\d+)?)\s*$/;

/** The header that `batch` writes. It may recur, as in concatenated files. */
const REPEATED_HEADER = /^"?from_row\b/;

/** Parses and validates the lines of one query file, in order. */
export class QueryReader {
  /** Whether the file is a MovingAI scenario. Null until the first line that is not skipped. */
  isScenario: boolean | null = null;
  graph: GridGraph | null = null;
  private lineNumber = 0;
  private readonly table = new QueryTable();

  /** `createGraph` is called once, at the first query. It receives `isScenario`, since a scenario implies diagonal moves. */
  constructor(
    private readonly fileName: string,
    private readonly createGraph: (isScenario: boolean) => GridGraph,
  ) {}

  /** Parses the next line. Returns null if `text` has no query. An error includes the file name and line number. */
  readLine(text: string): Query | null {
    this.lineNumber++;
    try {
      return this.parseLine(text);
    } catch (error) {
      throw addErrorLocation(error, this.formatLocation(this.lineNumber));
    }
  }

  formatLocation(lineNumber: number): string {
    return `${this.fileName}: line ${lineNumber}`;
  }

  private parseLine(text: string): Query | null {
    if (text.length > MAX_QUERY_LINE_LENGTH) {
      throw new GridSearchError(
        `this line is longer than the limit of ${MAX_QUERY_LINE_LENGTH} characters; put one query on each line`,
      );
    }
    if (isSkipped(text)) return null;
    if (this.isScenario === null) {
      if (this.table.readSeparatorLine(text)) return null;
      this.isScenario = isScenarioHeader(text);
      if (this.isScenario || this.table.readHeader(text)) return null;
    } else if (REPEATED_HEADER.test(text) && this.table.readHeader(text)) return null;
    this.graph ??= this.createGraph(this.isScenario);
    const { graph } = this;
    const query = this.isScenario ? parseScenarioLine(text, graph) : parseCoordinateLine(text, this.table);
    const from = resolvePosition(graph, query.from, "the start");
    const to = resolvePosition(graph, query.to, "the target");
    const obstruction = describeBlockedEndpoint(graph, from, to);
    if (obstruction && !this.isScenario) throw new GridSearchError(`${obstruction}; choose an open cell`);
    // A scenario states length 0 for an unreachable target.
    const expectedCost = query.length === 0 && from !== to ? Infinity : query.length;
    return { from, to, lineNumber: this.lineNumber, expectedCost, obstruction };
  }
}

/** Returns why the agent cannot occupy `startCell` or enter `targetCell`, or null if it can do both. */
function describeBlockedEndpoint(graph: GridGraph, startCell: number, targetCell: number): string | null {
  if (!graph.occupiableMask[startCell]) return `the start ${describeObstruction(graph, startCell)}`;
  if (!graph.enterableMask[targetCell]) return `the target ${describeObstruction(graph, targetCell)}`;
  return null;
}

/** Returns whether `line` is blank, a row of empty fields, a comment or a code fence. */
function isSkipped(line: string): boolean {
  return /^[\s,;"]*(#\s|#?$|```)/.test(line);
}

/** Returns whether `line` is the version line of a MovingAI scenario. Throws if the version is unsupported. */
function isScenarioHeader(line: string): boolean {
  if (!/^[\s"]*version\b/i.test(line)) return false;
  if (/^[\s"]*version[\s,;"]+1(\.0)?[\s,;"]*$/i.test(line)) return true;
  throw new GridSearchError(`${quoteValue(line)} is not a supported scenario version; expected "version 1"`);
}

function parseCoordinateLine(line: string, table: QueryTable): ParsedQuery {
  // Most lines are four plain integers, which one regular expression reads faster than the field tokenizer.
  const match = COORDINATE_LINE.exec(line);
  const { columns } = table;
  if (match && Math.max(columns[0], columns[1], columns[2], columns[3]) < columns.length) {
    const from = { row: Number(match[columns[0] + 1]), col: Number(match[columns[1] + 1]) };
    const to = { row: Number(match[columns[2] + 1]), col: Number(match[columns[3] + 1]) };
    return { from, to, length: null };
  }
  const coordinates = table.parseCoordinates(line);
  if (!coordinates) throw createMalformedLineError(line, table.describeRow());
  const [fromRow, fromCol, toRow, toCol] = coordinates;
  return { from: { row: fromRow, col: fromCol }, to: { row: toRow, col: toCol }, length: null };
}

/** Matches a scenario line that a spreadsheet saved with quotes, another separator or a decimal comma. */
function matchScenarioFields(line: string): RegExpExecArray | null {
  for (const fields of new QueryTable().splitLine(line)) {
    const match = SCENARIO_LINE.exec(fields.join("\t").replace(/,(?=\d+$)/, "."));
    if (match) return match;
  }
  return null;
}

/** Parses a line of a MovingAI scenario, whose positions are x then y. Throws unless its map size is `rows` x `cols`. */
export function parseScenarioLine(line: string, { rows, cols }: GridSize): ParsedQuery {
  const match = SCENARIO_LINE.exec(line) ?? matchScenarioFields(line);
  if (!match) throw createMalformedLineError(line, "bucket, map, width, height, start x and y, goal x and y, length");
  const width = Number(match[1]);
  const height = Number(match[2]);
  if (width !== cols || height !== rows) {
    throw new GridSearchError(
      `this is for a map ${width} wide and ${height} high, but the map is ${cols} wide and ${rows} high; give the scenario's own map`,
    );
  }
  return {
    from: { row: Number(match[4]), col: Number(match[3]) },
    to: { row: Number(match[6]), col: Number(match[5]) },
    length: Number(match[7]),
  };
}

function createMalformedLineError(line: string, expected: string): GridSearchError {
  if (/[\0\ufffd]/.test(line)) {
    return new GridSearchError("this is not UTF-8 text; if its encoding is UTF-16 or a code page, save it as UTF-8");
  }
  return new GridSearchError(`${quoteValue(line)} is not a query; expected ${expected}`);
}
