"""Where autosaved work lies: a folder for each window, locked while that window lives."""

import json
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile

from explorer.files.atomic import replacing
from explorer.files.project import SUFFIX, Project, read_project
from explorer.files.project.working_copy import WorkingCopy
from explorer.work import Work


@dataclass(frozen=True)
class Home:
    """The project file that some work belongs in."""

    path: Path
    fingerprint: str | None  # of the file when it was last opened or saved


class Slot:
    def __init__(self, folder: Path) -> None:
        self._folder, self._label = folder, folder / "label.json"
        self.copy = WorkingCopy(folder)
        self._whole = folder / f"work{SUFFIX}"  # the first release's copy, in one file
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
                if slot._file.exists():
                    found.append(slot)
                else:
                    slot.remove()
        return sorted(found, key=lambda slot: slot.written_at)

    @property
    def written_at(self) -> float:
        return self._file.stat().st_mtime

    def write_edits(self, project: Project, name: str, home: Home | None) -> Work[None]:
        label = [name, None] if home is None else [name, str(home.path), home.fingerprint]
        yield from self.copy.write_edits(project)
        with replacing(self._label) as stream:
            stream.write(json.dumps(label).encode())

    def write_runs(self, project: Project) -> Work[None]:
        yield from self.copy.write_runs(project.runs)
        with suppress(OSError):
            self._whole.unlink()

    def read(self) -> Work[Project]:
        return read_project(self._whole) if self._whole.exists() else self.copy.read()

    def label(self) -> tuple[str, Home | None]:
        """The work's name, and its home if there is a way to tell whether that has changed."""
        with suppress(OSError, TypeError, ValueError):
            name, path, *known = json.loads(self._label.read_bytes())
            return name, Home(Path(path), *known) if known else None
        return "Untitled", None

    @property
    def _file(self) -> Path:
        return self._whole if self._whole.exists() else self.copy.index

    def release(self) -> None:
        self._lock.unlock()

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self.release()
