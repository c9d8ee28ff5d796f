"""Molecules as a chemist draws them, through RDKit."""

from typing import Any

import numpy as np

from explorer.arrays import Floats
from explorer.graph.graph import Graph
from explorer.graph.roles import symbol_attribute
from explorer.graph.value_names import named_categories

# RDKit draws in one step that cannot be cancelled, and takes long on large or tangled shapes.
_MOST_ATOMS = 300
_MOST_BONDS_PER_ATOM = 1.5
_BOND_LENGTH = 1.5  # in RDKit's drawings


def is_drawable_molecule(graph: Graph) -> bool:
    return (
        0 < graph.node_count <= _MOST_ATOMS
        and graph.edge_count <= _MOST_BONDS_PER_ATOM * graph.node_count
        and not (graph.directed or graph.self_loop_count)
        and symbol_attribute(graph) is not None
    )


def lay_out_molecule(graph: Graph) -> Floats:
    """From the bonds alone. A triple bond makes a chain straight."""
    from rdkit import Chem

    molecule = Chem.RWMol()
    for _ in range(graph.node_count):
        molecule.AddAtom(Chem.Atom(0))
    for one, other in graph.edges.tolist():
        molecule.AddBond(one, other, Chem.BondType.SINGLE)
    for name in graph.edge_attributes.keys() & {"bond", "label"}:
        bonds = named_categories(graph, name, "edge")
        if "triple" in bonds.names:
            for atom in graph.edges[bonds.codes == bonds.names.index("triple")].ravel().tolist():
                molecule.GetAtomWithIdx(atom).SetHybridization(Chem.HybridizationType.SP)
    molecule.UpdatePropertyCache(strict=False)
    return depiction(molecule)


def depiction(molecule: Any) -> Floats:
    """The positions of an RDKit molecule's atoms, with bonds one unit long."""
    from rdkit.Chem import rdDepictor

    rdDepictor.Compute2DCoords(molecule)
    return np.nan_to_num(molecule.GetConformer().GetPositions()[:, :2]) / _BOND_LENGTH
