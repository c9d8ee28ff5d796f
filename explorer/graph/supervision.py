"""Targets and splits as sources bring them, made into the attributes that `roles.py` knows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np

from explorer.arrays import Array, Bools
from explorer.errors import InputError
from explorer.graph import roles
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT, as_column, is_among, is_missing, is_text
from explorer.graph.graph import TARGET, Graph
from explorer.graph.remarks import noting
from explorer.graph.roles import PART_NAMES, SPLIT, TRAIN
from explorer.wording import counted, listed

_YES, _NO = ("true", "yes", "1", "t", "y"), ("false", "no", "0", "f", "n", "")
_AROUND_PART = re.compile(r"masks?|idx|index|indices|(?<![a-z])ids?|nodes|[_ .-]")


@dataclass(frozen=True, eq=False)
class Supervision:
    """Attributes for the nodes or the graphs, and what the user should hear of them."""

    columns: Mapping[str, Array] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()

    def added_to[Data: Graph | Collection](self, data: Data) -> Data:
        if not self.columns and not self.remarks:
            return data
        columns = {**roles.example_columns(data), **self.columns}
        source: Graph | Collection = noting(data, *self.remarks)
        if isinstance(source, Collection):
            return cast(Data, replace(source, graph_attributes=columns))
        return cast(Data, replace(source, node_attributes=columns))


def from_labels(labels: Array, count: int, names: Sequence[str] = ()) -> Supervision:
    """A value for each example, one-hot rows, or several columns, which `names` may name.

    A row of zeros among one-hot rows is unlabeled. `with_roles` sees to -1.
    """
    if labels.ndim == 2 and len(labels) != count and labels.shape[1] == count:
        labels = labels.T
    if labels.ndim == 0 or len(labels) != count:
        raise InputError(f"its labels have the shape {labels.shape}, and {count:,} are needed.")
    rows = labels.reshape(count, -1 if count else 1)
    if rows.dtype.kind == "b":
        rows = rows.astype(np.int8)
    if rows.shape[1] == 1:
        return Supervision({TARGET: as_column(rows[:, 0])})
    if rows.dtype.kind in "iuf" and ((rows == 0) | (rows == 1)).all() and rows.sum(1).max() <= 1:
        return Supervision({TARGET: np.where(rows.any(axis=1), rows.argmax(axis=1), np.nan)})
    titles = names if len(set(names)) == rows.shape[1] else range(1, rows.shape[1] + 1)
    return Supervision({f"{TARGET} {t}": as_column(c) for t, c in zip(titles, rows.T, strict=True)})


def from_parts(parts: Mapping[int, Array], count: int) -> Supervision:
    """Splits from masks or index lists, keyed by TRAIN, VALIDATION and TEST.

    A matrix holds a split in each row or column; a part with just one serves them all.
    """
    if not parts:
        return Supervision()
    masks = {part: _masks(parts[part], count, PART_NAMES[part]) for part in sorted(parts)}
    number = max(map(len, masks.values()))
    if any(len(rows) not in (1, number) for rows in masks.values()):
        raise InputError("its train, validation and test sets are for different numbers of splits.")
    if TRAIN not in masks:  # all that is not held out
        masks = {TRAIN: ~np.any(np.broadcast_arrays(*masks.values()), axis=0), **masks}
    columns, shared = {}, 0
    for at in range(number):
        column = np.full(count, "", dtype=TEXT)
        for part, rows in masks.items():  # the later part wins, so nothing held out is trained on
            mask = rows[at % len(rows)]
            shared += int((column[mask] != "").sum())
            column[mask] = PART_NAMES[part]
        columns[split_name(at)] = column
    overlap = "its train, validation and test sets overlap; what is in two counts for the later"
    return Supervision(columns, (overlap,) if shared else ())


def part_named(name: str) -> int | None:
    """The part that an array or a file holds, by a name such as `val_mask` or `idx_train`."""
    return roles.part_spelled(_AROUND_PART.sub("", name.lower()))


def parts_among(arrays: Mapping[str, Array]) -> dict[int, Array]:
    """Those of the named arrays that are a part's mask or index list, for `from_parts`."""
    return {part: rows for name, rows in arrays.items() if (part := part_named(name)) is not None}


def split_name(index: int) -> str:
    return f"{SPLIT} {index + 1}" if index else SPLIT


def with_roles[Data: Graph | Collection](data: Data) -> Data:
    """The last step of reading any source: mask columns make a split, and -1 is unlabeled."""
    for step in (_from_mask_columns, _without_unknowns, _choices):
        data = step(data).added_to(data)
    return data


def yes_or_no(column: Array) -> Bools | None:
    """A column of true and false, however spelled, as a mask."""
    if not is_text(column):
        return column == 1 if ((column == 0) | (column == 1) | np.isnan(column)).all() else None
    words = np.strings.lower(column)
    mask = is_among(words, _YES)
    return mask if (mask | is_among(words, _NO)).all() else None


def _masks(values: Array, count: int, part: str) -> Bools:
    """One row for each split."""
    values = np.atleast_2d(values)
    fault = InputError(f"its {part} set is neither a mask of {count:,} nor numbers below that.")
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        raise fault
    is_mask = count in values.shape and bool(((values == 0) | (values == 1)).all())
    if is_mask:
        return (values if values.shape[1] == count else values.T) != 0
    if values.dtype.kind == "b" or not ((values >= 0) & (values < count) & (values % 1 == 0)).all():
        raise fault
    lists = values.T if values.shape[0] > values.shape[1] > 0 else values
    masks = np.zeros((len(lists), count), dtype=bool)
    np.put_along_axis(masks, lists.astype(np.int64), True, axis=1)
    return masks


def _from_mask_columns(data: Graph | Collection) -> Supervision:
    if roles.splits(data):
        return Supervision()
    columns, masks = roles.example_columns(data), {}
    unused = roles.split_attributes(data)
    for name in unused:
        part = roles.masked_part(name)
        if part is not None and (mask := yes_or_no(columns[name])) is not None:
            masks[part] = mask
    if masks and len(masks) == sum(name != SPLIT for name in unused):
        return from_parts(masks, len(next(iter(masks.values()))))
    why = "a split says train, validation or test, and a mask true or false"
    return Supervision({}, (f"not used as a split: {listed(unused)} ({why})",) if unused else ())


def _without_unknowns(data: Graph | Collection) -> Supervision:
    """Among classes numbered from 0 or 1, -1 is "unknown". Of just two values, it is a class."""
    columns, unknown = {}, 0
    named = [n for n in roles.target_candidates(data) if n.startswith(TARGET)]
    for name in dict.fromkeys(filter(None, [roles.default_target(data), *named])):
        column = roles.example_columns(data)[name]
        if not is_text(column) and _marks_unknowns(np.unique(column[~is_missing(column)])):
            columns[name] = np.where(column == -1, np.nan, column)
            unknown += int((column == -1).sum())
    remark = f"-1 read as unknown, for {counted(unknown, 'label')}"
    return Supervision(columns, (remark,) if unknown else ())


def _marks_unknowns(values: Array) -> bool:
    is_whole = bool((values == np.rint(values)).all())
    return len(values) > 2 and is_whole and values[0] == -1 and values[1] in (0, 1)


def _choices(data: Graph | Collection) -> Supervision:
    names = roles.target_candidates(data)
    if not names or roles.default_target(data):
        return Supervision()
    columns = roles.example_columns(data)
    is_binary = all(yes_or_no(columns[name]) is not None for name in names)
    kind = "yes-or-no target" if is_binary else "possible target"
    return Supervision({}, (f"{counted(len(names), kind)} to choose from: {listed(names)}",))
