"""The features and attributes that a model reads, by name, and what it is to go without each."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from explorer.arrays import Ints, dense
from explorer.explaining.subject import Subject
from explorer.graph.columns import distinct, is_missing
from explorer.graph.graph import Graph
from explorer.graph.value_names import value_name
from explorer.inputs.encoding import is_free_text
from explorer.inputs.structure import split_inputs
from explorer.models.intervention import AttributeOff, FeatureOff, InputOff, WordOff

type Named = tuple[str, InputOff]
_MOST_VALUES = 32  # of an attribute whose values are each taken away alone
_MOST_WORDS = 300  # of a text attribute: those that are commonest in the field


def named_inputs(subject: Subject, nodes: Ints) -> list[Named]:
    """Those that any of these nodes has. Identities and degrees are no features of the data."""
    graph, blueprint = subject.graph, subject.model.blueprint
    inputs = "features" if blueprint is None else split_inputs(blueprint.inputs)[0]
    if inputs == "features":
        return list(_features(graph, nodes))
    names = () if inputs is None or isinstance(inputs, str) else inputs
    return [named for name in names for named in _attribute(graph, name, nodes)]


def _population(graph: Graph) -> Graph:
    """What says which values are usual."""
    return graph if graph.membership is None else graph.membership[0].union


def _features(graph: Graph, nodes: Ints) -> Iterator[Named]:
    """Without a feature, it is 0; or its mean, where 0 lies outside all that it ever is."""
    everyone = _population(graph).features
    if graph.features is None or everyone is None:
        return
    used = np.flatnonzero((graph.features[nodes] != 0).sum(axis=0))
    is_positive, is_negative = (everyone > 0).sum(axis=0), (everyone < 0).sum(axis=0)
    known = everyone.shape[0] - (everyone != everyone).sum(axis=0)  # NaN, in sparse features too
    lacks_zero = np.maximum(is_positive, is_negative) == known
    for column in used.tolist():
        is_mean = lacks_zero[column] and known[column] > 0
        value = float(np.nanmean(dense(everyone[:, [column]]))) if is_mean else 0.0
        yield f"feature {column}", FeatureOff(column, value)


def _attribute(graph: Graph, name: str, nodes: Ints) -> Iterator[Named]:
    column, everyone = graph.attribute(name)[nodes], _population(graph).attribute(name)
    if is_free_text(everyone):
        words = Counter(re.findall(r"\w\w+", " ".join(column.tolist()).lower()))
        for word, _ in words.most_common(_MOST_WORDS):
            yield f"“{word}” in {name}", WordOff(name, word)
    if len(distinct(everyone[~is_missing(everyone)])[0]) > _MOST_VALUES:
        yield name, AttributeOff(name)
        return
    for value in distinct(column[~is_missing(column)])[0].tolist():
        yield f"{name} = {value_name(graph, name, value)}", AttributeOff(name, value)
