"""Molecules as SMILES: in a column of a table, or first on each line of a .smi file."""

import re
from dataclasses import replace
from typing import Any

from explorer.files import limits
from explorer.files.encodings import decode
from explorer.files.molecules import Molecules
from explorer.files.tables import guessing
from explorer.files.tables.cells import MOST_TITLE_ROWS, cells_in, named_ends, plain_heading
from explorer.files.tables.choices import GUESS_ALL, TableChoices
from explorer.files.tables.columns import Columns, typed
from explorer.files.tables.delimited import text_table
from explorer.files.tables.rows import Row, Table
from explorer.graph.collection import Collection
from explorer.graph.columns import is_text
from explorer.graph.remarks import noting
from explorer.work import Progress, Work

SMILES = "smiles"
_ATOM = r"(?:Cl|Br|[BCNOPSFIbcnops*]|\[[0-9]*[A-Za-z*][^\]\s]*\])"
_LOOKS_LIKE_SMILES = re.compile(rf"{_ATOM}(?:{_ATOM}|[-=#$:/\\().%0-9])*+")
_BEYOND_LETTERS = re.compile(r"[(=#]|[0-9].*[A-Za-z]")  # which codes such as CO and NO never are
_PER_STEP = 200


def smiles_column(table: Table, choices: TableChoices) -> int | None:
    """The column of molecules, by its heading or else by what it holds; None in a list of edges."""
    if choices.kind is not None:
        return None
    rows = table.sample(max(choices.skip_rows or 0, 0))
    if any(named_ends(cells[:2]) for _, cells in rows[:1]):
        return None
    for _, cells in rows[:MOST_TITLE_ROWS]:
        headed = [at for at, cell in enumerate(cells) if _is_heading(cell)]
        for at in sorted(headed, key=lambda at: plain_heading(cells[at]) != SMILES):
            if any(map(_LOOKS_LIKE_SMILES.fullmatch, cells_in(rows, at))):
                return at
    width = max((len(cells) for _, cells in rows), default=0)
    found = [at for at in range(width) if _are_molecules(cells_in(rows, at))]
    return found[0] if len(found) == 1 else None  # two are the ends of edges between molecules


def read_smiles_table(table: Table, column: int, choices: TableChoices) -> Work[Collection]:
    layout = guessing.lay_out(table, _with_header(table, column, choices))
    molecules, columns = Molecules(), Columns(table, layout, skipped=set())
    for block in table.blocks(layout.lines_above):
        progress = columns.add(block)
        for at, (line, text) in enumerate(zip(block.lines, block.column(column), strict=True)):
            molecules.add(_parse(text), line)
            if at % _PER_STEP == 0:
                yield Progress("Reading molecules", progress.fraction)
    names = dict(enumerate(layout.names))
    if layout.header is None:
        names[column] = SMILES
    texts = {names.get(at, f"column {at + 1}"): cells for at, cells in columns.texts().items()}
    found = molecules.finish((yield from typed(texts, table, choices)))
    return noting(found, *table.remarks, f"molecules from '{names[column]}'")


def read_smi(content: bytes) -> Work[Collection]:
    """Without a header or tabs, all that follows the molecule on its line is its name."""
    text = decode(content)
    first = text.lstrip().partition("\n")[0]
    has_header = any(map(_is_heading, first.split()))
    if has_header or "," in first.partition(" ")[0].partition("\t")[0]:
        table = text_table(text)
    else:
        table = text_table(re.sub(r"(?m)^ *([^\s#]\S*) +", "\\1\t", text), "\t")
    column = smiles_column(table, GUESS_ALL) if has_header else 0
    found = yield from read_smiles_table(table, column or 0, TableChoices(header=has_header))
    columns = {
        "name" if name == "column 2" and is_text(values) else name: values
        for name, values in found.graph_attributes.items()
    }
    return replace(found, graph_attributes=columns)


def _with_header(table: Table, column: int, choices: TableChoices) -> TableChoices:
    """The table starts at its heading, or else at the row above its first molecule."""
    choices = replace(choices, rows="nodes")
    rows = table.sample(max(choices.skip_rows or 0, 0))[:MOST_TITLE_ROWS]
    if choices.header is not None or not rows:
        return replace(choices, skip_rows=choices.skip_rows or 0)

    def cell(row: Row) -> str:
        return "".join(row[1][column : column + 1])

    first = next((at for at, row in enumerate(rows) if _LOOKS_LIKE_SMILES.fullmatch(cell(row))), 0)
    above = [row for row in rows[:first] if len(row[1]) >= len(rows[first][1])]
    headers = [row for row in rows[:first] if _is_heading(cell(row))][::-1] or above
    line, _ = headers[0] if headers else rows[first]
    return replace(choices, header=bool(headers), skip_rows=line - 1)


def _is_heading(cell: str) -> bool:
    return SMILES in cell.lower() or cell.lower() in ("smile", "smi")


def _are_molecules(cells: list[str]) -> bool:
    likely = [cell for cell in cells if _LOOKS_LIKE_SMILES.fullmatch(cell)]
    if 2 * len(likely) <= len(cells) or not any(map(_BEYOND_LETTERS.search, likely)):
        return False
    return 2 * sum(_parse(cell) is not None for cell in likely) > len(cells)


def _parse(text: str) -> Any:
    from rdkit import Chem, rdBase

    if len(text) > limits.LONGEST_SMILES or not text.isascii():
        return None
    options: Any = Chem.SmilesParserParams()
    options.parseName = False  # or "C C" would be methane, called C
    with rdBase.BlockLogs():
        return Chem.MolFromSmiles(text, options)
