"""Text with a separator between its cells, read and written."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.tables.rows import SAMPLE_ROWS, Row, RowBlock, Table, trimmed
from explorer.files.text import pieces, quoted
from explorer.files.values import is_number, steps
from explorer.graph.columns import as_text, is_text

SPACES = " "
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}
_ANY_COMMENT = re.compile(r"\s*(?:[#%]|//|```)")  # the last is around a table from Markdown
_SPACED_COMMENT = re.compile(r"\s*(?:[#%]+|//)(?:\s|$)")
_QUOTED_CELL = r'(?<![^\s,;|])"(?:[^"]++|"")*+"(?![^\s,;|])'
_LINE = re.compile(rf'(?:[^\n"]++|{_QUOTED_CELL}|")++')  # a quoted cell may hold line ends
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[-=+@]|'*[\t\r]")
_NEEDS_QUOTES = re.compile(r'[,;|"\s]|^[#%/]')
_ROW_END = "\0"

csv.field_size_limit(limits.MOST_BYTES)  # by default it refuses a cell of 131,072 characters


def text_table(text: str, separator: str | None = None) -> Table:
    if "\0" in text[:20]:
        raise InputError("it is not text. Give it the name of its kind, or name its encoding.")
    top = [line[0] for line in islice(_LINE.finditer(text), 1000) if line[0].strip()]
    rows = [line for line in top if not _ANY_COMMENT.match(line)][:SAMPLE_ROWS]
    if separator is None:
        separator = _guess_separator(rows or top)
    separator = _SEPARATOR_NAMES.get(separator, separator)
    if len(separator) != 1 or separator in '"\n\r\0':
        raise InputError(
            f"the separator must be one character, 'tab' or 'space', not {separator!r}."
        )
    # Where ids are hashtags, "#python" starts a row and only "# ..." is a comment.
    hashtag = re.compile(rf"[^#%\s][{re.escape(separator)}\t] ?#\w")
    comment = _SPACED_COMMENT if hashtag.search(text, 0, 2**18) else _ANY_COMMENT
    comments = "\n".join(takewhile(comment.match, top))

    def blocks(skip: int) -> Iterator[RowBlock]:
        start = 0
        for _ in range(min(skip, line_count)):
            start = text.find("\n", start) + 1 or len(text)
        for piece, line, _ in pieces(text, start):
            if block := _even_block(piece, line, separator):
                if "'" in piece:
                    block.cells[:] = map(_unguarded, block.cells)
                yield block
            else:
                rows = list(_rows(piece, line, separator, comment))
                for _, cells in rows if "'" in piece else ():
                    cells[:] = map(_unguarded, cells)
                yield RowBlock.of(rows)

    line_count = text.count("\n") + 1
    return Table(blocks, line_count, separator, comments)


def _guess_separator(lines: list[str]) -> str:
    """The mark that cuts most lines into the same number of cells."""
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    bare = [re.sub(r"^(\S*[^\s,;] \S*[^\s,;] -?\d+),(\d+)$", r"\1.\2", line) for line in bare]
    tabbed = [line for line in bare if "\t" in line.strip()]
    if tabbed and 2 * len(tabbed) >= len(bare):
        mixed = len(tabbed) < len(bare) and all(len(s.split()) == s.count("\t") + 1 for s in tabbed)
        return SPACES if mixed and " " in "".join(bare[bare.index(tabbed[0]) :]) else "\t"

    def evenness(mark: str) -> tuple[int, int]:
        counts = Counter(line.count(mark) for line in bare if mark in line)
        # Lists of neighbors may have many rows of one cell.
        if 2 * counts.total() < len(bare) and any(" " in line.strip() for line in bare):
            return 0, 0
        return max(((lines, marks) for marks, lines in counts.items()), default=(0, 0))

    best = max(";,|", key=evenness)
    return best if evenness(best)[0] else SPACES


def _even_block(piece: str, line: int, separator: str) -> RowBlock | None:
    """Full rows without quotes or comments need no parser: one split cuts them all."""
    if any(mark in piece for mark in ('"', "#", "%", "//", "```", _ROW_END)):
        return None
    piece = piece.removesuffix("\n") + "\n"
    marked = piece.replace("\n", separator + _ROW_END + separator)
    cells = marked.split() if separator == SPACES else marked[:-1].split(separator)
    if separator != SPACES and (" " in piece or (separator != "\t" and "\t" in piece)):
        cells = list(map(str.strip, cells))
    width, count = cells.index(_ROW_END), piece.count("\n")
    stride = width + 1
    if not width or cells[width::stride] != [_ROW_END] * count or not all(cells[::stride]):
        return None
    del cells[width::stride]
    return RowBlock(cells, width, range(line, line + count))


def _rows(piece: str, first: int, separator: str, comment: re.Pattern[str]) -> Iterator[Row]:
    lines = enumerate(piece.split("\n"), start=first)
    for number, line in lines:
        if comment.match(line):
            continue
        if '"' in line:
            cells = _quoted_cells(number, line, lines, separator)
        elif separator == SPACES:
            cells = line.split()
            if "#" in cells:
                del cells[cells.index("#") :]
        else:
            cells = list(map(str.strip, line.split(separator)))
        if trimmed(cells):
            yield number, cells


def _quoted_cells(
    number: int, line: str, later: Iterator[tuple[int, str]], separator: str
) -> list[str]:
    """A quotation may run on into later lines."""
    taken = [line.strip().replace("\t", " ") if separator == SPACES else line]

    def feed() -> Iterator[str]:
        yield taken[0] + "\n"
        for _, following in later:
            taken.append(following)
            yield following + "\n"
        raise csv.Error

    try:
        cells = next(csv.reader(feed(), delimiter=separator, skipinitialspace=True))
        raw = "\n".join(taken)
        if len(taken) > 1:
            next(csv.reader([raw], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise InputError(f"line {number}: a quote is not closed in {quoted(line)}.") from error
    # Spaces inside quotes are meant.
    return [c if c == c.strip() or _in_quotes(c) in raw else c.strip() for c in cells]


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell, 1) else cell


def _guarded(text: str) -> str:
    if _FORMULA.match(text) and not is_number(text):
        text = f"'{text}"
    return _in_quotes(text) if _NEEDS_QUOTES.search(text) else text


def write_delimited(columns: Sequence[tuple[str, Array]], separator: str = ",") -> Iterator[str]:
    header = separator.join(_guarded(name) for name, _ in columns) + "\n"
    texts = (c[step].tolist() for _, c in columns if is_text(c) for step in steps(len(c)))
    # Excel reads UTF-8 only after a byte-order mark, which other programs are better without.
    is_ascii = header.isascii() and all(all(map(str.isascii, cells)) for cells in texts)
    yield header if is_ascii else "\N{BYTE ORDER MARK}" + header
    for step in steps(len(columns[0][1]), 1 + 2**14 // len(columns)):
        cells = [
            map(_guarded if is_text(column) else str, as_text(column[step]).tolist())
            for _, column in columns
        ]
        yield "".join(separator.join(row) + "\n" for row in zip(*cells, strict=True))
