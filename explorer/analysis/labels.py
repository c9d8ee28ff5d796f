"""What a source's own target is like, before any model sees it."""

from dataclasses import dataclass

from explorer.analysis.homophily import homophily
from explorer.graph.collection import Collection
from explorer.graph.columns import categories, is_missing
from explorer.graph.graph import Graph
from explorer.graph.roles import default_target, example_columns
from explorer.tasks.targets import is_quantity


@dataclass(frozen=True)
class LabelFacts:
    """None for what does not apply."""

    labeled: int | None = None  # nodes, or graphs of a collection
    classes: int | None = None
    homophily: float | None = None
    adjusted_homophily: float | None = None

    @property
    def sentence(self) -> str:
        if self.homophily is None or self.adjusted_homophily is None:
            return ""
        return f"Homophily: {self.homophily:.3f}, adjusted {self.adjusted_homophily:z.3f}"


def label_facts(data: Graph | Collection) -> LabelFacts:
    if (target := default_target(data)) is None:
        return LabelFacts()
    column = example_columns(data)[target]
    labeled = int((~is_missing(column)).sum())
    if is_quantity(data, target):
        return LabelFacts(labeled)
    classes = categories(column)
    found = homophily(data, classes.codes) if isinstance(data, Graph) else None
    if found is None:
        return LabelFacts(labeled, len(classes.names))
    return LabelFacts(labeled, len(classes.names), found.plain, found.adjusted)
