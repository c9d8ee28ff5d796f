from explorer.files.catalog import CATALOG
from explorer.models.hand_weights import hand_kinds
from explorer.ui.actions.action import Action
from explorer.ui.shell import Shell


def _example(name: str) -> Action:
    entry = CATALOG[name]
    is_first_group = entry.group == next(iter(CATALOG.values())).group
    menu = "E&xamples" if is_first_group else f"E&xamples/{entry.group}"
    return Action(f"open {name}", menu, entry.title, entry.about, lambda window: window.open(name))


def _by_hand(name: str, title: str) -> Action:
    def start(window: Shell) -> None:
        window.tabs.set_by_hand(name)

    about = f"A tiny {title} whose weights you type, worked out step by step"
    return Action(f"{name} by hand", "E&xamples/By &hand", title, about, start)


ACTIONS = (
    *map(_example, CATALOG),
    *(_by_hand(name, kind.title) for name, kind in hand_kinds().items()),
)
