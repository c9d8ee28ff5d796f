from pathlib import Path
from typing import Annotated

import typer

from explorer.cli.common import AsJson, Undirected, report, table, with_progress
from explorer.cli.projects import graph_on_show, node_number, open_project
from explorer.errors import InputError
from explorer.explaining import sentences
from explorer.explaining.counterfactual import counterfactual
from explorer.explaining.explanation import Explanation, explain
from explorer.explaining.names import edge_name, signed
from explorer.explaining.subject import Subject, true_class
from explorer.files.project import is_project
from explorer.files.results import write_table
from explorer.files.sources import refuse_tour

_PROJECT = (
    "A .gnnx file with a model, as `train -o` writes it. PROJECT#3 is a collection's graph 3."
)
_NODE = "The node whose prediction to explain. Give two for a link."
AGAINST = "Explain 'the predicted class and not this one'. Default: and not any other."
_EPOCH = "The nearest kept epoch is used. Default: the best."
_TOP = "List only so many edges. Default: 10, or with --json all."
_FLIP = "Also search for a few edges whose deletion changes the prediction."
_OUTPUT = "Write every edge, node and feature to a .csv, .tsv or .npz file."
_LINES = 10


def command(
    project: Annotated[str, typer.Argument(help=_PROJECT)],
    node: Annotated[list[str] | None, typer.Option(metavar="ID", help=_NODE)] = None,
    against: Annotated[str | None, typer.Option(metavar="CLASS", help=AGAINST)] = None,
    epoch: Annotated[int | None, typer.Option(min=0, help=_EPOCH)] = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help=_TOP)] = None,
    flip: Annotated[bool, typer.Option("--flip", help=_FLIP)] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)
    ] = None,
    undirected: Undirected = False,
    as_json: AsJson = False,
) -> None:
    """Say why a project's model predicts what it does, by deleting each edge in turn."""
    refuse_tour(Path(project))
    if not is_project(project) and not is_project(project.rpartition("#")[0]):
        raise InputError(f"{project} is no project. Make one with: train {project} -o model.gnnx")
    opened = open_project(project, undirected)
    model = opened.run or next(reversed(opened.runs), None)
    if model is None:
        raise InputError(f"{project} holds no model. Train one and save the project.")
    graph = graph_on_show(opened)
    nodes = [node_number(graph, each) for each in node or ()]
    subject = Subject.of(
        model, graph, nodes, None if epoch is None else model.kept_epoch_near(epoch)
    )
    why = with_progress(explain(subject, against))
    truth = true_class(model.task, graph, nodes)
    facts = _facts(why, top) | {"actual": truth}
    lines = [
        f"{sentences.heading(why)}: {sentences.prediction_line(why, truth)}",
        *_lines(why, top or _LINES),
    ]
    if against is None and truth not in (None, why.prediction) and len(model.task.class_names) > 2:
        lines.append(f"To see why it is not {truth}, give that class to --against.")
    if flip:
        found = with_progress(counterfactual(why))
        pairs = graph.ids[why.pairs(found.off.edges)].tolist()
        facts["flip"] = [{"source": a, "target": b} for a, b in pairs] if found.is_flipped else None
        names = ", ".join(edge_name(subject.graph, edge) for edge in found.off.edges)
        lines += filter(None, [sentences.counterfactual_sentence(found), names])
    if output is not None:
        with_progress(write_table(why.tabulate(), output))
        lines.append(f"Wrote {output}.")
    report(as_json, facts, lines)


def _facts(why: Explanation, top: int | None) -> dict[str, object]:
    pairs = why.subject.graph.ids[why.edges[:top]].tolist()
    edges = zip(pairs, why.effects.tolist(), strict=False)
    return {
        "prediction": why.prediction,
        "score": why.score,
        "measure": why.claim.measure,
        "edges": [{"source": a, "target": b, "effect": effect} for (a, b), effect in edges],
        "remark": sentences.caveat(why),
    }


def _lines(why: Explanation, top: int) -> list[str]:
    lines = [f"{sentences.summary(why)} {sentences.caveat(why)}".strip()]
    if edges := why.ranking.items[:top]:
        names = [edge_name(why.subject.graph, edge) for edge in edges]
        effects = list(map(signed, why.effects[:top].tolist()))
        lines += [sentences.definition(why), *table({"edge": names, "effect": effects})]
    return lines
