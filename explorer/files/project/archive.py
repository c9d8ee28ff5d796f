"""The container: a zip of project.json, view.json, and a file for each array that they name."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.atomic import replacing
from explorer.files.members import check_unpacked_size
from explorer.files.project.checks import Entry, require, typed
from explorer.graph.columns import TEXT, is_text
from explorer.work import Progress, Work

# Raise it for any change that an earlier release would misread, and go on reading the old ones.
VERSION = 1
_FORMAT = "gnn-explorer project"
_CONTENTS, _VIEW = "project.json", "view.json"


def write_archive(contents: Entry, view: Entry, path: Path) -> Work[None]:
    """Uncompressed: weights hardly shrink, and a save should take no longer than the disk does."""
    arrays: dict[str, Array] = {}
    header = {"format": _FORMAT, "version": VERSION}
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, tree in (
            (_CONTENTS, header | _without_arrays(contents, "", arrays)),
            (_VIEW, view),
        ):
            archive.writestr(name, json.dumps(tree, indent=1))
        for done, (name, values) in enumerate(arrays.items()):
            yield Progress(f"Saving {path.name}", done / len(arrays))
            with archive.open(name, "w", force_zip64=True) as member:
                if is_text(values):
                    member.write(json.dumps(values.tolist()).encode())
                else:
                    np.lib.format.write_array(member, values, allow_pickle=False)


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
        _check_version(json.loads(text))
        arrays = {}
        for done, name in enumerate(names):
            if name.startswith("arrays/") and not name.endswith("/"):
                yield Progress(f"Opening {path.name}", done / len(names))
                with archive.open(name) as member:
                    arrays[name] = _read_array(member, name)
        view = json.loads(archive.read(_VIEW))
    require(isinstance(view, dict), _VIEW)
    return json.loads(text, object_hook=lambda e: arrays[e["file"]] if "file" in e else e), view


def _check_version(header: Any) -> None:
    if not isinstance(header, dict) or header.get("format") != _FORMAT:
        raise InputError("it is not a GNN Explorer project.")
    if typed(header, "version", int) > VERSION:
        raise InputError(
            f"it was saved by a newer GNN Explorer (format {header['version']}; this one reads up "
            f"to {VERSION}). Update to open it."
        )


def _without_arrays(tree: Any, place: str, arrays: dict[str, Array]) -> Any:
    if isinstance(tree, np.ndarray):
        name = f"arrays{place}.{'json' if is_text(tree) else 'npy'}"
        arrays[name] = tree
        return {"file": name}
    if isinstance(tree, Mapping):
        return {key: _without_arrays(tree[key], f"{place}/{key}", arrays) for key in tree}
    if isinstance(tree, list | tuple):
        return [_without_arrays(each, f"{place}/{at}", arrays) for at, each in enumerate(tree)]
    return tree.item() if isinstance(tree, np.generic) else tree


def _read_array(member: IO[bytes], name: str) -> Array:
    if name.endswith(".json"):
        return np.array(json.load(member), dtype=np.dtypes.StringDType(coerce=False)).astype(TEXT)
    try:
        values = np.lib.format.read_array(member, allow_pickle=False)
    except (MemoryError, SyntaxError, TokenError) as error:
        raise InputError(f"{name} is damaged, or too large for this computer's memory.") from error
    require(not member.read(1), name)  # zipfile checks the checksum on reaching the end
    return values
