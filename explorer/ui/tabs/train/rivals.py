"""For an example that sets models against each other: one click trains them in turn."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.files.catalog import example_of
from explorer.models.kinds import KINDS
from explorer.runs.run import Run
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import button
from explorer.ui.widgets.text import Label
from explorer.wording import listed


class Rivals(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._training = workspace, workspace.training
        self._waiting: list[str] = []
        self.button = button(
            "Train them all", "Each stays in the list of models", self._start, "play"
        )
        self.result = Label(role="strong")
        lines = QVBoxLayout(self)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.addWidget(self.button)
        lines.addWidget(self.result)
        workspace.changed.connect(self._go_on)  # whichever tab is open
        workspace.document.opened.connect(self._waiting.clear)

    def refresh(self) -> None:
        models, training = self._models, self._training
        self.setVisible(bool(models))
        if not models:
            return
        titles = [KINDS[name].title for name in models]
        self.button.setText(f"Train {listed(titles[:-1])} and {titles[-1]}")
        self.button.setEnabled(not training.is_active)
        current = (kept.run for kept in training.store.kept if not training.is_stale(kept))
        latest = {run.settings.model: run for run in current if run and _is_complete(run)}
        scores = [
            f"{run.title} {run.test_accuracy:.0%}"
            for name in models
            if (run := latest.get(name)) and run.test_accuracy is not None
        ]
        self.result.say(f"Test accuracy: {', '.join(scores)}" if scores else None)

    @property
    def _models(self) -> tuple[str, ...]:
        example = example_of(self._workspace.document.data)
        return () if example is None else example.rivals

    def _start(self) -> None:
        self._waiting[:] = self._models
        self._train_next()

    def _go_on(self) -> None:
        if self._waiting and not self._training.is_active:
            if (run := self._training.run) is not None and _is_complete(run):
                self._train_next()
            else:  # it was stopped, or has failed
                self._waiting.clear()

    def _train_next(self) -> None:
        self._training.choose(model=self._waiting.pop(0))
        self._workspace.set_depth(self._training.settings.layers)
        self._training.play()


def _is_complete(run: Run) -> bool:
    return 0 < run.last_epoch == run.settings.epochs
