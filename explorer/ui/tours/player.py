"""Where a tour stands. It sets the real app up for each step, and reads answers off it."""

from explorer.errors import InputError
from explorer.tours.checks import check_kind, known
from explorer.tours.graphs import Loaded, load_graphs
from explorer.tours.measures import answer_to, node_numbers
from explorer.tours.tour import Answer, Staging, Step, Tour
from explorer.ui.canvas.tools import TOOLS
from explorer.ui.shell import Shell
from explorer.ui.state.derived import Derived
from explorer.ui.state.jobs import Job
from explorer.ui.state.plain import UnfitError, as_plain, keys_of, with_value
from explorer.ui.tabs import TABS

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
        self.guess: str | None = None
        self.is_revealed = False
        self._workspace.document.opened.connect(self._leave_for_other_work)

    @property
    def step(self) -> Step | None:
        return None if self.tour is None else self.tour.steps[self.index]

    @property
    def error(self) -> str | None:
        return self._answer.error

    def go(self, tour: Tour, index: int) -> None:
        edits = self._workspace.document.undo_stack.index()
        if tour.setup_at(index).graphs is self._applied.graphs:
            self._enter(tour, index)
        elif self.tour is None or edits > _EDITS_OF_A_TASK or self._window.project_path:
            self._window.workspace.may_discard(lambda: self._load(tour, index))
        else:
            self._load(tour, index)

    def reveal(self, guess: str | None = None) -> None:
        if self.step is not None and self.step.question is not None:
            self.guess, self.is_revealed = guess, True
            self._apply(self.step.question.then)

    def close(self) -> None:
        if self._loading is not None:
            self._loading.cancel()
        self._answer.clear()
        self.tour, self._applied = None, Staging()
        self._workspace.touch()

    def answer(self) -> Answer | None:
        """For the graphs and the model as they are now. None while it is being worked out."""
        document, training = self._workspace.document, self._workspace.training
        if self.step is None or self.step.question is None or training.is_running:
            self._answer.clear()
            return None
        other = document.other_sheet.graph if document.is_comparing else None
        inputs = self.step.question, document.sheet.graph, other, training.run
        return self._answer.get(inputs, answer_to, *inputs)

    def _load(self, tour: Tour, index: int) -> None:
        def show(graphs: Loaded) -> None:
            self._is_opening_own, self._applied = True, Staging(wanted)
            self._workspace.document.show(graphs[0], other=graphs[1])
            self._is_opening_own = False
            self._enter(tour, index)

        if self._loading is not None:
            self._loading.cancel()
        wanted = tour.setup_at(index).graphs
        assert wanted is not None
        job = Job("Opening", show, self._workspace.notices.warn)
        self._loading = self._workspace.jobs.start(job, load_graphs(wanted, tour.path.parent))

    def _enter(self, tour: Tour, index: int) -> None:
        self.tour, self.index, self.guess, self.is_revealed = tour, index, None, False
        plain = Staging(depth=0, select=[], tool="select")
        setup = tour.setup_at(index)
        for tab in TABS.values():  # or the tour would inherit the views that were left open
            self._workspace.set_state(tab.state())
        self._apply(plain)
        self._apply(setup)

    def _apply(self, setup: Staging) -> None:
        try:
            self._set_up(setup)
        except InputError as error:
            self._workspace.notices.warn(f"Step {self.index + 1} of the tour: {error}")
        self._window.timeline.pause()

    def _set_up(self, setup: Staging) -> None:
        workspace, tabs = self._workspace, self._window.tabs
        if setup.model is not None and setup.model is not self._applied.model:
            self._applied = Staging(self._applied.graphs, setup.model)
            workspace.training.reset()
            workspace.training.restore_defaults()
            workspace.training.choose(
                **{"target": None, "inputs": None, "task": None, "edges": None, **setup.model}
            )
            workspace.training.play()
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
        if self.tour is not None and not self._is_opening_own:
            self.close()
