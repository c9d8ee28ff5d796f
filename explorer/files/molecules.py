"""Molecules as a collection: atoms are the nodes, and bonds the edges. Hydrogens are counted."""

from array import array
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files import limits
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.layout.molecule import depiction
from explorer.graph.roles import ELEMENTS
from explorer.graph.structure import Structure
from explorer.wording import counted, listed

ELEMENT, BOND = "label", "bond"
_ATOM_NUMBERS = ("hydrogens", "charge", "aromatic", "ring", "degree")
# Drawing takes longer than reading, so large molecules, and the later ones of a long file, are
# drawn when they are shown.
_ATOMS_DRAWN_AT_ONCE, _LARGEST_DRAWN_AT_ONCE = 20_000, 60
_MOST_LINES_LISTED = 30


class Molecules:
    """Collects RDKit molecules, and the lines of those that could not be parsed."""

    def __init__(self) -> None:
        self.kept: list[int] = []  # their places among all that were added
        self._failed_lines: list[int] = []
        self._atoms, self._bonds, self._offsets = array("i"), array("i"), [0]
        self._drawings: list[tuple[int, Array]] = []

    def add(self, molecule: Any, line: int) -> None:
        if molecule is None or not (size := molecule.GetNumAtoms()):
            self._failed_lines.append(line)
            return
        start = self._offsets[-1]
        limits.check_size(start + size, 0)
        self.kept.append(len(self.kept) + len(self._failed_lines))
        self._offsets.append(start + size)
        for atom in map(molecule.GetAtomWithIdx, range(size)):
            self._atoms.extend(
                (
                    atom.GetAtomicNum(),
                    atom.GetTotalNumHs(),
                    atom.GetFormalCharge(),
                    atom.GetIsAromatic(),
                    atom.IsInRing(),
                    atom.GetDegree(),
                )
            )
        for bond in map(molecule.GetBondWithIdx, range(molecule.GetNumBonds())):
            ends = start + bond.GetBeginAtomIdx(), start + bond.GetEndAtomIdx()
            self._bonds.extend((*ends, bond.GetBondType()))
        if start < _ATOMS_DRAWN_AT_ONCE and size <= _LARGEST_DRAWN_AT_ONCE:
            self._drawings.append((start, depiction(molecule)))

    def finish(self, columns: Mapping[str, Array]) -> Collection:
        """`columns` have a value for each molecule that was added, parsed or not."""
        from rdkit.Chem import BondType

        if not self.kept:
            raise InputError(f"{self._failures()}." if self._failed_lines else "it is empty.")
        offsets = np.array(self._offsets)
        count = self._offsets[-1]
        atoms, bonds = np.reshape(self._atoms, (count, -1)), np.reshape(self._bonds, (-1, 3))
        positions = np.zeros((count, 2))
        for start, drawing in self._drawings:
            positions[start : start + len(drawing)] = drawing
        orders = [BondType.values[code].name.lower() for code in range(len(BondType.values))]
        union = Graph(
            Structure(count, bonds[:, :2].astype(np.int32), directed=False),
            (np.arange(count) - np.repeat(offsets[:-1], np.diff(offsets))).astype(TEXT),
            {
                ELEMENT: np.array(ELEMENTS, TEXT)[atoms[:, 0]],
                **dict(zip(_ATOM_NUMBERS, atoms.T[1:].astype(float, order="C"), strict=True)),
            },
            {BOND: np.array(orders, TEXT)[bonds[:, 2]]},
            positions=positions,
        )
        if self._failed_lines:
            union = replace(union, remarks=(f"{self._failures()}, and left out",))
        return Collection(union, offsets, {name: c[self.kept] for name, c in columns.items()})

    def _failures(self) -> str:
        lines = listed(map(str, self._failed_lines), _MOST_LINES_LISTED)
        where = f"line {lines}" if len(self._failed_lines) == 1 else f"lines {lines}"
        return f"{counted(len(self._failed_lines), 'molecule')} not understood ({where})"
