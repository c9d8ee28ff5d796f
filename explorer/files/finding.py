"""Which of the files at a path hold the graph, and in what format."""

import re
from pathlib import Path, PurePosixPath

from explorer.errors import InputError
from explorer.files.file_sets import FILE_SETS, refuse_planetoid
from explorer.files.formats import FORMATS, TEXT_TABLE, WORKBOOK, Format
from explorer.files.members import PACKED_SUFFIXES, Member, members_at, unpacked_path
from explorer.files.tables.companions import describes_nodes
from explorer.files.tables.rows import names_edges
from explorer.files.torch_files import refuse_torch_file
from explorer.wording import listed
from explorer.work import Work

_BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes}
_STAND_IN = re.compile(rb"(?i)<!doctype html|<html\b|version \S+git-lfs")
_KONECT = "out."  # its edge lists are called out.NAME
_DGL_ENDINGS = ("edges.csv", "nodes.csv", "graphs.csv", "properties.csv")
_DGL_HEADER = re.compile(rb".*\b(src_id|graph_id)\b")


def members_for(path: Path) -> Work[list[Member]]:
    """One file of a set stands for the set."""
    if path.is_file():
        refuse_torch_file(unpacked_path(path.name))  # a zip, whose members would be looked at
    if path.is_file() and path.name == "meta.yaml":  # DGL's list of the tables beside it
        return (yield from members_at(path.parent))
    if path.is_file():
        name = str(unpacked_path(path.name))
        for file_set in [each for each in FILE_SETS if each.has_name(name)]:
            for parts in file_set.among((yield from members_at(path.parent))):
                if any(member.stored_name == path.name for member in parts.values()):
                    return list(parts.values())
        if name.endswith(_DGL_ENDINGS) and (tables := (yield from _dgl_tables(path, name))):
            return tables
    return (yield from members_at(path))


def _dgl_tables(path: Path, name: str) -> Work[list[Member]]:
    """DGL's names are everyone's, so the header of the edges must be DGL's too."""
    stem = next(name.removesuffix(ending) for ending in _DGL_ENDINGS if name.endswith(ending))
    names = [stem + ending for ending in _DGL_ENDINGS]
    beside = {str(m.path): m for m in (yield from members_at(path.parent)) if str(m.path) in names}
    is_dgl = names[0] in beside and _DGL_HEADER.match(beside[names[0]].start())
    return list(beside.values()) if is_dgl else []


def main_member(members: list[Member], name: str) -> Member:
    """The one graph among an archive's or a folder's files."""
    refuse_planetoid([member.path for member in members])
    known = [m for m in members if format_by_name(m)]
    for candidates in (
        members,
        [m for m in members if m.path.name.startswith(_KONECT)],
        [m for m in known if names_edges(m.path.stem)],
        [m for m in known if (format := format_by_name(m)) and format.read],
        [m for m in known if m.path.stem == plain_name(name)],  # SuiteSparse
        [m for m in known if not describes_nodes(m.path.stem)],
    ):
        if len(candidates) == 1:
            return candidates[0]
    if not known:
        for member in members:
            refuse_torch_file(member.path)
        raise InputError("there is no graph file in it.")
    raise InputError(f"it holds several files. Open one of: {listed(m.path.name for m in known)}.")


def format_by_name(member: Member) -> Format | None:
    suffix = member.path.suffix.lower()
    if suffix == ".cites" or (suffix not in _BY_SUFFIX and member.path.name.startswith(_KONECT)):
        return TEXT_TABLE
    return _BY_SUFFIX.get(suffix)


def is_table(member: Member) -> bool:
    return format_by_name(member) in (TEXT_TABLE, WORKBOOK)


def format_of(member: Member, content: bytes) -> Format:
    """What the file's start says, or else its name."""
    refuse_torch_file(member.path)
    start = content[:4096].removeprefix(b"\xef\xbb\xbf").lstrip()
    for signed in FORMATS:
        if signed.signature and re.match(signed.signature, start):
            return signed
    if _STAND_IN.match(start):
        raise InputError("it is a web page or a Git LFS pointer. Download the file itself.")
    format = format_by_name(member)
    if format is None:
        known = listed(filter(None, _BY_SUFFIX), 99)
        raise InputError(f"'{member.path.suffix}' is not a known kind of file. Known: {known}.")
    if not (format.read or is_table(member)):
        raise InputError("it must be unpacked, or lie beside the other files of its dataset.")
    return format


def plain_name(name: str) -> str:
    """Without the endings that say how it is stored."""
    path = PurePosixPath(name)
    while path.suffix.lower() in PACKED_SUFFIXES:
        path = path.with_suffix("")
    return path.stem if path.suffix.lower() in _BY_SUFFIX else path.name
