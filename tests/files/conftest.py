import pytest

import explorer


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and open that file."""

    def call(name, content, **choices):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return explorer.load(tmp_path / name, **choices)

    return call
