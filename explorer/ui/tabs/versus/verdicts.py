"""A table of who separates two graphs: WL, then a row to click for each model."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.analysis.pair_story import ModelVerdict
from explorer.analysis.separation import OWN
from explorer.looks.theme import Theme
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.ui.widgets.verdict_row import VerdictRow


class Verdicts(QWidget):
    def __init__(self, on_model: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName("Who separates the graphs")
        self.wl = VerdictRow(
            "WL", "What WL cannot separate from these inputs, no random model can."
        )
        self.wl.setEnabled(False)
        tip = "Color both graphs by its embeddings. It reads its own inputs, not those above."
        self.own = VerdictRow("Your model", tip)
        self.models = {
            name: VerdictRow(title, f"Color both graphs by the embeddings of {title}")
            for name, (title, _) in EXAMPLE_MODELS.items()
        }
        self.models[OWN] = self.own
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        layout.addWidget(self.wl)
        for name, row in self.models.items():
            row.clicked.connect(lambda _=False, name=name: on_model(name))
            layout.addWidget(row)

    def show_verdicts(
        self, wl: int | None, models: Mapping[str, ModelVerdict], current: str, theme: Theme
    ) -> None:
        mark = "in no round" if wl is None else f"from round {wl}"
        self.wl.show_verdict(wl is not None, mark, False, theme)
        self.own.setVisible(OWN in models)
        for name, verdict in models.items():
            separates = verdict.first_depth is not None
            self.models[name].show_verdict(separates, verdict.mark, name == current, theme)
