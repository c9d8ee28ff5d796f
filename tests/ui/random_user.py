"""A seeded user who does anything that the window allows, and checks what it then shows."""

import random
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, QPointF, QSettings, Qt
from PySide6.QtGui import QHelpEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)
from shiboken6 import isValid

from explorer.files.catalog import CATALOG
from explorer.models.hand_weights import hand_kinds
from explorer.models.kinds import KINDS
from explorer.ui.app import kept_responsive
from explorer.ui.tabs.wl.state import WLState
from explorer.ui.widgets.controls import Segments
from explorer.ui.window import Window
from tests.support import partition
from tests.ui.awkward_graphs import AWKWARD
from tests.ui.driver import LEFT, NONE, Driver
from tests.ui.studies import studies

SMALL_EXAMPLES = [name for name, entry in CATALOG.items() if entry.group == CATALOG["karate"].group]
TEXTS = ["a b\nb c\nc a", "0", "3", "-1", "0.5", "<b>x", "=1+1", "", "é", "1, 2, nan", "1/3"]
KEYS = ["Escape", "Delete", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Left", "Right", "Space", "Tab"]
KEYS += ["Up", "Down", "Return", "Home", "End", "PgUp", "PgDown"]
TYPED_IN = QLineEdit | QPlainTextEdit | QAbstractSpinBox
STANDARD = QAbstractButton | QComboBox | QAbstractItemView | TYPED_IN


class RandomUser:
    def __init__(self, seed, folder, relaunches=True):
        self.random, self.folder, self.done = random.Random(seed), folder, []
        self.relaunches, self.study = relaunches, "classes"
        self.visits = Counter()  # actions with a model on show, by study, tab and view
        self._life = ExitStack()

    @contextmanager
    def at_work(self):
        """File dialogs belong to the system, so this user answers them directly."""
        dialogs = patch.multiple(
            QFileDialog,
            getOpenFileName=lambda *_: (self._saved_file(), ""),
            getOpenFileNames=lambda *_: (list(filter(None, [self._saved_file()])), ""),
            getExistingDirectory=lambda *_: str(self.folder),
            getSaveFileName=self._new_file,
        )
        with dialogs, patch("explorer.ui.state.training._WATCHING_SECONDS", 0.0):
            self._launch()
            try:
                yield self
            finally:
                self._life.close()

    def act(self):
        deeds = {
            self.use_a_control: 45,
            self.use_the_canvas: 16,
            self.use_a_menu: 9,
            self.switch_tab: 5,
            self.switch_view: 6,
            self.press_a_key: 8,
            self.point_at_something: 4,
            self.open_a_graph: 0.3,
            self.take_up_a_study: 1,
            self.set_by_hand: 0.2,
            self.get_a_model: 2,
            self.check_the_picture: 2,
            self.close_and_relaunch: 0.05 * self.relaunches,
        }
        (deed,) = self.random.choices(list(deeds), list(deeds.values()))
        self.do(deed)

    def do(self, deed, *arguments):
        self.done = [*self.done[-20:], deed.__name__]
        if deed != self.point_at_something:
            self.app.workspace.catch_up()  # as the window does; QTest goes straight to a widget
        self.done[-1] += f" {deed(*arguments) or ''}"
        self._pass(self.random.choice([None] * 4 + [0] * 5 + [0.03]))
        if self.app.workspace.training.model is not None:
            chooser = view_chooser(self.app.window)
            views = chooser.buttons.items() if chooser else ()
            view = next((name for name, each in views if each.isChecked()), "")
            self.visits[self.study, self.app.window.tabs.title, view] += 1

    def use_a_control(self):
        widget = self._control()
        if isinstance(widget, QComboBox):
            key = self.random.choice([Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up])
            QTest.keyClick(widget, key)
        elif isinstance(widget, TYPED_IN) and self.random.random() < 0.8:
            self._type(widget)
        else:
            self._gesture(surface_of(widget), is_plain=isinstance(widget, QAbstractButton))
        return widget.accessibleName()

    def point_at_something(self):
        """Rest there until a tooltip is due, or turn the wheel, and leave."""
        widget = self.random.choice([self._control(), self.app.canvas])
        surface = surface_of(widget)
        at = self._point(surface)
        QTest.mouseMove(surface, at)
        if not (isValid(surface) and surface.isVisible()):
            return None
        if self.random.random() < 0.3:
            self._turn_wheel(surface)
        QApplication.sendEvent(surface, QHelpEvent(QEvent.Type.ToolTip, at, at))
        QApplication.sendEvent(surface, QEvent(QEvent.Type.Leave))
        return widget.accessibleName()

    def use_the_canvas(self):
        if self._dialog():
            return self.use_a_control()
        canvas = self.random.choice(self.app.window.stage.shown)
        canvas.setFocus()
        if self.random.random() < 0.1:
            self._turn_wheel(canvas)
        else:
            self._gesture(canvas)
        return self.app.workspace.tool

    def use_a_menu(self):
        if self._dialog():
            return self.use_a_control()
        commands = self.app.window.commands
        shunned = {"quit", *(f"open {name}" for name in CATALOG)}
        name = self.random.choice([name for name in commands if name not in shunned])
        if commands[name].isEnabled():
            commands[name].trigger()
        return name

    def switch_tab(self):
        bar = self.app.window.tabs.tabBar()
        index = self.random.randrange(bar.count())
        QTest.mouseClick(bar, LEFT, NONE, bar.tabRect(index).center())
        return bar.tabText(index)

    def switch_view(self):
        if (chooser := view_chooser(self.app.window)) is None:
            return self.switch_tab()
        name = self.random.choice(list(chooser.buttons))
        QTest.mouseClick(chooser.buttons[name], LEFT)
        return name

    def press_a_key(self):
        keys = self.random.choice(KEYS)
        QTest.keySequence(QApplication.focusWidget() or self.app.window, keys)
        return keys

    def open_a_graph(self):
        name = self.random.choice([*SMALL_EXAMPLES, *(name for name in AWKWARD if name != "hub")])
        self.app.window.open(AWKWARD[name]() if name in AWKWARD else name)
        return name

    def take_up_a_study(self, name=None):
        """Open data and get a model of it on show, which chance alone would seldom do."""
        offered = studies(self.random, self.folder)
        self.study = name or self.random.choice(list(offered))
        source, choices = offered[self.study]
        with self._dropping_work():
            self.app.window.open(source())
        self.app.wait(lambda: not self.app.workspace.document.is_opening)
        if choices is not None:
            self.get_a_model(**choices)
        return self.study

    def set_by_hand(self):
        self.study, kind = "by hand", self.random.choice(list(hand_kinds()))
        with self._dropping_work():
            self.app.window.commands[f"{kind} by hand"].trigger()
        return kind

    def get_a_model(self, **choices):
        """Unless one is on show. Later runs are short too."""
        training = self.app.workspace.training
        if training.model is not None:
            return self.use_a_control()
        kind = self.random.choice([*KINDS, "gat", "gat"])
        training.choose(model=kind, epochs=self.random.randint(1, 4), **choices)
        training.play()
        self._rest(5, lambda: not training.is_active)
        self.app.workspace.set_depth(self.random.randint(1, 2))
        self.app.workspace.set_tool("select")
        return kind

    def close_and_relaunch(self):
        """Whatever is running, and without saving."""
        self.app.window.saver.asks = False
        self.app.wait(self.app.window.close)
        self._life.close()
        self._launch()

    def check_the_picture(self):
        app = self.app
        app.window.timeline.pause()
        self._rest(0.3, lambda: app.workspace.is_settled)
        if not app.workspace.is_settled:
            app.window.status.cancel_button.click()
            return "cancelled a job"
        assert_current(app)
        return None

    def _launch(self):
        window = Window(QSettings(str(self.folder / "preferences.ini"), QSettings.Format.IniFormat))
        window.guard_work(self.folder / "recovery")
        self._life.callback(QApplication.sendPostedEvents, None, QEvent.Type.DeferredDelete)
        self._life.callback(window.deleteLater)
        self._life.enter_context(kept_responsive(window))
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        self.app = Driver(window)
        self.app.open("karate")

    @contextmanager
    def _dropping_work(self):
        while dialog := self._dialog():
            dialog.reject()
        with patch.object(self.app.window.saver, "asks", False):
            yield

    def _rest(self, seconds, is_done):
        end = time.monotonic() + seconds
        self.app.wait(lambda: is_done() or time.monotonic() >= end)

    def _pass(self, seconds):
        """With None, the next gesture comes before timers and painting, as when the window lags."""
        if seconds is not None:
            self._rest(seconds, lambda: self.app.workspace.is_settled)
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            actions = [action for action in menu.actions() if action.isEnabled()]
            menu.setActiveAction(self.random.choice(actions))
            QTest.keyClick(menu, Qt.Key.Key_Return)
        while popup := QApplication.activePopupWidget():
            popup.close()
        if self._dialog() is None:
            self.app.window.activateWindow()
        elif self.random.random() < 0.1:
            self._dialog().reject()

    def _control(self):
        window = self.app.window
        panel = window.tabs.panel(window.tabs.title)
        scopes = [panel] * 6 + [window.tabs, window.showcase, window.centralWidget(), window]
        offered = controls(self._dialog() or self.random.choice(scopes))
        return self.random.choice(offered or [window.tabs])

    def _dialog(self):
        dialogs = (each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog))
        return QApplication.activeModalWidget() or next(filter(QWidget.isVisible, dialogs), None)

    def _point(self, widget):
        if widget in self.app.window.stage.canvases and self.random.random() < 0.6:
            count = widget.sheet.graph.node_count
            point = widget.pixel_of(self.random.randrange(count)) if count else QPointF(9, 9)
            if widget.rect().toRectF().contains(point):
                return point.toPoint()
        return QPoint(*(self.random.randint(0, side) for side in widget.size().toTuple()))

    def _gesture(self, widget, is_plain=False):
        kind = "click" if is_plain else self.random.choice(["click"] * 4 + ["drag"] * 3 + ["twice"])
        start = widget.rect().center() if is_plain else self._point(widget)
        modifiers = self.random.choice([NONE] * 4 + [Qt.KeyboardModifier.ShiftModifier])
        button = LEFT if is_plain else self.random.choice([LEFT] * 9 + [Qt.MouseButton.RightButton])
        if not is_plain:
            QTest.mouseMove(widget, start)  # which lets the window refresh
            if not (isValid(widget) and widget.isVisible()):
                return
        if kind == "drag":
            path = [self._point(widget) for _ in range(3)]
            QTest.mousePress(widget, button, modifiers, start)
            for point in path:
                QTest.mouseMove(widget, point)
            QTest.mouseRelease(widget, button, modifiers, path[-1])
        else:
            QTest.mouseClick(widget, button, modifiers, start)
        if kind == "twice":
            QTest.mouseDClick(widget, button, modifiers, start)
            if isinstance(editor := QApplication.focusWidget(), QLineEdit):
                self._type(editor)

    def _turn_wheel(self, widget):
        at, turn = QPointF(self._point(widget)), QPoint(0, self.random.choice([-240, 240]))
        phase, buttons = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
        event = QWheelEvent(at, at, QPoint(), turn, buttons, NONE, phase, False)
        QApplication.sendEvent(widget, event)

    def _type(self, widget):
        widget.selectAll()
        text = self.random.choice(TEXTS)
        if isinstance(widget, QAbstractSpinBox):
            QTest.keyClicks(widget, self.random.choice(["0", "1", "2", "3", "0.5", "9"]))
        elif isinstance(widget, QLineEdit):
            widget.insert(text)
        else:
            widget.insertPlainText(text)
        QTest.keyClick(widget, Qt.Key.Key_Return)

    def _saved_file(self):
        return str(self.random.choice(sorted(self.folder.glob("saved*")) or [""]))

    def _new_file(self, _parent, _title, _start, kinds, _kind):
        kind = self.random.choice(kinds.split(";;"))
        suffix = kind.partition("*")[2].split()[0].rstrip(")")
        return str(self.folder / f"saved{self.random.randrange(3)}{suffix}"), kind


