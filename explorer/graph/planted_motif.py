"""A generated collection in which the right explanation is known."""

import numpy as np

from explorer.graph.collection import Collection
from explorer.graph.graph import TARGET, Graph

# Two groups are hung on each skeleton. Both classes get the same atoms, so counting cannot tell.
_WITH_MOTIF = ("N", "OO"), ("C", "CC")
_WITHOUT = [(("N", "OC"), ("C", "OC")), (("N", "CC"), ("C", "OO"))]


def planted_motif(name: str = "Planted motif", count: int = 200, seed: int = 0) -> Collection:
    """Made-up molecules. One is active if, and only if, it has an N that is bonded to two O."""
    random = np.random.default_rng(seed)
    is_active = np.arange(count) % 2 == 0
    graphs = [
        _molecule(_WITH_MOTIF if active else _WITHOUT[random.integers(2)], random)
        for active in is_active
    ]
    return Collection.of(graphs, {TARGET: np.where(is_active, "active", "inactive")}, name)


def _molecule(groups: tuple[tuple[str, str], ...], random: np.random.Generator) -> Graph:
    """A ring with a few twigs, and the groups."""
    size = int(random.integers(5, 7))
    atoms, bonds = ["C"] * size, [(at, (at + 1) % size) for at in range(size)]
    free = random.permutation(size).tolist()

    def hang(element: str, on: int) -> int:
        atoms.append(element)
        bonds.append((on, len(atoms) - 1))
        return len(atoms) - 1

    for center, leaves in groups:
        stem = free.pop()
        hub = hang(center, hang("C", stem) if random.random() < 0.5 else stem)
        for leaf in leaves:
            hang(leaf, hub)
    for _ in range(random.integers(1, 4)):
        hang(str(random.choice(["C", "N", "O"])), free.pop())
    return Graph.from_edges(bonds, node_attributes={"element": atoms})
