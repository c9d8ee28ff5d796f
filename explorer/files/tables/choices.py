from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class TableChoices:
    """How to read a table. What is None is guessed. A column is a name, or a number from 1."""

    header: bool | None = None  # whether the first row names the columns
    separator: str | None = None  # one character; " " is any run of spaces and tabs
    skip_rows: int | None = None  # lines above the table, such as a title
    source_column: str | int | None = None
    target_column: str | int | None = None
    weight_column: str | int | None = None  # "" for none
    matrix: bool | None = None  # whether it is an adjacency matrix
    directed: bool | None = None
    decimal: str | None = None  # "." or ","; the other may then group thousands
    encoding: str | None = None
    sheet: str | None = None
    node_table: str | Path | None = None  # a file, or a sheet of the same workbook; "" for none
    id_column: str | int | None = None  # of the node table


GUESS_ALL = TableChoices()
