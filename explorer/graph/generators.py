"""Families of graphs. Each row of GENERATORS declares its parameters, so a form can show them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph import random_edges
from explorer.graph.arguments import check_range
from explorer.graph.geometry import level_gap, ring
from explorer.graph.graph import TARGET, Graph
from explorer.wording import counted, listed

MOST_NODES = 2_000_000
MOST_EDGES = 10_000_000


@dataclass(frozen=True)
class Parameter:
    label: str
    help: str
    default: int | float  # an int when only whole numbers will do
    limits: tuple[float, float]

    @property
    def whole(self) -> bool:
        return isinstance(self.default, int)

    def checked(self, value: object) -> float:
        check_range(self.label, value, self.limits, self.whole)
        return type(self.default)(value)  # type: ignore[arg-type, call-overload, unused-ignore]


@dataclass(frozen=True)
class Generator:
    title: str
    about: str
    build: Callable[..., Graph]
    parameters: Mapping[str, Parameter]  # a random family has "seed" among them


def generate(kind: str, **choices: float) -> Graph:
    """A graph of this family. It has positions if the family is usually drawn in one way."""
    if kind not in GENERATORS:
        raise InputError(f"There is no generator '{kind}'. Choose from: {listed(GENERATORS)}.")
    generator = GENERATORS[kind]
    for name in choices:
        if name not in generator.parameters:
            known = listed(generator.parameters)
            raise InputError(f"{generator.title} has no parameter '{name}'. It has: {known}.")
    values = {
        name: parameter.checked(choices.get(name, parameter.default))
        for name, parameter in generator.parameters.items()
    }
    return replace(generator.build(**values), name=generator.title)


def _check_size(nodes: int, edges: float) -> None:
    for count, most, noun in ((nodes, MOST_NODES, "nodes"), (edges, MOST_EDGES, "edges")):
        if count > most:
            raise InputError(f"That would make {count:,.0f} {noun}; the limit is {most:,}.")


def _check_degree(nodes: int, degree: float) -> None:
    if degree > nodes - 1:
        raise InputError(
            f"Among {counted(nodes, 'node')}, each can have at most "
            f"{counted(nodes - 1, 'neighbor')}, not {degree:,.10g}."
        )
    _check_size(nodes, nodes * degree / 2)


def _pairs(first: Ints, second: Ints) -> Ints:
    return np.column_stack([first.ravel(), second.ravel()])


def _path(nodes: int) -> Graph:
    return _grid(1, nodes)


def _cycle(nodes: int) -> Graph:
    order = np.arange(nodes)
    return Graph.from_edges(_pairs(order, np.roll(order, -1)), positions=ring(nodes))


def _star(leaves: int) -> Graph:
    rim = ring(leaves)
    edges = _pairs(np.zeros(leaves, int), np.arange(leaves) + 1)
    return Graph.from_edges(edges, positions=np.vstack([(0, 0), rim / min(1, rim[0, 1])]))


def _grid(rows: int, columns: int) -> Graph:
    _check_size(rows * columns, 2 * rows * columns)
    node = np.arange(rows * columns).reshape(rows, columns)
    edges = np.vstack([_pairs(node[:, :-1], node[:, 1:]), _pairs(node[:-1], node[1:])])
    return Graph.from_edges(edges, node.size, positions=_pairs(node % columns, -(node // columns)))


def _tree(children: int, height: int) -> Graph:
    widths = [children**level for level in range(height + 1)]
    _check_size(sum(widths), sum(widths))
    child = np.arange(1, sum(widths))
    x = np.concatenate([(np.arange(width) + 0.5) * (widths[-1] / width) for width in widths])
    y = np.repeat(np.arange(height + 1), widths) * -level_gap(widths[-1], height)
    return Graph.from_edges(_pairs((child - 1) // children, child), positions=np.c_[x, y])


def _complete(nodes: int) -> Graph:
    _check_degree(nodes, nodes - 1)
    return Graph.from_edges(_pairs(*np.triu_indices(nodes, 1)), nodes, positions=ring(nodes))


def _regular(nodes: int, degree: int, seed: int) -> Graph:
    _check_degree(nodes, degree)
    if nodes * degree % 2:
        raise InputError("An edge has two ends, so the nodes and the degree cannot both be odd.")
    return Graph.from_edges(random_edges.regular(nodes, degree, np.random.default_rng(seed)), nodes)


def _erdos_renyi(nodes: int, degree: float, seed: int) -> Graph:
    _check_degree(nodes, degree)
    edges = random_edges.independent(nodes, degree / (nodes - 1), np.random.default_rng(seed))
    return Graph.from_edges(edges, nodes)


def _barabasi_albert(nodes: int, links: int, seed: int) -> Graph:
    _check_degree(nodes, links)
    _check_size(nodes, links * (nodes - links))
    return Graph.from_edges(random_edges.preferential(nodes, links, np.random.default_rng(seed)))


def _watts_strogatz(nodes: int, reach: int, rewiring: float, seed: int) -> Graph:
    _check_degree(nodes, 2 * reach)
    edges = random_edges.rewired_ring(nodes, reach, rewiring, np.random.default_rng(seed))
    # On a larger circle, the edges to near neighbors would vanish under the nodes.
    return Graph.from_edges(edges, nodes, positions=ring(nodes) if nodes <= 20 else None)


def _block_model(blocks: int, size: int, inside: float, outside: float, seed: int) -> Graph:
    nodes = blocks * size
    _check_degree(size, inside)
    if outside > nodes - size:
        raise InputError(f"The other blocks hold only {counted(nodes - size, 'node')} to link to.")
    _check_size(nodes, nodes * (inside + outside) / 2)
    random = np.random.default_rng(seed)
    within = random_edges.independent(size, inside / (size - 1), random, blocks)
    between = random_edges.independent(nodes, outside / (nodes - size), random)
    between = between[between[:, 0] // size != between[:, 1] // size]
    block = np.arange(nodes) // size
    return Graph.from_edges(np.vstack([within, between]), nodes, node_attributes={TARGET: block})


def _count(label: str, help: str, default: int, least: int, most: int = MOST_NODES) -> Parameter:
    return Parameter(label, help, default, (least, most))


def _nodes(default: int, least: int) -> Parameter:
    return _count("Nodes", "How many nodes the graph has.", default, least)


def _mean(label: str, help: str, default: float) -> Parameter:
    return Parameter(label, help, default, (0, 5000))


_SEED = Parameter("Seed", "The same seed gives the same graph.", 0, (0, 2**31 - 1))

GENERATORS = {
    "path": Generator("Path", "Nodes in a line.", _path, {"nodes": _nodes(9, 1)}),
    "cycle": Generator("Cycle", "Nodes in a ring.", _cycle, {"nodes": _nodes(8, 3)}),
    "star": Generator(
        "Star",
        "One node that is linked to all the others.",
        _star,
        {"leaves": _count("Leaves", "How many nodes surround the center.", 8, 1, MOST_NODES - 1)},
    ),
    "grid": Generator(
        "Grid",
        "Each node is linked to those above, below and beside it.",
        _grid,
        {
            "rows": _count("Rows", "Nodes from top to bottom.", 5, 1),
            "columns": _count("Columns", "Nodes from left to right.", 7, 1),
        },
    ),
    "tree": Generator(
        "Tree",
        "Every node above the last level has the same number of children.",
        _tree,
        {
            "children": _count("Children", "How many children each parent has.", 2, 2, 1000),
            "height": _count("Height", "Edges from the root to a leaf.", 3, 1, 19),
        },
    ),
    "complete": Generator(
        "Complete graph", "Every pair of nodes is linked.", _complete, {"nodes": _nodes(6, 1)}
    ),
    "regular": Generator(
        "Regular graph",
        "Random edges, equally many at each node, so that WL tells no nodes apart.",
        _regular,
        {
            "nodes": _nodes(16, 1),
            "degree": _count("Degree", "How many neighbors each node has.", 3, 0, 5000),
            "seed": _SEED,
        },
    ),
    "erdos-renyi": Generator(
        "Erdős–Rényi",
        "Each pair of nodes is linked with the same probability.",
        _erdos_renyi,
        {
            "nodes": _nodes(40, 2),
            "degree": _mean("Mean degree", "The probability is this over (nodes − 1).", 3.0),
            "seed": _SEED,
        },
    ),
    "barabasi-albert": Generator(
        "Barabási–Albert",
        "New nodes prefer to link to those with many neighbors, so hubs grow.",
        _barabasi_albert,
        {
            "nodes": _nodes(40, 2),
            "links": _count("Edges per node", "How many edges each new node brings.", 2, 1, 1000),
            "seed": _SEED,
        },
    ),
    "watts-strogatz": Generator(
        "Watts–Strogatz",
        "A ring of near neighbors, with a few edges moved to make shortcuts.",
        _watts_strogatz,
        {
            "nodes": _nodes(30, 3),
            "reach": _count("Reach", "Neighbors on each side, before rewiring.", 2, 1, 1000),
            "rewiring": Parameter("Rewiring", "The probability that an edge moves.", 0.1, (0, 1)),
            "seed": _SEED,
        },
    ),
    "block-model": Generator(
        "Block model",
        "Communities with more edges inside than between them. The target is each node's block.",
        _block_model,
        {
            "blocks": _count("Blocks", "How many communities there are.", 3, 2),
            "size": _count("Block size", "Nodes in each block.", 20, 2),
            "inside": _mean("Degree inside", "Neighbors in a node's own block, on average.", 5.0),
            "outside": _mean("Degree outside", "Neighbors in other blocks, on average.", 0.5),
            "seed": _SEED,
        },
    ),
}
