"""The File menu's ways out. Their modules load on first use, which keeps the start quick."""

from explorer.files.results import TABLES, why_not
from explorer.ui.actions.action import Action
from explorer.ui.shell import Shell

_MENU = "&File/&Export"
_CLIPBOARD_SCALE = 2.0


def _picture(window: Shell, wants_film: bool = False) -> None:
    from explorer.ui.export.dialog import PictureDialog

    for earlier in window.findChildren(PictureDialog):
        earlier.reject()
    PictureDialog(window, wants_film).show()


def _copy(window: Shell) -> None:
    from explorer.ui.export.capturing import view_figure
    from explorer.ui.export.exporting import copy_figure

    if figure := view_figure(window):
        copy_figure(window, figure, _CLIPBOARD_SCALE)
    else:
        window.workspace.notices.warn("The picture is still being drawn. Copy it in a moment.")


def _graph(window: Shell) -> None:
    from explorer.ui.export.exporting import export_graph

    export_graph(window)


def _collection(window: Shell) -> None:
    from explorer.ui.export.exporting import export_collection

    export_collection(window)


def _explanation(window: Shell) -> None:
    from explorer.ui.export.exporting import export_explanation

    export_explanation(window)


def _has_nodes(window: Shell) -> bool:
    return any(canvas.sheet.graph.node_count for canvas in window.stage.shown)


def _table(kind: str) -> Action:
    def run(window: Shell) -> None:
        from explorer.ui.export.exporting import export_table

        export_table(window, kind)

    title = TABLES[kind]
    return Action(
        f"export {kind}",
        _MENU,
        f"{title[0].upper()}{title[1:]}…",
        f"Write the {title} as CSV or npz, by node id",
        run,
        starts_section=kind == "colors",
        is_enabled=lambda w: _has_nodes(w) and not why_not(kind, w.workspace.training.model),
    )


ACTIONS = (
    Action(
        "copy picture",
        "&File",
        "&Copy the picture",
        "Put the view and its legend on the clipboard",
        _copy,
        ("Ctrl+Shift+C",),
        starts_section=True,
        is_enabled=_has_nodes,
    ),
    Action(
        "export picture",
        _MENU,
        "&Picture…",
        "Write the view or a plot as PNG, SVG, PDF or TikZ",
        _picture,
        ("Ctrl+E",),
        is_enabled=_has_nodes,
    ),
    Action(
        "export animation",
        _MENU,
        "&Animation or pages…",
        "Write the timeline's rounds, layers or epochs as a GIF, or as pages of a PDF",
        lambda w: _picture(w, wants_film=True),
        is_enabled=lambda w: w.timeline.can_step,
    ),
    Action(
        "export graph",
        _MENU,
        "&Graph…",
        "Write the graph as GraphML, GEXF, an edge list or graph6",
        _graph,
        starts_section=True,
        is_enabled=_has_nodes,
    ),
    Action(
        "export collection",
        _MENU,
        "&Collection…",
        "Write all of the collection's graphs as graph6",
        _collection,
        is_enabled=lambda w: w.workspace.document.collection is not None,
    ),
    *map(_table, TABLES),
    Action(
        "export explanation",
        _MENU,
        "E&xplanation…",
        "Write the effects or the patterns that the Explain tab shows, as CSV or npz",
        _explanation,
        is_enabled=lambda w: w.tabs.title == "Explain" and w.workspace.training.model is not None,
    ),
)
