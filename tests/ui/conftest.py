import threading

import pytest
from PySide6.QtCore import QEvent, QSettings

from explorer.ui.app import kept_responsive
from explorer.ui.state.phase_clock import SPEEDS
from explorer.ui.window import Window
from tests.ui.driver import Driver


@pytest.fixture
def app(qapp, qtbot, tmp_path, monkeypatch, caplog):
    """The window on the karate club. An unexpected error or a leaked thread fails the test."""
    monkeypatch.setattr("explorer.ui.state.training._WATCHING_SECONDS", 0.0)
    monkeypatch.setitem(SPEEDS, "normal", 0.0)
    threads = set(threading.enumerate())
    window = Window(QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat))
    window.resize(1280, 720)
    with kept_responsive(window):
        window.show()
        with qtbot.waitActive(window):
            window.activateWindow()
        driver = Driver(window)
        driver.open("karate")
        yield driver
        window.hide()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [thread for thread in set(threading.enumerate()) - threads if not thread.daemon]
    errors = [r for when in ("setup", "call") for r in caplog.get_records(when) if r.exc_info]
    assert not errors, errors[0].exc_text
