"""Write the built-in examples with their positions, so that they open without a layout."""

import networkx as nx

import explorer
from explorer.paths import RESOURCES


def write(stem, network, positions=None):
    if positions is None:
        positions = explorer.layout(explorer.Graph.from_edges(list(network.edges)))
    for node, (x, y) in zip(network, positions, strict=True):
        network.nodes[node].update(x=round(float(x), 3), y=round(float(y), 3))
    nx.write_graphml(network, RESOURCES / "examples" / f"{stem}.graphml", named_key_ids=True)


def karate():
    club = nx.karate_club_graph()
    network = nx.Graph()
    network.add_nodes_from((node, {"target": side}) for node, side in club.nodes(data="club"))
    network.add_edges_from(club.edges)
    write("karate", network)


def tree(height=4):
    network = nx.balanced_tree(2, height)
    positions = []
    for node in network:
        level = (node + 1).bit_length() - 1
        network.nodes[node]["target"] = f"level {level}"
        positions.append(((node + 1.5 - 2**level) * 2 ** (height - level), -2 * level))
    write("tree", network, positions)


def grid(side=7):
    network = nx.grid_2d_graph(side, side)
    write("grid", nx.convert_node_labels_to_integers(network), list(network))


if __name__ == "__main__":
    karate()
    tree()
    grid()
