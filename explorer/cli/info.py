from dataclasses import asdict

from explorer.analysis.labels import label_facts
from explorer.cli.common import AsJson, Source, Undirected, open_source, report
from explorer.files.sources import contents, describe
from explorer.graph.collection import Collection, nodes_of


def command(source: Source, undirected: Undirected = False, as_json: AsJson = False) -> None:
    """Say what a source holds."""
    loaded = open_source(source, undirected)
    graph = nodes_of(loaded)
    features = 0 if graph.features is None else graph.features.shape[1]
    labels = label_facts(loaded)
    facts = {
        "graphs": len(loaded) if isinstance(loaded, Collection) else 1,
        "nodes": graph.node_count,
        "edges": graph.edge_count,
        "self_loops": graph.self_loop_count,
        "directed": graph.directed,
        "merged_edges": graph.merged_edges,
        "remarks": list(graph.remarks),
        "features": features,
        **asdict(labels),
        "positions": graph.positions is not None,
        "node_attributes": list(graph.node_attributes),
        "edge_attributes": list(graph.edge_attributes),
    }
    report(as_json, facts, filter(None, [describe(loaded), contents(loaded), labels.sentence]))
