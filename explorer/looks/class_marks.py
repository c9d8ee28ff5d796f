"""Two or three characters for each class, which cannot be taken for a node's number."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

_LONGEST, _MOST_WITH_INITIALS = 3, 100


def class_marks(names: Sequence[str]) -> Sequence[str]:
    """The names themselves if they are short, else their initials, else A, B, C and so on."""
    if all(len(name) <= (_LONGEST if name.isalpha() else 2) for name in names):
        return names
    if len(names) <= _MOST_WITH_INITIALS:
        initials = [_initials(name) for name in names]
        marks = [
            mark if initials.count(mark) == 1 else name[:2]
            for mark, name in zip(initials, names, strict=True)
        ]
        is_fit = all(mark[:1].isalpha() and len(mark) <= _LONGEST for mark in marks)
        if is_fit and len(set(marks)) == len(marks):
            return marks
    return [_letter(code) for code in range(len(names))]


def _initials(name: str) -> str:
    """'NN' for Neural Networks, 'Th' for Theory and 'c12' for community 12."""
    words = re.findall(r"\d+|[^\W\d_]+", name)
    if len(words) == 1:
        return words[0][:2]
    return "".join(word if word.isdecimal() else word[0] for word in words[:2])


def _letter(code: int) -> str:
    turn, place = divmod(code, len(ascii_uppercase))
    return f"{ascii_uppercase[place]}{turn or ''}"
