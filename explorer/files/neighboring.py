"""The tables of nodes or labels that lie in the same folder as a graph's file."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from explorer.files.finding import plain_name
from explorer.files.formats import TEXT_TABLE, WORKBOOK
from explorer.files.members import PACKED_SUFFIXES
from explorer.files.tables.companions import (
    belongs_with,
    describes_nodes,
    is_pair,
    node_table_among,
)
from explorer.wording import listed

_TABLE_ENDINGS = tuple(
    suffix + packing
    for suffix in filter(None, (*TEXT_TABLE.suffixes, *WORKBOOK.suffixes))
    for packing in ("", *PACKED_SUFFIXES)
)


def is_table_name(name: str) -> bool:
    return name.lower().endswith(_TABLE_ENDINGS)


def node_tables_near(path: Path) -> list[str]:
    own = plain_name(path.name)
    return [name for name in _tables_near(path) if belongs_with(plain_name(name), own)]


def partner_of(path: Path) -> Path | None:
    """The one table that has the nodes to this one's edges, or the edges to its nodes."""
    own = plain_name(path.name)

    def is_partner(other: str) -> bool:
        return is_pair(own, other) if describes_nodes(own) else is_pair(other, own)

    found = [path.with_name(n) for n in _tables_near(path) if is_partner(plain_name(n))]
    alike = [each for each in found if each.suffix == path.suffix] or found
    if not describes_nodes(own):
        chosen = node_table_among(plain_name(each.name) for each in alike)
        alike = [each for each in alike if plain_name(each.name) == chosen]
    return alike[0] if len(alike) == 1 else None


def unjoined_remarks(names: Iterable[str]) -> list[str]:
    found = [f"'{name}'" for name in names if describes_nodes(plain_name(name))]
    remark = f"not joined, but can be named as the node table: {listed(found, 3)}"
    return [remark] if found else []


def _tables_near(path: Path) -> list[str]:
    with suppress(OSError):
        names = [each.name for each in path.parent.iterdir()] if path.is_file() else []
        tables = filter(is_table_name, names)
        return sorted(name for name in tables if name != path.name and name[0] != ".")
    return []
