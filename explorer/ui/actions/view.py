import numpy as np
from PySide6.QtGui import QKeySequence

from explorer.ui.actions.action import Action
from explorer.ui.actions.graph import has_nodes_selected
from explorer.ui.shell import Shell
from explorer.ui.tabs import TABS

Key = QKeySequence.StandardKey
_ZOOM_STEP = 1.3


def _fit(window: Shell) -> None:
    for canvas in window.stage.shown:
        canvas.sheet.set_spotlight(None)
        canvas.fit()


def _focus(window: Shell) -> None:
    """Asked again for the same nodes, it takes in one more hop."""
    sheet, last = window.sheet, window.sheet.spotlight
    is_again = last is not None and np.array_equal(last.centers, sheet.selected_nodes)
    sheet.set_spotlight(last.hops + is_again if last else 1)


def _switch_names(window: Shell) -> None:
    window.workspace.shows_names = not window.workspace.shows_names


def _enlarge(window: Shell) -> None:
    if window.showcase.exhibit is not None:
        window.showcase.give_back()
    elif exhibits := list(window.tabs.enlarge_buttons):
        window.showcase.take(exhibits[0])


def _tab(number: int, title: str) -> Action:
    return Action(
        f"{title} tab",
        "&View/&Tab",
        title,
        TABS[title].about,
        lambda w: w.tabs.open(title),
        (f"Ctrl+{number}",),
    )


def _scheme(scheme: str, text: str) -> Action:
    return Action(
        f"{scheme} theme",
        "&View/T&heme",
        text,
        "The window's colors",
        lambda w: w.set_scheme(scheme),
        is_checked=lambda w: w.scheme == scheme,
    )


def _can_step(window: Shell) -> bool:
    return window.timeline.can_step


ACTIONS = (
    Action(
        "fit",
        "&View",
        "&Fit",
        "Show the whole graph",
        _fit,
        ("F",),
        "fit-to-screen-outline",
        toolbar=41,
    ),
    Action(
        "zoom in",
        "&View",
        "Zoom &in",
        "Come closer",
        lambda w: w.stage.current.zoom(_ZOOM_STEP),
        (Key.ZoomIn, "Ctrl+="),
    ),
    Action(
        "zoom out",
        "&View",
        "Zoom &out",
        "Step back",
        lambda w: w.stage.current.zoom(1 / _ZOOM_STEP),
        (Key.ZoomOut,),
    ),
    Action(
        "focus",
        "&View",
        "Focus on &neighborhood",
        "Close in on the selected nodes' neighbors; again for one hop more",
        _focus,
        ("H",),
        is_enabled=has_nodes_selected,
    ),
    Action(
        "names",
        "&View",
        "Node na&mes",
        "Show or hide the names beside the nodes",
        _switch_names,
        ("N",),
        is_checked=lambda w: w.workspace.shows_names,
    ),
    Action(
        "enlarge",
        "&View",
        "Plot in the graph's p&lace",
        "Show the tab's first plot or table large, or put it back",
        _enlarge,
        ("B",),
        is_checked=lambda w: w.showcase.exhibit is not None,
    ),
    Action(
        "play",
        "&View",
        "&Play or pause",
        "Play the timeline",
        lambda w: w.timeline.toggle_play(),
        ("Space",),
        starts_section=True,
        is_enabled=_can_step,
    ),
    Action(
        "forward",
        "&View",
        "Step forward",
        "The next step of the timeline",
        lambda w: w.timeline.step(1),
        ("Right",),
        is_enabled=_can_step,
    ),
    Action(
        "back",
        "&View",
        "Step back",
        "The step before",
        lambda w: w.timeline.step(-1),
        ("Left",),
        is_enabled=_can_step,
    ),
    Action(
        "next phase",
        "&View",
        "Next phase",
        "Play one phase of the round or layer",
        lambda w: w.timeline.step_phase(1),
        (".",),
        is_enabled=_can_step,
    ),
    Action(
        "previous phase",
        "&View",
        "Previous phase",
        "Go back by one phase",
        lambda w: w.timeline.step_phase(-1),
        (",",),
        is_enabled=_can_step,
    ),
    *(_tab(number, title) for number, title in enumerate(TABS, start=1)),
    _scheme("system", "Follow the system"),
    _scheme("light", "Light"),
    _scheme("dark", "Dark"),
)
