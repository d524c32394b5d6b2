import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

const WEIGHTS = { weights: true };

test.each([
  ["rows beside a list of names", '{"axes": ["x", "y"], "rows": [".#", ".."]}', {}, ".#/.."],
  ["names selected as the grid", '{"a": ["x", "y"]}', { layers: ["a"], walls: ["x"] }, "#/."],
  ["Java's printed characters", "[[., #], [#, .]] /* two */", {}, ".#/#."],
  ["Java's printed rows", "[S, #]\n[., E]\n", { walls: ["#"] }, ".#/.."],
  ["wrapped numbers", "[[np.int64(2), float('inf')], [1, 3]]", WEIGHTS, "2 #/1 3"],
  ["an object with positions too", '{"start": [0, 0], "grid": [[0, 1]], "goal": [0, 0]}', {}, ".#"],
  ["Java", "int[][] grid = new int[][]{\n  {0, 1}, // top\n  {0, 0}\n};\n", {}, ".#/.."],
  ["C", 'char grid[2][3] = {".#", ".."};', {}, ".#/.."],
  ["numpy's print", "[[ 1.  inf]\n [ 2.5  1. ]]\n", WEIGHTS, "1 #/2.5 1"],
  ["numpy's repr", "array([[False,  True],\n       [False, False]], dtype=bool)\n", {}, ".#/.."],
  ["rows printed one by one", "[0, 1]\n[0, 0]\n", {}, ".#/.."],
  ["rows of characters printed one by one", "['.', '#']\n['.', '.']\n", {}, ".#/.."],
  ["an object with one array", '{"grid": [[0, 1], [0, 0]]}', {}, ".#/.."],
  ["assignments on one line", "grid = [[0, 1], [0, 0]], k = 1\n", {}, ".#/.."],
  ["R's unnamed argument", "matrix(c(0,1,0,0,0,0), ncol=3, 2)", {}, ".../#.."],
  ["MATLAB's rows on lines", "% walls\nA = [0 1 % top\n     0, ...\n 0];\n", {}, ".#/.."],
  ["R's matrix by columns", "m <- matrix(c(0, 1, 0, 0, 1, 1), nrow = 2)\n", {}, "..#/#.#"],
  ["R's matrix by rows", "matrix(c(0,1,0,0,1,1), ncol=3, byrow=TRUE)", {}, ".#./.##"],
  ["a grid beside a list of words", '{"names": ["floor", "wall"], "cells": [[0, 1, 0]]}', {}, ".#."],
  ["a grid beside an image", '{\n"image": "a.png",\n"orientation": 1,\n"grid": [[0, 1]]}', {}, ".#"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["a transposed array", "np.array([[0, 0, 1], [1, 0, 0]]).T", {}, /".T" follows the grid/],
  ["a compared array", "np.array([[0, 1], [0, 0]], dtype=int) == 0", {}, /"==" follows the grid/],
  ["an array in a call", "np.transpose([[0, 0, 1], [1, 0, 0]])", {}, /"np.transpose" may change/],
  ["an escape sequence", "0,\x1b[2Jx\n0,0\n", {}, /"\\u\{1b\}\[2Jx"/],
  ["a list of axis names", '{"axes":["x","y"],"cells":[{"x":0,"y":0}]}', {}, /no list of rows/],
  ["a list of field names", '{"fields":["row","col"],"cells":[{"row":0,"col":0}]}', {}, /no list of rows/],
  ["a list of words", '{"width": 2, "tags": ["easy", "small"]}', {}, /no list of rows/],
  ["row strings with separators", '["0,0,0", "0,1,0"]', { walls: [1] }, /separator/],
  ["two grids in an object", '{"a": [[0]], "b": [[1]]}', {}, /--layer/],
  ["an array that numpy abbreviated", "[[0 0 ... 0 0]\n ...\n [0 0 ... 0 0]]", {}, /numpy/],
  ["a ragged array", "[[0, 0],\n [0]]", {}, /line 2/],
  ["an unclassified value in an array", "[[0, 0],\n [0, 7]]", {}, /line 2, column 6: "7"/],
  ["an unclassified value in a MATLAB matrix", "[0 0;\n 0 7]", {}, /line 2, column 4: "7"/],
  ["a second array", "[[0, 0]]\n[[1, 1]]", {}, /line 2.*follows/],
  ["a flat list", "[0, 0, 1, 0]", {}, /flat/],
  ["deep brackets", "[".repeat(1e5), {}, /too deeply/],
  ["a call around a value", "[[1, sqrt(16)], [1, 1]]", WEIGHTS, /"sqrt" may change/],
  ["truncated JSON", '{"grid": [[0, 0]], "start": {"x": ', {}, /truncated/],
  ["an object that is not a grid", '{"0": {"0": 0, "1": 1}}', { walls: [1] }, /no list of rows/],
  ["a list of positions", '{"width": 3, "walls": [[0, 1], [1, 1]]}', {}, /may list positions/],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
