"""Work the window as a person does, through real mouse and key events."""

import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from explorer.ui.state.plain import as_plain, from_plain

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, window):
        self.window, self.workspace = window, window.workspace

    @property
    def canvas(self):
        return self.window.stage.canvases[0]

    @property
    def graph(self):
        return self.workspace.graph

    @property
    def look(self):
        """The look of the picture that is on screen."""
        return self.canvas.frames.latest.look

    def wait(self, condition, seconds=90):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if condition():
                return
            assert time.monotonic() < deadline, "the window never got there"
            time.sleep(0.001)  # unlike Qt's own waiting, this leaves the GIL to the workers

    def settle(self):
        """Until the window shows the results of all that was asked, but for running training."""
        if self.workspace.training.is_running:
            QApplication.processEvents()
        else:
            self.wait(lambda: self.workspace.is_settled)

    def open(self, source):
        self.window.open(source)
        self.wait(lambda: not self.workspace.document.is_opening)
        self.settle()

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
            self.settle()

    def click(self, widget, point=None, modifiers=NONE):
        assert widget.isVisible()
        assert widget.isEnabled()
        for area in self.window.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        QTest.mouseClick(widget, LEFT, modifiers, point or widget.rect().center())
        self.settle()

    def tool(self, name):
        """Click a toolbar button."""
        self.click(self.window.commands.toolbar.widgetForAction(self.window.commands[name]))

    def tab(self, title):
        tabs = self.window.tabs
        index = [tabs.tabText(at) for at in range(tabs.count())].index(title)
        self.click(tabs.tabBar(), tabs.tabBar().tabRect(index).center())
        return tabs.panel(title)

    def restore_tab(self, **saved):
        """Put these values on top of the open tab's state, as a project would bring them."""
        state = self.window.tabs.saved_state(self.window.tabs.title)
        self.workspace.set_state(from_plain(type(state), as_plain(state) | saved))

    def pick(self, picker, text):
        """Choose an entry of a drop-down list with the arrow keys."""
        goal = picker.findText(text)
        assert goal >= 0, [picker.itemText(at) for at in range(picker.count())]
        for _ in range(abs(goal - picker.currentIndex())):
            QTest.keyClick(
                picker, Qt.Key.Key_Down if goal > picker.currentIndex() else Qt.Key.Key_Up
            )
        self.settle()

    def at(self, place, canvas=None):
        """A node's number or an (x, y) pixel, as a point of the canvas."""
        if isinstance(place, tuple):
            return QPoint(*place)
        return (canvas or self.canvas).pixel_of(place).toPoint()

    def click_canvas(self, *places, modifiers=NONE, canvas=None):
        for place in places:
            self.click(canvas or self.canvas, self.at(place, canvas), modifiers)

    def drag(self, *places, modifiers=NONE, canvas=None):
        canvas = canvas or self.canvas
        first, *rest = (self.at(place, canvas) for place in places)
        QTest.mousePress(canvas, LEFT, modifiers, first)
        for point in rest:
            QTest.mouseMove(canvas, point)
        QTest.mouseRelease(canvas, LEFT, modifiers, rest[-1])
        self.settle()

    def train(self, model="gat", epochs=20):
        """Train to the end, and give the Train tab."""
        panel = self.tab("Train")
        self.click(panel.model.buttons[model])
        panel.settings.controls["epochs"].setValue(epochs)
        self.click(panel.train_button)
        self.wait(lambda: not self.workspace.training.is_active)
        self.settle()
        return panel

    def color_on_screen(self, node):
        """Read beside the node's label, once any fade is over."""
        self.wait(lambda: not self.canvas.frames.is_fading)
        point = self.at(node) - QPoint(0, round(0.75 * self.canvas.radius))
        return list(self.canvas.grab().toImage().pixelColor(point).getRgb())
