"""The project file: graphs, trained models and the view. docs/saving.md describes the format."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.files.members import blaming
from explorer.files.project.archive import read_archive, write_archive
from explorer.files.project.graphs import data_entry, read_data, read_graph
from explorer.files.project.models import model_entry, read_model, storable
from explorer.files.project.runs import board_entry, read_board
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.models.model import Model
from explorer.runs.results import Scoreboard
from explorer.stored import require, typed
from explorer.work import Work

SUFFIX = ".gnnx"


@dataclass(frozen=True, eq=False)
class Project:
    data: Graph | Collection
    runs: tuple[Model, ...] = ()  # oldest first: Runs, and any other models
    shown_run: int | None = -1
    stale_runs: tuple[int, ...] = ()  # those trained on other data, as before an edit
    other: Graph | None = None  # the second graph of a comparison
    member: int = 0  # which graph of a collection is on show
    about: str = ""
    view: Mapping[str, Any] = field(default_factory=dict, repr=False)  # plain JSON values
    comparison: Scoreboard | None = None  # the table of compared models

    @property
    def run(self) -> Model | None:
        """The one on show."""
        return self.runs[self.shown_run] if self.runs and self.shown_run is not None else None

    @property
    def edited(self) -> list[bool]:
        """For each run, whether its labels and curves are of other data than this."""
        return [
            at in self.stale_runs or not run.task.fits(self.data)
            for at, run in enumerate(self.runs)
        ]

    def with_runs(self, *runs: Model) -> Project:
        """With these as well, and the last of them on show."""
        return replace(self, runs=self.runs + runs, shown_run=-1) if runs else self


def is_project(path: str | Path) -> bool:
    return Path(path).suffix.lower() == SUFFIX


def check_name(path: str | Path) -> None:
    """No graph file ends so, which keeps a project from taking the place of an imported file."""
    if not is_project(path):
        raise InputError(f"{Path(path).name}: a project's name must end in {SUFFIX}.")


def write_project(
    project: Project, path: str | Path, last_check: Callable[[], object] | None = None
) -> Work[None]:
    """`last_check` may raise to keep the file that is there."""
    check_name(path)
    models = []
    for model in project.runs:
        models.append((yield from storable(model, project.data)))
    project = replace(project, runs=tuple(models))
    yield from write_archive(project_entry(project), project.view, Path(path), last_check)


def project_entry(project: Project) -> Mapping[str, Any]:
    return {
        "data": data_entry(project.data),
        "other": None if project.other is None else data_entry(project.other),
        "member": project.member,
        "about": project.about,
        "runs": list(map(model_entry, project.runs)),
        "shown_run": project.shown_run,
        "stale_runs": project.stale_runs,
        "comparison": project.comparison and board_entry(project.comparison),
    }


def read_project(path: str | Path) -> Work[Project]:
    path = Path(path).expanduser()
    with naming_damage(path.name):
        return project_from(*(yield from read_archive(path)))


@contextmanager
def naming_damage(name: str) -> Iterator[None]:
    with blaming(name):
        try:
            yield
        except InputError:
            raise
        except RecursionError as error:
            raise InputError("it is damaged: its JSON is nested too deeply.") from error
        except KeyError as error:
            raise InputError(f"it is damaged: {error} is missing.") from error
        except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError) as error:
            raise InputError(f"it is damaged ({error}).") from error


def project_from(contents: Mapping[str, Any], view: Mapping[str, Any]) -> Project:
    data = read_data(contents["data"])
    other = None if contents["other"] is None else read_graph(contents["other"])
    runs = tuple(map(read_model, typed(contents, "runs", list)))
    shown = None if contents["shown_run"] is None else typed(contents, "shown_run", int)
    require(not runs or -len(runs) <= (shown or 0) < len(runs), "shown_run")
    member = typed(contents, "member", int)
    require(0 <= member < (len(data) if isinstance(data, Collection) else 1), "member")
    stale, about = tuple(typed(contents, "stale_runs", list)), typed(contents, "about", str)
    board = None if contents.get("comparison") is None else read_board(contents["comparison"])
    return Project(data, runs, shown, stale, other, member, about, view, board)
