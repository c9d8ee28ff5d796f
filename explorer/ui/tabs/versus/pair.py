"""Two graphs: which models tell them apart, beside WL's verdict."""

from explorer.analysis.pair_story import ModelVerdict, head_start, model_verdicts, pair_story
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
        self._verdicts: Derived[dict[str, ModelVerdict]] = self.workspace.derived("Comparing")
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
        found = comparison = verdicts = wl_round = None
        if left.node_count and right.node_count:
            pair = left, right, start
            found = self.trials.get((*pair, self.state.seed), try_models, *pair, self.state.seed)
            comparison = self._comparison.get(pair, compare, *pair) or self._comparison.partial
        if found is not None and comparison is not None:
            witness = comparison.joint.witness
            wl_round = None if witness is None else witness.round
            verdicts = self._verdicts.get((found, wl_round), model_verdicts, found, wl_round)
        self.verdicts.setVisible(verdicts is not None)
        if found is None or verdicts is None:
            self.note.say(None)
            if not (left.node_count and right.node_count):
                self.say("Nothing to compare", "Draw or open a graph on each side first.")
            else:
                error = self.trials.error or self._comparison.error
                self.say("No comparison" if error else "Comparing…", error or "")
            return self.blank_display()
        model = first_offered(EXAMPLE_MODELS, self.state.model)
        is_example = document.undo_stack.index() == 0 and any(
            (spot.text, spot.start) == (document.about, start) for spot in BLIND_SPOTS.values()
        )
        self.say(*pair_story(verdicts, model, document.about if is_example else None))
        self.verdicts.show_verdicts(wl_round, verdicts, model, workspace.theme)
        self.note.say(
            f"Each model has {counted(found.layers, 'layer')} of random weights. Click one to see "
            f"its classes. {head_start(verdicts, wl_round, model)}"
        )
        depths = Depths("Layer", found.layers, origin=f"from {offered[inputs]}")
        names = EXAMPLE_MODELS[model][0], (left.name, right.name)
        arguments = found.trials[model], depths.clamp(workspace.depth), *names
        looks = self.looks.get((left, right), trial_looks, *arguments)
        if looks is None:
            return self.blank_display()
        panes = Pane(document.sheet, looks[0], 0.3), Pane(document.other_sheet, looks[1], 0.3)
        return Display(panes, depths)
