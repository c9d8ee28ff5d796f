"""Menu and toolbar actions, declared as data: one module per menu, in the menu bar's order."""

from explorer.ui.actions import compare, edit, examples, file, help, present, tours, view
from explorer.ui.actions.action import Action
from explorer.ui.presenting import Presenter
from explorer.ui.saving.opener import Opener
from explorer.ui.saving.saver import Saver
from explorer.ui.tours.guide import Guide


def all_actions(saver: Saver, opener: Opener, guide: Guide, presenter: Presenter) -> list[Action]:
    actions = [
        *file.actions(saver, opener),
        *edit.ACTIONS,
        *view.ACTIONS,
        present.action(presenter),
        *examples.ACTIONS,
        *compare.ACTIONS,
        *tours.actions(guide),
    ]
    actions.append(help.shortcuts_action(actions))
    return actions
