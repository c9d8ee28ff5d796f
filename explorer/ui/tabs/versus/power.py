"""How many pairs of a collection a test or a model separates, and the smallest that fools it."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox

from explorer.analysis.methods import GivenModel, LadderTest, Method, ReadyModel
from explorer.analysis.power import Power, measure_power
from explorer.analysis.separation import OWN
from explorer.analysis.smallest_pair import SmallestPair, find_smallest_pair
from explorer.graph.collection import nodes_of
from explorer.graph.small_graphs import MOST_NODES
from explorer.looks.attributes import graph_look
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.tabs.versus.view import (
    ATTRIBUTE,
    VersusView,
    attribute_choices,
    input_choices,
    inputs_named,
)
from explorer.ui.widgets.controls import Form, Picker, button
from explorer.ui.widgets.listing import Listing
from explorer.ui.widgets.text import Card, Label, explain
from explorer.wl.ladder import LADDER

_INVITATION = (
    "Open a collection, such as BREC or Skip links in Examples, to count the pairs of graphs that "
    "this separates. Or search for the smallest pair that it does not."
)


class PowerView(VersusView):
    title = "Power"
    about = "How many pairs of graphs a model or a test separates, and the smallest that fools it"

    def __init__(self, panel: Panel[VersusState]) -> None:
        super().__init__(panel)
        self.measured: Derived[Power] = self.workspace.derived("Measuring its power")
        self.searched: Derived[SmallestPair] = self.workspace.derived("Searching for a pair")
        self._sought: Method | None = None  # for which the user has asked for a search
        self._method: Method = LadderTest()
        self.method = Picker("Method", "A model, or a test of the ladder.", self._choose_method)
        self.form = Form(self.method, self.inputs_row, self.edges)
        self.categories, self.caption = Label(role="muted"), Label(role="strong")
        tip = "Click a pair to put its graphs side by side."
        self.failures = Listing("Pairs not separated", tip, self._compare)
        tip = f"Try all graphs of up to {MOST_NODES} nodes, in order of size"
        self.search_button = button("Find the smallest pair that fools this", tip, self._search)
        self.labels = QCheckBox("Search with two node labels")
        explain(self.labels, self.labels.text(), "Also try every way to label the nodes.")
        self.labels.clicked.connect(panel.choose("labels"))
        self.found = Card()
        self.open_button = button(
            "Open this pair", "Compare it, in place of what is open", self._open, primary=True
        )
        self.found.column.addWidget(self.open_button)
        results = self.categories, self.caption, self.failures
        search = self.search_button, self.labels, self.found
        self.add(self.form, *results, *search, grows=(self.failures,))
        self.workspace.document.opened.connect(self._forget)

    def refresh(self) -> Display:
        self._method = method = self._offer_method()
        self._show_power(method)
        self._show_search(method)
        look = self.panel.look(graph_look, self.workspace.graph, None, self.workspace.theme)
        hint = "Open a pair to step through its layers."
        return Display((Pane(self.workspace.sheet, look),), hint=hint)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.measured.is_busy or self.measured.error:  # it starts again when the user is back
            self.measured.clear()

    def _offer_method(self) -> Method:
        state, model = self.state, self.training.model
        graph = nodes_of(self.workspace.document.data)
        models = self.model_choices()
        offered = models | {name: f"the test {rung.full_title}" for name, rung in LADDER.items()}
        key = first_offered(offered, state.test, state.model)
        self.method.offer(offered, key)
        choices = attribute_choices(graph) if key in LADDER else input_choices(graph)
        chosen = first_offered(choices, state.inputs)
        self.inputs.offer(choices, chosen)
        self.form.show_row(self.inputs_row, key != OWN)
        self.redraw.setVisible(key in models)
        edges = self.offer_edges([] if key == OWN else [graph])
        if model is not None and key == OWN:
            return GivenModel(model, self.training.epoch)
        if key in models:
            return ReadyModel(key, inputs_named(chosen), edges, seed=state.seed)
        start = None if chosen == "constant" else chosen.removeprefix(ATTRIBUTE)
        return LadderTest(key, start, next(iter(edges), None))

    def _choose_method(self, key: str) -> None:
        if key in LADDER:
            self.panel.change(test=key)
        else:
            self.panel.change(test=None, model=key)

    def _show_power(self, method: Method) -> None:
        collection, power = self.workspace.document.collection, None
        if collection is None:
            self.measured.clear()
            self.say("What fools it?", _INVITATION)
        elif isinstance(method, GivenModel) and self.training.is_running:
            self.measured.clear()
            self.say("Training…", "Its power is measured once training ends or is paused.")
        elif power := self.measured.get((collection, method), measure_power, collection, method):
            self.say(power.headline, power.sentence)
        elif self.measured.error:
            self.say("Not measured", self.measured.error)
        else:
            self.say(
                "Measuring…", f"On {len(collection):,} graphs, and on shuffled copies of them."
            )
        self.categories.say(power.by_category if power else None)
        self.caption.say(power.failures_caption if power else None)
        self.failures.show_lines([] if power is None else list(map(str, power.failures)))
        self.failures.setVisible(bool(power and power.failures))

    def _show_search(self, method: Method) -> None:
        is_sought, found = method == self._sought, None
        self.labels.setChecked(self.state.labels)
        self.search_button.setVisible(not is_sought)
        self.found.setVisible(is_sought)
        if not is_sought:
            self.searched.clear()
            return
        like = nodes_of(self.workspace.document.data) if isinstance(method, GivenModel) else None
        asked = method, self.state.labels, like
        if found := self.searched.get(asked[:2], find_smallest_pair, *asked):
            self.found.say(found.headline, found.sentence)
        elif self.searched.error:
            self.found.say("No search", self.searched.error)
            self.search_button.show()
        else:
            self.found.say("Searching…")
        self.open_button.setVisible(found is not None and found.pair is not None)

    def _forget(self) -> None:
        self._sought = None

    def _search(self) -> None:
        self._sought = self._method
        self.searched.clear()
        self.workspace.touch()

    def _compare(self, index: int) -> None:
        if (power := self.measured.value) is not None:
            document, failure = self.workspace.document, power.failures[index]
            document.show_members(failure.first, failure.second)
            document.set_comparing(True)
            self.panel.change(view="pair")

    def _open(self) -> None:
        found, method = self.searched.value, self._method

        def show() -> None:
            if found is None or found.pair is None:
                return
            self.workspace.document.show(found.pair[0], found.sentence, found.pair[1])
            if isinstance(method, GivenModel):
                self.training.carried = None
                self.training.adopt([method.model], is_edited=True)
            else:
                self.panel.change(inputs=_choice_for(found.inputs))
            self.workspace.set_depth(1)

        self.workspace.may_discard(show)


def _choice_for(inputs: str | tuple[str, ...]) -> str:
    return inputs if isinstance(inputs, str) else f"{ATTRIBUTE}{inputs[0]}"
