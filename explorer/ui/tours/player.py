"""Where a tour stands. It sets the real app up for each step, and reads answers off it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from explorer.errors import InputError
from explorer.models.hand_weights import hand_weights
from explorer.runs.by_hand import HandSet
from explorer.tours.checks import check_kind, known
from explorer.tours.graphs import Loaded, load_graphs
from explorer.tours.measures import answer_to, node_numbers
from explorer.tours.tour import Answer, Question, Staging, Step, Tour
from explorer.ui.canvas.tools import TOOLS
from explorer.ui.shell import Shell
from explorer.ui.state.derived import Derived
from explorer.ui.state.jobs import Job
from explorer.ui.state.plain import UnfitError, as_plain, keys_of, with_value
from explorer.ui.tabs import TABS
from explorer.ui.tabs.wl.state import WLState
from explorer.ui.tours.playback import Playback

_EDITS_OF_A_TASK = 8  # more than these are the user's own work, and are asked about


class Player:
    def __init__(self, window: Shell) -> None:
        self._window, self._workspace = window, window.workspace
        self._answer: Derived[Answer] = self._workspace.derived("Working out the answer")
        self._loading: Job | None = None
        self._applied = Staging()
        self._is_opening_own = False
        self.tour: Tour | None = None
        self.index = 0
        self.guess: Answer | None = None  # an option's text, or a typed number
        self.is_revealed = False
        self.is_over = False  # after the last step, for the count of right answers
        self.results: dict[int, bool] = {}  # by step, whether its first guess was right
        self.playback = Playback(window)
        self._workspace.document.opened.connect(self._leave_for_other_work)

    @property
    def step(self) -> Step | None:
        return None if self.tour is None or self.is_over else self.tour.steps[self.index]

    @property
    def question(self) -> Question | None:
        return None if self.step is None else self.step.question

    @property
    def error(self) -> str | None:
        return self._answer.error

    @property
    def is_right(self) -> bool | None:
        """Of the guess or the task. None while there is nothing to judge."""
        question, answer = self.question, self.answer()
        return None if question is None or answer is None else question.is_right(self.guess, answer)

    @property
    def is_asking(self) -> bool:
        return self.question is not None and not self.is_revealed and not self.is_right

    def go(self, tour: Tour, index: int) -> None:
        setup, applied = tour.setup_at(index), self._applied
        if setup.graphs is applied.graphs and setup.features == applied.features:
            self._enter(tour, index)
        elif self.tour is None or self._has_users_work:
            self._workspace.may_discard(lambda: self._load(tour, index))
        else:
            self._load(tour, index)

    def reveal(self, guess: Answer | None = None) -> None:
        if self.question is not None:
            self.guess, self.is_revealed = guess, True
            self._apply(self.question.then)

    def follow(self) -> None:
        """After a refresh."""
        if (is_right := self.is_right) is not None:
            self.results.setdefault(self.index, is_right)
        self.playback.follow()

    def show_score(self) -> None:
        self.is_over = True
        self._workspace.touch()

    def close(self) -> None:
        if self._loading is not None:
            self._loading.cancel()
        self._answer.clear()
        self.playback.stop()
        self.tour, self._applied = None, Staging()
        self._workspace.touch()

    def answer(self) -> Answer | None:
        """For the graphs and the model as they are now. None while it is being worked out."""
        document, training = self._workspace.document, self._workspace.training
        question = self.question
        if question is None or question.stated is not None or training.is_running:
            self._answer.clear()
            return None if question is None else question.stated
        other = document.other_sheet.graph if document.is_comparing else None
        inputs = question, document.sheet.graph, other, training.run
        return self._answer.get(inputs, answer_to, *inputs)

    @property
    def _has_users_work(self) -> bool:
        training, edits = self._workspace.training, self._workspace.document.undo_stack.index()
        has_models = bool(training.store.worth_saving) or training.comparison.board is not None
        return has_models or edits > _EDITS_OF_A_TASK or self._window.project_path is not None

    def _load(self, tour: Tour, index: int) -> None:
        def show(graphs: Loaded) -> None:
            self._is_opening_own, self._applied = True, Staging(wanted.graphs, wanted.features)
            self._workspace.document.show(graphs[0], other=graphs[1])
            self._is_opening_own = False
            self._enter(tour, index)

        if self._loading is not None:
            self._loading.cancel()
        wanted = tour.setup_at(index)
        job = Job("Opening", show, self._workspace.notices.warn)
        self._loading = self._workspace.jobs.start(job, load_graphs(wanted, tour.path.parent))

    def _enter(self, tour: Tour, index: int) -> None:
        if tour is not self.tour:
            self.results = {}
        self.tour, self.index, self.guess = tour, index, None
        self.is_revealed = self.is_over = False
        self.playback.stop()
        speed = self._workspace.state(WLState).speed
        for tab in TABS.values():  # or the tour would inherit the views that were left open
            self._workspace.set_state(tab.state())
        self._workspace.set_state(WLState(speed=speed))
        self._apply(Staging(depth=0, select=[], tool="select"))
        self._apply(tour.setup_at(index), is_played=tour.steps[index].setup.play is not None)

    def _apply(self, setup: Staging, is_played: bool = True) -> None:
        try:
            self._set_up(setup)
        except InputError as error:
            self._workspace.notices.warn(f"Step {self.index + 1} of the tour: {error}")
        self._window.timeline.pause()
        if setup.play is not None:
            self.playback.prepare(setup.play, is_played)

    def _show_model(self, choices: Mapping[str, Any]) -> None:
        training, features = self._workspace.training, self._workspace.graph.features
        training.reset()
        if "weights" not in choices:
            training.restore_defaults()
            training.choose(**dict.fromkeys(("target", "inputs", "task", "edges")) | dict(choices))
            plan = replace(training.plan, settings=replace(training.settings))
            training.store.from_tours.append(plan.settings)
            training.play_plan(plan)
        elif features is None:
            raise InputError("a model with weights needs the nodes' features. Give 'features'.")
        else:
            model = HandSet.of(hand_weights(inputs=features.shape[1], **choices))
            training.store.from_tours.append(model)
            training.add_model(model)

    def _set_up(self, setup: Staging) -> None:
        workspace, tabs = self._workspace, self._window.tabs
        if setup.model is not None and setup.model is not self._applied.model:
            self._applied = replace(self._applied, model=setup.model)
            self._show_model(setup.model)
        if setup.tab is not None:
            tabs.open(known("tab", setup.tab, TABS))
        for name, value in (setup.view or {}).items():
            state = workspace.state(TABS[tabs.title].state)
            known(f"{tabs.title} view choice", name, keys_of(state))
            try:
                workspace.set_state(with_value(state, name, value))
            except UnfitError:
                usual = as_plain(type(state)())[name]
                check_kind(name, value, type(value) if usual is None else type(usual))
                raise InputError(f"'{name}' cannot be {value!r:.60}.") from None
        if setup.depth is not None:
            workspace.set_depth(setup.depth)
        if setup.select is not None:
            workspace.sheet.select(node_numbers(workspace.graph, setup.select))
        if setup.zoom:
            canvas, sheet = self._window.stage.canvases[0], workspace.sheet
            shown = sheet.positions[node_numbers(sheet.graph, setup.zoom)]
            canvas.look_through(canvas.camera.fitted(shown, sheet.spacing))
        if setup.tool is not None:
            workspace.set_tool(known("tool", setup.tool, TOOLS))

    def _leave_for_other_work(self) -> None:
        if not self._is_opening_own:
            self.close()
