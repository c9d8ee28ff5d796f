"""The folder and the files that the user was last at."""

from pathlib import Path

from PySide6.QtCore import QSettings

_MOST_RECENT = 10


class Places:
    def __init__(self, preferences: QSettings) -> None:
        self._preferences = preferences

    @property
    def folder(self) -> str:
        return str(self._preferences.value("folder", "", type=str))

    def remember_folder_of(self, path: Path) -> None:
        self._preferences.setValue("folder", str(path.absolute().parent))

    @property
    def recent(self) -> list[str]:
        """Newest first."""
        self._preferences.sync()  # another window may have added to them
        paths = self._preferences.value("recent", [], type=list)
        assert isinstance(paths, list)
        return paths

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([str(path.resolve()), *self.recent])
        self._preferences.setValue("recent", list(paths)[:_MOST_RECENT])

    def forget_recent(self) -> None:
        self._preferences.remove("recent")
