"""What a table's cells look like: numbers, or headings that people often use."""

import re
from collections.abc import Sequence
from itertools import pairwise

from explorer.files.tables.rows import Row
from explorer.files.values import is_number

_ENDS = [  # without case, punctuation, or the words "node" and "id"
    ("source", "target"), ("from", "to"), ("src", "dst"), ("start", "end"), ("src", "dest"),
    ("source", "destination"), ("origin", "destination"), ("src", "tgt"), ("src", "trg"),
    ("sender", "receiver"), ("sender", "recipient"), ("citing", "cited"), ("parent", "child"),
    ("head", "tail"), ("ego", "alter"), ("follower", "followee"), ("origin", "dest"),
]  # fmt: skip
_TIMES = {"date", "time", "year", "valid"}  # these too run from and to
ID_NAMES = ("id", "nodeid", "node", "vertex")
WEIGHT_NAMES = ("weight", "weights")
HEADINGS = {
    *(name for pair in _ENDS for name in pair), *ID_NAMES, *WEIGHT_NAMES,
    "name", "label", "person", "friend", "user", "item", "author", "coauthor", "paper",
}  # fmt: skip
_NUMBERED = re.compile(r"(.{2,}?)[ _.-]?([0-2]|(?<=[a-z _.-])[AB]|(?<=[ _.-])[ab])")
MOST_TITLE_ROWS = 10


def plain_heading(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    plain = [
        re.sub(r"^(?:node|id)|(?:node)?(?:id|name)?$", "", plain_heading(n.split("(")[0]))
        for n in names
    ]
    for source, target in _ENDS:
        # Start and end are often times, unless Neo4j's punctuation says otherwise.
        if source in plain and target in plain:
            ends = plain.index(source), plain.index(target)
            if source != "start" or max(ends) < 2 or names[ends[0]].lower() != "start":
                return ends
    words = [re.findall(r"[a-z]+|\d+", name.lower()) for name in names]
    for source, target in _ENDS[:3]:  # from_user and to_user
        for at, own in enumerate(words):
            twin = [target if word == source else word for word in own]
            if twin != own and twin in words and _TIMES.isdisjoint(own):
                return at, words.index(twin)
    stems = [(match[1], match[2]) if (match := _NUMBERED.fullmatch(n)) else None for n in names[:4]]
    for at, (one, other) in enumerate(pairwise(stems)):
        if one and other and one[0] == other[0] and one[1] != other[1] and one[0][0].isalpha():
            ends = (at, at + 1) if one[1] < other[1] else (at + 1, at)
            return None if one[0] == "column" else ends
    return None


def is_numeric(cell: str) -> bool:
    return is_number(cell.replace(",", ".", 1))


def mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(not cell or is_numeric(cell) for cell in cells) > len(cells)


def cells_in(rows: Sequence[Row], column: int) -> list[str]:
    return [cells[column] for _, cells in rows if column < len(cells) and cells[column]]
