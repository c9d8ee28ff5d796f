"""From a path to a graph: unpack it, find the files that matter, and pick their reader."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from explorer.errors import InputError
from explorer.files.draft import noting
from explorer.files.formats import FILE_SETS, FORMATS, TEXT_TABLE, WORKBOOK, FileSet, Format
from explorer.files.formats.networkx_edges import has_dictionaries, read_networkx_edges
from explorer.files.members import PACKED_SUFFIXES, Member, blaming, members_at
from explorer.files.tables.choices import GUESS_ALL, TableChoices
from explorer.files.tables.delimited import text_table
from explorer.files.tables.nodes import with_node_table
from explorer.files.tables.reading import TablePreview, preview_table, read_table
from explorer.files.tables.rows import Table, names_edges, names_nodes, sheet_table
from explorer.files.text import decode
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.wording import listed
from explorer.work import Work

_BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes}


def read_file(path: Path, choices: TableChoices = GUESS_ALL) -> Work[Graph | Collection]:
    with blaming(path.name):
        loaded = yield from read_members((yield from _members(path)), choices, path.name)
    if choices.node_table is not None and not _names_a_sheet(path, choices.node_table):
        if isinstance(loaded, Collection):
            raise InputError(f"{path.name} holds many graphs, and a node table is for one.")
        nodes = Path(choices.node_table).expanduser()
        with blaming(nodes.name):
            member = _choose((yield from members_at(nodes)), nodes.name)
            loaded = yield from _with_nodes(loaded, member, None, choices)
    return renamed(loaded, path.resolve().name if path.is_dir() else _stem(path.name))


def read_members(
    members: list[Member], choices: TableChoices = GUESS_ALL, name: str = ""
) -> Work[Graph | Collection]:
    if found := _file_set(members):
        return (yield from found[0].read(found[1]))
    member = _choose(members, name)
    with blaming(member.path.name if len(members) > 1 else name):
        content = yield from member.read()
        format = _format(member, content)
        if format.read is not None:
            return (yield from format.read(content))
        if format is WORKBOOK:
            table = yield from sheet_table(content, choices.sheet)
        else:
            text = decode(content, choices.encoding)
            if has_dictionaries(text):
                return (yield from read_networkx_edges(text, bool(choices.directed)))
            table = _text_table(text, choices)
        del content
        graph = yield from read_table(table, choices)
    if len(table.sheets) > 1:
        graph = noting(graph, f"sheet '{table.sheet}' of {len(table.sheets)}")
    if choices.node_table is not None and _names_a_sheet(Path(name), choices.node_table):
        return (yield from _with_nodes(graph, member, str(choices.node_table), choices))
    if choices.node_table is None:
        beside = [(member, s) for s in table.sheets if s != table.sheet and names_nodes(s)]
        for nodes, sheet in beside or [(m, None) for m in _node_tables(members) if m != member]:
            with blaming(sheet or nodes.path.name):
                return (yield from _with_nodes(graph, nodes, sheet, choices))
    return graph


def preview(path: str | Path, choices: TableChoices = GUESS_ALL) -> Work[TablePreview | None]:
    """A table's first rows, and what would be guessed about it. None if the file is no table."""
    path = Path(path).expanduser()
    with blaming(path.name):
        members = yield from _members(path)
        if _file_set(members):
            return None
        member = _choose(members, path.name)
        if _BY_SUFFIX.get(member.path.suffix.lower(), TEXT_TABLE).read is not None:
            return None
        content = yield from member.read()
        format = _format(member, content)
        if format is WORKBOOK:
            return preview_table((yield from sheet_table(content, choices.sheet)), choices)
        if format is not TEXT_TABLE or has_dictionaries(text := decode(content, choices.encoding)):
            return None
        return preview_table(_text_table(text, choices), choices)


def renamed(loaded: Graph | Collection, name: str) -> Graph | Collection:
    if isinstance(loaded, Collection):
        return replace(loaded, union=replace(loaded.union, name=name))
    return replace(loaded, name=name)


def _text_table(text: str, choices: TableChoices) -> Table:
    return text_table(text.replace(" {}\n", "\n"), choices.separator)  # networkx's "no values"


