"""The groups of a collection's graphs that WL never separates."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Picker, button, row
from explorer.ui.widgets.listing import Listing
from explorer.ui.widgets.text import Label
from explorer.wl.census import Census, Lookalikes, lookalikes_sentence, sort_lookalikes
from explorer.wl.comparison import retold
from explorer.wording import counted, listed
from explorer.work import Work

Groups = tuple[list[list[int]], list[str], str]  # members, a line for each group, and the sum


def _kind(group: Lookalikes) -> str:
    if group.fooled_pairs:
        return "Fooled"
    if group.undecided:
        return "Open"
    return "Labels differ" if group.relabeled_pairs else "Duplicates"


def _groups(census: Census) -> Work[Groups]:
    """Until the exact searches are done, the groups are listed as WL alone knows them."""
    members = [group.tolist() for group in census.groups()]
    lines = [listed(f"#{index}" for index in group) for group in members]
    groups = yield from retold(sort_lookalikes(census), partial=(members, lines, ""))
    groups.sort(key=lambda group: not group.fooled_pairs)
    lines = [f"{_kind(group)}:  {group.text()}" for group in groups]
    return [group.members for group in groups], lines, lookalikes_sentence(groups)


class LookalikesView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._groups: Derived[Groups] = workspace.derived("Telling duplicates from fooled pairs")
        self._members: list[list[int]] = []
        self._group: list[int] = []
        self._pair = [0, 0]
        self.summary = Label()
        tip = (
            "= joins true copies, ≈ graphs that differ only in labels that WL was not given, and "
            "≠ different graphs. Click a group to pick two of it."
        )
        self.groups = Listing("Graphs that WL never separates", tip, self._pick_group)
        self.groups.doubleClicked.connect(self._compare)
        self.first = Picker("First graph", "One graph of the group.", lambda at: self._pick(0, at))
        self.second = Picker("Second graph", "Another one.", lambda at: self._pick(1, at))
        self.compare_button = button(
            "Compare", "Put these two side by side.", self._compare, primary=True
        )
        self._pair_row = row(
            self.first, Label("and", wraps=False), self.second, self.compare_button
        )
        for picker in (self.first, self.second):
            picker.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.summary)
        layout.addWidget(self.groups, 1)
        layout.addWidget(self._pair_row)
        workspace.document.opened.connect(lambda: self._groups.clear())

    def hideEvent(self, event: QHideEvent) -> None:
        if self._groups.error:  # a cancelled search starts again when the user comes back
            self._groups.clear()

    def show_census(self, census: Census, depth: int) -> tuple[str, str]:
        """Returns the heading and the sentence."""
        found = self._groups.get(census, _groups, census) or self._groups.partial
        members, lines, summary = found or ([], [], "")
        self.summary.say(summary or self._groups.error or "Telling duplicates from fooled pairs…")
        self.groups.show_lines(lines)
        if members is not self._members:
            self._members, self._group = members, next(iter(members), [])
            self._pair = self._group[:2] or [0, 0]
        group = self._group
        for picker, member in zip((self.first, self.second), self._pair, strict=True):
            picker.offer({index: f"#{index}" for index in sorted(group)}, member)
        self._pair_row.setVisible(bool(group))
        distinct = census.graphs.class_count(depth)
        return (
            f"{distinct:,} distinct of {counted(len(census.collection), 'graph')}",
            census.sentence(depth),
        )

    def _pick_group(self, index: int) -> None:
        self._group = self._members[index]
        self._pair = self._group[:2]
        self._workspace.document.show_member(self._pair[0])

    def _pick(self, side: int, member: int) -> None:
        self._pair[side] = member
        self._workspace.document.show_member(member)

    def _compare(self) -> None:
        self._workspace.document.show_members(*self._pair)
        self._workspace.document.set_comparing(True)
