"""Over a collection: the kinds of node and edge that matter most, with pictures and examples."""

from PySide6.QtGui import QImage

from explorer.explaining import sentences
from explorer.explaining.patterns import Deletions, RankedPattern, measure, rank
from explorer.graph.roles import symbol_attribute
from explorer.looks.patterns import pattern_scene
from explorer.looks.theme import Theme
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.canvas.painting import render_image
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.explain.effect_list import PICTURE, EffectList, Row
from explorer.ui.tabs.explain.examiner import Examiner
from explorer.ui.tabs.explain.state import ExplainState
from explorer.ui.tabs.model_panel import ModelPanel, ModelView
from explorer.ui.widgets.controls import Form, Picker, Segments, row
from explorer.ui.widgets.text import Label
from explorer.wording import counted
from explorer.work import Progress, Work, finish

_ROUNDS = {1: "Round 1", 2: "Round 2"}


def _illustrated(
    deletions: Deletions, depth: int, label: int, theme: Theme, scale: float
) -> Work[list[tuple[RankedPattern, QImage]]]:
    drawn = []
    for pattern in (yield from rank(deletions, depth, label)):
        graph, ends = deletions.collection[pattern.examples[0].graph], pattern.examples[0].ends
        scene = finish(pattern_scene(graph, ends, depth, PICTURE, theme))
        drawn.append((pattern, render_image(scene, scale)))
        yield Progress("Drawing the patterns")
    return drawn


class PatternsView(ModelView[ExplainState]):
    title = "Patterns"
    about = "The kinds of node and edge that matter most, over the whole collection"

    def __init__(self, panel: ModelPanel[ExplainState], examiner: Examiner) -> None:
        super().__init__(panel)
        self._examiner = examiner
        self._measured: Derived[Deletions] = self.workspace.derived("Measuring the patterns")
        self._ranked: Derived[list[tuple[RankedPattern, QImage]]] = self.workspace.derived()
        self.workspace.document.opened.connect(self._measured.clear)
        self.patterns: list[RankedPattern] = []
        self.kind = Segments("Patterns of", "What is deleted.", panel.choose("patterns"))
        tip = "The round of WL whose classes are the patterns: how far around each one reaches."
        self.round = Segments("Round", tip, panel.choose("round"))
        tip = "The class whose log-odds the effects are on."
        self.toward = Picker("Effect on", tip, panel.choose("toward"))
        self.form = Form(self.toward)
        self.list = EffectList(
            "Patterns", "Click for an example, and again for the next.", self._open
        )
        self.note = Label(role="muted")
        self.add(row(self.kind, self.round), self.form, self.list, self.note, grows=(self.list,))

    def applies(self) -> bool:
        model, collection = self.training.model, self.workspace.document.collection
        return model is not None and model.task.whole_graphs and collection is not None

    def present(self, model: Model, trace: Trace) -> Display:
        workspace, state, names = self.workspace, self.state, model.task.class_names
        collection = workspace.document.collection
        assert collection is not None
        is_molecular = symbol_attribute(workspace.graph) is not None
        nouns = ("bond", "atom") if is_molecular else ("edge", "node")
        kinds = {
            key: f"{noun.capitalize()}s"
            for key, noun in zip(("edges", "nodes"), nouns, strict=True)
        }
        kind, depth = first_offered(kinds, state.patterns), first_offered(_ROUNDS, state.round)
        label = names.index(first_offered(names, state.toward)) if names else 0
        self.kind.offer(kinds, kind)
        self.round.offer(_ROUNDS, depth)
        self.toward.offer({name: name for name in names}, names and names[label])
        self.form.setVisible(len(names) > 1)
        deletions = self._deletions(model, trace, kind)
        drawn = None
        if deletions is not None:
            scope, ratio = (collection, model.identity, kind), self.devicePixelRatioF()
            drawn = self._ranked.get(
                scope, _illustrated, deletions, depth, label, workspace.theme, ratio
            )
        self.patterns = [pattern for pattern, _ in drawn or ()]
        self.list.show_rows([_row(*each) for each in drawn or ()], workspace.theme)
        noun, found = nouns[kind == "nodes"], self._examiner.get(model, trace, ())
        if deletions is not None:
            sentence = sentences.patterns_sentence(deletions, noun, label)
        else:
            sentence = (
                "It starts when training ends or pauses."
                if self.training.is_running
                else "Measuring…"
            )
        self.say(f"Which {noun}s matter?", self._measured.error or self._ranked.error or sentence)
        self.note.say(None if found is None else sentences.other_class_note(found.why, label))
        pane = self._examiner.last_pane() if found is None else self._examiner.pane(found)
        return Display((pane or Pane(workspace.sheet, self.panel.blank("")),), has_epochs=True)

    def _deletions(self, model: Model, trace: Trace, kind: str) -> Deletions | None:
        """Too slow to follow the epochs as they pass."""
        if self.training.is_running:
            self._measured.clear()
            return None
        collection = self.workspace.document.collection
        scope = collection, model.identity, trace.epoch, kind
        found = self._measured.get(scope, measure, model, collection, trace.epoch, kind == "edges")
        return found or self._measured.partial

    def _open(self, at: int) -> None:
        document, sheet, examples = (
            self.workspace.document,
            self.workspace.sheet,
            self.patterns[at].examples,
        )
        members = [each.graph for each in examples]
        is_shown = document.member in members and len(sheet.selected_nodes) > 0
        example = examples[(members.index(document.member) + 1) % len(members) if is_shown else 0]
        document.show_member(example.graph)
        sheet.select(example.ends)


def _row(pattern: RankedPattern, picture: QImage) -> Row:
    detail = f"{pattern.count:,} in {counted(pattern.graph_count, 'graph')}"
    return Row(pattern.name, pattern.effect, detail=detail, picture=picture)
