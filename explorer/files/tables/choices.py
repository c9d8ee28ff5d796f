from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from explorer.errors import InputError
from explorer.wording import listed

type Rows = Literal["edges", "neighbors", "edge_index", "matrix", "biadjacency", "nodes"]
ROWS: dict[Rows, str] = {
    "edges": "One edge in each row",
    "neighbors": "A node, then its neighbors",
    "edge_index": "Sources over targets",
    "matrix": "An adjacency matrix",
    "biadjacency": "A matrix of two kinds of node",
    "nodes": "Nodes without edges",
}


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
    rows: Rows | None = None  # what they hold
    bipartite: bool | None = None  # whether source 1 and target 1 are different nodes

    @property
    def kind(self) -> Rows | None:
        """What the rows hold, if any of the choices says so."""
        if self.rows not in (None, *ROWS):
            raise InputError(f"rows must be one of {listed(ROWS)}, not {self.rows!r}.")
        if self.rows is None and self.matrix:
            return "matrix"
        has_ends = self.source_column is not None or self.target_column is not None
        return self.rows or ("edges" if has_ends else None)


GUESS_ALL = TableChoices()
