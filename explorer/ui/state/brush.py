"""The class that the Paint tool gives to nodes."""

from collections.abc import Callable, Sequence
from itertools import count
from string import ascii_uppercase

from explorer.arrays import Ints
from explorer.graph.columns import as_text, distinct, parse_column
from explorer.graph.graph import TARGET
from explorer.graph.value_edits import set_value
from explorer.ui.state.sheet import Sheet

NO_CLASS = ""
SIZES = {4: "Fine", 22: "Medium", 50: "Broad"}  # radii in pixels


class Brush:
    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self.radius = min(SIZES)
        self.reset()

    def reset(self) -> None:
        # A class stays on offer when no node has it, so that colors hold still while painting.
        self.classes: tuple[str, ...] = ()
        self._chosen: str | None = None

    @property
    def name(self) -> str:
        return next(iter(self.classes), "A") if self._chosen is None else self._chosen

    def offer(self, classes: Sequence[str]) -> None:
        """These are the classes, in the order of their colors. A graph without any gets two."""
        offered = tuple(classes) or ("A", "B")
        if offered != self.classes:
            self.classes = offered
            self._on_change()

    def choose(self, name: str) -> None:
        """Paint with this class from now on. It may be a new one."""
        name = name.strip()
        if name and name not in self.classes:
            # Among numbers, '2.0' is the class 2.
            name = str(as_text(parse_column((*self.classes, name)))[-1])
            self.classes = tuple(dict.fromkeys((*self.classes, name)))
        self._chosen = name
        self._on_change()

    def choose_by_number(self, number: int) -> None:
        """The class that has this number in the legend."""
        if str(number) in self.classes:
            self.choose(str(number))
        elif number < len(self.classes):
            self.choose(self.classes[number])

    def resize(self, radius: int) -> None:
        self.radius = radius
        self._on_change()

    def unused_name(self) -> str:
        letters = "" if all(map(str.isdecimal, self.classes)) else ascii_uppercase
        free = next((letter for letter in letters if letter not in self.classes), None)
        return free or next(str(n) for n in count(len(self.classes)) if str(n) not in self.classes)

    def paint(self, sheet: Sheet, nodes: Ints, name: str | None = None) -> None:
        """One step of undo, unless the nodes have the class already."""
        column, name = sheet.graph.node_attributes.get(TARGET), self.name if name is None else name
        had = [NO_CLASS] if column is None else as_text(distinct(column[nodes])[0]).tolist()
        if len(nodes) and had != [name]:
            sheet.edit("paint", set_value(sheet.graph, TARGET, nodes, name))
