"""The controls for how a table is read. Each shows the guess until it is corrected."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QVBoxLayout, QWidget

from explorer.files.encodings import ENCODINGS
from explorer.files.previewing import Excerpt, Preview
from explorer.files.tables.choices import ROWS, TableChoices
from explorer.files.tables.questions import Reading
from explorer.ui.widgets.controls import Fold, Form, Picker
from explorer.wording import counted

_CONTROLS = {
    "sheet": ("Sheet", "The sheet of the workbook that holds the edges"),
    "separator": ("Separator", "What stands between the cells of a row"),
    "header": ("First row", "Whether the first row names the columns"),
    "rows": ("Rows hold", "What kind of table this is"),
    "source_column": ("Source", "The column with the node where each edge starts"),
    "target_column": ("Target", "The column with the node where each edge ends"),
    "directed": ("Direction", "Whether each edge is an arrow from its source to its target"),
    "node_table": ("Node table", "A table with a row for each node: its name, class or features"),
    "id_column": ("Node ids", "The column of the node table by which the edges name the nodes"),
    "weight_column": ("Weight", "The column with the edges' weights"),
    "bipartite": ("Same id", "Whether 1 as a source and 1 as a target are one node or two"),
    "skip_rows": ("Skip", "Lines above the table, such as a title"),
    "decimal": ("Numbers", "How numbers are written"),
    "encoding": ("Encoding", "Change this if letters with accents look wrong"),
}
_FOLDED = ("weight_column", "bipartite", "skip_rows", "decimal", "encoding")
_COLUMNS = ("source_column", "target_column", "weight_column")
# What is guessed anew after a correction.
_FOLLOWERS = {
    "sheet": ("header", "rows", "skip_rows", *_COLUMNS),
    "separator": ("header", "rows", *_COLUMNS),
    "rows": _COLUMNS,
    "node_table": ("id_column",),
}
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar"}
_ENCODINGS: Mapping[Any, str] = {None: "Automatic", **ENCODINGS}
_SAME_ID = {None: "Automatic", False: "Is one node", True: "Is two nodes (bipartite)"}
_BROWSE = ...
_MOST_SKIPPED, _MOST_COLUMNS = 20, 500


class ChoicesForm(QWidget):
    def __init__(self, path: Path, choices: TableChoices, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.choices, self._path, self._on_change = choices, path, on_change
        self._node_files = [Path(choices.node_table)] if choices.node_table else []
        self.pickers = {
            name: Picker(title, tip, partial(self._choose, name))
            for name, (title, tip) in _CONTROLS.items()
        }
        self._main = Form(*(p for name, p in self.pickers.items() if name not in _FOLDED))
        self._more = Form(*(self.pickers[name] for name in _FOLDED))
        self.fold = Fold("More", self._more)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._main)
        layout.addWidget(self.fold)
        layout.addStretch()

    def show_preview(self, preview: Preview) -> None:
        for name, offered in self._offers(preview).items():
            chosen = getattr(self.choices, name)
            current = getattr(preview.guesses, name) if chosen is None else chosen
            self.pickers[name].offer(offered, current)
            form = self._more if name in _FOLDED else self._main
            form.show_row(self.pickers[name], bool(offered))

    def answer(self, reading: Reading, preview: Preview) -> None:
        """The pickers know columns by their numbers."""
        changes: dict[str, Any] = dict(reading.choices)
        for name, column in reading.choices.items():
            excerpt = preview.nodes if name == "id_column" else preview.edges
            if name.endswith("_column") and excerpt and column in excerpt.names:
                changes[name] = excerpt.names.index(str(column)) + 1
        self.choices = replace(self.choices, **changes)
        self._on_change()

    def _offers(self, preview: Preview) -> dict[str, Mapping[Any, str]]:
        """A control that has nothing to offer is hidden."""
        columns = _numbered(preview.edges) if preview.guesses.rows == "edges" else {}
        is_text = not preview.sheets
        skipped = range(max(_MOST_SKIPPED, preview.guesses.skip_rows or 0) + 1)
        return {
            "sheet": {sheet: sheet for sheet in preview.sheets} if preview.sheets[1:] else {},
            "separator": _SEPARATORS if is_text else {},
            "header": {True: "Names the columns", False: "Is data"},
            "rows": ROWS,
            "source_column": columns,
            "target_column": columns,
            "directed": {None: "As the file says", False: "Undirected", True: "Directed"},
            "node_table": {
                "": "None",
                **{title: title for title in preview.node_tables},
                **{path: path.name for path in self._node_files},
                _BROWSE: "Choose a file…",
            },
            "id_column": {None: "Best match", **_numbered(preview.nodes)} if preview.nodes else {},
            "weight_column": {"": "None", **columns} if columns else {},
            "bipartite": _SAME_ID if columns else {},
            "skip_rows": {count: counted(count, "line") for count in skipped},
            "decimal": {None: "Automatic", ".": "1,234.5", ",": "1.234,5"},
            "encoding": _ENCODINGS if is_text or self.choices.node_table else {},
        }

    def _choose(self, name: str, value: Any) -> None:
        if value is _BROWSE:
            self._browse()
        else:
            changes: dict[str, Any] = dict.fromkeys(_FOLLOWERS.get(name, ()))
            if name in _COLUMNS:  # a column has one use
                changes = {n: None for n in _COLUMNS if getattr(self.choices, n) == value}
            self.choices = replace(self.choices, **changes | {name: value})
        self._on_change()

    def _browse(self) -> None:
        kinds = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.gz);;All files (*)"
        chosen, _ = QFileDialog.getOpenFileName(self, "Node table", str(self._path.parent), kinds)
        if chosen:
            self._node_files.append(Path(chosen))
            self._choose("node_table", Path(chosen))


def _numbered(excerpt: Excerpt) -> dict[Any, str]:
    return dict(enumerate(excerpt.names[:_MOST_COLUMNS], start=1))
