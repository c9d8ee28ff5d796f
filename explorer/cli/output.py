"""Standard output that takes any text, and whose failure is a message."""

import io
import os
import sys

from explorer.errors import InputError


class _Output(io.TextIOWrapper):
    def write(self, text: str) -> int:
        try:
            written = super().write(text)
            self.flush()  # now, while the command can still report a failure
        except OSError as error:
            # Python would try once more on leaving, and complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            raise InputError(f"Could not write the output: {error.strerror}.") from error
        return written


def guard_output() -> None:
    """A character that the output's encoding lacks is written as an escape, as on stderr."""
    if sys.stdout is not None:
        sys.stdout = _Output(sys.stdout.buffer, sys.stdout.encoding, "backslashreplace")
