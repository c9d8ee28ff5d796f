"""Everything that opens by name: built-in examples, and datasets that are downloaded once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from explorer.files.benchmark_sets import (
    load_brec,
    load_esol,
    load_graph6_set,
    load_heterophilous,
    load_mutagenicity,
    load_tu_set,
)
from explorer.files.reading import read_file
from explorer.graph.attention_examples import lookup, witnesses
from explorer.graph.collection import Collection
from explorer.graph.counting_example import counting
from explorer.graph.graph import Graph
from explorer.graph.planted_motif import planted_motif
from explorer.graph.toy_collections import shapes, skip_links
from explorer.paths import RESOURCES
from explorer.work import Work, in_one_step


@dataclass(frozen=True)
class Entry:
    title: str
    group: str  # its section of the Examples menu
    about: str
    load: Callable[[str], Work[Graph | Collection]]  # given the title
    training: Mapping[str, object] = field(default_factory=dict)  # settings that show its point
    rivals: tuple[str, ...] = ()  # the models that it sets against each other


def _shipped(stem: str, title: str) -> Work[Graph]:
    graph = yield from read_file(RESOURCES / "examples" / f"{stem}.graphml")
    assert isinstance(graph, Graph)
    return replace(graph, name=title)


def _planetoid(title: str) -> Work[Graph]:
    from explorer.files.planetoid import load_planetoid

    return (yield from load_planetoid(title))


_SMALL, _DATASETS = "Small graphs", "Datasets (downloaded once)"

CATALOG = {
    "karate": Entry(
        "Karate club",
        _SMALL,
        "Friendships in a karate club that later split in two (Zachary, 1977). The target is "
        "the side that each member took.",
        partial(_shipped, "karate"),
    ),
    "tree": Entry(
        "Binary tree",
        _SMALL,
        "WL finds the levels of this tree, working inward from the leaves and the root.",
        partial(_shipped, "tree"),
    ),
    "grid": Entry(
        "Grid",
        _SMALL,
        "In each round, the news of the border travels one step further inward.",
        partial(_shipped, "grid"),
    ),
    "shapes": Entry(
        "Shapes",
        _SMALL,
        "200 chains, rings, ladders and wheels, disguised by random twigs. The target is each "
        "graph's shape.",
        lambda _: in_one_step(shapes),
    ),
    "motif": Entry(
        "Planted motif",
        _SMALL,
        "200 made-up molecules, which are active if they have an N bonded to two O. Does the model "
        "find that? See the Explain tab.",
        partial(in_one_step, planted_motif),
        {"model": "gin", "layers": 2, "epochs": 60},
    ),
    "skip-links": Entry(
        "Skip links",
        _SMALL,
        "200 rings of 41 nodes, each with links that skip ahead; the target is one of 10 skips "
        "(Murphy et al., 2019). All look alike to WL, so a GNN needs inputs such as closed walks.",
        lambda _: in_one_step(skip_links),
    ),
    "counting": Entry(
        "Count the neighbors",
        _SMALL,
        "Every node has the input 1, and the target is how many neighbors it has. GIN's sum counts "
        "them. A mean of equal vectors cannot, nor can attention: see the Train tab.",
        partial(in_one_step, counting),
        {"layers": 1, "epochs": 150},
        ("sage", "gat", "gin"),
    ),
    "witness": Entry(
        "One witness",
        _SMALL,
        "The leaves of each star name a class, and only the one marked ! knows the center's. "
        "A GAT must learn to listen to it: see the Attend tab.",
        partial(in_one_step, witnesses),
        {"model": "gat", "layers": 1, "epochs": 150, "learning_rate": 0.05},
    ),
    "lookup": Entry(
        "Dictionary lookup",
        _SMALL,
        "Query 2? must fetch the letter of entry 2. One GATv2 head can; one GAT head cannot, since "
        "it ranks the entries alike for every query (Brody et al., 2022): see the Attend tab.",
        partial(in_one_step, lookup),
        {
            "model": "gat",
            "gatv2": True,
            "separate_features": True,
            "layers": 1,
            "epochs": 300,
            "learning_rate": 0.2,
            "weight_decay": 0.002,
        },
    ),
    "cora": Entry(
        "Cora",
        _DATASETS,
        "Papers, their citations and their words; the target is one of 7 topics (Sen et al., "
        "2008; split by Yang et al., 2016).",
        _planetoid,
    ),
    "citeseer": Entry(
        "CiteSeer",
        _DATASETS,
        "Papers, their citations and their words; the target is one of 6 topics (Sen et al., "
        "2008; split by Yang et al., 2016).",
        _planetoid,
    ),
    "texas": Entry(
        "Texas",
        _DATASETS,
        "183 linked web pages, whose neighbors are mostly of another class; the target is one of "
        "5 kinds of page (CMU's WebKB; ten splits by Pei et al., 2020).",
        load_heterophilous,
    ),
    "minesweeper": Entry(
        "Minesweeper",
        _DATASETS,
        "A board of 100 by 100 cells; the target is whether a cell is a mine, which only its "
        "neighbors' counts tell (ten splits; Platonov et al., 2023).",
        load_heterophilous,
    ),
    "mutag": Entry(
        "MUTAG",
        _DATASETS,
        "188 molecules; the target is whether each causes mutations (Debnath et al., 1991; from "
        "TUDataset, Morris et al., 2020).",
        load_tu_set,
    ),
    "mutagenicity": Entry(
        "Mutagenicity",
        _DATASETS,
        "4,337 molecules with their hydrogens; the target is whether each causes mutations "
        "(Kazius et al., 2005; from TUDataset, Morris et al., 2020).",
        load_mutagenicity,
    ),
    "esol": Entry(
        "ESOL",
        _DATASETS,
        "1,128 molecules; the target is their measured solubility in water, as log mol/L "
        "(Delaney, 2004; from DeepChem).",
        load_esol,
    ),
    "proteins": Entry(
        "PROTEINS",
        _DATASETS,
        "1,113 proteins; the target is whether each is an enzyme (Borgwardt et al., 2005; from "
        "TUDataset, Morris et al., 2020).",
        load_tu_set,
    ),
    "imdb-binary": Entry(
        "IMDB-BINARY",
        _DATASETS,
        "1,000 circles of actors who played together; the target is the genre (Yanardag and "
        "Vishwanathan, 2015; from TUDataset, Morris et al., 2020).",
        load_tu_set,
    ),
    "graph8c": Entry(
        "graph8c",
        _DATASETS,
        "All 11,117 connected graphs of 8 nodes (McKay's collection; Balcilar et al., 2021).",
        load_graph6_set,
    ),
    "sr25": Entry(
        "sr25",
        _DATASETS,
        "The 15 strongly regular graphs of 25 nodes, which all look alike to WL (McKay's "
        "collection; Balcilar et al., 2021).",
        load_graph6_set,
    ),
    "brec": Entry(
        "BREC",
        _DATASETS,
        "400 pairs of different graphs that WL cannot tell apart; pair p is graphs 2p and 2p + 1 "
        "(Wang and Zhang, 2023).",
        load_brec,
    ),
}


def example_of(data: Graph | Collection) -> Entry | None:
    return next((entry for entry in CATALOG.values() if entry.title == data.name), None)


def suggested_training(data: Graph | Collection) -> Mapping[str, object]:
    """The settings that come with the example of this name, if any do."""
    return {} if (entry := example_of(data)) is None else entry.training
