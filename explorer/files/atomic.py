"""Write a file so that a full disk, a kill or a cancel leaves the old one whole."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from explorer.errors import InputError

_UNFINISHED = f".{'[0-9a-f]' * 16}.part"
_SECONDS_UNTIL_STALE = 10  # a writer holds no lock in its first and last moments


@contextmanager
def replacing(
    path: str | Path, last_check: Callable[[], object] | None = None
) -> Iterator[BinaryIO]:
    """A stream whose content takes the file's place if the block ends without an error."""
    path = Path(path).expanduser().resolve()  # so that a link keeps pointing at the file
    unfinished = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError(f"Could not write {path.name}: it is not a file that may be changed.")
        _clear_stale(path.parent)
        with unfinished.open("xb") as stream:
            with suppress(OSError):  # some network drives have no locks
                _lock(stream)
            if path.exists():
                shutil.copymode(path, unfinished)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if last_check is not None:
            last_check()
        unfinished.replace(path)
    except OSError as error:
        raise InputError(f"Could not write {path.name}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _clear_stale(folder: Path) -> None:
    """Delete what killed writers have left."""
    for path in folder.glob(_UNFINISHED):
        with suppress(OSError):
            if path.is_file() and time.time() - path.stat().st_mtime > _SECONDS_UNTIL_STALE:
                with path.open("r+b") as stream:
                    _lock(stream)
                path.unlink()


def _lock(stream: BinaryIO) -> None:
    """Until it is closed. Windows needs none: it refuses to delete a file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
