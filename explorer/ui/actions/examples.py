from explorer.files.catalog import CATALOG
from explorer.ui.actions.action import Action


def _example(name: str) -> Action:
    entry = CATALOG[name]
    is_first_group = entry.group == next(iter(CATALOG.values())).group
    menu = "E&xamples" if is_first_group else f"E&xamples/{entry.group}"
    return Action(f"open {name}", menu, entry.title, entry.about, lambda window: window.open(name))


ACTIONS = tuple(map(_example, CATALOG))
