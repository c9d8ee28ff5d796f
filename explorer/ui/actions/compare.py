"""Comparing two graphs, the pairs to try, and going through a collection."""

from explorer.graph.gallery import GALLERY
from explorer.graph.graph import Graph
from explorer.ui.actions.action import Action
from explorer.ui.shell import Shell
from explorer.ui.state.sheet import empty_graph

_PAIRS = "E&xamples/Pairs to compare"


def _shows_pair(window: Shell) -> bool:
    """The tabs of models show only the first graph, so there the button leads back to both."""
    return window.stage.shown[-1].sheet is window.workspace.document.other_sheet


def _toggle(window: Shell) -> None:
    document = window.workspace.document
    document.set_comparing(not _shows_pair(window))
    if not document.is_comparing:
        return
    window.tabs.open("WL")
    if document.other_sheet.graph.node_count:
        return
    if document.collection is None:
        window.workspace.set_tool("draw")
        is_first_drawn = document.sheet.graph.node_count > 0
        window.workspace.activate(document.other_sheet if is_first_drawn else document.sheet)
    else:
        document.show_members(None, (document.member + 1) % len(document.collection))


def _open_pair(window: Shell, left: Graph, right: Graph) -> None:
    def start() -> None:
        window.workspace.document.show(left, other=right)
        window.workspace.set_tool("select" if left.node_count else "draw")
        window.tabs.open("WL")

    window.workspace.may_discard(start)


def _pair(name: str) -> Action:
    pair = GALLERY[name]
    return Action(
        f"compare {name}",
        _PAIRS,
        pair.title,
        pair.text,
        lambda window: _open_pair(window, *pair.build()),
    )


def _browse(name: str, key: str, steps: int) -> Action:
    return Action(
        f"{name} graph",
        "&View",
        f"{name.capitalize()} graph",
        f"The {name} graph of the collection",
        lambda w: w.timeline.member.step(steps),
        (key,),
        is_enabled=lambda w: w.workspace.document.collection is not None and not w.is_presenting,
    )


ACTIONS = (
    Action(
        "compare",
        "&View",
        "&Compare",
        "Put a second graph beside this one, and see whether WL tells them apart",
        _toggle,
        ("C",),
        "compare-horizontal",
        starts_section=True,
        toolbar=50,
        is_checked=_shows_pair,
    ),
    _browse("previous", "PgUp", -1),
    _browse("next", "PgDown", 1),
    *map(_pair, GALLERY),
    Action(
        "compare drawings",
        _PAIRS,
        "Draw two of your own",
        "Two empty canvases, with a verdict that follows every change",
        lambda window: _open_pair(window, empty_graph(), empty_graph()),
        starts_section=True,
    ),
)
