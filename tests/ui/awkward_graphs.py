"""Graphs at the edges of what a view must cope with."""

from explorer import Graph

AWKWARD = {
    "no nodes": lambda: Graph.from_edges([]),
    "one node": lambda: Graph.from_edges([], 1),
    "no edges": lambda: Graph.from_edges([], 12),
    "many components": lambda: Graph.from_edges([(2 * at, 2 * at + 1) for at in range(150)]),
    "hub": lambda: Graph.from_edges([(0, leaf) for leaf in range(1, 10_001)]),
    "a hundred classes": lambda: Graph.from_edges(
        [(at, (at + 1) % 300) for at in range(300)],
        node_attributes={"target": [f"<i>class {at % 100}" for at in range(300)]},
    ),
    "arrows and loops": lambda: Graph.from_edges(
        [(0, 1), (1, 0), (1, 2), (2, 2)], 4, directed=True
    ),
}
