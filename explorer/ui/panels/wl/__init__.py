"""The WL tab: one graph round by round, two graphs compared, or a whole collection."""

from explorer.ui.panels.wl.panel import WLPanel

__all__ = ["WLPanel"]