def surface_of(widget):
    return widget.viewport() if hasattr(widget, "viewport") else widget


def view_chooser(window):
    """That of the open tab, if it shows one."""
    choosers = window.tabs.currentWidget().findChildren(Segments)
    return next((s for s in choosers if s.isVisible() and s.accessibleName() == "View"), None)


def controls(scope):
    """All that can be clicked or typed in just now."""
    return [
        widget
        for widget in scope.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and (isinstance(widget, STANDARD) or widget.accessibleName())
    ]


def assert_current(app):
    """The window at rest shows its graphs as they are now, and WL's true colors."""
    window, workspace = app.window, app.workspace
    for canvas in window.stage.shown:
        frame, graph = canvas.frames.latest, canvas.sheet.graph
        if frame is not None:
            assert len(frame.look.node_colors) == graph.node_count
    groups = app.canvas.pane.look.groups
    is_plain = window.tabs.title == "WL" and not workspace.document.is_comparing
    is_plain &= workspace.clock.position is None  # midway, nodes have the last round's colors
    state = workspace.state(WLState)
    if is_plain and groups is not None and state.start is None and state.view != "ceiling":
        colors = [0] * app.graph.node_count
        for _ in range(window.display.depths.clamp(workspace.depth)):
            around = map(app.graph.structure.neighbors, range(len(colors)))
            colors = partition(
                [
                    (own, *sorted(colors[at] for at in them))
                    for own, them in zip(colors, around, strict=True)
                ]
            )
        assert partition(groups) == colors
