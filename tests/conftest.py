import os
from pathlib import Path

import pytest
from hypothesis import settings

from explorer.compiled import always_compile

os.environ["QT_QPA_PLATFORM"] = "offscreen"
always_compile()  # or which tests run plain Python would depend on their order

# No deadline: the first example may pay for numba's compiling.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp():
    from explorer.ui.application import application

    return application()


@pytest.fixture
def data_folder():
    """The folder of public data. A test that asks for it is skipped when there is none."""
    folder = os.environ.get("GNN_EXPLORER_DATA")
    if not folder:
        pytest.skip("GNN_EXPLORER_DATA names no folder of real data")
    return Path(folder)


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.files.download.cache_folder", lambda: tmp_path / "cache")
