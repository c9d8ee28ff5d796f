"""A project kept up to date in a folder, by writing only what has changed.

Graphs and runs never change, so an array or a run that was written once is known by its identity.
Edits and runs are written apart, and may be written at once, so that no edit waits for weights.
"""

import json
import secrets
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from explorer.arrays import Array
from explorer.files.atomic import replacing
from explorer.files.project import Project, naming_damage, project_entry, project_from
from explorer.files.project.archive import (
    check_version,
    header,
    read_archive,
    read_array,
    with_arrays,
    without_arrays,
    write_archive,
    write_array,
)
from explorer.files.project.models import model_entry, storable
from explorer.models.model import Model
from explorer.work import Progress, Work


class WorkingCopy:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.index = folder / "work.json"  # names the other files, and is replaced after them
        self._arrays: dict[str, Array] = {}  # by file, as are the runs
        self._runs: dict[str, Model] = {}
        # A run keeps its identity while it learns, and so its file.
        self._run_files: WeakKeyDictionary[object, str] = WeakKeyDictionary()
        self._writing_edits, self._writing_runs = threading.Lock(), threading.Lock()
        self.lost_runs = 0  # which `read` found to be not yet written

    def write_edits(self, project: Project) -> Work[None]:
        """All of the project but its runs, which it only names."""
        used: dict[str, Array] = {}

        def name_of(values: Array, suggestion: str) -> str:
            name = known.setdefault(id(values), _new_name("array", Path(suggestion).suffix))
            used[name] = values
            return name

        with self._writing_edits:
            yield Progress("Copying edits")
            known = {id(values): name for name, values in self._arrays.items()}
            contents = without_arrays(project_entry(replace(project, runs=())), name_of)
            contents |= header() | {"runs": [self._file_of(run) for run in project.runs]}
            for name, values in used.items():
                if name not in self._arrays:
                    with replacing(self._folder / name) as stream:
                        write_array(stream, values)
                    yield Progress("Copying edits")
            with replacing(self.index) as stream:
                stream.write(json.dumps(contents | {"view": project.view}).encode())
            self._arrays = used
            self._delete_others("array", used)

    def lacks(self, runs: Sequence[Model]) -> bool:
        """Whether `write_runs` has anything to do."""
        return set(runs) != set(self._runs.copy().values())

    def write_runs(self, runs: Sequence[Model]) -> Work[None]:
        with self._writing_runs:
            wanted = {self._file_of(run): run for run in runs}
            for name, run in wanted.items():
                yield Progress("Copying runs")
                if self._runs.get(name) is not run:
                    entry = model_entry((yield from storable(run)))
                    yield from write_archive(entry, {}, self._folder / name)
                    self._runs[name] = run
            self._runs = wanted
            self._delete_others("run", wanted)

    def read(self) -> Work[Project]:
        with naming_damage("The copy"):
            text, arrays = self.index.read_bytes(), {}
            check_version(json.loads(text))
            for path in self._folder.glob("array-*"):
                yield Progress("Opening the copy")
                with path.open("rb") as stream:
                    arrays[path.name] = read_array(stream, path.name)
            contents = with_arrays(text, arrays)
            files, runs = contents["runs"], []
            found = [at for at, name in enumerate(files) if (self._folder / name).exists()]
            for at in found:
                runs.append((yield from read_archive(self._folder / files[at]))[0])
            shown = contents["shown_run"]
            contents["runs"] = runs
            contents["shown_run"] = found.index(shown) if shown in found else None
            contents["stale_runs"] = [found.index(n) for n in contents["stale_runs"] if n in found]
            project = project_from(contents, contents["view"])
        self._arrays, self.lost_runs = arrays, len(files) - len(found)
        self._runs = {files[at]: run for at, run in zip(found, project.runs, strict=True)}
        self._run_files.update({run.identity: name for name, run in self._runs.items()})
        return project

    def _file_of(self, run: Model) -> str:
        return self._run_files.setdefault(run.identity, _new_name("run", ".zip"))

    def _delete_others(self, kind: str, names: Iterable[str]) -> None:
        for path in set(self._folder.glob(f"{kind}-*")) - {self._folder / name for name in names}:
            with suppress(OSError):
                path.unlink()


def _new_name(kind: str, suffix: str) -> str:
    return f"{kind}-{secrets.token_hex(8)}{suffix}"
