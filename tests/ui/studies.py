"""Small data of every kind that people bring, each with what they would want to learn from it."""

import numpy as np

from explorer import Graph
from explorer.api.window import what_to_show
from tests.support import random_graph
from tests.ui.awkward_graphs import AWKWARD

MOLECULES = (
    "CCO CC(C)=O c1ccccc1 C CC#N OC(=O)CN C1CCCCC1 c1ccncc1 CCCl [Na+].[Cl-] C=CC=C CN(C)C "
    "O=[N+]([O-])c1ccccc1 CCCCCC CC(C)O NCCO"
)


def people(random):
    """Text and numbers on nodes and edges, with gaps and with text that looks like markup."""
    generator = np.random.default_rng(random.randrange(100))
    nodes, directed = random.choice([12, 40, 90]), random.random() < 0.3
    edges = random_graph(nodes, 2 * nodes).edges
    size = generator.uniform(1, 9, nodes)
    return Graph.from_edges(
        edges,
        directed=directed,
        ids=[f"<b>{at} & é" for at in range(nodes)],
        node_attributes={
            "target": generator.choice(["<i>a", "b & c", "=d", ""], nodes),
            "note": [f"likes {at % 5} cats and {at % 3} dogs" for at in range(nodes)],
            "size": np.where(size < 2, np.nan, size),
            "price": 9000 * size,
        },
        edge_attributes={
            "weight": generator.uniform(0, 3, len(edges)).round(),
            "sign": generator.normal(size=len(edges)),
            "tie": generator.choice(["friend", "<u>kin", ""], len(edges)),
        },
    )


def molecules(folder):
    rows = [f"{smiles},{17.3 * at},{'ab'[at % 2]}" for at, smiles in enumerate(MOLECULES.split())]
    path = folder / "molecules.csv"
    path.write_text("\n".join(["smiles,boils,kind", *rows]))
    return path


def own_module(random):
    from tests.gnn.wrapped import modules

    if random.random() < 0.3:
        return what_to_show(modules.graph_data(), model=modules.GraphClassifier())
    module, _ = modules.node_model(random.choice(list(modules.NODE_MODELS)))
    return what_to_show(modules.node_data(directed=random.random() < 0.5), model=module)


def studies(random, folder):
    """By name: what to open, and the choices to train with, or None if it brings its model."""
    edges = random.choice([None, "none", "weight", "tie", ["sign", "tie"]])
    awkward = random.choice([name for name in AWKWARD if name != "hub"])
    return {
        "classes": (lambda: random.choice(["karate", "witness", "lookup", "counting"]), {}),
        "text and edge values": (lambda: people(random), {"target": "target", "edges": edges}),
        "a quantity": (lambda: people(random), {"target": random.choice(["price", "size"])}),
        "links": (lambda: people(random), {"task": "links", "edges": edges}),
        "no labels": (lambda: random.choice(["tree", "grid"]), {}),
        "molecules": (lambda: molecules(folder), {"target": random.choice(["boils", "kind"])}),
        "an awkward graph": (AWKWARD[awkward], {}),
        "own module": (lambda: own_module(random), None),
    }
