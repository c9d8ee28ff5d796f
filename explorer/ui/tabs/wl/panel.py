"""The WL tab: it finds what is being refined, and shows one round of it in the chosen view."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.looks.look import Look
from explorer.looks.wl import RoundPicture, draw_round, mapping_looks
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.wl.animation import Morph, follow_rounds, round_panes
from explorer.ui.tabs.wl.ceiling import CeilingView
from explorer.ui.tabs.wl.histogram import Histogram
from explorer.ui.tabs.wl.lookalikes import LookalikesView
from explorer.ui.tabs.wl.node_card import NodeCard
from explorer.ui.tabs.wl.primer import Primer
from explorer.ui.tabs.wl.shown import RefinedGraph, Shown
from explorer.ui.tabs.wl.sides import Sides
from explorer.ui.tabs.wl.splits import Splits
from explorer.ui.tabs.wl.state import WLState
from explorer.ui.tabs.wl.table import TableView
from explorer.ui.tabs.wl.trees import Trees
from explorer.ui.tabs.wl.verdict import PairVerdict
from explorer.ui.widgets.controls import Picker, Segments, column, row
from explorer.ui.widgets.text import Label
from explorer.wl.census import Census, take_census
from explorer.wl.explain import story
from explorer.wl.labels import edge_choices
from explorer.wl.refinement import Refinement, refine
from explorer.wl.starts import STARTS, start_choices, structural_start
from explorer.wording import counted

_VIEWS = {"histogram": "Counts", "table": "Table", "splits": "Splits", "tree": "Tree"}
_ABOUT_VIEWS = (
    "Counts: the nodes of each color. Table: how each color came about. Splits: the classes over "
    "the rounds. Tree: what a node has seen. Ceiling: how well the colors can fit labels."
)
_FADE_SECONDS, _PLAYING_SECONDS = 0.3, 15


class WLPanel(Panel[WLState]):
    state_type = WLState

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.refinement: Derived[Refinement] = workspace.derived("Refining")
        self.census: Derived[Census] = workspace.derived("Refining the collection")
        self._picture: Derived[RoundPicture] = workspace.derived()
        self._mapping: Derived[tuple[Look, Look]] = workspace.derived()
        self._depths: Depths | None = None
        self.shown: Shown | None = None
        self.morph = Morph(workspace, self)

        self.sides = Sides(workspace)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(3 * self.fontMetrics().height())  # controls stay put
        self.verdict = PairVerdict(self, self.sides)
        self.start = Picker(
            "Start from",
            "The colors of round 0: from an attribute, or from counts that WL cannot find itself.",
            lambda start: self.change(start=start, morph=False),
        )
        self.edges = Picker(
            "Tell edges apart by",
            "With an edge attribute, a node sees each neighbor's color with its edge's label.",
            lambda edges: self.change(edges=edges, morph=False),
        )
        self.edge_key = Label(role="muted")
        self.views = Segments("View", _ABOUT_VIEWS, lambda view: self.choose(self._view_key)(view))
        self.primer, self.histogram, self.table = Primer(workspace), Histogram(), TableView()
        self.splits, self.trees = Splits(workspace), Trees(workspace)
        self.ceiling = CeilingView(workspace, self.choose("target"))
        self.lookalikes, self.node = LookalikesView(workspace), NodeCard(workspace)
        self._widgets: dict[str, QWidget] = {
            "primer": self.primer,
            "histogram": self.histogram,
            "table": self.table,
            "splits": self.splits,
            "tree": self.trees,
            "ceiling": self.ceiling,
            "graphs": self.lookalikes,
        }
        start = Label("Start", wraps=False)
        edges = Label("Edges", wraps=False)
        start.setMinimumWidth(edges.sizeHint().width())
        self._edges_row = row(edges, self.edges, stretch=1)
        settings = row(start, self.start, stretch=1), self._edges_row
        body = column(*self._widgets.values())
        self.column.setSpacing(8)
        top = self.sides, self.heading, self.sentence, self.verdict
        self.add(*top, *settings, self.edge_key, self.views, body, self.node, grows=body)
        workspace.document.opened.connect(self.verdict.forget)

    def refresh(self) -> Display:
        workspace, document = self.workspace, self.workspace.document
        view = self._offer_views()
        is_whole = document.collection is not None and view in ("ceiling", "graphs")
        start, edges = self._offer_labels(is_whole)
        self.sides.setVisible(document.is_comparing)
        if document.is_comparing:
            self.sides.refresh()
            subject = self.verdict.refresh(start, edges)
        else:
            self.verdict.forget()
            self.verdict.hide()
            subject = self._collection(start, edges) if is_whole else self._graph(start, edges)

        labels = None if subject is None else subject.refinement.edge_labels
        self.edge_key.say(None if labels is None else labels.key)
        self.histogram.is_beside_2fwl = self.verdict.remedies.chosen == "2fwl"
        picture = None
        if subject is not None:
            self._depths = Depths(
                "Round", max(subject.refinement.rounds, 1), 0, self._origin(subject, start)
            )
            depth = follow_rounds(workspace, subject, self._depths)
            picture = self._picture.get(
                (subject.refinement, subject.sides),
                draw_round,
                *(subject.graph, subject.refinement, depth),
                *(subject.sides, subject.names, subject.marked, workspace.theme),
            )
        heading, sentence = self._show_view(view, picture, start, is_whole)
        if document.is_comparing:
            heading, sentence = self.verdict.heading, self.verdict.sentence
        self.heading.setText(heading)
        self.sentence.setText(sentence)
        return self._display(picture)

    @property
    def _view_key(self) -> str:
        return "pair_view" if self.workspace.document.is_comparing else "view"

    def _offer_views(self) -> str:
        document, views = self.workspace.document, dict(_VIEWS)
        if not document.is_comparing:
            views["ceiling"] = "Ceiling"
            if document.collection is not None:
                views["graphs"] = "Graphs"
        view = first_offered(views, getattr(self.state, self._view_key))
        self.views.offer(views, view)
        return view

    def _offer_labels(self, is_whole: bool) -> tuple[str | None, str | None]:
        """The node attribute to start from, and the edge attribute: those that all graphs have."""
        document = self.workspace.document
        graphs = [sheet.graph for sheet in document.sheets]
        if is_whole and document.collection:
            graphs = [document.collection.union]
        starts = start_choices(*graphs, comparable=is_whole or document.is_comparing)
        start = first_offered([None, *starts], self.state.start)
        self.start.offer({None: "one color"} | starts, start)
        names = edge_choices(*graphs)
        edges = first_offered([None, *names], self.state.edges)
        self.edges.offer({None: "all alike"} | {name: name for name in names}, edges)
        self._edges_row.setVisible(bool(names))
        return start, edges

    def _graph(self, start: str | None, edges: str | None) -> RefinedGraph | None:
        graph = self.workspace.graph
        refinement = self.refinement.get((graph, start, edges), refine, graph, None, start, edges)
        if refinement is None or graph.node_count == 0:
            return None
        return RefinedGraph(graph, refinement, (slice(0, graph.node_count),))

    def _collection(self, start: str | None, edges: str | None) -> RefinedGraph | None:
        """With one color table for all its graphs."""
        document = self.workspace.document
        collection = document.collection
        census = self.census.get((collection, start, edges), take_census, collection, start, edges)
        if census is None:
            return None
        sides = (census.collection.nodes(document.member),)
        return RefinedGraph(
            census.collection.union, census.nodes, sides, (document.sheet.graph.name,)
        )

    def _origin(self, subject: RefinedGraph, start: str | None) -> str:
        if (remedy := self.verdict.remedies.result) is not None:
            return f"from {remedy.origin}"
        made = structural_start(start, subject.graph)
        return f"from {made.title if made else start or 'one color'}"

    def _show_view(
        self, view: str, picture: RoundPicture | None, start: str | None, is_whole: bool
    ) -> tuple[str, str]:
        """Returns the heading and the sentence that go with it."""
        shown = self.shown = None if picture is None else Shown(self.workspace, picture)
        # The counts of one color in one graph would be a single bar, which says nothing.
        is_one_bar = picture and picture.depth == 0 and (picture.counts > 0).sum() == 1
        visible = "primer" if view == "histogram" and is_one_bar else view
        for name, widget in self._widgets.items():
            widget.setVisible(name == visible and (shown is not None or name in _VIEWS))
        for figure in (self.primer, self.histogram, self.splits, self.trees):
            figure.show_round(None if figure.isHidden() else shown)
        remedies = self.verdict.remedies
        origin = start
        if remedies.result is not None:  # its colors are not those of `start` alone
            origin = remedies.chosen if start is None and remedies.chosen in STARTS else None
        self.table.show_round(shown if view == "table" else None, origin)
        is_quiet = shown is not None and self.workspace.document.is_comparing and not shown.focus
        self.node.setVisible(shown is not None and view in _VIEWS and not is_quiet)
        if shown is None:
            error = (self.census if is_whole else self.refinement).error or self._picture.error
            is_empty = self.workspace.graph.node_count == 0
            heading = "Nothing to refine" if is_empty else "No colors" if error else "Refining…"
            return heading, error or "WL colors each node by its surroundings."
        refinement, depth = shown.picture.refinement, shown.picture.depth
        census = self.census.value if is_whole else None
        if view == "ceiling":
            return self.ceiling.show_round(shown, census, self.state.target)
        if census is not None:
            return self.lookalikes.show_census(census, depth)
        self.node.show_round(shown)
        classes = counted(refinement.class_count(depth), "color class", "color classes")
        made = structural_start(start, shown.picture.graph)
        sentence = self.trees.sentence if view == "tree" else story(refinement, depth, start, made)
        return classes + ", stable" * (depth >= refinement.rounds), sentence

    def _display(self, picture: RoundPicture | None) -> Display:
        workspace, document = self.workspace, self.workspace.document
        sheets, found = document.sheets, self.verdict.comparison
        images = None if found is None else found.images
        moved = self.morph.positions(images, self.state.morph)
        if picture is None or self._depths is None:
            panes = (
                Pane(sheet, self.blank(title, sheet))
                for sheet, title in zip(sheets, document.titles, strict=True)
            )
            return Display(tuple(panes), self._depths if workspace.graph.node_count else None)
        if moved is not None:
            looks = self._mapping.get(found, mapping_looks, *(s.graph for s in sheets), images)
            first, second = looks or picture.looks
            both = Pane(sheets[0], first, positions=moved), Pane(sheets[1], second)
            return Display(both, hint="Move the graph back to go on with WL's rounds.")
        last = self._depths.last
        pace = max(min(Depths.seconds_per_step, _PLAYING_SECONDS / last), 0.02)
        shown = round_panes(workspace, picture, min(_FADE_SECONDS, pace / 2))
        return Display(shown, replace(self._depths, seconds_per_step=pace))
