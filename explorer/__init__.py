"""GNN Explorer: see what a graph neural network can and cannot tell apart.

Importing this package loads neither Qt nor torch.
"""

import warnings

from explorer.api.experiments import diagnose, sweep
from explorer.api.explaining import explain
from explorer.api.graphs import export, from_pyg_dataset, layout, load
from explorer.api.links import likely_links
from explorer.api.models import apply, by_hand, train
from explorer.api.power import power, smallest_pair
from explorer.api.projects import load_project, save_project
from explorer.api.results import export_table, table
from explorer.api.window import show
from explorer.api.wl import ceiling, census, compare, lookalikes, refine
from explorer.api.wrapping import wrap
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph

# Of torch. Set here, since numba, compiling on another thread, would undo a filter added later.
warnings.filterwarnings("ignore", "Sparse (CSR tensor support|invariant checks)", UserWarning)

__all__ = [
    "Collection",
    "Graph",
    "InputError",
    "apply",
    "by_hand",
    "ceiling",
    "census",
    "compare",
    "diagnose",
    "explain",
    "export",
    "export_table",
    "from_pyg_dataset",
    "layout",
    "likely_links",
    "load",
    "load_project",
    "lookalikes",
    "power",
    "refine",
    "save_project",
    "show",
    "smallest_pair",
    "sweep",
    "table",
    "train",
    "wrap",
]
