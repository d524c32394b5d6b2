// Draws maze images in many styles, each with its solution.
import { createRequire } from "node:module";
import { createCanvas, GlobalFonts } from "@napi-rs/canvas";
import { createSeededRandom } from "../../src/generate/random.ts";

GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve("@fontsource/arimo/files/arimo-latin-400-normal.woff2"),
  "Caption",
);

const listIndices = (length) => Array.from({ length }, (_, i) => i);
const listGridPositions = (size) => listIndices(size * size).map((i) => [Math.floor(i / size), i % size]);
const toCartesian = (radius, turns) => [radius * Math.cos(2 * Math.PI * turns), radius * Math.sin(2 * Math.PI * turns)];
const computeCentroid = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const createSquare = ([row, col]) => [
  [col, row],
  [col + 1, row],
  [col + 1, row + 1],
  [col, row + 1],
];

/** By shape name, a function that returns the cells as polygons about 1 unit wide. Neighbors share two vertices. */
const SHAPES = {
  square: (size) => listGridPositions(size).map(createSquare),
  ell: (size) =>
    listGridPositions(size)
      .filter(([row, col]) => row >= size / 2 || col < size / 2)
      .map(createSquare),
  disc: (size) =>
    listGridPositions(size)
      .filter(([row, col]) => Math.hypot(row + 0.5 - size / 2, col + 0.5 - size / 2) < size / 2)
      .map(createSquare),
  hexagons: (size) =>
    listGridPositions(size).map(([row, col]) =>
      listIndices(6).map((i) => {
        const [x, y] = toCartesian(1 / Math.sqrt(3), (i + 0.5) / 6);
        return [x + col + (row % 2) / 2, y + (row * Math.sqrt(3)) / 2];
      }),
    ),
  triangles: (size) =>
    listGridPositions(size).flatMap(([row, col]) => {
      const getVertex = (down, across) => [1.8 * (col + across + (row + down) / 2), 1.56 * (row + down)];
      const upright = [getVertex(0, 0), getVertex(0, 1), getVertex(1, 0)];
      const inverted = [getVertex(0, 1), getVertex(1, 1), getVertex(1, 0)];
      if (row + col < size - 1) return [upright, inverted];
      return row + col < size ? [upright] : [];
    }),
  round(size) {
    const countRingCells = (ring) => 2 ** Math.floor(Math.log2(2 * Math.PI * Math.min(ring, size / 2 - 1)));
    const createArc = (ring, from, to) =>
      listIndices(Math.round(Math.abs(to - from) * countRingCells(ring)) + 1).map((i) =>
        toCartesian(ring, from + (Math.sign(to - from) * i) / countRingCells(ring)),
      );
    return listIndices(Math.floor(size / 2) - 2).flatMap((i) =>
      listIndices(countRingCells(i + 2)).map((k) => {
        const [from, to] = [k, k + 1].map((each) => each / countRingCells(i + 2));
        return [...createArc(i + 2, from, to), ...createArc(i + 3, to, from)];
      }),
    );
  },
};

/** Carves a perfect maze. Returns its `edges`, the two outer edges that are its `doors`, and the `solution` between them. */
function carveMaze(polygons, random) {
  const edges = new Map();
  const formatPointKey = (point) => point.map((length) => Math.round(length * 1000) + 0).join();
  const cells = polygons.map((corners) => ({ center: computeCentroid(corners), edges: [] }));
  for (const [i, corners] of polygons.entries()) {
    for (const [k, corner] of corners.entries()) {
      const ends = [corner, corners[(k + 1) % corners.length]];
      const name = ends.map(formatPointKey).sort().join(" ");
      if (!edges.has(name)) edges.set(name, { ends, cells: [] });
      edges.get(name).cells.push(cells[i]);
      cells[i].edges.push(edges.get(name));
    }
  }
  const slope = random() - 0.5;
  const getSlantedY = ({ ends }) => computeCentroid(ends)[1] + slope * computeCentroid(ends)[0];
  const outer = [...edges.values()]
    .filter((edge) => edge.cells.length === 1)
    .sort((a, b) => getSlantedY(a) - getSlantedY(b));
  const doors = [outer[0], outer.at(-1)];
  const stack = [doors[0].cells[0]];
  let solution;
  for (stack[0].isVisited = true; stack.length > 0; ) {
    if (stack.at(-1) === doors[1].cells[0]) solution ??= stack.map(({ center }) => center);
    const ways = stack.at(-1).edges.filter((edge) => edge.cells.some((cell) => !cell.isVisited));
    const edge = ways[Math.floor(random() * ways.length)];
    if (!edge) stack.pop();
    else {
      edge.open = true;
      stack.push(edge.cells.find((cell) => !cell.isVisited));
      stack.at(-1).isVisited = true;
    }
  }
  return { edges: [...edges.values()], doors, solution };
}

