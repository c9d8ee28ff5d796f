"""The window as a Project, and back."""

import copy
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from explorer.files.project import Project
from explorer.ui.canvas.view import View
from explorer.ui.panels import PANELS
from explorer.ui.state.sheet import Sheet

if TYPE_CHECKING:
    from explorer.ui.window import Window

Json = Mapping[str, Any]


def take_snapshot(window: Window) -> Project:
    """Cheap, and safe to write on another thread: graphs and runs never change."""
    workspace = window.workspace
    document, training = workspace.document, workspace.training
    graph, other = (each.drawn for each in document.layouters.values())
    runs = training.runs
    view = {
        "tab": window.tabs.title,
        "choices": {title: panel.choices for title, panel in window.tabs.panels.items()},
        "training": training.choices(),
        "depth": int(workspace.depth),
        "epoch": int(training.epoch),
        "is_comparing": document.is_comparing,
        "other_member": document.other_member,
        "shows_names": workspace.shows_names,
        "painted_classes": list(workspace.brush.classes),
        "sheets": [_sheet_view(sheet) for sheet in (document.sheet, document.other_sheet)],
        "cameras": [_camera_view(canvas) for canvas in window.stage.shown],
    }
    return Project(
        graph if document.collection is None else document.collection,
        tuple(runs),
        None if training.run is None else runs.index(training.run),
        tuple(at for at, is_edited in enumerate(training.edited) if is_edited),
        other if other.node_count or document.is_comparing else None,
        int(document.member),
        document.about,
        copy.deepcopy(view),
    )


def restore(window: Window, project: Project) -> bool:
    """Whether the window had room for all of it."""
    document, training = window.workspace.document, window.workspace.training
    document.show(project.data, project.about, project.other, project.member)
    training.adopt(project.runs, project.shown_run or 0, project.edited)
    if project.run is None:
        training.show_run(None)
    view = project.view
    if project.run is not None and not view:  # made outside the window, for the sake of its model
        view = {"tab": "Train", "depth": project.run.settings.layers}
    # A part of the view that this release cannot make sense of is no reason to refuse the rest.
    for part in (
        _restore_tabs,
        _restore_drawing,
        _restore_training,
        _restore_sheets,
        _restore_cameras,
    ):
        with suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            part(window, view)
    if is_cut := len(training.runs) < len(project.runs):
        window.workspace.notices.warn(
            f"The window has room for {len(training.runs)} of these {len(project.runs)} runs, and "
            "left out the oldest. They stay in the project: Save will ask for a new name."
        )
    return not is_cut


def _sheet_view(sheet: Sheet) -> Json:
    spotlight = sheet.spotlight
    return {
        "spotlight": spotlight
        and {"centers": spotlight.centers.tolist(), "hops": int(spotlight.hops)},
        "spacing": float(sheet.spacing),
        "selected_nodes": sheet.selected_nodes.tolist(),
        "selected_edges": sheet.selected_edges.tolist(),
    }


def _camera_view(canvas: View) -> Json | None:
    """None for a camera that takes in the whole graph, as it then will in a window of any size."""
    camera = canvas.camera
    if camera == camera.fitted(canvas.positions, canvas.sheet.spacing):
        return None
    return {"x": float(camera.x), "y": float(camera.y), "scale": float(camera.scale)}


def _restore_tabs(window: Window, view: Json) -> None:
    window.tabs.open(view["tab"])
    window.workspace.set_depth(max(int(view["depth"]), 0))
    window.workspace.document.set_comparing(bool(view["is_comparing"]))
    for title in PANELS:
        saved = view["choices"].get(title, {})
        if saved or title in window.tabs.panels:
            panel = window.tabs.panel(title)
            choices = {key: saved.get(key, usual) for key, usual in panel.defaults.items()}
            panel.choices.update(copy.deepcopy(choices))


def _restore_drawing(window: Window, view: Json) -> None:
    window.workspace.shows_names = bool(view["shows_names"])
    window.workspace.brush.classes = tuple(map(str, view["painted_classes"]))


def _restore_training(window: Window, view: Json) -> None:
    training = window.workspace.training
    if view["epoch"] != training.epoch:
        training.show_epoch(int(view["epoch"]))
    training.choose(**view["training"])


def _restore_sheets(window: Window, view: Json) -> None:
    document = window.workspace.document
    if view.get("other_member") in range(len(document.collection or ())):
        document.other_member = int(view["other_member"])
    for sheet, saved in zip((document.sheet, document.other_sheet), view["sheets"], strict=True):
        nodes, edges = sheet.graph.node_count, sheet.graph.edge_count
        sheet.select(_below(nodes, saved["selected_nodes"]), _below(edges, saved["selected_edges"]))
        if 0 < saved["spacing"] < math.inf:
            sheet.spacing = float(saved["spacing"])
        if spotlight := saved["spotlight"]:
            sheet.set_spotlight(max(int(spotlight["hops"]), 0), _below(nodes, spotlight["centers"]))


def _below(count: int, indices: list[int]) -> list[int]:
    return [index for index in indices if 0 <= index < count]


def _restore_cameras(window: Window, view: Json) -> None:
    cameras = view["cameras"]
    window.refresh()  # a canvas that is given another sheet would let go of its camera
    for canvas, saved in zip(window.stage.canvases, cameras, strict=False):
        if saved is not None:
            x, y, scale = (float(saved[key]) for key in ("x", "y", "scale"))
            if math.isfinite(x + y + scale) and scale > 0:
                canvas.look_through(replace(canvas.camera, x=x, y=y, scale=scale))
