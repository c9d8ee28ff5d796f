"""Text in pieces small enough to cancel between."""

from collections.abc import Callable, Iterator

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.work import Progress, Work

_PIECE = 2**16
_LONGEST_QUOTATION = 2**22


def pieces(text: str, start: int = 0) -> Iterator[tuple[str, int, float]]:
    """Runs of whole lines that cut no quotation, with their first line and how far along it is."""
    line = line_at(text, start)
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        quotes = text.count('"', start, end)
        while quotes % 2 and (next_quote := text.find('"', end, start + _LONGEST_QUOTATION)) >= 0:
            end = text.find("\n", next_quote) + 1 or len(text)
            quotes += text.count('"', next_quote, end)
        yield text[start:end], line, start / len(text)
        line += text.count("\n", start, end)
        start = end


def each_line(text: str, take: Callable[[str], None]) -> Work[None]:
    """Hand over the lines that are neither blank nor comments. An error gets its line's number."""
    for piece, first_line, fraction in pieces(text):
        for number, line in enumerate(map(str.strip, piece.split("\n")), start=first_line):
            try:
                if line and line[0] not in "%#":
                    take(line)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from error
        yield Progress("Reading nodes and edges", fraction)


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def quoted(text: str) -> str:
    """A piece of a file, fit for a one-line message."""
    return repr(text[:40] + "…" * (len(text) > 40))


def read_numbers(text: str, start: int = 0) -> Work[Floats]:
    """A matrix of plain numbers, with commas or spaces between them."""
    blocks: list[Floats] = []
    for piece, first_line, fraction in pieces(text, start):
        lines = [line.partition("%")[0] for line in piece.replace(",", " ").split("\n")]
        if any(map(str.strip, lines)):
            width = blocks[0].shape[1] if blocks else len(next(filter(str.strip, lines)).split())
            try:
                block = np.loadtxt(lines, ndmin=2, comments=None)
                blocks.append(block.reshape(len(block), width))
            except ValueError as error:
                raise _first_fault(lines, first_line, width) from error
        yield Progress("Reading numbers", fraction)
    return np.concatenate(blocks) if blocks else np.empty((0, 2))


def _first_fault(lines: list[str], first_line: int, width: int) -> InputError:
    for number, line in enumerate(lines, start=first_line):
        try:
            if line.strip():
                np.loadtxt([line], comments=None).reshape(width)
        except ValueError:
            return InputError(f"line {number}: expected {width} numbers, found {quoted(line)}.")
    return InputError(f"line {first_line}: expected rows of {width} numbers from here on.")
