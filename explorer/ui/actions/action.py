"""What an action is, and how a table of them becomes menus and a toolbar."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from explorer.ui.actions.toolbar import Toolbar
from explorer.ui.shell import Shell
from explorer.ui.style import set_icon
from explorer.ui.widgets.text import as_tooltip

Keys = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Action:
    name: str  # its key in Window.commands
    menu: str  # such as "&View" or "&View/Theme"
    text: str
    tip: str
    run: Callable[[Shell], object]
    keys: tuple[Keys, ...] = ()
    icon: str = ""
    starts_section: bool = False
    toolbar: int | None = None  # its place; places with the same tens stand together
    is_enabled: Callable[[Shell], bool] | None = None
    is_checked: Callable[[Shell], bool] | None = None

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return list(dict.fromkeys(each for keys in self.keys for each in _sequences(keys)))


class Commands(dict[str, QAction]):
    """The window's QActions, by name."""

    def __init__(self, window: Shell, actions: Iterable[Action]) -> None:
        super().__init__()
        self._window = window
        self.declared = list(actions)
        self.menus: dict[str, QMenu] = {}
        for action in self.declared:
            menu = self._menu(action.menu)
            if action.starts_section:
                menu.addSeparator()
            self[action.name] = self._make(action)
            menu.addAction(self[action.name])
        self.toolbar = Toolbar(
            {a.toolbar: self[a.name] for a in self.declared if a.toolbar is not None}
        )
        window.addToolBar(self.toolbar)

    def refresh(self) -> None:
        for action in self.declared:
            if action.is_enabled is not None:
                self[action.name].setEnabled(action.is_enabled(self._window))
            if action.is_checked is not None:
                self[action.name].setChecked(action.is_checked(self._window))

    def _menu(self, path: str) -> QMenu:
        if path not in self.menus:
            above, _, title = path.rpartition("/")
            parent = self._menu(above) if above else self._window.menuBar()
            self.menus[path] = QMenu(title, parent)
            self.menus[path].setToolTipsVisible(True)
            parent.addMenu(self.menus[path])
        return self.menus[path]

    def _make(self, action: Action) -> QAction:
        made = QAction(action.text, self._window)
        made.setIconText(action.text.replace("&", "").removesuffix("…"))
        made.setCheckable(action.is_checked is not None)
        made.setObjectName(action.name)
        made.setShortcuts(action.shortcuts)
        keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(as_tooltip(f"{action.tip} ({keys})" if keys else action.tip))
        if action.icon:
            set_icon(made, action.icon)
            made.setIconVisibleInMenu(False)
        self._window.addAction(made)
        made.triggered.connect(lambda: self._run(action))
        return made

    def _run(self, action: Action) -> None:
        # Its state on screen is that of the last refresh, which a quick key may outrun.
        if action.is_enabled is None or action.is_enabled(self._window):
            action.run(self._window)
        self._window.workspace.touch()


def _sequences(keys: Keys) -> list[QKeySequence]:
    return [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
