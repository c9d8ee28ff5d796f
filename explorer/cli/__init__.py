"""The command line: arguments in, results out."""

import sys

from explorer.cli.output import guard_output
from explorer.errors import InputError
from explorer.files.crashes import log_crashes

# Each is the function `command` of the module of its name.
COMMANDS = ("info", "wl", "compare", "power", "train", "explain", "render")


def main() -> None:
    log_crashes()
    arguments = sys.argv[1:]
    # Opening the window should not wait for the argument parser to load.
    if len(arguments) < 2 and not any(a in COMMANDS or a.startswith("-") for a in arguments):
        from explorer.api.window import show

        try:
            show(arguments[0] if arguments else None)
        except InputError as error:
            print(f"gnn-explorer: {error}", file=sys.stderr)
            sys.exit(2)
        return
    from explorer.cli.app import run

    guard_output()
    sys.exit(run(arguments, COMMANDS))
