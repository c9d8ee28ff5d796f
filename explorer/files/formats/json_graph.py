"""Graphs in JSON: node-link (networkx, D3, vis.js, graphology), JGF, Cytoscape, Neo4j's lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import Draft, DraftValues, collected
from explorer.files.encodings import decode
from explorer.files.values import text_column
from explorer.graph.collection import Collection
from explorer.graph.columns import value_text
from explorer.graph.graph import Graph
from explorer.graph.remarks import noting
from explorer.work import Progress, Work

Item = dict[str, Any]
_ENDS = (("source", "target"), ("from", "to"), ("start", "end"))
_SPACE = re.compile(r"\s*")


def read_json(content: bytes) -> Work[Graph | Collection]:
    documents = []
    for document in _documents(decode(content)):
        documents.append(document)
        yield Progress("Reading JSON")
    whole = documents[0] if len(documents) == 1 else documents
    wrapped = _wrapped_graphs(whole)
    if not wrapped:
        return (yield from _graph(whole))
    graphs, values = [], DraftValues()
    for number, inner in enumerate(wrapped):
        if inner.get("hyperedges"):
            raise InputError("it has hyperedges, and here an edge joins two nodes.")
        # The JSON Graph Format is directed unless it says otherwise. It has no "links".
        graphs.append((yield from _graph({"directed": "links" not in inner, **inner})))
        if isinstance(inner.get("metadata"), dict):
            _put(values, number, inner["metadata"])
    return (yield from collected(graphs, values))


def _wrapped_graphs(whole: Any) -> list[Item]:
    if not isinstance(whole, dict) or "nodes" in whole:
        return []
    graphs = whole.get("graphs", [whole.get("graph")])
    fits = isinstance(graphs, list) and all(isinstance(g, dict) and "nodes" in g for g in graphs)
    return graphs if fits else []


def _graph(whole: Any) -> Work[Graph]:
    nodes, edges = _nodes_and_edges(whole)
    draft = Draft()
    draft.directed = _is_directed(whole)
    draft.y_down = any("position" in node for node in nodes[:1])  # as Cytoscape draws
    yield from _add_edges(draft, edges)
    rows = []
    for number, node in enumerate(nodes):
        rows.append(_flat(node))
        if number % 2000 == 0:
            yield Progress("Reading nodes", number / len(nodes))
    ends = set(draft.mentioned)
    may_be_places = not ends.difference(map(str, range(len(nodes))))
    # networkx 1 always wrote places, and its early versions wrote the graph's values as a list.
    is_old = isinstance(whole, dict) and isinstance(whole.get("graph"), list)
    key = None if may_be_places and is_old else _id_key(rows, ends, may_be_places)
    ids = [] if key else _own_ids(rows)
    for number, values in enumerate(rows):
        if key and key not in values:
            raise InputError(f"node {number + 1:,} has no '{key}'.")
        row = draft.add_node(_text(values.pop(key)) if key else str(number))
        if ids:
            del values["id"]
        _put(draft.node_values, row, values)
        if number % 2000 == 0:
            yield Progress("Collecting values", number / len(nodes))
    graph = yield from draft.finish()
    if not ids:
        return graph
    graph = replace(graph, ids=(yield from text_column(ids)))
    return noting(graph, "the edges name their ends by place in the list of nodes")


def _add_edges(draft: Draft, edges: list[Item]) -> Work[None]:
    for number, edge in enumerate(edges):
        values = _flat(edge)
        names = _end_names(values)
        source, target = (_end(values.pop(name)) for name in names) if names else ("", "")
        if not source or not target:
            raise InputError(
                f"edge {number + 1:,} needs two nodes, and lacks a source or a target."
            )
        directed = values.pop("directed", draft.directed) and not values.pop("undirected", False)
        _put(draft.edge_values, draft.add_edge(source, target, bool(directed)), values)
        if number % 2000 == 0:
            yield Progress("Reading edges", number / len(edges))


def _documents(text: str) -> Iterator[Any]:
    # Calling a Python function for each object lets other threads run.
    decoder = json.JSONDecoder(object_hook=lambda item: item)
    place = len(text) - len(text.lstrip())
    try:
        while place < len(text):
            document, place = decoder.raw_decode(text, place)
            yield document
            place = next(_SPACE.finditer(text, place)).end()
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: this is broken JSON ({error.msg}).") from error
    except ValueError as error:
        raise InputError("it holds a number that is too long.") from error
    except RecursionError:
        limits.check_nesting(limits.MOST_NESTING + 1)


def _nodes_and_edges(whole: Any) -> tuple[list[Item], list[Item]]:
    elements = whole.get("elements", whole) if isinstance(whole, dict) else whole
    if isinstance(elements, list) and elements and all(isinstance(e, dict) for e in elements):
        parts: tuple[list[Item], list[Item]] = [], []
        for item in elements:
            values = _flat(item)
            names_ends = "source" in values and "target" in values  # even if one is null
            parts[names_ends or _end_names(values) is not None].append(item)
        return parts
    if not isinstance(elements, dict) or elements.keys().isdisjoint(("nodes", "links", "edges")):
        raise InputError("it has no 'nodes' with 'links' or 'edges', and no 'elements'.")
    nodes = elements.get("nodes", [])
    edges = elements.get("links") or elements.get("edges") or elements.get("rels") or []
    if isinstance(nodes, dict) and all(isinstance(node, dict) for node in nodes.values()):
        nodes = [{**node, "id": key} for key, node in nodes.items()]
    if not isinstance(nodes, list) or not isinstance(edges, list):
        raise InputError("its nodes and its edges must be lists.")
    if "adjacency" in elements:
        raise InputError("this is networkx's adjacency form. Save it with node_link_data.")
    return (
        [node if isinstance(node, dict) else {"id": node} for node in nodes],
        [edge if isinstance(edge, dict) else _listed_edge(edge) for edge in edges],
    )


def _listed_edge(edge: Any) -> Item:
    names = ("source", "target", "weight")
    return dict(zip(names, edge, strict=False)) if isinstance(edge, list) else {}


def _is_directed(whole: Any) -> bool:
    if isinstance(whole, list):
        return any(item.get("type") == "relationship" for item in whole)  # Neo4j
    options = whole.get("options")
    kind = options.get("type") if isinstance(options, dict) else None
    return (
        whole.get("directed") in (True, "true") or kind in ("directed", "mixed") or "rels" in whole
    )


def _flat(item: Item) -> Item:
    """Its own values, with those that a format keeps one level down."""
    if isinstance(item.get("data"), dict) and "id" not in item and not _end_names(item):
        position = item.get("position")  # the rest is Cytoscape's state, such as "selected"
        return {**item["data"], **(position if isinstance(position, dict) else {})}
    values = dict(item)
    for name in ("attributes", "properties", "metadata", "data"):
        if isinstance(values.get(name), dict):
            values = {**values.pop(name), **values}
    return values


def _end_names(values: Item) -> tuple[str, str] | None:
    for source, target in _ENDS:
        if values.get(source) is not None and values.get(target) is not None:
            return source, target
    return None


def _end(end: Any) -> str:
    """D3 and Neo4j put the whole node there."""
    return _text(end.get("id", end.get("index")) if isinstance(end, dict) else end)


def _id_key(nodes: list[Item], ends: set[str], may_be_places: bool) -> str | None:
    """The value by which edges name nodes; None if they use places in the list."""
    unmatched = {}
    for key in ("id", "key", "name", "label"):
        if nodes and key in nodes[0]:
            unmatched[key] = len(ends.difference(_text(node.get(key)) for node in nodes))
            if not unmatched[key]:
                return key
    return None if may_be_places else min(unmatched, key=unmatched.__getitem__, default=None)


def _own_ids(nodes: list[Item]) -> list[str]:
    """The ids of nodes that edges name by place, if each has one of its own."""
    ids = [_text(node.get("id")) for node in nodes]
    return ids if all(ids) and len(set(ids)) == len(ids) else []


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return value_text(value).encode(errors="replace").decode()  # JSON can spell half a character


def _put(values: DraftValues, row: int, item: Item) -> None:
    for name, value in item.items():
        if isinstance(value, str):
            values.text_names.add(name)
        values.put(row, name, _text(value))
