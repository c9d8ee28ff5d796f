"""What a graph's edges carry, as it is drawn: a weight as width, and a label as style."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Array, Bools, Floats, Ints
from explorer.graph.edge_roles import BONDS, label_attribute, weight_attribute
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.graph.value_names import named_categories


class Stroke(NamedTuple):
    """One of the parallel lines that an edge is drawn with."""

    offset: float = 0.0  # to the side, in gaps between parallel lines
    dashes: tuple[int, ...] = ()  # lengths with and without ink by turns, in plain edge widths


type Style = tuple[Stroke, ...]

SOLID: Style = (Stroke(),)
_DASHED, _DOTTED = (5, 3), (1, 2)
_PATTERNS = (), _DASHED, _DOTTED, (7, 2, 1, 2), (12, 3), (5, 2, 1, 2, 1, 2)
_SPARSE: Style = (Stroke(0, (1, 5)),)  # for all labels that have no style of their own
_APART: Style = (Stroke(0, (2, 4)),)
BOND_STYLES: dict[str, Style] = dict(
    zip(
        BONDS,
        (
            SOLID,
            (Stroke(-0.5), Stroke(0.5)),
            (Stroke(-1), Stroke(), Stroke(1)),
            (Stroke(), Stroke(1, (2, 2))),
        ),
        strict=True,
    )
)
_THINNEST, _THICKEST = 0.55, 3.6  # in plain edge widths


class EdgeSample(NamedTuple):
    """An entry of the legend."""

    label: str
    style: Style = SOLID
    width: float = 1.0


class EdgeKey(NamedTuple):
    title: str
    samples: tuple[EdgeSample, ...]


@dataclass(frozen=True, eq=False)
class EdgeStyles:
    widths: Floats | None = None  # edge -> plain edge widths
    codes: Ints | None = None  # edge -> its place in `styles`
    styles: tuple[EdgeSample, ...] = (EdgeSample("plain"),)
    keys: tuple[EdgeKey, ...] = ()

    def setting_apart(self, edges: Bools, title: str, label: str) -> EdgeStyles:
        """With these edges as thin, short dashes, whatever they carry."""
        sample = EdgeSample(label, _APART)
        return EdgeStyles(
            None if self.widths is None else np.where(edges, 1.0, self.widths),
            np.where(edges, len(self.styles), 0 if self.codes is None else self.codes),
            (*self.styles, sample),
            (EdgeKey(title, (sample,)), *self.keys),
        )


PLAIN = EdgeStyles()
_known: WeakKeyDictionary[Structure, tuple[Mapping[str, Array], EdgeStyles]] = WeakKeyDictionary()


def key_rows(graph: Graph) -> int:
    """How many rows the legend's key needs. This reads no values, so it is quick."""
    has_values = graph.edge_count and (weight_attribute(graph) or label_attribute(graph))
    return 2 if has_values else 1


def edge_styles(graph: Graph) -> EdgeStyles:
    if key_rows(graph) == 1:
        return PLAIN
    known = _known.get(graph.structure)
    if known is None or known[0] is not graph.edge_attributes:
        known = _known[graph.structure] = graph.edge_attributes, _styles(graph)
    return known[1]


def _styles(graph: Graph) -> EdgeStyles:
    weight, label = weight_attribute(graph), label_attribute(graph)
    widths, codes, styles, keys = None, None, PLAIN.styles, []
    if label is not None:
        codes, styles = _label_styles(graph, label)
        keys.append(EdgeKey(label, styles))
    if weight is not None:
        column = graph.edge_attributes[weight]
        weights = np.where(np.isfinite(column), column, 1.0)
        widths, samples = _widths(np.abs(weights))
        is_negative = weights < 0
        if is_negative.any() and label is None:
            codes = is_negative.astype(np.int64)
            styles = EdgeSample("positive"), EdgeSample("negative", (Stroke(0, _DASHED),))
            samples += styles[1:]
        keys.append(EdgeKey(f"|{weight}|" if is_negative.any() else weight, samples))
    return EdgeStyles(widths, codes, styles, tuple(keys))


def _widths(sizes: Floats) -> tuple[Floats | None, tuple[EdgeSample, ...]]:
    """By the root, so that small weights differ beside a few large ones."""
    low, high = float(sizes.min()), float(sizes.max())
    if np.sqrt(low) == np.sqrt(high):
        return None, (EdgeSample(f"{low:.3g}"),)

    def width(size: Floats) -> Floats:
        return np.interp(np.sqrt(size), np.sqrt([low, high]), (_THINNEST, _THICKEST))

    middle = sizes[np.abs(np.sqrt(sizes) - np.sqrt([low, high]).mean()).argmin()]
    shown = np.unique([low, middle, high])
    samples = zip(shown.tolist(), width(shown).tolist(), strict=True)
    return width(sizes), tuple(EdgeSample(f"{size:.4g}", SOLID, w) for size, w in samples)


def _label_styles(graph: Graph, attribute: str) -> tuple[Ints, tuple[EdgeSample, ...]]:
    """Edges without a label stay solid. Of many labels, the commonest get the styles."""
    classes = named_categories(graph, attribute, "edge")
    names, codes = ("no label", *classes.names), classes.codes + 1
    sizes = np.bincount(codes, minlength=len(names))
    patterns: list[Style] = [(Stroke(0, dashes),) for dashes in _PATTERNS]
    words = [name.lower() for name in names]
    bonds = [words.index(bond) for bond in BONDS if bond in words]
    if len(bonds) > len(classes.names) / 2:  # a molecule, perhaps with a rare kind of bond
        styled = {code: BOND_STYLES[words[code]] for code in bonds}
        patterns = patterns[1:]
    else:
        styled = {}
    first = [0] if sizes[0] else []
    commonest = 1 + np.argsort(-sizes[1:], kind="stable")[: len(patterns) + len(styled)]
    others = [code for code in commonest.tolist() if code not in styled]
    styled |= zip(first + sorted(others[: len(patterns) - len(first)]), patterns, strict=False)
    samples = [EdgeSample(names[code], style) for code, style in styled.items()]
    places = np.full(len(names), len(samples))
    places[list(styled)] = np.arange(len(samples))
    if rest := np.count_nonzero(sizes) - len(samples):
        samples.append(EdgeSample(f"{rest:,} more", _SPARSE))
    return places[codes], tuple(samples)
