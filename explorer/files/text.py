"""Bytes as text, and text in pieces small enough to cancel between."""

from collections.abc import Iterator

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.work import Progress, Work

_PIECE = 2**17


def pieces(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with the place where it starts."""
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        yield start, text[start:end]
        start = end


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def read_numbers(content: bytes) -> Work[Floats]:
    """A matrix of plain numbers, with commas or spaces between them."""
    text = content.decode("utf-8-sig", "replace").replace(",", " ")
    blocks: list[Floats] = []
    for start, piece in pieces(text):
        if piece.strip():
            lines = piece.splitlines()
            try:
                blocks.append(np.loadtxt(lines, ndmin=2, comments=None))
                np.concatenate([blocks[0][:1], blocks[-1][:1]])
            except ValueError as error:
                raise InputError(f"from line {line_at(text, start)}: {error}") from error
        yield Progress("Reading numbers", start / len(text))
    return np.concatenate(blocks) if blocks else np.empty((0, 2))
