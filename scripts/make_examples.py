"""Write the built-in examples with their positions, so that they open without a layout.

Run it from the project's root: python -m scripts.make_examples
"""

import networkx as nx
import numpy as np

import explorer
from explorer.graph.generators import generate
from explorer.graph.geometry import typical_spacing
from explorer.paths import RESOURCES
from tests.graph.drawings import clearances, crossings, nearest_distances

ASPECT = 1.68  # of the canvas in a window of the default size
SEEDS = 1000


def clearest(graph):
    """Of many layouts, stretched to fill the canvas, the one that is easiest to read."""

    def stretched(seed):
        positions = explorer.layout(graph, seed=seed)
        positions *= [ASPECT, 1] / np.ptp(positions, axis=0)
        return positions / typical_spacing(positions)

    def clutter(positions):
        grazes = np.maximum(0.45 - clearances(graph, positions), 0).sum()
        crowding = np.maximum(0.9 - nearest_distances(positions), 0).sum()
        return crossings(graph, positions) + 15 * (grazes + crowding)

    return min(map(stretched, range(SEEDS)), key=clutter)


def write(stem, network, positions):
    for node, (x, y) in zip(network, positions, strict=True):
        network.nodes[node].update(x=round(float(x), 3), y=round(float(y), 3))
    nx.write_graphml(network, RESOURCES / "examples" / f"{stem}.graphml", named_key_ids=True)


def karate():
    club = nx.karate_club_graph()
    network = nx.Graph()
    network.add_nodes_from((node, {"target": side}) for node, side in club.nodes(data="club"))
    network.add_edges_from(club.edges)
    write("karate", network, clearest(explorer.Graph.from_edges(list(network.edges))))


def tree(height=4):
    network = nx.balanced_tree(2, height)
    for node in network:
        level = (node + 1).bit_length() - 1
        network.nodes[node]["target"] = f"level {level}"
    write("tree", network, generate("tree", children=2, height=height).positions)


def grid(side=7):
    network = nx.grid_2d_graph(side, side)
    write("grid", nx.convert_node_labels_to_integers(network), list(network))


if __name__ == "__main__":
    karate()
    tree()
    grid()
