"""The row that chooses the two graphs of a comparison."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QMenu, QPushButton, QSizePolicy, QWidget

from explorer.files import sources
from explorer.files.catalog import CATALOG
from explorer.graph.gallery import GALLERY
from explorer.ui.state.sheet import Sheet, empty_graph
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import icon_button
from explorer.ui.widgets.text import explain
from explorer.wl.comparison import shuffled_copy
from explorer.work import in_one_step

_ORDINALS = "First", "Second"


class Sides(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self._seeds = count()
        self._copies: dict[Sheet, tuple[QAction, ...]] = {}  # entries that need the other graph
        sheets = list(self._document.layouters)
        self.buttons = QPushButton(), QPushButton()
        for made, ordinal, sheet, other in zip(
            self.buttons, _ORDINALS, sheets, sheets[::-1], strict=True
        ):
            explain(
                made,
                f"{ordinal} graph",
                "Put another graph on this side. Undo brings this one back.",
            )
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            menu = QMenu(made)
            menu.aboutToShow.connect(partial(self._fill, menu, sheet, other))
            made.setMenu(menu)
        self.swap_button = icon_button("swap-horizontal", "Swap the graphs", self._document.swap)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for each in (self.buttons[0], self.swap_button, self.buttons[1]):
            layout.addWidget(each, each is not self.swap_button)

    def refresh(self) -> None:
        room = self.width() // 2 - 54
        for made, name in zip(self.buttons, self._document.titles, strict=False):
            text = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room)
            made.setText(text.replace("&", "&&"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def shuffle(self, sheet: Sheet, other: Sheet) -> None:
        work = in_one_step(shuffled_copy, other.graph, next(self._seeds))
        self._document.put_when_ready(sheet, work)

    def _fill(self, menu: QMenu, sheet: Sheet, other: Sheet) -> None:
        """Only once, since PySide would keep the wrappers of replaced submenus for good."""

        def add(to: QMenu, text: str, run: Callable[[], object]) -> QAction:
            action = to.addAction(text)
            action.triggered.connect(lambda: run())
            return action

        def put_copy() -> None:
            put(replace(other.graph, name=f"{other.graph.name}, copy"))

        put = partial(self._document.put, sheet)
        if menu.isEmpty():
            add(menu, "Empty, to draw on", partial(self._clear, sheet))
            self._copies[sheet] = (
                add(menu, "Copy of the other, to edit", put_copy),
                add(menu, "Shuffled copy of the other", partial(self.shuffle, sheet, other)),
            )
            menu.addSeparator()
            add(menu, "From a file…", partial(self._ask_for_file, sheet))
            titles = dict.fromkeys(entry.group for entry in CATALOG.values())
            groups = {title: menu.addMenu(title) for title in titles}
            for name, entry in CATALOG.items():
                add(groups[entry.group], entry.title, partial(self._load, sheet, name))
            gallery = menu.addMenu("From the pairs to compare")
            for pair in GALLERY.values():
                for member in pair.build():
                    add(gallery, member.name, partial(put, member))
        for action in self._copies[sheet]:
            action.setEnabled(other.graph.node_count > 0)

    def _clear(self, sheet: Sheet) -> None:
        self._document.put(sheet, empty_graph())
        self._workspace.activate(sheet)
        self._workspace.set_tool("draw")

    def _ask_for_file(self, sheet: Sheet) -> None:
        folder = self._workspace.places.folder
        if path := QFileDialog.getOpenFileName(self, "Choose a graph to compare", folder)[0]:
            self._workspace.places.remember_folder_of(Path(path))
            self._load(sheet, path)

    def _load(self, sheet: Sheet, source: str) -> None:
        self._document.put_when_ready(sheet, sources.load(source))
