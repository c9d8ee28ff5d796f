from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.runs.plan import Plan
from explorer.runs.run import Run
from explorer.work import finish

if TYPE_CHECKING:  # every command imports this module, and few need these
    from explorer.analysis.diagnosis import Diagnosis
    from explorer.runs.results import Scoreboard


def sweep(
    graph: Graph | Collection,
    model: str,
    setting: str,
    values: Iterable[Any] | None = None,
    *,
    seeds: int = 5,
    cores: int | None = None,
    **choices: Any,
) -> Scoreboard:
    """Train a model with each value of one setting, over seeds, and on a collection over folds.

    `choices` are those of `train`. The result's `scores` have a `mean` and a `spread` each.
    """
    from explorer.runs import sweep as sweeps

    nodes_of(graph)  # refuses what is no graph
    plan = Plan.for_data(graph, model, **choices)
    return finish(sweeps.sweep(graph, [plan], setting, values, seeds, cores))


def diagnose(run: Run, graph: Graph | Collection) -> Diagnosis:
    """Measure what may keep a run from learning on the data that it was trained on."""
    from explorer.analysis import diagnosis

    nodes_of(graph)
    if not isinstance(run, Run):
        raise InputError("A diagnosis takes a run from explorer.train, and then its data.")
    return finish(diagnosis.diagnose(run, graph, run.scores_by_part))