/** Returns the image `bytes`, the `solution` as [x, y] pixels, the cell `pitch` in pixels, and the `walls` as segments. */
export function drawMaze(style, seed = 1) {
  const {
    shape = "square",
    cells = 12,
    pitch = 20,
    line = 2,
    margin = 20,
    wallColor = "black",
    backgroundColor = "white",
    floor,
  } = style;
  const { markers, arrowColors, caption, frame, ruled, sloppy = 0, turn = 0, jpeg, page = margin } = style;
  const rotatePoint = ([x, y]) => [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn)];
  const polygons = SHAPES[shape](cells).map((corners) => corners.map(rotatePoint));
  const { edges, doors, solution } = carveMaze(polygons, createSeededRandom(seed));
  const [xs, ys] = [0, 1].map((axis) => polygons.flat().map((point) => point[axis]));
  const [left, top, right, bottom] = [Math.min, Math.max].flatMap((pick) =>
    [xs, ys].map((list) => list.reduce((a, b) => pick(a, b))),
  );
  const inset = margin + line / 2;
  const toPixel = ([x, y]) => [inset + (x - left) * pitch, inset + (y - top) * pitch];
  const [width, height] = toPixel([right, bottom]).map((length) => Math.ceil(length + inset - 1e-6));
  const canvas = createCanvas(width, height + (caption ? 2 * pitch : 0));
  const context = canvas.getContext("2d");
  const tracePolygon = (points) => {
    context.beginPath();
    for (const point of points) context.lineTo(...point);
  };
  const drawPolyline = (points, strokeStyle, lineWidth) => {
    tracePolygon(points);
    Object.assign(context, { strokeStyle, lineWidth, lineCap: shape === "square" ? "square" : "round" }).stroke();
  };
  const fillPolygon = (points, fillStyle) => {
    tracePolygon(points);
    Object.assign(context, { fillStyle }).fill();
  };

  Object.assign(context, { fillStyle: backgroundColor }).fillRect(0, 0, canvas.width, canvas.height);
  if (floor) Object.assign(context, { fillStyle: floor }).fillRect(page, page, width - 2 * page, height - 2 * page);
  for (const door of markers === "inside" ? [] : doors) door.open = true;
  const walls = edges.filter(({ open }) => !open).map(({ ends }) => ends.map(toPixel));
  for (const [i, [from, to]] of walls.entries()) {
    const short = i % 5 === 0 && from[1] === to[1] && from[0] < to[0] ? (sloppy && sloppy + line) / pitch : 0;
    const end = to.map((length, axis) => length + short * (from[axis] - length));
    drawPolyline(
      [from, end],
      Array.isArray(wallColor) ? wallColor[Math.floor((wallColor.length * from[0]) / width)] : wallColor,
      line,
    );
  }
  for (let k = 0; ruled && k <= 2 * cells + 1; k++) {
    const offset = margin + (k * pitch) / 2 + 0.5;
    drawPolyline(
      [
        [offset, margin],
        [offset, height - margin],
      ],
      ruled,
      1,
    );
    drawPolyline(
      [
        [margin, offset],
        [width - margin, offset],
      ],
      ruled,
      1,
    );
  }
  for (const [
    i,
    {
      ends,
      cells: [{ center }],
    },
  ] of doors.entries()) {
    const [[x, y], [cx, cy]] = [toPixel(computeCentroid(ends)), toPixel(center)];
    const [dx, dy] = [x - cx, y - cy].map((length) => (length * pitch) / Math.hypot(x - cx, y - cy));
    const getDoorPoint = (out, aside) => [x + out * dx + aside * dy, y + out * dy - aside * dx];
    if (arrowColors) {
      const [tip, back, tail] = i === 0 ? [-0.2, 0.3, 1] : [1, 0.5, -0.2];
      fillPolygon([getDoorPoint(tip, 0), getDoorPoint(back, 0.25), getDoorPoint(back, -0.25)], arrowColors[i]);
      drawPolyline([getDoorPoint(back, 0), getDoorPoint(tail, 0)], arrowColors[i], pitch / 8);
    }
    if (!markers) continue;
    context.beginPath();
    context.arc(...(markers === "inside" ? [cx, cy] : getDoorPoint(0.6, 0)), 0.3 * (pitch - line), 0, 7);
    Object.assign(context, { fillStyle: (style.markerColors ?? ["#22b14c", "#ed1c24"])[i] }).fill();
    if (style.ringed) Object.assign(context, { strokeStyle: "black", lineWidth: 1 }).stroke();
  }
  Object.assign(context, { fillStyle: caption, font: `${pitch}px Caption` });
  if (caption) context.fillText("Puzzle 17: find the way", margin, height + 0.9 * pitch);
  if (frame) Object.assign(context, { strokeStyle: frame, lineWidth: 6 }).strokeRect(0, 0, canvas.width, canvas.height);
  if (style.shadow) {
    const shadow = context.createLinearGradient(0, 0, width, height);
    for (const stop of [0, 1]) shadow.addColorStop(stop, `rgba(0, 0, 30, ${0.1 + 0.55 * stop})`);
    Object.assign(context, { fillStyle: shadow }).fillRect(0, 0, width, height);
  }
  const bytes = jpeg ? canvas.toBuffer("image/jpeg", jpeg) : canvas.toBuffer("image/png");
  return { bytes, solution: solution.map(toPixel), pitch, walls };
}

