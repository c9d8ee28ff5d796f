"""The log of errors, in which even a crash of the interpreter leaves a trace."""

import faulthandler
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

_LOG_BYTES = 10**6


def state_folder() -> Path:
    return user_state_path("gnn-explorer", appauthor=False)


def error_log() -> Path:
    return state_folder() / "errors.log"


def log_crashes() -> None:
    """For the rest of this process, unless it has another place for them already."""
    if faulthandler.is_enabled():
        return
    log = error_log()
    # Only now: once it is open, the trace would follow the file to its new name.
    with suppress(OSError):
        if log.stat().st_size > _LOG_BYTES:
            log.replace(f"{log}.1")
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        faulthandler.enable(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600))
