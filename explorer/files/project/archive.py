"""The container: a zip of project.json, view.json, and a file for each array that they name."""

import hashlib
import json
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.atomic import replacing
from explorer.files.members import check_unpacked_size
from explorer.graph.columns import TEXT, is_text
from explorer.stored import Entry, require, typed
from explorer.work import Progress, Work

# Raise it for any change that an earlier release would misread, and go on reading the old ones.
VERSION = 2
_FORMAT = "gnn-explorer project"
_CONTENTS, _VIEW = "project.json", "view.json"


def header() -> dict[str, Any]:
    return {"format": _FORMAT, "version": VERSION}


def write_archive(
    contents: Entry, view: Entry, path: Path, last_check: Callable[[], object] | None = None
) -> Work[None]:
    """Uncompressed: weights hardly shrink, and a save should take no longer than the disk does."""
    arrays: dict[str, Array] = {}

    def name_of(values: Array, name: str) -> str:
        arrays[name] = values
        return name

    with replacing(path, last_check) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, tree in (
            (_CONTENTS, header() | without_arrays(contents, name_of)),
            (_VIEW, view),
        ):
            archive.writestr(name, json.dumps(tree, indent=1))
        for done, (name, values) in enumerate(arrays.items()):
            yield Progress(f"Saving {path.name}", done / len(arrays))
            with archive.open(name, "w", force_zip64=True) as member:
                write_array(member, values)


def fingerprint(path: Path) -> str | None:
    """Changes with the content, and not with the file's dates. None where there is no file."""
    try:
        with zipfile.ZipFile(path) as archive:
            checksums = [(info.filename, info.CRC) for info in archive.infolist()]
    except FileNotFoundError:
        return None
    except OSError, ValueError, NotImplementedError, zipfile.BadZipFile:
        return "unreadable"
    return hashlib.sha256(repr(checksums).encode()).hexdigest()


def read_archive(path: Path) -> Work[tuple[Entry, Entry]]:
    """The contents, with the arrays in their places, and the view."""
    with path.open("rb") as stream:
        if not zipfile.is_zipfile(stream):
            raise InputError("it is not a GNN Explorer project, or it was cut short.")
        archive, size = zipfile.ZipFile(stream), path.stat().st_size
        if (unpacked := sum(info.file_size for info in archive.infolist())) > size:
            check_unpacked_size(unpacked, size)
        names = archive.namelist()
        text = archive.read(_CONTENTS) if _CONTENTS in names else b"{}"
        check_version(json.loads(text))
        arrays = {}
        for done, name in enumerate(names):
            if name.startswith("arrays/") and not name.endswith("/"):
                yield Progress(f"Opening {path.name}", done / len(names))
                with archive.open(name) as member:
                    arrays[name] = read_array(member, name)
        view = json.loads(archive.read(_VIEW))
    require(isinstance(view, dict), _VIEW)
    return with_arrays(text, arrays), view


def check_version(contents: Any) -> None:
    if not isinstance(contents, dict) or contents.get("format") != _FORMAT:
        raise InputError("it is not a GNN Explorer project.")
    if typed(contents, "version", int) > VERSION:
        raise InputError(
            f"it was saved by a newer GNN Explorer (format {contents['version']}; this one reads "
            f"up to {VERSION}). Update to open it."
        )


def without_arrays(tree: Any, name_of: Callable[[Array, str], str], place: str = "arrays") -> Any:
    """Plain JSON values. `name_of` is given each array and a name for its file, and picks one."""
    if isinstance(tree, np.ndarray):
        return {"file": name_of(tree, f"{place}.{'json' if is_text(tree) else 'npy'}")}
    if isinstance(tree, Mapping):
        return {key: without_arrays(tree[key], name_of, f"{place}/{key}") for key in tree}
    if isinstance(tree, list | tuple):
        return [without_arrays(each, name_of, f"{place}/{at}") for at, each in enumerate(tree)]
    return tree.item() if isinstance(tree, np.generic) else tree


def with_arrays(text: bytes, arrays: Mapping[str, Array]) -> Any:
    return json.loads(text, object_hook=lambda e: arrays[e["file"]] if "file" in e else e)


def write_array(member: IO[bytes], values: Array) -> None:
    if is_text(values):
        member.write(json.dumps(values.tolist()).encode())
    else:
        np.lib.format.write_array(member, values, allow_pickle=False)


def read_array(member: IO[bytes], name: str) -> Array:
    if name.endswith(".json"):
        return np.array(json.load(member), dtype=np.dtypes.StringDType(coerce=False)).astype(TEXT)
    try:
        values = np.lib.format.read_array(member, allow_pickle=False)
    except (MemoryError, SyntaxError, TokenError) as error:
        raise InputError(f"{name} is damaged, or too large for this computer's memory.") from error
    require(not member.read(1), name)  # zipfile checks the checksum on reaching the end
    return values
