"""The Embed tab: nodes colored by what a layer makes of them."""

from typing import Any, ClassVar

from explorer.analysis.projection import SteadyProjection
from explorer.looks.classes import prediction_look
from explorer.looks.embedding import embedding_look
from explorer.runs.run import Run
from explorer.runs.trace import Trace
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.panels.model_panel import ModelPanel
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Form, Picker
from explorer.wording import counted

_COLORINGS = {"embedding": "the whole embedding", "prediction": "the predicted class"}


class EmbedPanel(ModelPanel):
    about = "The vectors that each layer gives the nodes"
    invitation = (
        "Each layer of a model turns every node into a vector. Train one to see them as colors."
    )
    defaults: ClassVar[dict[str, Any]] = {"color": "embedding"}

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._project = SteadyProjection(3)
        self.color = Picker("Color by", "What the nodes' colors show.", self.choose("color"))
        self.fill(Form(self.color))

    def show_trace(self, run: Run, trace: Trace) -> Display:
        workspace = self.workspace
        depths = Depths("Layer", run.settings.layers, origin=f"from {run.recipe.title}")
        depth = depths.clamp(workspace.depth)
        width = counted(trace.embeddings.matrices[depth].shape[1], "number")
        self.color.offer(_COLORINGS, self.choices["color"])
        self.heading.setText(f"{run.settings.title}, " + (f"layer {depth}" if depth else "inputs"))
        self.sentence.say(
            f"Each node is {width}, drawn from {counted(depth, 'hop')} around it."
            if depth
            else f"Each node starts as {width}: {run.recipe.title}."
        )
        if self.choices["color"] == "prediction":
            labels_apply = not workspace.training.is_edited
            look = self.look(prediction_look, trace, run.task, labels_apply, workspace.theme)
        else:
            look = self.look(embedding_look, trace, depth, self._project)
        pane = Pane(workspace.sheet, look, 0 if workspace.training.is_running else 0.25)
        return Display((pane,), depths, has_epochs=True)
