import json

import pytest

from explorer.cli import COMMANDS
from explorer.cli.app import run


@pytest.fixture
def cli(capsys):
    """Run a command line; gives the exit status, stdout and stderr."""
    return lambda *arguments: (run(list(map(str, arguments)), COMMANDS), *capsys.readouterr())


@pytest.fixture
def cli_json(cli):
    def call(*arguments):
        status, out, err = cli(*arguments, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return call
