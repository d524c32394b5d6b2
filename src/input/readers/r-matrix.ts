import { formatCell } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import { convertToRowMajor, type ParsedRaster, RasterBuilder } from "../parsed-raster.ts";
import { isLiteralGroup, type LiteralGroup, type LiteralItem } from "../text/literal-parser.ts";
import { parseValue } from "../text/values.ts";

const PARAMETERS = ["data", "nrow", "ncol", "byrow"];

/**
 * Reads R's `matrix(c(...), nrow, ncol, byrow)`, whose values are column-major unless `byrow` is true.
 * Returns null if the group is not such a call.
 */
export function readRMatrix({ functionName, items, keys }: LiteralGroup): ParsedRaster | null {
  if (functionName !== "matrix") return null;
  // As in R, positional arguments bind in order to the parameters that no keyword argument binds.
  const positionalArguments = [...items];
  const [data, nrow, ncol, byRow = 0] = PARAMETERS.map((key) => keys.get(key)?.value ?? positionalArguments.shift());
  if (!isLiteralGroup(data) || data.functionName !== "c") return null;

  const cellCount = data.items.length;
  const declaredRows = parseDimension(nrow);
  const declaredCols = parseDimension(ncol);
  const size = { rows: declaredRows || cellCount / declaredCols, cols: declaredCols || cellCount / declaredRows };
  const hasValidSize =
    Number.isInteger(size.rows) && Number.isInteger(size.cols) && size.rows * size.cols === cellCount;
  const hasSupportedArguments =
    [...keys.keys()].every((key) => PARAMETERS.includes(key)) &&
    /^[TF01]$/.test(String(byRow)) &&
    !data.items.some(isLiteralGroup) &&
    data.keys.size === 0;
  if (!hasSupportedArguments || !hasValidSize) {
    throw new GridSearchError(
      "expected matrix(c(...), nrow = R, ncol = C) with R times C values; correct it, or save the matrix with write.table",
    );
  }
  const builder = new RasterBuilder(cellCount);
  for (const value of data.items) builder.addValue(typeof value === "number" ? value : parseValue(String(value)));
  const raster = builder.build(size, (cell) => `cell ${formatCell(size, cell)}`);
  return byRow === "T" || byRow === 1 ? raster : convertToRowMajor(raster);
}

/** Returns the value of `nrow` or `ncol`, which may have R's integer suffix `L`, or NaN if it is absent or invalid. */
function parseDimension(argument: LiteralItem | undefined): number {
  return Number(String(argument).replace(/L$/, ""));
}
