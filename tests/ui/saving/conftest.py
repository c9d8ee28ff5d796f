import pytest
from PySide6.QtWidgets import QFileDialog


@pytest.fixture
def names_to_type(monkeypatch, tmp_path):
    """What the user types into the next dialogs for saving. With none left, they cancel."""
    names = []

    def choose(parent, title, suggestion, filters, kind):
        return (str(tmp_path / names.pop(0)) if names else ""), kind

    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose)
    return names
