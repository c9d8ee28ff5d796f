"""What is written inside the nodes: a class, a number, an atom's symbol or a short vector."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from weakref import WeakKeyDictionary

from explorer.arrays import Array, Colors, Floats, Ints
from explorer.graph.graph import Graph
from explorer.graph.roles import symbol_attribute
from explorer.graph.structure import Structure
from explorer.graph.value_names import value_name
from explorer.looks.colors import ink_on
from explorer.looks.shapes import Text

MOST_LABELS = 600  # in view
_LARGEST, _SMALLEST_ROW = 0.98, 0.42  # font sizes, in radii
_LINE = 1.05  # from one line to the next, in font sizes
_symbols: WeakKeyDictionary[Structure, tuple[Mapping[str, Array], str | None]] = WeakKeyDictionary()


def vector_text(values: Floats) -> str:
    """'(2, -1)' with a true minus sign; a single number stands alone."""
    text = ", ".join(map(_entry_text, values.tolist())).replace("-", "−")
    return text if len(values) == 1 else f"({text})"


def atom_symbols(graph: Graph) -> Callable[[int], str] | None:
    """For a molecule, each node's chemical symbol."""
    known = _symbols.get(graph.structure)
    if known is None or known[0] is not graph.node_attributes:
        known = _symbols[graph.structure] = graph.node_attributes, symbol_attribute(graph)
    if (key := known[1]) is None:
        return None
    return lambda node: value_name(graph, key, graph.node_attributes[key][node])


def has_signs(graph: Graph) -> bool:
    """Whether the names say what a node holds, as symbols do: short, shared, and no numbers."""
    if graph.name_attribute is None or graph.node_count > MOST_LABELS:
        return False
    names = set(graph.names.tolist())
    return len(names) < graph.node_count and all(len(n) <= 3 and not n.isdecimal() for n in names)


def node_labels(
    label_of: Callable[[int], str], nodes: Ints, points: Floats, fills: Colors, radius: float
) -> list[Text]:
    """Each shrinks to fit its node. Vectors share one size, and stand as columns if too long."""
    labels = {node: label for node in nodes.tolist() if (label := label_of(node))}
    vectors = {label: [label] for label in labels.values() if label[0] + label[-1] == "()"}
    if min(map(_fitting_size, vectors.values()), default=1) < _SMALLEST_ROW:
        vectors = {label: label[1:-1].split(", ") for label in vectors}
    vector_size, texts = min(map(_fitting_size, vectors.values()), default=0), []
    for node, label in labels.items():
        lines = vectors.get(label, [label])
        size = vector_size if label in vectors else _fitting_size(lines)
        (x, y), ink = points[node].tolist(), ink_on(fills[node])
        for index, line in enumerate(lines):
            down = (index - (len(lines) - 1) / 2) * _LINE * size * radius
            texts.append(Text(x, y + down, line, size * radius, ink, node=node))
    return texts


@lru_cache(maxsize=4096)  # every frame asks about the same few hundred
def text_width(text: str) -> float:
    """In font sizes, generously: a scene is made without knowing the font."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in "ijlI.,:;'|!() ":
        return 0.38
    if letter in "mwMW@%…" or ord(letter) > 0x2E00:
        return 1.05
    return 0.82 if letter.isupper() or letter in "+−" else 0.67


def _fitting_size(lines: list[str]) -> float:
    """In radii: the font size at which the corners of these lines touch the rim."""
    width, height = max(map(text_width, lines)), _LINE * (len(lines) - 1) + 0.85
    return min(_LARGEST, 1.88 / (width**2 + height**2) ** 0.5)


def _entry_text(value: float) -> str:
    if 1e5 > abs(value) >= 10:
        return f"{value:.0f}"
    rounded = round(value, 2 if abs(value) < 1 else 1) + 0.0  # the sum drops the sign of a zero
    return f"{rounded:.2g}"
