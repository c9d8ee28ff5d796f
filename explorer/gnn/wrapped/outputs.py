"""What a module's output means, judged by its values and the data's labels, and said in words."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.errors import InputError
from explorer.graph import roles
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import categories, is_text
from explorer.graph.graph import Graph, Owner
from explorer.graph.value_names import value_name
from explorer.tasks import TASKS
from explorer.tasks.splits import SplitRules, marked_parts
from explorer.tasks.targets import NO_TARGET
from explorer.tasks.task import Task
from explorer.wording import counted, listed

LOGITS, LOGS, PROBABILITIES = "logits", "log-probabilities", "probabilities"
QUANTITY, EMBEDDINGS = "quantity", "embeddings"
OUTPUTS = (LOGITS, LOGS, PROBABILITIES, QUANTITY, EMBEDDINGS)
_ROUNDING = 1e-3
_NARROWEST_EMBEDDING = 8
_MOST_CLASSES = 1000


@dataclass(frozen=True, eq=False)
class Sample:
    """The output for one graph."""

    rows: Floats
    of_graphs: bool
    is_squashed: bool  # it came straight from a sigmoid or a softmax


@dataclass(frozen=True, eq=False)
class OutputReading:
    kind: str  # one of OUTPUTS
    width: int
    has_target: bool  # the data had labels to judge by
    task: Task
    remark: str
    column: int | None = None  # the one that counts, where there is one for each of several targets

    def or_else(self, earlier: OutputReading) -> OutputReading:
        """Where this data has no labels, the output still means what earlier labels showed."""
        if self.has_target or not earlier.has_target:
            return self
        if (earlier.width, earlier.task.whole_graphs) != (self.width, self.task.whole_graphs):
            return self
        count, task = len(self.task.labels), earlier.task
        labels = np.full(count, np.nan if task.labels.dtype.kind == "f" else -1)
        return replace(earlier, task=replace(task, labels=labels, parts=self.task.parts))

    def scores(self, rows: Floats) -> Floats:
        """As a Trace holds them: amounts, or class scores whose softmax is the probabilities."""
        rows = rows if self.column is None else rows[:, [self.column]]
        if self.kind in (QUANTITY, EMBEDDINGS):
            return rows[:, : self.task.output_width]
        if rows.shape[1] == 1 and self.kind == LOGITS:
            return np.hstack([np.zeros_like(rows), rows])
        if rows.shape[1] > 1 and self.kind != PROBABILITIES:
            return rows
        chances = np.exp(rows) if self.kind == LOGS else rows
        chances = chances if rows.shape[1] > 1 else np.hstack([1 - chances, chances])
        return np.log(np.maximum(chances, np.finfo(rows.dtype).tiny))


def read_output(
    sample: Sample, data: Graph | Collection, kind: str | None, target: str | None
) -> OutputReading:
    """`kind` and `target` are what the user has said, if anything."""
    rows, of_graphs = sample.rows, sample.of_graphs
    examples = _examples(data, of_graphs)
    target, column = _target(examples, rows.shape[1], target)
    notes = []
    if column is not None:
        notes.append(
            f"Of its {rows.shape[1]} targets, ‘{target}’ is shown; `target=` picks another."
        )
        rows = rows[:, [column]]
    width = rows.shape[1]
    classes = None if target is None else _classes(examples, target, max(width, 2))
    if kind is None:
        kind, reason = _judge(replace(sample, rows=rows), target, classes)
        notes.insert(0, f"Its output is read as {_phrase(kind, width)}, since {reason}.")
        notes.append("If that is wrong, pass `output=` to explorer.wrap.")
    else:
        notes.insert(0, f"Its output is read as {_phrase(kind, width)}, as you said.")
    task = _task(kind, width, data, examples, target, classes)
    if kind != EMBEDDINGS and target is not None and not task.is_labeled.any():
        notes.append(f"‘{target}’ does not fit that, so nothing is scored against it.")
    task = replace(task, whole_graphs=of_graphs and kind != EMBEDDINGS)
    return OutputReading(
        kind, sample.rows.shape[1], target is not None, task, " ".join(notes), column
    )


def _examples(data: Graph | Collection, of_graphs: bool) -> Graph | Collection:
    """The data whose `example_columns` hold a label for each row of the output."""
    if not of_graphs:
        return nodes_of(data)
    return (
        data if isinstance(data, Collection) else Collection(data, np.array([0, data.node_count]))
    )


def _target(
    data: Graph | Collection, width: int, chosen: str | None
) -> tuple[str | None, int | None]:
    """The attribute with the labels, and its column of the output if each target has one."""
    columns, several = roles.example_columns(data), roles.target_candidates(data)
    if chosen is not None and chosen not in columns:
        raise InputError(f"{data.name} has no target '{chosen}'. It has: {listed(columns)}.")
    if roles.default_target(data) is None and len(several) == width > 1:
        target = chosen or several[0]
        return target, several.index(target) if target in several else None
    return chosen or roles.default_target(data), None


@dataclass(frozen=True, eq=False)
class _Classes:
    codes: Ints
    values: tuple[str, ...]  # by column of the output
    found: int  # how many of them the data has


def _classes(data: Graph | Collection, target: str, width: int) -> _Classes | None:
    """None if the labels cannot be those of so many classes."""
    column = roles.example_columns(data)[target]
    classes = categories(column)
    found = len(classes.names)
    numbers = column[classes.codes >= 0]
    if not is_text(column):
        if (numbers % 1).any():
            return None
        if ((numbers >= 0) & (numbers < width)).all():  # each is its column's number, as in PyG
            codes = np.where(classes.codes >= 0, column, -1).astype(np.int64)
            return _Classes(codes, tuple(map(str, range(width))), found)
    if found > width or (found < width and not is_text(column)):
        return None
    unnamed = (f"output {at}" for at in range(found, width))
    return _Classes(classes.codes, (*classes.names, *unnamed), found)


def _judge(sample: Sample, target: str | None, classes: _Classes | None) -> tuple[str, str]:
    """The kind of output, and the evidence for it."""
    rows, width = sample.rows, sample.rows.shape[1]
    if width == 1:
        if target is None:
            return QUANTITY, "it is one number and the data has no labels"
        if classes is None:
            return QUANTITY, f"it is one number and ‘{target}’ is not of two classes"
        if sample.is_squashed:
            return PROBABILITIES, f"‘{target}’ has two classes and a sigmoid or softmax gives it"
        return LOGITS, f"‘{target}’ has two classes and it is one number, with no sigmoid"
    if (rows >= 0).all() and np.allclose(rows.sum(axis=1), 1, atol=_ROUNDING):
        return PROBABILITIES, "each row sums to 1"
    if (rows <= 0).all() and np.allclose(np.exp(rows).sum(axis=1), 1, atol=_ROUNDING):
        return LOGS, "the exponentials of each row sum to 1"
    if width > _MOST_CLASSES:
        return EMBEDDINGS, f"it has {width:,} columns"
    if target is None:
        return LOGITS, "the data has no labels to check it by"
    if classes is None:
        if width < _NARROWEST_EMBEDDING:
            return LOGITS, f"it has just {width} columns"
        return EMBEDDINGS, f"its {width} columns do not fit ‘{target}’"
    # A few examples may lack most classes by chance. Many would not.
    is_sample = np.count_nonzero(classes.codes >= 0) < width
    if width >= max(_NARROWEST_EMBEDDING, 2 * classes.found + 1) and not is_sample:
        return EMBEDDINGS, f"it has {width} columns and ‘{target}’ only {classes.found} classes"
    if sample.is_squashed:
        return PROBABILITIES, "a sigmoid gives each column; they are scaled to sum to 1"
    return LOGITS, f"‘{target}’ has {counted(classes.found, 'class', 'classes')}"


def _phrase(kind: str, width: int) -> str:
    if kind in (QUANTITY, EMBEDDINGS):
        return "a quantity" if kind == QUANTITY else kind
    if width > 1:
        return f"{kind} of {width:,} classes"
    singular = {LOGITS: "logit", LOGS: "log-probability", PROBABILITIES: "probability"}
    return f"the {singular[kind]} of the second of two classes"


def _task(
    kind: str,
    width: int,
    data: Graph | Collection,
    examples: Graph | Collection,
    target: str | None,
    classes: _Classes | None,
) -> Task:
    """With the data's own labels and split. What the user trained on is not made up."""
    if kind == EMBEDDINGS:
        return TASKS["unsupervised"].for_data(data, NO_TARGET, SplitRules())
    count = len(examples) if isinstance(examples, Collection) else examples.node_count
    columns, split = roles.example_columns(examples), next(iter(roles.splits(examples)), "")
    task: Task
    if kind == QUANTITY:
        if width > 1:
            raise InputError(
                f"A quantity is one number, and the module gives {width}. Pick one with `call=`."
            )
        is_known = target is not None and not is_text(columns[target])
        labels = columns[str(target)].astype(float) if is_known else np.full(count, np.nan)
        task = TASKS["regression"](target or "output", labels, np.empty(0, dtype=np.int64))
    else:
        values = tuple(map(str, range(max(width, 2)))) if classes is None else classes.values
        owner: Owner = "graph" if isinstance(examples, Collection) else "node"
        names = tuple(value_name(examples, target or "", value, owner) for value in values)
        codes = np.full(count, -1) if classes is None else classes.codes
        task = TASKS["classes"](target or "output", codes, np.empty(0, dtype=np.int64), names)
    parts = marked_parts(columns[split], task.is_labeled) if split else np.full(count, roles.UNUSED)
    return replace(task, parts=parts, own_split=split)
