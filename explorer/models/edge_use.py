"""What a kind of layer makes of the edge attributes that it is given, and what it cannot use."""

from dataclasses import dataclass

from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import (
    NO_EDGE_INPUTS,
    EdgeChoice,
    EdgeRecipe,
    chosen_attributes,
    edge_attributes,
    weight_among,
)
from explorer.inputs.encoding import has_value
from explorer.models.kind import ModelKind
from explorer.wording import listed


@dataclass(frozen=True)
class EdgeUse:
    offered: tuple[str, ...]
    chosen: tuple[str, ...]
    recipe: EdgeRecipe = NO_EDGE_INPUTS
    warning: str = ""  # why some of the chosen attributes are not read
    summary: str = ""  # all that the user should know, the warning too


def edge_use(graph: Graph, settings: ModelKind, choice: EdgeChoice = None) -> EdgeUse:
    """A layer with nothing to weigh, such as GAT's, takes the weight as one more number."""
    traits, chosen = settings.traits, chosen_attributes(graph, choice)
    offered = tuple(edge_attributes(graph))
    if not traits.uses_edges:
        return EdgeUse(offered, chosen)
    weight = weight_among(graph, chosen) if traits.weighs_edges else None
    rest = [name for name in chosen if name != weight]
    recipe = EdgeRecipe.fit(graph, weight, rest if traits.reads_edge_vectors else ())
    warning = ""
    if rest and not traits.reads_edge_vectors:
        can = "takes one weight per edge, and no labels or vectors" if traits.weighs_edges else ""
        warning = (
            f"{settings.title} ignores the edges' {_quoted(rest)}: its aggregation "
            f"{can or 'has no place for edge values'}. GIN and GAT read them."
        )
    others = [name for name in offered if name not in chosen]
    unread = f"Not read unless chosen: the edges' {_quoted(others)}." if others else ""
    sentences = [*_read(graph, recipe), warning, unread if choice is None else ""]
    return EdgeUse(offered, chosen, recipe, warning, " ".join(filter(None, sentences)))


def _read(graph: Graph, recipe: EdgeRecipe) -> list[str]:
    sentences = []
    if recipe.weight is not None:
        column = graph.edge_attributes[recipe.weight]
        sentences.append(f"Edges weigh w(u, v) = '{recipe.weight}' / {recipe.unit:.3g}.")
        if (column < 0).any():
            sentences.append("A negative weight subtracts its message; degrees add up |w|.")
        if not has_value(column).all():
            sentences.append(f"A missing '{recipe.weight}' is taken as 1.")
    if recipe.attributes:
        names = _quoted([code.name for code in recipe.attributes])
        sentences.append(f"An edge's vector x(u, v) holds its {names}.")
    return sentences


def _quoted(names: list[str]) -> str:
    return listed((f"'{name}'" for name in names), 4)
