"""Where autosaved work lies: a folder for each window, locked while that window lives."""

import json
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from explorer.files.atomic import replacing
from explorer.files.project import SUFFIX, Project, write_project
from explorer.work import Work


class Slot:
    def __init__(self, folder: Path) -> None:
        self._folder, self._label = folder, folder / "label.json"
        self.file = folder / f"work{SUFFIX}"
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # only the end of its process frees it, never its age

    @classmethod
    def new(cls, root: Path) -> Slot:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        slot = cls(root / secrets.token_hex(8))
        slot._lock.tryLock(0)
        slot._folder.mkdir()
        return slot

    @classmethod
    def abandoned(cls, root: Path) -> list[Slot]:
        """Those that no window holds, oldest first. They are now held by the caller."""
        found = []
        for slot in map(cls, root.glob("[0-9a-f]" * 16)):
            if slot._lock.tryLock(0):
                if slot.file.exists():
                    found.append(slot)
                else:
                    slot.remove()
        return sorted(found, key=lambda slot: slot.file.stat().st_mtime)

    def write(self, project: Project, name: str, path: Path | None) -> Work[None]:
        with replacing(self._label) as stream:
            stream.write(json.dumps([name, path and str(path)]).encode())
        yield from write_project(project, self.file)

    def label(self) -> tuple[str, Path | None]:
        """The work's name, and the project file that it belongs in."""
        with suppress(OSError, TypeError, ValueError):
            name, path = json.loads(self._label.read_bytes())
            return name, Path(path) if path else None
        return "Untitled", None

    def release(self) -> None:
        self._lock.unlock()

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self.release()
