"""Menu and toolbar actions, declared as data: one module per menu, in the menu bar's order."""

from explorer.ui.actions import (
    compare,
    edit,
    examples,
    file,
    help,
    tours,
    view,
)

ACTIONS = (
    *file.ACTIONS,
    *edit.ACTIONS,
    *view.ACTIONS,
    *examples.ACTIONS,
    *compare.ACTIONS,
    *tours.ACTIONS,
    *help.ACTIONS,
)
