"""What to learn, from what, and with which settings. The canvas shows the labels and the split."""

from PySide6.QtWidgets import QCheckBox, QSizePolicy

from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import example_columns
from explorer.inputs.recipe import Recipe
from explorer.inputs.structure import joined_inputs, split_inputs
from explorer.looks.split import labels_look, split_look
from explorer.tasks import TASKS
from explorer.tasks.regression import Regression
from explorer.tasks.targets import NO_TARGET, target_choices
from explorer.tasks.task import Task
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.model_store import content_of
from explorer.ui.state.training_choices import input_attributes, input_kinds
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.edge_choice import EdgeList
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.check_list import CheckList
from explorer.ui.widgets.controls import Fold, Form, Picker, button, column
from explorer.ui.widgets.settings_form import SettingsForm
from explorer.ui.widgets.text import Card, Label, as_tooltip, explain

_SYMBOLS = "h(v) is node v's vector, h′(v) its next one, and N(v) its neighbors."


class SetupView(TrainView):
    title = "Setup"
    about = "What to learn, from what, and with which settings"

    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        choose = self.training.choose
        self._task: Derived[Task] = self.workspace.derived("Finding the labels")
        self._summary: Derived[str] = self.workspace.derived("Counting")
        self._recipe: Derived[Recipe] = self.workspace.derived("Reading the attributes")
        self.task_picker = Picker(
            "Task", "What kind of answer the model learns.", self._choose_task
        )
        self.target = Picker("Predict", "The label that the model learns.", self._choose_target)
        self.target.setPlaceholderText("Choose a target")
        self.inputs = Picker("From", "What each node starts with.", lambda key: choose(inputs=key))
        self.attributes = CheckList(
            "Using", "The attributes that the model may see.", self._choose_attributes
        )
        self.giveaways = Label(role="muted")
        self.split = Label(role="muted")
        self.show_split = QCheckBox("Color by split")
        self.show_split.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        explain(self.show_split, "Color by split", "Show which nodes train, validate and test.")
        self.show_split.clicked.connect(
            lambda is_on: panel.change(canvas="split" if is_on else "labels")
        )
        self.equation = Card()
        self.equation.column.setContentsMargins(8, 10, 4, 10)  # GAT's lines just fit
        self.equation.setToolTip(as_tooltip(_SYMBOLS))
        self.settings = SettingsForm(lambda name, value: choose(**{name: value}))
        self.defaults_button = button(
            "Restore defaults", "Undo your changes to the settings", self.training.restore_defaults
        )
        self.fold = Fold("Settings", column(self.settings, self.defaults_button))
        self.edges = EdgeList(self.workspace)
        self._form = Form(self.task_picker, self.target, self.inputs, self.attributes, self.edges)
        self.add(
            self._form,
            self.giveaways,
            self.edges.note,
            self.split,
            self.show_split,
            self.equation,
            self.fold,
        )

    def task(self) -> Task | None:
        """The labels and the split that the next run would get."""
        data, plan = self.workspace.document.data, self.training.plan
        if nodes_of(data).node_count == 0:
            self._task.clear()
            return None
        scope = content_of(data), plan.task_type, plan.target, plan.settings.split_rules()
        return self._task.get(scope, plan.task, data)

    def problem(self) -> str | None:
        failure = self.training.error if self.training.model is None else None
        return self._task.error or self._recipe.error or failure

    def refresh(self) -> Display:
        workspace, training = self.workspace, self.training
        data, plan, task = workspace.document.data, training.plan, self.task()
        is_collection = isinstance(data, Collection)
        is_empty = nodes_of(data).node_count == 0
        self.sentence.say("Draw or open a graph to train on." if is_empty else plan.settings.idea)
        tasks = {name: each.title or name for name, each in TASKS.items() if each.targets(data)}
        self.task_picker.offer(tasks, plan.task_type.name)
        self.target.offer(_targets(data), plan.target)
        self._form.show_row(self.target, plan.task_type.has_labels)
        self._show_inputs(data, task)
        self.split.say(self._summary.get(task, task.summary) if task else None)
        by_split = self.state.canvas == "split"
        self.show_split.setChecked(by_split)
        self.show_split.setVisible(not is_collection and plan.task_type.has_labels)
        whole_graphs = is_collection and plan.task_type.has_labels
        self.equation.say("", plan.settings.equation(whole_graphs, self.edges.refresh(self._form)))
        unused = plan.task_type.unused_settings + (("folds",) if task and task.own_split else ())
        self.settings.show_settings(plan.settings, is_collection, unused)
        changed = len(training.setup.changes)
        self.fold.handle.setText(f"Settings ({changed} chosen)" if changed else "Settings")
        self.defaults_button.setEnabled(changed > 0)
        for controls in (self._form, self.fold.content):
            controls.setEnabled(not training.is_active)
        if task is None:
            look = self.panel.blank(workspace.graph.name)
        else:
            make, member = split_look if by_split else labels_look, workspace.document.member
            look = self.panel.look(make, workspace.graph, task, member, workspace.theme)
        return Display((Pane(workspace.sheet, look),), hint="Press Train to watch the model learn.")

    def _show_inputs(self, data: Graph | Collection, task: Task | None) -> None:
        plan, recipe = self.training.plan, None
        target, (inputs, added) = plan.target, split_inputs(plan.inputs)
        kind = "attributes" if isinstance(inputs, tuple) else inputs
        self.inputs.offer(input_kinds(data, target), joined_inputs(kind, added) if added else kind)
        self._form.show_row(self.attributes, kind == "attributes")
        if task is None or kind not in ("attributes", "features"):
            self._recipe.clear()
        else:
            asked = data, inputs, task, 0, plan.settings.input_coding
            recipe = self._recipe.get((task, inputs), Recipe.for_data, *asked)
        self.giveaways.say(recipe.remark if recipe else None)
        if kind == "attributes":
            fair = [code.name for code in recipe.attributes] if recipe else []
            names = input_attributes(data, target)
            self.attributes.offer(names, inputs if isinstance(inputs, tuple) else fair)

    def _choose_task(self, name: str) -> None:
        """The target stays if this task can learn it."""
        training = self.training
        target, offered = training.plan.target, TASKS[name].targets(self.workspace.document.data)
        training.choose(task=name, target=target if target in offered else None)

    def _choose_target(self, target: str) -> None:
        """The task follows the target, but that whole numbers stay amounts if so chosen."""
        stays = self.training.setup.task == Regression.name
        self.training.choose(target=target, task=Regression.name if stays else None)

    def _choose_attributes(self, names: list[str]) -> None:
        if names:
            added = split_inputs(self.training.plan.inputs)[1]
            self.training.choose(inputs=joined_inputs(tuple(names), added) if added else names)
        else:
            self.workspace.notices.tell("The model needs at least one attribute.")
            self.workspace.touch()


def _targets(data: Graph | Collection) -> dict[str, str]:
    own = example_columns(data)
    names = (name for name in target_choices(data) if name != NO_TARGET)
    return {name: name if name in own else f"{name} (found from the edges)" for name in names}
