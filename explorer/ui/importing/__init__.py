"""Open the files that the user chose or dropped. A table is shown first, to be corrected."""

from collections.abc import Sequence
from pathlib import Path

from explorer.files import sources
from explorer.files.previewing import Opening, plan_opening, read_or_ask
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.questions import UnclearTableError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.ui.importing.dialog import PreviewDialog
from explorer.ui.shell import Shell
from explorer.ui.state.jobs import Job


def open_with_preview(window: Shell, paths: Sequence[str | Path]) -> None:
    """One file or folder, or a graph's file together with its node table."""
    workspace = window.workspace

    def close_previews() -> None:
        for dialog in window.findChildren(PreviewDialog):
            dialog.reject()

    def show(loaded: Graph | Collection) -> None:
        def replace_document() -> None:
            close_previews()
            workspace.document.show(loaded)
            workspace.set_tool("select")

        window.workspace.may_discard(replace_document)

    def proceed(opening: Opening) -> None:
        close_previews()
        window.workspace.places.remember(opening.path)
        choices = TableChoices(node_table=opening.node_table)
        if opening.is_table:
            PreviewDialog(window, workspace.jobs, opening.path, choices, show).show()
        elif opening.node_table is None:
            window.open(opening.path)
        else:
            job = Job("Opening", show, workspace.notices.warn)
            workspace.jobs.start(job, sources.load(opening.path, choices=choices))

    job = Job("Opening", proceed, workspace.notices.warn)
    workspace.jobs.start(job, plan_opening([Path(path).expanduser() for path in paths]))


def open_or_ask(window: Shell, path: Path) -> Job:
    """Open a file at once, as when named at the start. Only an unclear table is shown first."""

    def show(loaded: Graph | Collection | UnclearTableError) -> None:
        if isinstance(loaded, UnclearTableError):
            open_with_preview(window, [path])
        else:
            window.workspace.document.show(loaded)

    job = Job("Opening", show, window.workspace.notices.warn)
    return window.workspace.jobs.start(job, read_or_ask(path))
