"""The files at a path: itself, or those in a folder, zip or tar. Any of them may be gzipped."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from explorer.errors import InputError
from explorer.files import limits
from explorer.work import Progress, Work

_PACKINGS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".graphmlz": gzip.open,  # igraph and yEd
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_TARS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_READMES = ("readme", "readme.txt", "readme.md")
PACKED_SUFFIXES = (".zip", ".tar", ".tgz", *_PACKINGS)
_CHUNK_BYTES, _START_BYTES = 2**22, 2**12
# zipfile raises RuntimeError for a password or a method that it does not know.
_DAMAGE = (EOFError, RuntimeError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Member:
    stored_name: str
    open: Callable[[], Any]  # gives a binary stream
    size: int  # as stored, so perhaps still gzipped
    size_on_disk: int
    readme: Member | None = None  # of its folder

    @property
    def path(self) -> PurePosixPath:
        """Its name once unpacked."""
        return unpacked_path(self.stored_name)

    def start(self) -> bytes:
        """Its first line or so, for telling what it is without reading it all."""
        with self._streams() as (_, stream):
            return stream.read(_START_BYTES)

    def read(self) -> Work[bytes]:
        check_unpacked_size(self.size, self.size_on_disk)
        content = io.BytesIO()
        with self._streams() as (stored, stream):
            while content.write(stream.read(_CHUNK_BYTES)):
                check_unpacked_size(content.tell(), self.size_on_disk)
                yield Progress(f"Reading {self.path.name}", stored.tell() / max(self.size, 1))
        return content.getvalue()

    @contextmanager
    def _streams(self) -> Iterator[tuple[Any, Any]]:
        """As stored, and unpacked."""
        unpack = _PACKINGS.get(PurePosixPath(self.stored_name).suffix.lower())
        with _unpacking(), self.open() as stored:
            yield stored, unpack(stored) if unpack else stored


def unpacked_path(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    return path.with_suffix("") if path.suffix.lower() in _PACKINGS else path


def check_unpacked_size(size: int, size_on_disk: int) -> None:
    limits.check_count(size, limits.MOST_BYTES, "bytes")
    if size > max(limits.FREELY_UNPACKED_BYTES, limits.MOST_EXPANSION * size_on_disk):
        raise InputError(
            f"it unpacks to more than {limits.MOST_EXPANSION} times its size, which is the limit. "
            "If you trust it, unpack it first."
        )


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a file's name in front of whatever goes wrong with it."""
    try:
        yield
    except InputError as error:
        if not name or str(error).startswith(f"{name}: "):
            raise
        raise InputError(f"{name}: {error}") from error
    except (OSError, *_DAMAGE) as error:
        cause = getattr(error, "strerror", None) or f"it cannot be unpacked ({error})"
        raise InputError(f"{name}: {cause}.") from error


@contextmanager
def _unpacking() -> Iterator[None]:
    """zipfile takes a damaged archive's offsets and names on trust."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile(error) from error


def members_at(path: Path) -> Work[list[Member]]:
    if path.is_dir():
        # PyTorch Geometric keeps a dataset's own files under raw/.
        paths = sorted([*path.iterdir(), *path.glob("raw/*")])
        members = _without_clutter([_on_disk(each) for each in paths if each.is_file()])
        members += _splits_beside_raw(path.resolve())
        only = path / members[0].stored_name if len(members) == 1 else path
        return (yield from members_at(only)) if only.is_file() else members  # it may be an archive
    member = _on_disk(path)
    if member.path.suffix.lower() == ".zip":
        return zip_members((yield from member.read()))
    if path.name.lower().endswith(_TARS):
        name = path.with_suffix(".tar.gz").name if path.suffix.lower() == ".tgz" else path.name
        content = yield from Member(name, member.open, member.size, member.size).read()
        return _tar_members(tarfile.TarFile(fileobj=io.BytesIO(content)))
    return [member]


def _splits_beside_raw(folder: Path) -> list[Member]:
    """OGB keeps its splits in split/NAME/, beside raw/."""
    root = folder.parent if folder.name == "raw" else folder
    paths = sorted(root.glob("split/*/*")) if (root / "raw").is_dir() else []
    return [
        replace(_on_disk(path), stored_name=path.relative_to(root).as_posix())
        for path in paths
        if path.is_file()
    ]


def zip_members(content: bytes) -> list[Member]:
    with _unpacking():
        archive = zipfile.ZipFile(io.BytesIO(content))
    files = [info for info in archive.infolist() if not info.is_dir()]
    return _without_clutter(
        [Member(f.filename, partial(archive.open, f), f.file_size, len(content)) for f in files]
    )


def _tar_members(archive: tarfile.TarFile) -> list[Member]:
    files = [info for info in archive if info.isfile() and not info.issparse()]
    return _without_clutter(
        [Member(f.name, partial(archive.extractfile, f), f.size, f.size) for f in files]
    )


def _on_disk(path: Path) -> Member:
    size = path.stat().st_size
    return Member(path.name, partial(path.open, "rb"), size, size)


def _without_clutter(members: list[Member]) -> list[Member]:
    """Leave out hidden files, macOS's copies of each name, and notes for people."""
    readmes = {m.path.parent: m for m in members if m.path.name.lower() in _READMES}
    return [
        replace(member, readme=readmes.get(member.path.parent))
        for member in members
        if not member.path.name.lower().startswith((".", "readme", "license"))
    ]
