"""Dialogs that make a graph, and show it while it is being described."""

from explorer.ui.makers.edge_list import EdgeListDialog
from explorer.ui.makers.generator import GeneratorDialog

__all__ = ["EdgeListDialog", "GeneratorDialog"]
