"""Making a model by hand and changing its numbers, each as a step of undo."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtGui import QUndoCommand

from explorer.arrays import dense
from explorer.errors import InputError
from explorer.graph.edits import SetField
from explorer.graph.graph import Graph
from explorer.looks.motion import can_animate
from explorer.models.hand_weights import USUAL_WIDTH, Given, HandWeights, checked, hand_weights
from explorer.models.model import Model
from explorer.runs.by_hand import HandSet
from explorer.ui.state.model_store import StoredModel
from explorer.ui.state.workspace import Workspace

MOST_FEATURES = 4  # that fit into a node
_SMALL_FEATURES = np.array([(1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2)], np.float32)
_TRAINING_CHOICES = "epochs", "learning_rate", "weight_decay", "seed"


def start_by_hand(
    workspace: Workspace, model: str, weights: Given | Sequence[Given] = (), **settings: Any
) -> None:
    """On the open graph, which gets features if it has none. If it does not suit, on a new one."""
    document, training = workspace.document, workspace.training

    def start() -> None:
        graph = workspace.graph
        width = USUAL_WIDTH if graph.features is None else graph.features.shape[1]
        made = HandSet.of(hand_weights(model, weights, width, **settings))
        document.undo_stack.beginMacro("set a model by hand")
        if graph.features is None:
            training.choose(inputs=training.inputs)  # or the next run would learn from these
            features = np.resize(_SMALL_FEATURES, (graph.node_count, USUAL_WIDTH))
            workspace.sheet.edit("add features", SetField("features", features))
        training.add_model(made)
        document.undo_stack.push(_Add(workspace))
        document.undo_stack.endMacro()
        workspace.set_tool("select")
        workspace.set_depth(1)

    def start_anew() -> None:
        document.show(_five_nodes())
        start()

    if _suits(workspace.graph) and document.collection is None:
        start()
    else:
        workspace.may_discard(start_anew)


def _suits(graph: Graph) -> bool:
    is_narrow = graph.features is None or 0 < graph.features.shape[1] <= MOST_FEATURES
    return graph.node_count > 0 and can_animate(graph) and is_narrow


def _five_nodes() -> Graph:
    return Graph.from_edges(
        [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)],
        node_attributes={"name": list("ABCDE")},
        features=_SMALL_FEATURES[:5],
        positions=np.array([(0, 1.1), (0, -1.1), (1.7, 0), (3.4, -1.1), (3.4, 1.1)]),
        name="Five nodes",
    )


class HandEditing:
    """Changes with the same `gesture`, such as those of one drag, are one step of undo."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._history = workspace, workspace.document.undo_stack
        self._last: tuple[object, int] | None = None

    @property
    def hand(self) -> HandWeights | None:
        """Of the model on show, if that was set by hand."""
        model = self._workspace.training.model
        return model.hand if isinstance(model, HandSet) else None

    def set_weight(
        self, layer: int, name: str, at: tuple[int, ...], value: float, gesture: object = None
    ) -> None:
        model = self._model.with_entry(layer, name, at, value)
        self._push(gesture, lambda: self._replace(f"change {name}", model))

    def set_feature(self, node: int, column: int, value: float, gesture: object = None) -> None:
        sheet = self._workspace.sheet
        assert sheet.graph.features is not None
        features = dense(sheet.graph.features).copy()
        features[node, column] = checked("h", value)
        self._push(gesture, lambda: sheet.edit("change a feature", SetField("features", features)))

    def choose(self, **settings: Any) -> None:
        self._replace("change the model", HandSet.of(self._model.hand.with_settings(**settings)))

    def train(self) -> None:
        """Start a run from these weights, for the target that is chosen in the Train tab."""
        training = self._workspace.training
        choices = {k: v for k, v in training.setup.changes.items() if k in _TRAINING_CHOICES}
        choices |= {"target": training.target, "task": training.setup.task}
        try:
            training.play_plan(self._model.plan(self._workspace.document.data, **choices))
        except InputError as error:
            self._workspace.notices.warn(str(error))

    @property
    def _model(self) -> HandSet:
        model = self._workspace.training.model
        assert isinstance(model, HandSet)
        return model

    def _replace(self, text: str, model: HandSet) -> None:
        self._history.push(_Replace(self._workspace, text, model))

    def _push(self, gesture: object, change: Callable[[], object]) -> None:
        if gesture is not None and self._last == (gesture, self._history.index()):
            self._history.undo()
        change()
        self._last = gesture, self._history.index()


class _ModelCommand(QUndoCommand):
    def __init__(self, workspace: Workspace, text: str) -> None:
        super().__init__(text)
        self._training = workspace.training
        assert self._training.store.shown is not None
        self._kept: StoredModel = self._training.store.shown

    def _show(self) -> None:
        """No undo goes unseen, so a model that was removed comes back."""
        kept = self._training.store.kept
        if self._kept not in kept:
            kept.append(self._kept)
        self._training.show_model(kept.index(self._kept))


class _Add(_ModelCommand):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "add the model")

    def redo(self) -> None:
        self._show()

    def undo(self) -> None:
        if self._kept in (kept := self._training.store.kept):
            self._training.remove_model(kept.index(self._kept))


class _Replace(_ModelCommand):
    def __init__(self, workspace: Workspace, text: str, model: HandSet) -> None:
        super().__init__(workspace, text)
        self._next: Model = model

    def redo(self) -> None:
        self._kept.model, self._next = self._next, self._kept.model
        self._show()

    def undo(self) -> None:
        self.redo()
