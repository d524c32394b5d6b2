import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { findMinimumVertexCover } from "../../../src/batch/cch/vertex-cover.ts";
import { forAll } from "../../support/map-fixtures.js";

// Nodes 0 to 4 are on the left, and 5 to 9 on the right.
const NODES = [...Array(10).keys()];
const NODE_SUBSETS = Array.from({ length: 2 ** NODES.length }, (_, mask) => NODES.filter((node) => (mask >> node) & 1));
const edgesArbitrary = fc.array(fc.tuple(fc.nat(4), fc.integer({ min: 5, max: 9 })), { maxLength: 12 });

test("findMinimumVertexCover returns a cover as small as any that brute force finds", () =>
  forAll([edgesArbitrary], 200, (edges) => {
    const isCover = (nodes) => edges.every((edge) => edge.some((node) => nodes.includes(node)));
    const listNeighbors = (node) => edges.filter(([left]) => left === node).map(([, right]) => right);
    const cover = findMinimumVertexCover(new Map(edges.map(([left]) => [left, listNeighbors(left)])));
    assert(isCover(cover));
    assert.equal(cover.length, Math.min(...NODE_SUBSETS.filter(isCover).map(({ length }) => length)));
  }));
