"""Usage: scipy_peer.py make|dijkstra|mcp|label NAME [4|8]

`make` writes the costs NAME.npy. The others print their median milliseconds, and then the far corner's cost, the greatest
relative difference from costs.npy, or the number of regions.
"""
import statistics
import sys
import time

import numpy
from scipy.ndimage import gaussian_filter, label
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP_Geometric

task, name, *rest = sys.argv[1:]
diagonal = rest == ["8"]
side = 2048


def graph(values):
    """Every move between neighbours, at its length times the cost of the cell entered."""
    cells = numpy.arange(values.size, dtype="i4").reshape(side, side)
    pairs = [(cells[:-1], cells[1:], 1), (cells[:, :-1], cells[:, 1:], 1)]
    if diagonal:
        pairs += [(cells[:-1, :-1], cells[1:, 1:], 2**0.5), (cells[:-1, 1:], cells[1:, :-1], 2**0.5)]
    moves = [(a.ravel(), b.ravel(), length) for x, y, length in pairs for a, b in ((x, y), (y, x))]
    sources, ends, costs = (numpy.concatenate(part) for part in zip(*((a, b, n * values[b]) for a, b, n in moves)))
    return csr_matrix((costs, (sources, ends)))


def timed(work, runs=3):
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        answer = work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times), answer


if task == "make":
    random = numpy.random.default_rng(22)
    even = random.random((side, side))
    hills = gaussian_filter(even, 40)
    kinds = {
        "hills": 1 + 99 * (hills - hills.min()) / numpy.ptp(hills),
        "even": 1 + 8 * even,
        "lognormal": random.lognormal(0, 2, (side, side)),
    }
    numpy.save(name, kinds[name])
elif task == "dijkstra":
    moves = graph(numpy.load(f"{name}.npy").ravel())
    print(*timed(lambda: dijkstra(moves, indices=0)[-1]))
elif task == "mcp":
    costs = numpy.load(f"{name}.npy")
    ms, least = timed(lambda: MCP_Geometric(costs).find_costs([(0, 0)])[0])
    print(ms, (abs(least - numpy.load("costs.npy")) / (least + 1)).max())
else:
    floor = numpy.fromfile(name, "u1").reshape(side, side)
    print(*timed(lambda: label(floor, numpy.ones((3, 3)) if diagonal else None)[1]))
