"""Two graphs: which models tell them apart, beside WL's verdict."""

from explorer.analysis.pair_story import ModelVerdict, head_start, model_verdicts, pair_story
from explorer.analysis.separation import OWN, Trial, try_model, try_models
from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.graph.edge_roles import label_attribute, weight_attribute
from explorer.graph.graph import Graph
from explorer.looks.versus import trial_looks
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.tabs.versus.verdicts import Verdicts
from explorer.ui.tabs.versus.view import ATTRIBUTE, VersusView, input_choices
from explorer.ui.widgets.controls import Form
from explorer.ui.widgets.text import Label
from explorer.wording import counted


class PairView(VersusView):
    title = "Pair"
    about = "Which models tell these two graphs apart"

    def __init__(self, panel: Panel[VersusState]) -> None:
        super().__init__(panel)
        self.trials: Derived[dict[str, Trial]] = self.workspace.derived("Trying the models")
        self._own: Derived[Trial] = self.workspace.derived("Trying your model")
        self._verdicts: Derived[dict[str, ModelVerdict]] = self.workspace.derived("Comparing")
        self.verdicts, self.note = Verdicts(panel.choose("model")), Label(role="muted")
        self.form = Form(self.inputs_row, self.edges)
        self.add(self.form, self.verdicts, self.note)

    def applies(self) -> bool:
        return self.workspace.document.is_comparing

    def refresh(self) -> Display:
        workspace, document = self.workspace, self.workspace.document
        left, right = document.sheet.graph, document.other_sheet.graph
        offered = input_choices(left, right)
        inputs = first_offered(offered, self.state.inputs)
        self.inputs.offer(offered, inputs)
        start = None if inputs == "constant" else inputs.removeprefix(ATTRIBUTE)
        usual = label_attribute(left), weight_attribute(left)
        edges = self.offer_edges([left, right], usual)
        examples = verdicts = None
        if left.node_count and right.node_count:
            asked = left, right, start, self.state.seed, edges
            examples = self.trials.get(asked, try_models, *asked)
        if examples is not None:
            trials = examples | self._own_trial(left, right)
            verdicts = self._verdicts.get((examples, OWN in trials), model_verdicts, trials)
        self.verdicts.setVisible(verdicts is not None)
        if examples is None or verdicts is None:
            self.note.say(None)
            if not (left.node_count and right.node_count):
                self.say("Nothing to compare", "Draw or open a graph on each side first.")
            else:
                error = self.trials.error
                self.say("No comparison" if error else "Comparing…", error or "")
            return self.blank_display()
        model = first_offered(trials, self.state.model, OWN)
        is_example = document.undo_stack.index() == 0 and any(
            (spot.text, spot.start) == (document.about, start) for spot in BLIND_SPOTS.values()
        )
        self.say(*pair_story(verdicts, model, document.about if is_example else None))
        first, trial = next(iter(examples.values())), trials[model]  # the first reads all edges
        self.verdicts.show_verdicts(first.wl_round, verdicts, model, workspace.theme)
        refusal = self._own.error and f"Your model cannot read these graphs. {self._own.error}"
        own = trials.get(OWN)
        notes = (
            f"Your model is {own.title}, from {own.versus.origin}." if own else None,
            f"{'The others have' if own else 'Each model has'} "
            f"{counted(first.layers, 'layer')} of random weights. Click one to see its classes.",
            head_start(verdicts, first.wl_round, model),
            refusal,
        )
        self.note.say(" ".join(filter(None, notes)))
        depths = Depths("Layer", trial.layers, origin=f"from {trial.versus.origin}")
        arguments = trial, depths.clamp(workspace.depth), (left.name, right.name)
        looks = self.looks.get((left, right), trial_looks, *arguments)
        if looks is None:
            return self.blank_display()
        panes = Pane(document.sheet, looks[0], 0.3), Pane(document.other_sheet, looks[1], 0.3)
        return Display(panes, depths, has_epochs=model == OWN)

    def _own_trial(self, left: Graph, right: Graph) -> dict[str, Trial]:
        if (model := self.training.model) is None:
            self._own.clear()
            return {}
        scope = left, right, model.identity
        trial = self._own.get(scope, try_model, left, right, model, self.training.epoch)
        return {} if trial is None else {OWN: trial}
