"""Choose a family of graphs, its parameters and a seed."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QWidget

from explorer.graph.generators import GENERATORS, generate
from explorer.graph.graph import Graph
from explorer.ui.makers.maker import MakerDialog, Recipe
from explorer.ui.shell import Shell
from explorer.ui.widgets.controls import Form, Picker, column
from explorer.ui.widgets.settings_form import NumberBox
from explorer.ui.widgets.text import Label, explain


class GeneratorDialog(MakerDialog):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self.family = Picker("Family", "The kind of graph.", self._choose)
        self.family.setMaxVisibleItems(len(GENERATORS))
        self.boxes: dict[str, dict[str, NumberBox]] = {}
        self._pages = QStackedWidget()
        for kind in GENERATORS:
            self._pages.addWidget(self._page(kind))
        self.arrange("Generate a graph", column(self.family, self._pages, stretch=1))
        self._choose("cycle")
        self.family.setFocus()

    def recipe(self) -> Recipe:
        parameters = GENERATORS[self._kind].parameters
        values = tuple(
            (name, round(box.value()) if parameters[name].whole else box.value())
            for name, box in self.boxes[self._kind].items()
        )
        return _generate, self._kind, values

    def _page(self, kind: str) -> QWidget:
        generator, boxes = GENERATORS[kind], self.boxes.setdefault(kind, {})
        for name, parameter in generator.parameters.items():
            box = boxes[name] = NumberBox(
                parameter.limits, parameter.whole, lambda _: self.refresh()
            )
            box.show_value(parameter.default)
            explain(box, parameter.label, parameter.help)
        return column(Label(generator.about), Form(*boxes.values()), QWidget(), stretch=2)

    def _choose(self, kind: str) -> None:
        self._kind = kind
        self.family.offer({key: each.title for key, each in GENERATORS.items()}, kind)
        self._pages.setCurrentIndex(list(GENERATORS).index(kind))
        self.refresh()

    def ask(self, wish: Callable[[Graph], None]) -> None:
        for box in self.boxes[self._kind].values():
            box.interpretText()  # a click on a button leaves the focus in the box being typed in
        super().ask(wish)


def _generate(kind: str, values: tuple[tuple[str, float], ...]) -> Graph:
    return generate(kind, **dict(values))
