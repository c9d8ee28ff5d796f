"""A node's unfolding tree: its neighbors, their neighbors, and so on, with repeats.

Two nodes share a color in round k exactly when their trees of depth k are equal.
"""

from dataclasses import dataclass, replace

import numpy as np

from explorer.graph.graph import Graph
from explorer.wl.explain import heard_by
from explorer.wl.refinement import Refinement
from explorer.wording import counted


@dataclass(frozen=True)
class Branch:
    node: int  # of the graph
    level: int  # 0 at the root
    color: int  # in round depth - level, so it stands for the whole tree below
    parent: int  # an index into the branches; -1 at the root
    copies: int = 1  # how many siblings with equal trees this one stands for
    label: str = ""  # of the edge to its parent, where WL reads edge labels
    tag: str = ""  # that label in short
    hidden: int = 0  # how many of its neighbors are left out
    x: float = 0.0  # leaves are one unit apart, and a parent is centered over its children


@dataclass(frozen=True)
class UnfoldingTree:
    depth: int
    branches: tuple[Branch, ...]  # level by level, and siblings by color

    @property
    def folded(self) -> bool:
        return any(branch.copies > 1 or branch.hidden for branch in self.branches)

    @property
    def sentence(self) -> str:
        text = (
            f"Nodes have color {self.branches[0].color} in round {self.depth:,} exactly when they "
            f"unfold into this tree, {counted(self.depth, 'step')} deep."
        )
        if any(branch.copies > 1 for branch in self.branches):
            text += " Equal branches are drawn once, with their number."
        if any(branch.hidden for branch in self.branches):
            text += " Some branches are left out for lack of room."
        return text


def unfolding_tree(
    graph: Graph, refinement: Refinement, node: int, depth: int, most: int = 120
) -> UnfoldingTree:
    """The whole tree if it has at most `most` branches; otherwise folded, then cut, to fit."""
    branches = _grow(graph, refinement, node, depth, most, fold=False)
    if any(branch.hidden for branch in branches):
        branches = _grow(graph, refinement, node, depth, most, fold=True)
    return UnfoldingTree(depth, _placed(branches))


def _grow(
    graph: Graph, refinement: Refinement, root: int, depth: int, most: int, fold: bool
) -> list[Branch]:
    branches = [Branch(root, 0, int(refinement.colors_of(np.array([root]), depth)[0]), -1)]
    labels = refinement.edge_labels
    for index, branch in enumerate(branches):  # grows as it is read
        if branch.level == depth:
            break
        heard = heard_by(graph, refinement, branch.node, depth - branch.level - 1)
        if fold:
            _, picked, copies = np.unique(heard.kinds, return_index=True, return_counts=True)
        else:
            picked, copies = np.argsort(heard.kinds, kind="stable"), np.ones_like(heard.kinds)
        room = most - len(branches)
        branches[index] = replace(branch, hidden=int(copies[room:].sum()))
        for at, count in zip(picked[:room], copies, strict=False):
            node, color = int(heard.neighbors[at]), int(heard.colors[at])
            label = tag = ""
            if labels is not None and heard.edges is not None:
                label, tag = labels.text(heard.edges[at]), labels.tag(heard.edges[at])
            branches.append(Branch(node, branch.level + 1, color, index, int(count), label, tag))
    return branches


def _placed(branches: list[Branch]) -> tuple[Branch, ...]:
    widths = [0] * len(branches)
    for index in reversed(range(len(branches))):
        widths[index] = max(1, widths[index])
        if index:
            widths[branches[index].parent] += widths[index]
    free = [0] * len(branches)  # where each branch's next child begins
    placed = []
    for index, branch in enumerate(branches):
        if index:
            free[index] = free[branch.parent]
            free[branch.parent] += widths[index]
        placed.append(replace(branch, x=free[index] + (widths[index] - 1) / 2))
    return tuple(placed)
