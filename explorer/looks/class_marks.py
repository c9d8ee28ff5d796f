"""Two or three characters for each class, which cannot be taken for a node's number."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

_LONGEST = 3


def class_marks(names: Sequence[str]) -> Sequence[str]:
    """The names themselves if they are short, else their initials, else A, B, C and so on."""
    if all(len(name) <= 2 for name in names):
        return names
    marks: dict[str, None] = {}
    for name in names:
        mark = _initials(name)
        if mark in marks or not mark[:1].isalpha() or len(mark) > _LONGEST:
            return [_letter(code) for code in range(len(names))]
        marks[mark] = None
    return list(marks)


def _initials(name: str) -> str:
    """'NN' for Neural Networks, 'Th' for Theory and 'c12' for community 12."""
    words = re.findall(r"\d+|[^\W\d_]+", name)
    if len(words) == 1:
        return words[0][:2]
    return "".join(word if word.isdecimal() else word[0] for word in words[:2])


def _letter(code: int) -> str:
    turn, place = divmod(code, len(ascii_uppercase))
    return f"{ascii_uppercase[place]}{turn or ''}"
