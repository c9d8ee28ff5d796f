"""The window as a Project, and back."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.errors import InputError
from explorer.files.project import Project
from explorer.ui.canvas.view import View
from explorer.ui.shell import Shell
from explorer.ui.state.plain import as_plain, from_plain
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.training_choices import TrainingChoices
from explorer.ui.tabs import TABS


@dataclass(frozen=True)
class _Spotlight:
    centers: tuple[int, ...] = ()
    hops: int = 1


@dataclass(frozen=True)
class _SheetView:
    spotlight: _Spotlight | None = None
    spacing: float = 0.0
    selected_nodes: tuple[int, ...] = ()
    selected_edges: tuple[int, ...] = ()


@dataclass(frozen=True)
class _CameraView:
    x: float = 0.0
    y: float = 0.0
    scale: float = 0.0


@dataclass(frozen=True)
class _WindowView:
    """A project's view.json."""

    tab: str | None = None
    choices: dict[str, Any] = field(default_factory=dict)  # each tab's state
    training: dict[str, Any] = field(default_factory=dict)
    compared: dict[str, Any] = field(default_factory=dict)  # the choices of the table of models
    depth: int = 0
    epoch: int | None = None
    is_comparing: bool | None = None
    other_member: int | None = None
    shows_names: bool = True
    painted_classes: tuple[str, ...] = ()
    sheets: tuple[_SheetView, ...] = ()
    cameras: tuple[_CameraView | None, ...] = ()


def take_snapshot(window: Shell) -> Project:
    """Cheap, and safe to write on another thread: graphs and runs never change."""
    workspace = window.workspace
    document, training = workspace.document, workspace.training
    graph, other = (each.drawn for each in document.layouters.values())
    models, comparison = training.models, training.comparison
    view = _WindowView(
        window.tabs.title,
        {title: as_plain(window.tabs.saved_state(title)) for title in TABS},
        training.choices(),
        comparison.choices.as_json(),
        int(workspace.depth),
        int(training.epoch),
        document.is_comparing,
        document.other_member,
        workspace.shows_names,
        workspace.brush.classes,
        tuple(map(_sheet_view, document.layouters)),
        tuple(map(_camera_view, window.stage.shown)),
    )
    return Project(
        graph if document.collection is None else document.collection,
        tuple(models),
        None if training.model is None else models.index(training.model),
        tuple(at for at, is_edited in enumerate(training.edited) if is_edited),
        other if other.node_count or document.is_comparing else None,
        int(document.member),
        document.about,
        as_plain(view),
        comparison.board if comparison.is_of_data(document.data) else None,
    )


def restore(window: Shell, project: Project) -> None:
    workspace, view = window.workspace, from_plain(_WindowView, project.view)
    document, training = workspace.document, workspace.training
    document.show(project.data, project.about, project.other, project.member)
    training.adopt(project.runs, project.shown_run or 0, project.edited)
    if project.run is None:
        training.show_model(None)
    elif not project.view:  # made outside the window, for the sake of its model
        view = replace(view, tab="Train", depth=project.run.depth)
        run = training.run
        if run is not None and not run.is_by_hand and not training.is_edited:
            training.setup = TrainingChoices.of_run(run, document.data)
    if view.tab is not None and view.tab in TABS:
        window.tabs.open(view.tab)
    if view.is_comparing is not None:
        document.set_comparing(view.is_comparing)
    if view.other_member in range(len(document.collection or ())):
        document.other_member = view.other_member
    for sheet, saved in zip(document.layouters, view.sheets, strict=False):
        _restore_sheet(sheet, saved)
    for title, tab in TABS.items() if project.view else ():
        workspace.set_state(from_plain(tab.state, view.choices.get(title)))
    workspace.set_depth(view.depth)
    workspace.shows_names, workspace.brush.classes = view.shows_names, view.painted_classes
    if view.epoch not in (None, training.epoch):
        training.show_epoch(view.epoch)
    training.setup = _with_saved(training.setup, view.training)
    if project.comparison is not None:
        choices = _with_saved(TrainingChoices(), view.compared)
        training.comparison.adopt(project.comparison, document.data, choices)
    window.refresh()  # a canvas that is given another sheet would let go of its camera
    for canvas, camera in zip(window.stage.canvases, view.cameras, strict=False):
        if camera is not None and camera.scale > 0:
            canvas.look_through(replace(canvas.camera, **vars(camera)))


def _with_saved(choices: TrainingChoices, saved: dict[str, Any]) -> TrainingChoices:
    for name, value in saved.items():
        with suppress(InputError):  # such as a setting of a later release
            choices = choices.choosing(**{name: value})
    return choices


def _sheet_view(sheet: Sheet) -> _SheetView:
    spot = sheet.spotlight
    return _SheetView(
        None if spot is None else _Spotlight(tuple(spot.centers.tolist()), int(spot.hops)),
        float(sheet.spacing),
        tuple(sheet.selected_nodes.tolist()),
        tuple(sheet.selected_edges.tolist()),
    )


def _restore_sheet(sheet: Sheet, saved: _SheetView) -> None:
    nodes, edges = sheet.graph.node_count, sheet.graph.edge_count
    sheet.select(_below(nodes, saved.selected_nodes), _below(edges, saved.selected_edges))
    if saved.spacing > 0:
        sheet.spacing = saved.spacing
    if saved.spotlight is not None:
        sheet.set_spotlight(saved.spotlight.hops, _below(nodes, saved.spotlight.centers))


def _below(count: int, indices: tuple[int, ...]) -> list[int]:
    return [index for index in indices if index < count]


def _camera_view(canvas: View) -> _CameraView | None:
    """None for a camera that takes in the whole graph, as it then will in a window of any size."""
    camera = canvas.camera
    if camera == camera.fitted(canvas.positions, canvas.sheet.spacing):
        return None
    return _CameraView(float(camera.x), float(camera.y), float(camera.scale))
