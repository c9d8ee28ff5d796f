"""What the tasks share in which each example has a label to be predicted."""

from abc import abstractmethod

import numpy as np

from explorer.arrays import Floats, Ints, Tensor
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES, TEST, TRAIN, VALIDATION
from explorer.tasks.task import Objective, OutputsOf, Task, Tensors
from explorer.wording import counted


class SupervisedTask(Task):
    @abstractmethod
    def losses(self, outputs: Tensor, examples: Ints, tensors: Tensors) -> Tensor:
        """One for each example, from its row of outputs."""

    @abstractmethod
    def score(self, outputs: Floats, examples: Ints) -> float: ...

    @abstractmethod
    def baseline(self, examples: Ints) -> float:
        """The score of giving all these examples the same answer."""

    def objective(self, graph: Graph, tensors: Tensors, seed: int) -> Objective:
        return _MeanLoss(self, tensors)

    def summary(self) -> str:
        train, validation, test = (len(self.members(part)) for part in PART_NAMES)
        training = f"Training on {counted(train, self.noun)}"
        if not test:
            return f"{training}. {self._no_test}"
        return f"{training}, validating on {validation:,}, testing on {test:,}."

    def verdict(self, model: str, scores: Floats, epoch: int) -> str:
        if np.isnan(scores[TEST]):
            return f"{model} {self.achievement(TRAIN, scores[TRAIN])}. {self._no_test}"
        picked = "picked by validation" if len(self.members(VALIDATION)) else "the last"
        return (
            f"{model} {self.achievement(TEST, scores[TEST])} at epoch {epoch:,}, {picked}. "
            f"{self.guessing(self.baseline(self.members(TEST)))}."
        )

    def achievement(self, part: int, score: float) -> str:
        return f"has {self.metric.name} {self.metric.text(score)} on {self.examples_text(part)}"

    def guessing(self, score: float) -> str:
        return f"One answer for all gets {self.metric.text(score)}"

    def examples_text(self, part: int) -> str:
        """'1,000 test nodes'."""
        name = "training" if part == TRAIN else PART_NAMES[part]
        return counted(len(self.members(part)), f"{name} {self.noun}")

    @property
    def _no_test(self) -> str:
        return f"There are too few labels for a test set, so there is no test {self.metric.name}."


class _MeanLoss:
    def __init__(self, task: SupervisedTask, tensors: Tensors) -> None:
        self._task, self._tensors = task, tensors
        self._parts = [task.members(part) for part in PART_NAMES]
        self._used = np.concatenate(self._parts)
        self.examples = self._parts[TRAIN]

    def loss(self, batch: Ints, outputs_of: OutputsOf, random: np.random.Generator) -> Tensor:
        return self._task.losses(outputs_of(batch), batch, self._tensors).mean()

    def measure(self, outputs: Tensor) -> tuple[Floats, Floats]:
        used = outputs.index_select(0, self._tensors.ints(self._used))
        losses = self._task.losses(used, self._used, self._tensors).numpy(force=True)
        rows, start = used.numpy(force=True), 0
        loss, score = np.full((2, len(PART_NAMES)), np.nan)
        for part, examples in enumerate(self._parts):
            if len(examples):
                span = slice(start, start := start + len(examples))
                loss[part] = losses[span].sum(dtype=np.float64) / len(examples)
                score[part] = self._task.score(rows[span], examples)
        return loss, score
