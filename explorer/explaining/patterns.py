"""Over a collection: the mean effect of each kind of node or edge, as WL sorts them."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import batched

import numpy as np

from explorer.arrays import Array, Floats, Ints, dense
from explorer.explaining.field import Field
from explorer.explaining.subject import Subject
from explorer.explaining.trials import trials_for
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT, categories
from explorer.graph.edge_roles import LABEL, label_attribute
from explorer.graph.graph import Graph
from explorer.graph.roles import symbol_attribute
from explorer.graph.structure import first_occurrences
from explorer.graph.value_names import value_name
from explorer.models.intervention import ALL_ON, Intervention
from explorer.models.model import Model
from explorer.tasks.task import Task
from explorer.wl.refinement import refine
from explorer.work import Progress, Work

MOST_GRAPHS = 600  # of more, a sample is measured
_GRAPHS_PER_STEP = 10
_FEWEST_GRAPHS = 5  # in which a pattern must occur, if any does
_MOST_PATTERNS, _MOST_EXAMPLES = 40, 12
_MOST_TYPES = 64  # of rows of features
_BOND_SIGNS = {"double": "=", "2": "=", "triple": "≡", "3": "≡", "aromatic": ":"}


@dataclass(frozen=True, eq=False)
class Deletions:
    """Each node, or each edge, of some of the graphs, deleted alone."""

    collection: Collection
    task: Task
    graph_count: int
    ends: Ints  # (k, 1) or (k, 2), as the union numbers the nodes
    before: Floats  # its graph's outputs
    after: Floats


@dataclass(frozen=True, eq=False)
class Example:
    graph: int
    ends: Ints  # as that graph numbers them


@dataclass(frozen=True, eq=False)
class RankedPattern:
    name: str
    effect: float  # the mean
    count: int
    graph_count: int
    examples: list[Example]  # one for each of a few graphs, the strongest first


def measure(model: Model, collection: Collection, epoch: int, of_edges: bool) -> Work[Deletions]:
    """In a shuffled order, so that each partial result is a fair sample."""
    drawn = np.random.default_rng(0).permutation(np.flatnonzero(np.diff(collection.offsets)))
    members = drawn[:MOST_GRAPHS].tolist()
    parts: list[tuple[Ints, Floats, Floats]] = []
    typical = max(
        map(collection.__getitem__, members[:_GRAPHS_PER_STEP]), key=lambda g: g.edge_count
    )
    checked = yield from trials_for(Subject.of(model, typical, (), epoch))
    partial = None

    def so_far() -> Deletions:
        ends, before, after = map(np.concatenate, zip(*parts, strict=True))
        return Deletions(collection, model.task, len(parts), ends, before, after)

    for step, batch in enumerate(batched(members, _GRAPHS_PER_STEP, strict=False), start=1):
        for member in batch:
            graph = collection[member]
            subject, whole = replace(checked.subject, graph=graph), Field.whole(graph)
            nodes = whole.nodes[: 0 if graph.node_count == 1 else None, None]
            ends = graph.edges if of_edges else nodes
            offs = [
                Intervention(edges=(at,)) if of_edges else Intervention(nodes=(at,))
                for at in range(len(ends))
            ]
            trials = replace(checked, subject=subject, basis=whole, field=whole)
            rows = yield from trials.outputs([ALL_ON, *offs], f"Measuring graph {member:,}")
            parts.append((ends + collection.offsets[member], rows[[0] * len(ends)], rows[1:]))
        partial = so_far() if step.bit_count() == 1 else partial
        message = f"Measuring graphs: {len(parts):,} of {len(members):,}"
        yield Progress(message, len(parts) / len(members), partial)
    return so_far()


def rank(deletions: Deletions, depth: int, label: int = 0) -> Work[list[RankedPattern]]:
    """Strongest first. Effects are toward the class `label`, or on the amount.

    A node's pattern is its WL class in round `depth`. An edge's is its label and its ends' classes.
    """
    collection, task, ends = deletions.collection, deletions.task, deletions.ends
    union, bond = collection.union, label_attribute(collection.union)
    keys = (yield from refine(union, depth, _types(union), bond)).colors_of(ends.ravel(), depth)
    keys = keys.reshape(ends.shape) if union.directed else np.sort(keys.reshape(ends.shape), axis=1)
    if bond is not None and ends.shape[1] == 2:
        keys = np.column_stack(
            [keys, categories(union.edge_attributes[bond]).codes[_edges(union, ends)]]
        )
    _, kinds, counts = np.unique(keys, axis=0, return_inverse=True, return_counts=True)
    effects = task.answer_scores(deletions.before, label) - task.answer_scores(
        deletions.after, label
    )
    means, owners = np.bincount(kinds, effects) / counts, collection.graph_index[ends[:, 0]]
    once = first_occurrences(np.column_stack([kinds, owners]), directed=True)
    spread = np.bincount(kinds[once])
    common = np.flatnonzero(spread >= min(_FEWEST_GRAPHS, int(spread.max(initial=0))))
    patterns, seen = [], Counter[str]()
    for kind in common[np.argsort(-np.abs(means[common]), kind="stable")][:_MOST_PATTERNS]:
        found = np.flatnonzero(kinds == kind)
        found = found[np.argsort(-np.sign(means[kind]) * effects[found], kind="stable")]
        found = found[np.sort(np.unique(owners[found], return_index=True)[1])][:_MOST_EXAMPLES]
        examples = [
            Example(int(owners[at]), ends[at] - collection.offsets[owners[at]]) for at in found
        ]
        name = _name(collection[examples[0].graph], examples[0].ends.tolist())
        seen[name] += 1  # a name tells only the first ring of neighbors
        name += f", variant {seen[name]}" if seen[name] > 1 else ""
        patterns.append(
            RankedPattern(name, float(means[kind]), int(counts[kind]), int(spread[kind]), examples)
        )
    return patterns


def pattern_table(patterns: list[RankedPattern]) -> dict[str, Array]:
    examples = [" ".join(str(each.graph) for each in p.examples) for p in patterns]
    return {
        "pattern": np.array([p.name for p in patterns], dtype=TEXT),
        "mean_effect": np.array([p.effect for p in patterns]),
        "occurrences": np.array([p.count for p in patterns]),
        "graphs": np.array([p.graph_count for p in patterns]),
        "example_graphs": np.array(examples, dtype=TEXT),
    }


def type_attribute(graph: Graph) -> str | None:
    """The one that says what kind each node is of."""
    return symbol_attribute(graph) or (LABEL if LABEL in graph.node_attributes else None)


def type_name(graph: Graph, node: int) -> str:
    key = type_attribute(graph)
    return "" if key is None else value_name(graph, key, graph.node_attributes[key][node])


def _types(union: Graph) -> str | Ints | None:
    """What WL starts from. Features count where they are a few kinds of row, such as one-hot."""
    if type_attribute(union) is not None or union.features is None:
        return type_attribute(union)
    mixed = dense(union.features @ np.random.default_rng(0).random(union.features.shape[1]))
    kinds, types = np.unique(mixed.round(6), return_inverse=True)
    return types if len(kinds) <= _MOST_TYPES else None


def _edges(graph: Graph, pairs: Ints) -> Ints:
    from scipy import sparse

    near = graph.structure.incoming
    numbers = sparse.csr_array((graph.structure.entry_edges, near.indices, near.indptr), near.shape)
    return numbers[pairs[:, 1], pairs[:, 0]] if len(pairs) else pairs[:, 0]


def _name(graph: Graph, ends: list[int]) -> str:
    """'N(C, =O, O)' for an atom with its neighbors; 'N(C, O) = O' for a bond with theirs."""
    bond = label_attribute(graph)

    def sign(a: int, b: int) -> str:
        edge = graph.structure.find_edge(b, a)
        if bond is None or edge is None or symbol_attribute(graph) is None:
            return ""
        return _BOND_SIGNS.get(
            value_name(graph, bond, graph.edge_attributes[bond][edge], "edge"), ""
        )

    def with_neighbors(node: int) -> str:
        others = [each for each in graph.structure.neighbors(node).tolist() if each not in ends]
        if type_attribute(graph) is None:
            return f"degree {graph.structure.degrees[node]}"
        around = ", ".join(sorted(sign(node, each) + type_name(graph, each) for each in others))
        return type_name(graph, node) + (f"({around})" if around else "")

    link = "→" if graph.directed else sign(ends[0], ends[-1]) or "–"
    parts = list(map(with_neighbors, ends))
    return f" {link} ".join(parts if graph.directed else sorted(parts))
