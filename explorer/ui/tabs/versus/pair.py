"""Two graphs: which models tell them apart, beside WL's verdict."""

from explorer.analysis.separation import PairTrials, try_models
from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.looks.versus import trial_looks
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.tabs.versus.verdicts import Verdicts
from explorer.ui.tabs.versus.view import ATTRIBUTE, VersusView, attribute_inputs
from explorer.ui.widgets.controls import Form
from explorer.ui.widgets.text import Label
from explorer.wl.comparison import Comparison, compare
from explorer.wording import counted


class PairView(VersusView):
    def __init__(self, panel: Panel[VersusState]) -> None:
        super().__init__(panel)
        self.trials: Derived[PairTrials] = self.workspace.derived("Trying the models")
        self._comparison: Derived[Comparison] = self.workspace.derived("Comparing")
        self.verdicts, self.note = Verdicts(panel.choose("model")), Label(role="muted")
        self.add(Form(self.inputs_row), self.verdicts, self.note)

    def refresh(self) -> Display:
        workspace, document = self.workspace, self.workspace.document
        left, right = document.sheet.graph, document.other_sheet.graph
        shared = (name for name in left.node_attributes if name in right.node_attributes)
        offered = {"constant": "a constant", **attribute_inputs(shared)}
        inputs = first_offered(offered, self.state.inputs)
        self.inputs.offer(offered, inputs)
        start = None if inputs == "constant" else inputs.removeprefix(ATTRIBUTE)
        found = comparison = None
        if left.node_count and right.node_count:
            pair = left, right, start
            found = self.trials.get((*pair, self.state.seed), try_models, *pair, self.state.seed)
            comparison = self._comparison.get(pair, compare, *pair) or self._comparison.partial
        self.verdicts.setVisible(found is not None and comparison is not None)
        if found is None or comparison is None:
            self.note.say(None)
            if not (left.node_count and right.node_count):
                self.say("Nothing to compare", "Draw or open a graph on each side first.")
            else:
                error = self.trials.error or self._comparison.error
                self.say("No comparison" if error else "Comparing…", error or "")
            return self.blank_display()
        model = first_offered(EXAMPLE_MODELS, self.state.model)
        witness = comparison.joint.witness
        is_example = document.undo_stack.index() == 0 and any(
            (spot.text, spot.start) == (document.about, start) for spot in BLIND_SPOTS.values()
        )
        told = sum(depth is not None for depth in found.first_depths.values())
        self.say(
            f"{told} of {len(EXAMPLE_MODELS)} models tell them apart",
            document.about if is_example else comparison.sentence,
        )
        wl_depth = None if witness is None else witness.round
        self.verdicts.show_verdicts(
            wl_depth, found.first_depths, found.layers, model, workspace.theme
        )
        self.note.say(
            f"Each model has {counted(found.layers, 'layer')} of random weights, and separates the "
            "graphs if their multisets of node embeddings differ. Click one to see its classes."
        )
        depths = Depths("Layer", found.layers, origin=f"from {offered[inputs]}")
        names = EXAMPLE_MODELS[model][0], (left.name, right.name)
        arguments = found.trials[model], depths.clamp(workspace.depth), *names
        looks = self.looks.get((left, right), trial_looks, *arguments)
        if looks is None:
            return self.blank_display()
        panes = Pane(document.sheet, looks[0], 0.3), Pane(document.other_sheet, looks[1], 0.3)
        return Display(panes, depths)
