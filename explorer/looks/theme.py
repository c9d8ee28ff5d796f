"""The light and the dark scheme."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    is_dark: bool
    canvas: str
    window: str
    card: str  # inputs and boxes that stand on the window
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_wash: str
    edge: str
    blank_node: str  # a node about which there is nothing to say
    warning: str
    warning_wash: str


LIGHT = Theme(
    is_dark=False,
    canvas="#ffffff",
    window="#f5f6f8",
    card="#ffffff",
    border="#dcdfe5",
    text="#1b2130",
    muted="#5d6678",
    accent="#2f5fd9",
    on_accent="#ffffff",
    accent_wash="#e3eafc",
    edge="#8993a6",
    blank_node="#cdd3de",
    warning="#b3261e",
    warning_wash="#fdecea",
)

DARK = Theme(
    is_dark=True,
    canvas="#14171d",
    window="#1c2028",
    card="#262b35",
    border="#373e4c",
    text="#e8ebf1",
    muted="#9da6b7",
    accent="#7fa5ff",
    on_accent="#10141c",
    accent_wash="#283552",
    edge="#6f7a8e",
    blank_node="#4a5364",
    warning="#ff9d94",
    warning_wash="#43262a",
)