export const STYLES = {
  plain: {},
  "no margin": { margin: 0 },
  "a margin of one pixel": { margin: 1 },
  "a wide margin": { margin: 300, cells: 8 },
  "four cells a side": { cells: 4, pitch: 60, line: 6 },
  "narrow corridors": { cells: 40, pitch: 5, line: 1, margin: 4 },
  "one pixel with a margin": { cells: 15, pitch: 2, line: 1, margin: 3 },
  "soft hairlines": { pitch: 13.37, line: 1 },
  "pale hairlines": { pitch: 17.3, line: 1, wallColor: "#999" },
  "thick walls": { line: 14 },
  yellow: { wallColor: "#ffee00", line: 3 },
  "pale walls and a black caption": { wallColor: "#ddd", caption: "black" },
  rainbow: { wallColor: ["#e00", "orange", "yellow", "#0c0", "cyan", "navy"], line: 3 },
  "red walls": { wallColor: "#c00", line: 4, jpeg: 70 },
  "a colored floor": { floor: "#ffe680", wallColor: "#402000", line: 4 },
  "a gray floor": { floor: "#aaa", line: 4 },
  "on parchment": { backgroundColor: "#e8d8b0", wallColor: "#654", jpeg: 60 },
  "light on dark": { backgroundColor: "#111", wallColor: "white" },
  "light on dark with no margin": { backgroundColor: "black", wallColor: "white", margin: 0 },
  "light tiles on dark": { backgroundColor: "black", wallColor: "white", line: 10 },
  "blue on black": { backgroundColor: "black", wallColor: "#22f", line: 4, markers: "inside" },
  "a dark panel on a white page": { floor: "#123", page: 8, wallColor: "#fd5", line: 4 },
  transparent: { backgroundColor: "transparent" },
  "white on transparent": { backgroundColor: "transparent", wallColor: "white", line: 3 },
  "a poor JPEG": { jpeg: 25, pitch: 15.5 },
  "a caption": { caption: "black", margin: 3 },
  "a frame": { frame: "black", margin: 30 },
  "sloppy joints": { sloppy: 2, line: 3 },
  "tiles with white lines": { pitch: 28, line: 14, ruled: "white", wallColor: "#444" },
  "tiles with gray lines": { pitch: 28, line: 14, ruled: "#999" },
  "black arrows": { arrowColors: ["black", "black"], margin: 30 },
  "red arrows": { arrowColors: ["red", "red"], margin: 30 },
  "green and red arrows": { arrowColors: ["green", "red"], margin: 30, jpeg: 80 },
  markers: { markers: "inside" },
  "markers in a JPEG": { markers: "inside", jpeg: 50, pitch: 16 },
  "markers with rings": { markers: "inside", ringed: true, pitch: 30 },
  "markers in the margin": { markers: "outside", margin: 30 },
  "a blue marker and a red one": { markers: "inside", markerColors: ["#00f", "#f00"] },
  "a shadow": { shadow: true, line: 3, jpeg: 70 },
  "markers on dark": { markers: "inside", backgroundColor: "black", wallColor: "white" },
  "a skewed scan": { turn: 0.04, jpeg: 60, backgroundColor: "#eee", wallColor: "#333" },
  "a diamond": { turn: Math.PI / 4 },
  "an L": { shape: "ell" },
  "a disc of squares": { shape: "disc", cells: 16 },
  hexagons: { shape: "hexagons" },
  "hexagons with markers": { shape: "hexagons", markers: "inside", jpeg: 75, pitch: 26 },
  triangles: { shape: "triangles" },
  round: { shape: "round", cells: 18 },
  "round, light on dark": { shape: "round", cells: 16, backgroundColor: "#024", wallColor: "#cef", jpeg: 80 },
  "round with arrows": { shape: "round", cells: 14, arrowColors: ["black", "black"], margin: 30, caption: "black" },
};

/** Describes how `path`, in [row, col] pixels, crosses a wall or misses the solution. Returns "" if it does neither. */
export function findPathFault(path, { solution, pitch, walls }) {
  const points = path.map(([row, col]) => [col + 0.5, row + 0.5]);
  const isLeftOf = ([ax, ay], [bx, by], [x, y]) => (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0;
  const doesCrossWall = (a, b) =>
    walls.some(([c, d]) => isLeftOf(a, b, c) !== isLeftOf(a, b, d) && isLeftOf(c, d, a) !== isLeftOf(c, d, b));
  const crossing = points.find((point, i) => i > 0 && doesCrossWall(points[i - 1], point));
  const missed = solution.find(
    ([x, y]) => !points.some((point) => Math.hypot(point[0] - x, point[1] - y) < 1.3 * pitch),
  );
  if (crossing) return `the path crosses a wall at ${crossing}`;
  return missed ? `the path misses ${missed}` : "";
}
