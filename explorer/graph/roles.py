"""Which attributes are a source's targets, its splits, and its atoms' symbols.

Targets and splits belong to the examples: the nodes of a graph, or the graphs of a collection.
`supervision.py` makes such attributes out of what files and PyG hold.
"""

import re
from collections.abc import Mapping

import numpy as np

from explorer.arrays import Array, Ints
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import distinct, is_among, is_missing, is_text
from explorer.graph.graph import TARGET, Graph
from explorer.graph.value_names import named_categories

SPLIT = "split"  # the first split; further ones are "split 2", "split 3" and so on
UNUSED, TRAIN, VALIDATION, TEST = -1, 0, 1, 2
PART_NAMES = {TRAIN: "train", VALIDATION: "validation", TEST: "test"}
SPELLINGS = {
    TRAIN: ("train", "training"),
    VALIDATION: ("validation", "valid", "val", "validate", "dev"),
    TEST: ("test", "testing"),
}
_LABEL_NAMES = ("class", "label", "y")
_ONE_OF_SEVERAL = re.compile(rf"{TARGET} .+")
_MASK = re.compile(r"(?:is[_ ]?)([a-z]+)|([a-z]+?)[_ ]?masks?")
_IDENTIFIER = re.compile(
    r"(?i)(^|[\W_])(\w?id|idx|index|num|no|number)$|^column \d+$|(?-i:[a-z]I[Dd]$)"
)
_SAMPLE = 100
_SYMBOL_NAMES = ("label", "element", "symbol", "atom", "atom_type", "atom_symbol")
_ELEMENTS = """
    * H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br
    Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er
    Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md
    No Lr Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og
"""
ELEMENTS = tuple(_ELEMENTS.split())  # by atomic number; * is an atom left open


def example_columns(data: Graph | Collection) -> Mapping[str, Array]:
    """The attributes of a graph's nodes, or of a collection's graphs."""
    return data.graph_attributes if isinstance(data, Collection) else data.node_attributes


def splits(data: Graph | Collection) -> list[str]:
    """The attributes that each hold a split, `split` first. Seed s takes split s."""
    found = [name for name, column in example_columns(data).items() if _is_split(name, column)]
    return sorted(found, key=lambda name: name != SPLIT)


def split_parts(column: Array) -> Ints:
    """TRAIN, VALIDATION, TEST or UNUSED for each entry of a split."""
    words = np.strings.lower(np.strings.strip(column))
    parts = np.full(len(column), UNUSED)
    for part, spellings in SPELLINGS.items():
        parts[is_among(words, spellings)] = part
    return parts


def part_name(part: int) -> str:
    """Without a split, all that is labeled is scored as the part UNUSED."""
    return PART_NAMES.get(part, "labeled")


def part_spelled(word: str) -> int | None:
    return next((part for part, words in SPELLINGS.items() if word.lower() in words), None)


def masked_part(name: str) -> int | None:
    """The part that a column such as `val_mask` or `is_test` marks."""
    match = _MASK.fullmatch(name.lower())
    return part_spelled(match[1] or match[2]) if match else None


def split_attributes(data: Graph | Collection) -> list[str]:
    """All attributes that tell the split, and so are never inputs or targets."""
    named = [n for n in example_columns(data) if n.lower() == SPLIT or masked_part(n) is not None]
    return list(dict.fromkeys([*splits(data), *named]))


def default_target(data: Graph | Collection) -> str | None:
    """The attribute that the source means as its target.

    None if it has none, or several of equal standing: `target_candidates` tells which.
    """
    candidates = target_candidates(data)
    if len(candidates) == 1 or (candidates and candidates[0].lower() in (TARGET, *_LABEL_NAMES)):
        return candidates[0]
    return None


def target_candidates(data: Graph | Collection) -> list[str]:
    """The attributes that the source offers as targets, the likeliest first.

    Of nodes, those that are named so; the others are inputs. Of graphs, all but names and splits.
    """
    columns = {n: c for n, c in example_columns(data).items() if not is_missing(c).all()}
    found = [name for name in columns if name == TARGET]
    for wanted in (TARGET, *_LABEL_NAMES):
        found += [n for n in columns if n.lower() == wanted and _holds_labels(data, n)]
    found += filter(_ONE_OF_SEVERAL.fullmatch, columns)
    if isinstance(data, Collection):
        unfit = split_attributes(data)
        found += [
            name
            for name, column in columns.items()
            if name not in unfit and not identifies(name, column)
        ]
    return list(dict.fromkeys(found))


def symbol_attribute(data: Graph | Collection) -> str | None:
    """The node attribute whose values, or their names, are chemical symbols."""
    graph = nodes_of(data)
    for name, column in graph.node_attributes.items():
        is_named = ("node", name) in graph.value_names
        is_likely = is_named or (is_text(column) and is_among(column[:_SAMPLE], ELEMENTS).any())
        if name.lower() in _SYMBOL_NAMES and is_likely:
            symbols = set(named_categories(graph, name).names)
            if symbols and symbols <= set(ELEMENTS):
                return name
    return None


def identifies(name: str, column: Array) -> bool:
    """Whether the column only names its rows."""
    is_named_so = _IDENTIFIER.search(name) is not None
    return "smiles" in name.lower() or ((is_named_so or is_text(column)) and _holds_names(column))


def _is_split(name: str, column: Array) -> bool:
    """Under another name than "split", it may hold nothing but the parts' names."""
    if not is_text(column) or name == TARGET:
        return False
    if name.lower().startswith(SPLIT):
        return any((split_parts(cells) == TRAIN).any() for cells in (column[:_SAMPLE], column))
    for cells in (column[:_SAMPLE], column):
        parts = split_parts(cells)
        if ((parts == UNUSED) & (cells != "")).any():
            return False
    return bool((parts == TRAIN).any() and (parts > TRAIN).any())


def _holds_labels(data: Graph | Collection, name: str) -> bool:
    columns = example_columns(data)
    if isinstance(data, Graph) and name.lower() == "y":  # beside x, a coordinate
        return is_text(columns[name]) or not any(other.lower() == "x" for other in columns)
    if name.lower() != "label":
        return True
    is_atoms = isinstance(data, Graph) and symbol_attribute(data) == name
    return not is_atoms and not _holds_names(columns[name])


def _holds_names(column: Array) -> bool:
    """Text that seldom repeats, or whole numbers that never do."""
    present = column[~is_missing(column)]
    if not is_text(column):
        return bool((present == np.rint(present)).all()) and len(distinct(present)[0]) == len(
            present
        )
    different = len(set(present.tolist()))
    return different == len(present) or different > max(2, len(present) // 2)
