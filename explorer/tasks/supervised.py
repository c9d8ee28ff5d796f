"""What the tasks share in which each example has a label to be predicted."""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from explorer.arrays import Floats, Ints, Tensor
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES, TEST, TRAIN, VALIDATION
from explorer.tasks.metrics import ONE_SIDED, Scores
from explorer.tasks.task import Objective, OutputsOf, Task, Tensors
from explorer.wording import counted


class SupervisedTask(Task):
    @abstractmethod
    def losses(self, outputs: Tensor, examples: Ints, tensors: Tensors) -> Tensor:
        """One for each example, from its row of the network's outputs."""

    @abstractmethod
    def scores(self, outputs: Floats, examples: Ints) -> Scores:
        """From these examples' rows of a Trace's outputs."""

    @abstractmethod
    def guess(self) -> Floats:
        """The one row of outputs that suits the training set best."""

    def is_one_sided(self, outputs: Floats, examples: Ints) -> bool:
        """Whether these outputs all but ignore an answer, in a way that the metric overlooks."""
        return False

    @cached_property
    def baseline(self) -> Scores:
        guess = self.guess()
        return self.test_scores(np.broadcast_to(guess, (len(self.labels), len(guess))))

    def test_scores(self, outputs: Floats) -> Scores:
        tested = self.members(TEST)
        return self.scores(outputs[tested], tested) if len(tested) else {}

    def objective(self, graph: Graph, tensors: Tensors, seed: int) -> Objective:
        return _MeanLoss(self, tensors)

    def summary(self) -> str:
        train, validation, test = self.split_sizes
        training = f"Training on {counted(train, self.noun)}"
        if not test:
            return f"{training}. {self.why_no_test}"
        source = f", as ‘{self.own_split}’ says" if self.own_split else ""
        return f"{training}, validating on {validation:,}, testing on {test:,}{source}."


class _MeanLoss:
    def __init__(self, task: SupervisedTask, tensors: Tensors) -> None:
        self._task, self._tensors = task, tensors
        self._parts = [task.members(part) for part in PART_NAMES]
        self._used = np.concatenate(self._parts)
        self.examples = self._parts[TRAIN]

    def loss(self, batch: Ints, outputs_of: OutputsOf, random: np.random.Generator) -> Tensor:
        return self._task.losses(outputs_of(batch), batch, self._tensors).mean()

    def measure(self, outputs: Tensor) -> tuple[Floats, list[Scores]]:
        task, used = self._task, outputs.index_select(0, self._tensors.ints(self._used))
        losses = task.losses(used, self._used, self._tensors).numpy(force=True)
        rows, start = task.in_units(used.numpy(force=True)), 0
        loss = np.full(len(PART_NAMES), np.nan)
        scores: list[Scores] = [{} for _ in PART_NAMES]
        for part, examples in enumerate(self._parts):
            if len(examples):
                span = slice(start, start := start + len(examples))
                loss[part] = losses[span].sum(dtype=np.float64) / len(examples)
                scores[part] = task.scores(rows[span], examples)
                if part == VALIDATION and task.is_one_sided(rows[span], examples):
                    scores[part][ONE_SIDED] = 1
        return loss, scores
