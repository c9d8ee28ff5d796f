"""The Graph tab's looks: an attribute as classes or amounts, and the classes being painted."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import dense
from explorer.graph.columns import categories, is_missing, is_text, value_text
from explorer.graph.graph import TARGET, Graph
from explorer.graph.value_edits import typed
from explorer.graph.value_names import value_name
from explorer.looks.classes import attribute_look, class_look
from explorer.looks.colors import amount_colors, rgba
from explorer.looks.look import MOST_SWATCHES, Legend, Look, Ramp, Swatch, blank_look
from explorer.looks.theme import Theme

_MOST_FEATURES_SHOWN = 3


@dataclass(frozen=True, eq=False)
class Painting:
    look: Look
    classes: tuple[str, ...]  # in the order of their colors


def graph_look(graph: Graph, attribute: str | None, theme: Theme) -> Look:
    """Without an attribute, the nodes show their features if these are few."""
    if attribute is None:
        look, features = blank_look(graph.node_count, theme, graph.name), graph.features
        if features is not None and 0 < features.shape[1] <= _MOST_FEATURES_SHOWN:
            return look.with_vectors(dense(features), "its features")
        return replace(look, describe=lambda node: "")  # plain, but no stand-in for a result
    if _holds_amounts(graph, attribute):
        return _amount_look(graph, attribute, theme)
    return attribute_look(graph, attribute, theme)


def painting(graph: Graph, offered: tuple[str, ...], theme: Theme) -> Painting:
    """The target's classes. Those offered have their colors before any node is painted."""
    columns, extra = typed(graph, TARGET, *offered)
    classes = categories(np.concatenate([columns[TARGET], extra]))
    codes = classes.codes[: graph.node_count]
    names = [value_name(graph, TARGET, value) for value in classes.names]
    look = class_look(codes, names, "Painted classes", theme)
    key = tuple(replace(s, label="no class") if s.group == -1 else s for s in look.legend.swatches)
    return Painting(replace(look, legend=replace(look.legend, swatches=key)), classes.names)


def _holds_amounts(graph: Graph, attribute: str) -> bool:
    column = graph.attribute(attribute)
    if is_text(column) or ("node", attribute) in graph.value_names:
        return False
    values = np.unique(column[np.isfinite(column)])
    is_whole = bool((values == np.rint(values)).all())
    return len(values) > 2 and (
        not is_whole or (attribute != TARGET and len(values) > MOST_SWATCHES)
    )


def _amount_look(graph: Graph, attribute: str, theme: Theme) -> Look:
    column = graph.attribute(attribute)
    finite, missing = column[np.isfinite(column)], is_missing(column)
    low, high = finite.min(), finite.max()
    colors = amount_colors(np.nan_to_num((column - low) / (high - low)), theme.is_dark)
    colors[missing] = rgba(theme.blank_node)
    legend = Legend(
        f"{graph.name}, by {attribute}",
        (Swatch("no value", rgba(theme.blank_node)),) if missing.any() else (),
        ramp=Ramp(amount_colors(np.linspace(0, 1, 9), theme.is_dark), f"{low:.4g}", f"{high:.4g}"),
    )
    return Look(
        colors,
        legend,
        describe=lambda node: value_text(column[node]) or "no value",
    )
