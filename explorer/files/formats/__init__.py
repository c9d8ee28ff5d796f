"""One file per format, and the tables that name them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from explorer.files.formats import linqs, matlab
from explorer.files.formats.dot import read_dot
from explorer.files.formats.gexf import read_gexf, write_gexf
from explorer.files.formats.gml import read_gml
from explorer.files.formats.graph6 import read_graph6, write_graph6
from explorer.files.formats.graphml import read_graphml, write_graphml
from explorer.files.formats.json_graph import read_json
from explorer.files.formats.matrix_market import read_matrix_market
from explorer.files.formats.networkx_edges import write_ncol, write_networkx_edges
from explorer.files.formats.npz import read_npz
from explorer.files.formats.pajek import read_pajek
from explorer.files.formats.sdf import read_sdf
from explorer.files.formats.smiles import read_smi
from explorer.files.formats.xgmml import read_xgmml
from explorer.files.members import PACKED_SUFFIXES
from explorer.files.tables.edges import write_edge_table
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.work import Work


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    read: Callable[[bytes], Work[Graph | Collection]] | None = None  # None for tables and layouts
    signature: bytes | None = None  # a pattern that tells it from a file's start, whatever its name
    is_plain_text: bool = False  # and so does not say what its encoding is


@dataclass(frozen=True)
class Writer:
    title: str
    suffixes: tuple[str, ...]
    write: Callable[[Graph], Iterator[str]]
    leaves_out: str = ""  # what the format has no place for


TEXT_TABLE = Format(
    "Edge list or table",
    (".txt", ".csv", ".tsv", ".edges", ".edgelist", ".el", ".ncol", ".adjlist", ".dat", ""),
)
WORKBOOK = Format("Spreadsheet", (".xlsx", ".xlsm", ".xls", ".ods"))
FORMATS = (
    TEXT_TABLE,
    WORKBOOK,
    Format("GraphML", (".graphml", ".xml"), read_graphml, rb"(?s)(<.*?)?<graphml\b"),
    Format("GEXF", (".gexf",), read_gexf, rb"(?s)(<.*?)?<gexf\b"),
    Format("XGMML", (".xgmml",), read_xgmml, rb"(?s)(<.*?)?<graph\s[^>]*XGMML"),
    Format("GML", (".gml",), read_gml, rb"((Creator|Version).*+\s++)*+graph\s*\[", True),
    Format(
        "Pajek",
        (".net", ".paj", ".pajek"),
        read_pajek,
        rb"(?i)(%.*+\s++)*+\*(vertices|network) ",
        True,
    ),
    Format("DOT", (".dot", ".gv"), read_dot, rb"(strict\s+)?(di)?graph\b[^\n{]*\s*\{\s", True),
    Format("Matrix Market", (".mtx", ".mm"), read_matrix_market, rb"%+MatrixMarket", True),
    Format(
        "Node-link or Cytoscape JSON",
        (".json", ".cyjs", ".jsonl"),
        read_json,
        rb'[\[\s]*\{\s*"',
        True,
    ),
    Format("graph6", (".g6", ".graph6"), read_graph6, rb">>graph6<<"),
    Format("NumPy archive", (".npz",), read_npz),
    Format("MATLAB", (".mat",), matlab.read_mat, matlab.SIGNATURE),
    Format("SMILES", (".smi", ".smiles"), read_smi, is_plain_text=True),
    Format("SDF", (".sdf", ".sd", ".mol"), read_sdf, is_plain_text=True),
    Format("LINQS", linqs.PARTS),
    Format("Packed", PACKED_SUFFIXES),
)

_NOT_IN_EDGE_LISTS = "node attributes, features and positions"
WRITERS = (
    Writer("GraphML", (".graphml",), write_graphml),
    Writer("GEXF", (".gexf",), write_gexf),
    Writer("Edge list, with commas", (".csv",), partial(write_edge_table, ","), _NOT_IN_EDGE_LISTS),
    Writer(
        "Edge list, with tabs",
        (".tsv", ".txt", ".edges"),
        partial(write_edge_table, "\t"),
        _NOT_IN_EDGE_LISTS,
    ),
    Writer(
        "Edge list for networkx",
        (".edgelist",),
        write_networkx_edges,
        f"the direction, nodes without edges, {_NOT_IN_EDGE_LISTS}",
    ),
    Writer("Edge list for igraph", (".ncol",), write_ncol, "all but the edges' ends and weights"),
    Writer("graph6", (".g6", ".graph6"), write_graph6, "ids, attributes, features and positions"),
)
