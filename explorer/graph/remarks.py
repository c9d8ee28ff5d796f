"""What opening a source guessed, skipped or added stays with it, to be told to the user."""

from dataclasses import replace
from typing import cast

from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph


def noting[Data: Graph | Collection](data: Data, *remarks: str) -> Data:
    graph = replace(nodes_of(data), remarks=(*nodes_of(data).remarks, *remarks))
    source: Graph | Collection = data
    return cast(Data, replace(source, union=graph) if isinstance(source, Collection) else graph)
