"""Call every compiled loop as the app does, which leaves it in numba's cache.

`python -m explorer.api.rehearsal [--parallel]`. A new loop needs a call here; the `startup`
benchmark names those that lack one.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np

import explorer
from explorer.compiled import always_compile
from explorer.gnn.sampling import sample_block
from explorer.graph.collection import Collection
from explorer.graph.gallery import GALLERY
from explorer.graph.generators import generate
from explorer.graph.graph import TARGET, Graph
from explorer.graph.layout import LAYOUTS, lay_out
from explorer.looks.camera import Camera
from explorer.looks.look import blank_look
from explorer.looks.raster import rasterize
from explorer.looks.scene import build_scene
from explorer.looks.theme import LIGHT
from explorer.tasks.communities import louvain
from explorer.wl.triangles import triangle_counts
from explorer.work import finish

_ARROWS = [(0, 0), (0, 1), (1, 0), (1, 2)]


def _layouts() -> None:
    for graph in (
        generate("barabasi-albert", nodes=12),
        generate("barabasi-albert", nodes=2000),
        generate("tree"),
        Graph.from_edges([(n, (n + step) % 400) for n in range(400) for step in (1, 2)]),
        Graph.from_edges(_ARROWS, 5, directed=True),
    ):
        for kind in LAYOUTS:
            finish(lay_out(graph, kind=kind))


def _pictures_and_training() -> None:
    positions = np.eye(3, 2)
    look, camera = blank_look(len(positions), LIGHT, ""), Camera(600, 600).fitted(positions, 1.0)
    for directed in (False, True):
        graph = Graph.from_edges(_ARROWS, directed=directed)
        rasterize(build_scene(graph, positions, 1.0, look, camera, LIGHT), 1.0)
    adjacency = generate("grid").structure.incoming
    louvain(adjacency)
    sample_block(adjacency, np.arange(2), 1, np.random.default_rng(0))


def _refinement() -> None:
    cycle = generate("cycle")
    labeled = replace(cycle, node_attributes={TARGET: np.arange(cycle.node_count) % 2.0})
    explorer.ceiling(labeled)
    cycles = Collection.of([cycle] * 10)
    for graph in (cycle, cycles.union, Graph.from_edges(_ARROWS, directed=True)):
        explorer.compare(graph, graph)
    for pair in GALLERY.values():
        explorer.compare(*pair.build())
    explorer.compare(cycle, cycle, test="2fwl")
    explorer.lookalikes(cycles)
    finish(triangle_counts(cycle.structure))


# No two share a loop: numba's cache is not safe against two processes that write one function.
_PARTS = _layouts, _pictures_and_training, _refinement

if __name__ == "__main__":
    if "--parallel" in sys.argv:
        with ProcessPoolExecutor(len(_PARTS), initializer=always_compile) as pool:
            for job in [pool.submit(part) for part in _PARTS]:
                job.result()
    else:  # beside a window, which needs the other cores, and ends this process when it closes
        always_compile()
        for part in _PARTS:
            part()
