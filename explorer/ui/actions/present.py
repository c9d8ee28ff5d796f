from explorer.ui.actions.action import Action
from explorer.ui.presenting import Presenter


def action(presenter: Presenter) -> Action:
    return Action(
        "present",
        "&View",
        "P&resent",
        "Full screen and large, for a projector; Page Down and Page Up then step",
        lambda _: presenter.toggle(),
        ("F11",),
        starts_section=True,
        is_checked=lambda w: w.is_presenting,
    )
