"""What a table's cells look like: numbers, or headings that people often use."""

import re
from collections.abc import Sequence
from itertools import pairwise

from explorer.files.tables.rows import Row
from explorer.files.values import MISSING, is_number

_ENDS = [  # without case, punctuation, or the words "node" and "id"
    ("source", "target"), ("from", "to"), ("src", "dst"), ("start", "end"), ("src", "dest"),
    ("source", "destination"), ("origin", "destination"), ("src", "tgt"), ("src", "trg"),
    ("sender", "receiver"), ("sender", "recipient"), ("citing", "cited"), ("parent", "child"),
    ("head", "tail"), ("ego", "alter"), ("follower", "followee"), ("origin", "dest"),
]  # fmt: skip
_TIMES = {"date", "time", "year", "valid"}  # these too run from and to
ID_NAMES = ("id", "nodeid", "node", "vertex")
WEIGHT_NAMES = ("weight", "weights")
_NODE_NAMES = {
    *(name for pair in _ENDS for name in pair), *ID_NAMES,
    "name", "person", "friend", "user", "item", "author", "coauthor", "paper",
}  # fmt: skip
HEADINGS = {*_NODE_NAMES, *WEIGHT_NAMES, "label"}
_ACTORS = {"user", "customer", "reviewer", "author", "student", "person", "actor", "member"}
_THINGS = {
    "item", "product", "movie", "film", "book", "paper", "song", "track", "artist", "anime", "game",
    "course", "tag", "group", "event", "club",
}  # fmt: skip
_NUMBERED = re.compile(r"(.{2,}?)[ _.-]?([0-2]|(?<=[a-z _.-])[AB]|(?<=[ _.-])[ab])")
_AN_ID = re.compile(r"(.*[\W_])?(?i:id|idx|index|key)|.*[a-z]I[Dd]|(?i:id)[\W_].*|.*:ID\b.*")
_A_LINK = re.compile(r"neighbou?r|friend|parent|manager|boss|supervisor|mentor|reportsto|follow")
_A_TIME = re.compile(r"(date)?time(stamp)?|date|day|week|month|year|ts?")
_A_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{4}\b.*")
_WHOLE = re.compile(r"[0-9]+(\.0+)?|[0-9]\.[0-9]{18}e\+[01][0-9]")
MOST_TITLE_ROWS = 10
_MOST_HEADINGS = 1000  # that are searched for the ends


def plain_heading(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def names_an_id(name: str) -> bool:
    return plain_heading(name) in ID_NAMES or _AN_ID.fullmatch(name) is not None


def names_a_node(name: str) -> bool:
    return names_an_id(name) or plain_heading(name).removesuffix("id") in _NODE_NAMES


def names_a_link(name: str) -> bool:
    return _A_LINK.match(plain_heading(name)) is not None


def two_kinds(source: str, target: str) -> tuple[str, str] | None:
    """The words in headings such as userId and movieId, which count different things."""
    one, other = (re.sub(r"s?(?:id|idx|index)?$", "", plain_heading(n)) for n in (source, target))
    is_two = (one in _ACTORS and other in _THINGS) or (other in _ACTORS and one in _THINGS)
    return (one, other) if is_two else None


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    names = names[:_MOST_HEADINGS]
    # One heading twice, of which pandas renames the second.
    if names[1:] and names_a_node(names[0]) and names[1] in _repeats(names[0]):
        return 0, 1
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
    series = [name[:-1].rstrip(" _.-") for name in names[:5] if name[-1:].isdecimal()]
    for at, (one, other) in enumerate(pairwise(stems)):
        if one and other and one[0] == other[0] and one[1] != other[1] and one[0][0].isalpha():
            ends = (at, at + 1) if one[1] < other[1] else (at + 1, at)
            is_one_of_many = series.count(one[0]) > 2
            return None if one[0] == "column" or is_one_of_many else ends
    return None


def _repeats(name: str) -> tuple[str, ...]:
    return name, f"{name}.1", f"{name} (column 2)"


def is_numeric(cell: str) -> bool:
    return is_number(cell.replace(",", ".", 1))


def is_whole(cell: str) -> bool:
    """Whether it is a number that could be a node's."""
    return _WHOLE.fullmatch(cell) is not None and (len(cell) != 24 or float(cell).is_integer())


def holds_fractions(cells: list[str]) -> bool:
    numbers = [cell.replace(",", ".", 1) for cell in cells if cell not in MISSING]
    return all(map(is_number, numbers)) and not all(float(n).is_integer() for n in numbers)


def is_date(cell: str) -> bool:
    return _A_DATE.fullmatch(cell) is not None


def holds_times(name: str, cells: list[str]) -> bool:
    return bool(_A_TIME.fullmatch(plain_heading(name))) or all(map(is_date, cells))


def shared(one: set[str], other: set[str]) -> float:
    """The part of the smaller set that is in both."""
    return len(one & other) / max(min(len(one), len(other)), 1)


def mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(not cell or is_numeric(cell) for cell in cells) > len(cells)


def cells_in(rows: Sequence[Row], column: int) -> list[str]:
    return [cells[column] for _, cells in rows if column < len(cells) and cells[column]]
