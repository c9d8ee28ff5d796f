"""From a path to a graph: unpack it, read it, and add its node table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.errors import InputError
from explorer.files.encodings import UTF_8, decode, guess_encoding
from explorer.files.file_sets import file_set_in
from explorer.files.finding import (
    format_of,
    is_table,
    main_member,
    members_for,
    plain_name,
)
from explorer.files.formats import WORKBOOK
from explorer.files.formats.gin_text import is_gin_text, read_gin_text
from explorer.files.formats.networkx_edges import has_dictionaries, read_networkx_edges
from explorer.files.formats.smiles import read_smiles_table, smiles_column
from explorer.files.members import Member, blaming, members_at
from explorer.files.neighboring import node_tables_near, unjoined_remarks
from explorer.files.tables.choices import GUESS_ALL, TableChoices
from explorer.files.tables.companions import node_table_among
from explorer.files.tables.delimited import text_table
from explorer.files.tables.many_graphs import holds_many_graphs, read_many_graphs
from explorer.files.tables.nodes import with_node_table
from explorer.files.tables.questions import question_behind
from explorer.files.tables.reading import read_table
from explorer.files.tables.rows import Table, names_nodes, sheet_table
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.graph.remarks import noting
from explorer.graph.supervision import with_roles
from explorer.work import Work


@dataclass(frozen=True)
class NodeFile:
    member: Member
    sheet: str | None = None

    @property
    def title(self) -> str:
        return self.sheet or self.member.path.name

    def read(self, encoding: str | None) -> Work[Table]:
        content = yield from self.member.read()
        format = format_of(self.member, content)
        if format is WORKBOOK:
            return (yield from sheet_table(content, self.sheet, wants_nodes=True))
        if format.read is not None:
            raise InputError(f"a node table is CSV, TSV or a spreadsheet, not {format.title}.")
        encoding, remarks = _encoding(content, encoding)
        return replace(text_table(decode(content, encoding)), remarks=remarks)


def read_file(path: Path, choices: TableChoices = GUESS_ALL) -> Work[Graph | Collection]:
    with blaming(path.name):
        members = yield from members_for(path)
    loaded = yield from read_members(members, choices, path.name)
    if isinstance(loaded, Graph) and len(members) == 1 and choices.node_table is None:
        loaded = noting(loaded, *unjoined_remarks(node_tables_near(path)))
    return renamed(loaded, path.resolve().name if path.is_dir() else plain_name(path.name))


def read_members(
    members: list[Member], choices: TableChoices = GUESS_ALL, name: str = ""
) -> Work[Graph | Collection]:
    with blaming(name):
        loaded, beside = yield from _read_main(members, choices, name)
    nodes = yield from find_node_table(beside, choices.node_table)
    if isinstance(loaded, Collection):
        if nodes is not None:
            raise InputError(f"{name} holds many graphs, and a node table is for one.")
        return with_roles(loaded)
    if nodes is not None:
        loaded = yield from _joined(loaded, nodes, choices)
    if choices.node_table is None:
        loaded = noting(loaded, *unjoined_remarks(t for t, each in beside.items() if each != nodes))
    return with_roles(loaded)


def open_member(member: Member, choices: TableChoices) -> Work[Table | Work[Graph | Collection]]:
    """Its rows if it is a table, or else the work that would read it."""
    content = yield from member.read()
    if not content:
        raise InputError("it is empty.")
    format = format_of(member, content)
    if format is WORKBOOK:
        return _or_molecules((yield from sheet_table(content, choices.sheet)), member, choices)
    if format.read is not None and not format.is_plain_text:
        return _noted(format.read(content), *_unused(choices))
    encoding, remarks = _encoding(content, choices.encoding)
    if format.read is not None:
        content = content if encoding == UTF_8 else decode(content, encoding).encode()
        return _noted(format.read(content), *remarks, *_unused(choices))
    text = decode(content, encoding)
    if has_dictionaries(text):
        return _noted(read_networkx_edges(text, bool(choices.directed)), *remarks)
    if choices.kind is None and is_gin_text(text):
        return _noted(read_gin_text(text), *remarks, *_unused(choices))
    table = text_table(text.replace(" {}\n", "\n"), choices.separator)  # networkx's "no values"
    return _or_molecules(replace(table, remarks=remarks, name=member.path.name), member, choices)


def _or_molecules(table: Table, member: Member, choices: TableChoices) -> Table | Work[Collection]:
    """The nodes of a graph may be molecules too, and their table stays one."""
    column = None if "node" in member.path.stem.lower() else smiles_column(table, choices)
    return table if column is None else read_smiles_table(table, column, choices)


def tables_beside(table: Table, member: Member, members: list[Member]) -> dict[str, NodeFile]:
    """The other sheets of its workbook, and the other tables of its folder or archive."""
    sheets = [NodeFile(member, sheet) for sheet in table.sheets if sheet != table.sheet]
    files = [NodeFile(other) for other in members if other != member and is_table(other)]
    return {each.title: each for each in (*sheets, *files)}


def find_node_table(
    beside: Mapping[str, NodeFile], wanted: str | Path | None
) -> Work[NodeFile | None]:
    if wanted is None:
        chosen = node_table_among(map(plain_name, beside))
        return next((each for title, each in beside.items() if plain_name(title) == chosen), None)
    if wanted == "" or wanted in beside:
        return beside.get(str(wanted))
    path = Path(wanted).expanduser()
    with blaming(path.name):
        return NodeFile(main_member((yield from members_at(path)), path.name))


def renamed(loaded: Graph | Collection, name: str) -> Graph | Collection:
    if isinstance(loaded, Collection):
        return replace(loaded, union=replace(loaded.union, name=name))
    return replace(loaded, name=name)


def _read_main(
    members: list[Member], choices: TableChoices, name: str
) -> Work[tuple[Graph | Collection, dict[str, NodeFile]]]:
    if found := file_set_in(members):
        return (yield from _noted(found[0].read(found[1]), *_unused(choices))), {}
    member = main_member(members, name)
    with blaming(member.path.name if len(members) > 1 else name):
        table = yield from open_member(member, choices)
        if not isinstance(table, Table):
            return (yield from table), {}
        if holds_many_graphs(table, choices):
            others = []
            for other in tables_beside(table, member, members).values():
                with blaming(other.title):
                    others.append((yield from other.read(choices.encoding)))
            return (yield from read_many_graphs(table, others, choices)), {}
        graph = yield from read_table(table, choices)
    if len(table.sheets) > 1:
        graph = noting(graph, f"sheet '{table.sheet}' of {len(table.sheets)}")
    return graph, tables_beside(table, member, members)


def _joined(graph: Graph, nodes: NodeFile, choices: TableChoices) -> Work[Graph]:
    try:
        with blaming(nodes.title):
            table = replace((yield from nodes.read(choices.encoding)), name=nodes.title)
            own = TableChoices(decimal=choices.decimal, id_column=choices.id_column)
            return noting((yield from with_node_table(graph, table, own)), *table.remarks)
    except InputError as error:
        is_asked_for = choices.node_table is not None or choices.id_column is not None
        if is_asked_for or question_behind(error) or names_nodes(plain_name(nodes.title)):
            raise
        # A file that is merely called labels must not keep the edges from opening.
        return noting(graph, f"could not join {str(error).removesuffix('.')}")


def _encoding(content: bytes, named: str | None) -> tuple[str, tuple[str, ...]]:
    return (named, ()) if named else guess_encoding(content)


def _unused(choices: TableChoices) -> list[str]:
    rest = replace(choices, node_table=None, id_column=None, decimal=None, encoding=None)
    return [] if rest == GUESS_ALL else ["it is no table, so the choices for tables do not apply"]


def _noted(reading: Work[Graph | Collection], *remarks: str) -> Work[Graph | Collection]:
    loaded = yield from reading
    return noting(loaded, *remarks) if remarks else loaded
