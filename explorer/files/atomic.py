"""Write a file so that a full disk, a kill or a cancel leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from explorer.errors import InputError


@contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the file's place if the block ends without an error."""
    path = Path(path).expanduser().resolve()  # so that a link keeps pointing at the file
    unfinished = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError(f"Could not write {path.name}: it is not a file that may be changed.")
        with unfinished.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, unfinished)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise InputError(f"Could not write {path.name}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()