def _with_nodes(
    graph: Graph, member: Member, sheet: str | None, choices: TableChoices
) -> Work[Graph]:
    content = yield from member.read()
    if _format(member, content) is WORKBOOK:
        table = yield from sheet_table(content, sheet)
    else:
        table = text_table(decode(content, choices.encoding))
    own = TableChoices(decimal=choices.decimal, id_column=choices.id_column)
    graph = yield from with_node_table(graph, table, own)
    return noting(graph, f"nodes from '{sheet or member.path.name}'")


def _names_a_sheet(path: Path, node_table: str | Path) -> bool:
    return path.suffix.lower() in WORKBOOK.suffixes and not Path(node_table).expanduser().exists()


def _members(path: Path) -> Work[list[Member]]:
    """One file of a set stands for the set."""
    for file_set in FILE_SETS:
        for ending in filter(path.name.endswith, file_set.endings):
            stem = path.name.removesuffix(ending)
            names = {stem + other for other in file_set.endings}
            beside = [m for m in (yield from members_at(path.parent)) if m.stored_name in names]
            if _file_set(beside):
                return beside
    return (yield from members_at(path))


def _file_set(members: list[Member]) -> tuple[FileSet, dict[str, Member]] | None:
    by_path = {str(member.path): member for member in members}
    found = []
    for file_set in FILE_SETS:
        first, second = file_set.endings[:2]
        for stem in [path.removesuffix(first) for path in by_path if path.endswith(first)]:
            if stem + second in by_path:
                parts = {e: by_path[stem + e] for e in file_set.endings if stem + e in by_path}
                found.append((file_set, parts))
    if len(found) > 1:
        names = listed(next(iter(parts.values())).path.name for _, parts in found)
        raise InputError(f"it holds several datasets. Open one of: {names}.")
    return found[0] if found else None


def _choose(members: list[Member], name: str) -> Member:
    """The one graph among an archive's or a folder's files."""
    formats = {member: _BY_SUFFIX.get(member.path.suffix.lower()) for member in members}
    known = [m for m in members if formats[m] or m.path.name.startswith("out.")]
    for candidates in (
        members,
        [m for m in members if m.path.name.startswith("out.")],  # KONECT
        [m for m in known if (format := formats[m]) and format.read],
        [m for m in known if m.path.stem == _stem(name)],  # SuiteSparse
        [m for m in known if names_edges(m.path.name)],
        [m for m in known if m not in _node_tables(members)],
    ):
        if len(candidates) == 1:
            return candidates[0]
    if not known:
        raise InputError("there is no graph file in it.")
    raise InputError(f"it holds several files. Open one of: {listed(m.path.name for m in known)}.")


def _node_tables(members: list[Member]) -> list[Member]:
    suffixes = (".csv", ".tsv", *WORKBOOK.suffixes)
    found = [m for m in members if names_nodes(m.path.stem) and m.path.suffix.lower() in suffixes]
    return found if len(found) == 1 else []


def _format(member: Member, content: bytes) -> Format:
    """What the file's start says, or else its name."""
    start = content[:4096].removeprefix(b"\xef\xbb\xbf").lstrip()
    for format in FORMATS:
        if format.signature and re.match(format.signature, start):
            return format
    suffix = member.path.suffix.lower()
    format = _BY_SUFFIX.get(suffix)
    if suffix == ".cites" or (format is None and member.path.name.startswith("out.")):
        return TEXT_TABLE
    if format is None or not (format.read or format in (TEXT_TABLE, WORKBOOK)):
        if format is not None:
            raise InputError("it must be unpacked, or lie beside the other files of its dataset.")
        known = listed(filter(None, _BY_SUFFIX), 99)
        raise InputError(f"'{suffix}' is not a known kind of file. Known: {known}.")
    return format


def _stem(name: str) -> str:
    path = PurePosixPath(name)
    while path.suffix.lower() in PACKED_SUFFIXES:
        path = path.with_suffix("")
    return path.stem if path.suffix.lower() in _BY_SUFFIX else path.name
