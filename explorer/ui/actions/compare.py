from explorer.ui.actions.action import Action

ACTIONS: tuple[Action, ...] = ()
