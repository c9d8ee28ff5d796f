import numpy as np

from explorer.arrays import Ints
from explorer.graph.edits import Reverse, append, connect
from explorer.graph.layout import LAYOUTS
from explorer.looks.links import two_way
from explorer.ui.actions.action import Action
from explorer.ui.shell import Shell

_MENU = "&Graph"


def _generate(window: Shell) -> None:
    from explorer.ui.makers import GeneratorDialog

    GeneratorDialog.show_for(window)


def _type_edges(window: Shell) -> None:
    from explorer.ui.makers import EdgeListDialog

    EdgeListDialog.show_for(window)


def is_editable(window: Shell) -> bool:
    return window.stage.current.is_editable


def has_nodes_selected(window: Shell) -> bool:
    return len(window.sheet.selected_nodes) > 0


def _add_node(window: Shell) -> None:
    sheet, canvas = window.sheet, window.stage.current
    place = canvas.place
    if place is None or canvas.node_at(canvas.camera.to_pixels(place)) is not None:
        place = canvas.free_place()
    sheet.edit("add node", append(sheet.graph, [place]))
    sheet.select([sheet.graph.node_count - 1])
    sheet.revealed.emit(sheet.selected_nodes)


def _connect(window: Shell, sources: Ints, targets: Ints) -> None:
    edit = connect(window.sheet.graph, np.column_stack([sources, targets]))
    if len(edit.edges):
        window.sheet.edit("add edges", edit)


def _reversible(window: Shell) -> Ints:
    """Turning one arrow of a two-way pair would make it a repeat of the other."""
    graph, edges = window.sheet.graph, window.sheet.selected_edges
    return edges[~two_way(graph)[edges]] if graph.directed and len(edges) else edges[:0]


def _reverse(window: Shell) -> None:
    selected = window.sheet.selected_edges
    window.sheet.edit("reverse", Reverse(_reversible(window)))
    window.sheet.select(edges=selected)


def _lay_out(window: Shell, kind: str | None) -> None:
    window.sheet.set_spotlight(None)
    window.workspace.document.layouters[window.sheet].lay_out_again(kind)


def _can_lay_out(window: Shell) -> bool:
    return window.sheet.graph.node_count > 1 and is_editable(window)


def _layout(kind: str) -> Action:
    layout = LAYOUTS[kind]
    return Action(
        f"{kind} layout",
        _MENU,
        f"{layout.title} layout",
        layout.about,
        lambda w: _lay_out(w, kind),
        is_enabled=_can_lay_out,
    )


ACTIONS = (
    Action(
        "generate",
        _MENU,
        "&Generate…",
        "Make a cycle, a grid, a random graph and more",
        _generate,
        ("Ctrl+G",),
    ),
    Action(
        "edge list",
        _MENU,
        "Type an &edge list…",
        "Make a graph from typed or pasted edges",
        _type_edges,
        ("Ctrl+L",),
    ),
    Action(
        "add node",
        _MENU,
        "&Add a node",
        "Add a node at the pointer, or where there is room",
        _add_node,
        ("A",),
        starts_section=True,
        is_enabled=is_editable,
    ),
    Action(
        "connect",
        _MENU,
        "&Join in a path",
        "Join the selected nodes by edges, in the order of selecting",
        lambda w: _connect(w, w.sheet.selected_nodes[:-1], w.sheet.selected_nodes[1:]),
        ("J",),
        is_enabled=lambda w: len(w.sheet.selected_nodes) > 1,
    ),
    Action(
        "loop",
        _MENU,
        "Add a &self-loop",
        "Make each selected node its own neighbor",
        lambda w: _connect(w, w.sheet.selected_nodes, w.sheet.selected_nodes),
        is_enabled=has_nodes_selected,
    ),
    Action(
        "reverse",
        _MENU,
        "&Reverse arrow",
        "Turn the selected arrows around",
        _reverse,
        ("R",),
        is_enabled=lambda w: len(_reversible(w)) > 0,
    ),
    Action(
        "directed",
        _MENU,
        "&Directed",
        "Switch between arrows and plain edges",
        lambda w: w.sheet.switch_direction(),
        is_checked=lambda w: w.sheet.graph.directed,
    ),
    Action(
        "layout",
        _MENU,
        "&Layout",
        "Arrange the nodes anew, in the way last chosen",
        lambda w: _lay_out(w, None),
        ("L",),
        "graph-outline",
        starts_section=True,
        toolbar=40,
        is_enabled=_can_lay_out,
    ),
    *map(_layout, LAYOUTS),
)
