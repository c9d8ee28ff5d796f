"""explorer.show, each time in a process of its own."""

import os
import subprocess
import sys

import pytest

# The window's preferences and state would otherwise be the user's own.
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the XDG variables")


@pytest.fixture
def python(tmp_path):
    def run(*arguments, **variables):
        folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(tmp_path))
        environment = os.environ | folders | variables
        return subprocess.run(
            [sys.executable, *arguments],
            env=environment,
            text=True,
            capture_output=True,
            timeout=90,
        )

    return run


def test_twice_from_a_script_then_without_blocking_in_ipython(python):
    code = """
import gc, sys, types
import explorer
from PySide6.QtCore import QTimer
from explorer.ui.application import application
from explorer.ui.state.jobs import Job
from explorer.ui.window import Window
from explorer.work import Progress

app, hook = application(), sys.excepthook
windows = lambda: [w for w in app.topLevelWidgets() if isinstance(w, Window)]
for name in ("tree", "grid"):
    QTimer.singleShot(0, lambda: [(print(w.workspace.graph.name), w.close()) for w in windows()])
    explorer.show(explorer.load(name))
print(len(windows()), gc.isenabled(), sys.excepthook is hook)

shell = types.SimpleNamespace(active_eventloop="qt6")
sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: shell)
explorer.show("tree")
(first,) = windows()
explorer.show("grid")
first.close()
(second,) = (w for w in windows() if w.isVisible())
print(gc.isenabled())
paused = Job("Left paused", print, print, is_paused=True)
second.workspace.jobs.start(paused, (Progress("") for _ in range(9)))
"""
    done = python("-c", code)
    assert done.stdout.splitlines() == ["Binary tree", "Grid", "0 True True", "False"], done.stderr
    assert done.returncode == 0


def test_without_a_display_it_says_so(python):
    done = python("-m", "explorer", QT_QPA_PLATFORM="", DISPLAY="", WAYLAND_DISPLAY="")
    assert done.returncode == 2
    assert "no display" in done.stderr
