"""Runs as entries of a project file. Every setting is written out, so no default is relied on."""

from collections.abc import Container, Iterable
from dataclasses import asdict

import numpy as np

from explorer.errors import InputError
from explorer.graph.columns import TEXT
from explorer.graph.roles import PART_NAMES
from explorer.inputs.edge_recipe import NO_EDGE_INPUTS, EdgeRecipe
from explorer.inputs.encoding import AttributeCode
from explorer.inputs.recipe import INPUT_KINDS, Recipe
from explorer.inputs.structure import STRUCTURE_KINDS, StructureCode
from explorer.models.hand_weights import HandWeights
from explorer.models.kind import ModelKind
from explorer.models.kinds import KINDS, all_options
from explorer.models.trace import Weights
from explorer.runs.by_hand import HandSet
from explorer.runs.results import Score, Scoreboard, ScoreLists
from explorer.runs.run import Run, TrainingCurves
from explorer.stored import Entry, array, numbers_within, require, texts, typed
from explorer.tasks import TASKS
from explorer.tasks.task import Metric, Task
from explorer.wl.starts import STARTS
from explorer.wording import listed


def run_entry(run: Run) -> Entry:
    if isinstance(run, HandSet):
        layers = [{name: v.tolist() for name, v in layer.items()} for layer in run.hand.layers]
        return {"settings": run.settings.as_choices(), "inputs": run.hand.inputs, "by_hand": layers}
    recipe, structure, epochs = run.recipe.own, run.recipe.structure, run.kept_epochs
    return {
        "settings": run.settings.as_choices(),
        "recipe": {
            "kind": recipe.kind,
            "width": recipe.width,
            "ids": recipe.ids,
            "attributes": [asdict(code) for code in recipe.attributes],
            "words": recipe.words,
            "scaling": recipe.scaling,
            "seed": recipe.seed,
            "giveaways": dict(recipe.giveaways),
            "structure": None if structure is None else vars(structure),
            "edges": {
                **vars(recipe.edges),
                "attributes": [asdict(code) for code in recipe.edges.attributes],
            },
        },
        "task": run.task.as_entry(),
        "loss": run.curves.loss,
        "accuracy": run.curves.score,  # by the main metric, whichever that is
        "scores": dict(run.curves.scores),
        "best_epoch": run.best_epoch,
        "outputs": run.outputs,
        "kept_epochs": np.array(epochs),
        "weights": [
            {"name": name, "values": np.stack([run.weights[epoch][name] for epoch in epochs])}
            for name in run.weights[epochs[0]]
        ],
    }


def read_run(entry: Entry) -> Run:
    if "by_hand" in entry:
        settings, inputs = _settings(typed(entry, "settings", dict)), typed(entry, "inputs", int)
        return HandSet.of(HandWeights.of(settings, inputs, typed(entry, "by_hand", list)))
    loss = array(entry, "loss", np.float64, None, len(PART_NAMES))
    score = array(entry, "accuracy", np.float64, *loss.shape)
    stored = typed({"scores": {"accuracy": score}, **entry}, "scores", dict)
    scores = {name: array(stored, name, np.float64, *loss.shape) for name in stored}
    curves, task = TrainingCurves(loss, score, scores), read_task(entry["task"])
    require(scores.keys() <= {metric.name for metric in task.metrics}, "scores")
    epochs = numbers_within(entry, "kept_epochs", range(len(loss)), np.int64, None).tolist()
    best = typed(entry, "best_epoch", int)
    require(best in epochs, "best_epoch")
    return Run(
        _settings(typed(entry, "settings", dict)),
        _recipe(entry["recipe"]),
        task,
        curves,
        _weights(entry, epochs),
        best,
        outputs=None if entry["outputs"] is None else typed(entry, "outputs", int),
    )


def board_entry(board: Scoreboard) -> Entry:
    scores = [
        {**vars(score), "settings": score.settings.as_choices(), "metric": asdict(score.metric)}
        for score in board.scores
    ]
    return {
        "scores": scores,
        "is_complete": board.is_complete,
        "swept": board.swept,
        "failures": list(board.failures),
    }


def read_board(entry: Entry) -> Scoreboard:
    scores = tuple(map(_score, typed(entry, "scores", list)))
    require(scores, "scores")
    entry = {"swept": "", "failures": [], **entry}
    swept, is_complete = typed(entry, "swept", str), typed(entry, "is_complete", bool)
    require(not swept or all(swept in score.settings.options() for score in scores), "swept")
    return Scoreboard(scores, is_complete, None, swept, texts(entry, "failures"))


def _score(entry: Entry) -> Score:
    validation, test = (tuple(map(float, entry[part])) for part in ("validation", "test"))
    lists = (_lists(entry.get(key, {})) for key in ("validation_scores", "scores", "baseline"))
    settings = _settings(typed(entry, "settings", dict))
    return Score(settings, Metric(**entry["metric"]), validation, test, *lists)


def _lists(entry: Entry) -> ScoreLists:
    return {str(name): tuple(map(float, values)) for name, values in dict(entry).items()}


def _settings(entry: Entry) -> ModelKind:
    _require_known([entry["model"]], KINDS)
    _require_known(entry, ["model", *all_options()])
    kind = KINDS[entry["model"]]  # the first release also wrote the other kinds' settings
    return kind(**{name: entry[name] for name in kind.options() if name in entry})


def _require_known(names: Iterable[str], known: Container[str]) -> None:
    if unknown := [str(name) for name in names if name not in known]:
        raise InputError(
            f"one of its models uses {listed(unknown)}, which this GNN Explorer does not know. "
            "Update to open it."
        )


def _codes(entry: Entry) -> tuple[AttributeCode, ...]:
    codes = tuple(
        AttributeCode(
            typed(code, "name", str),
            texts(code, "values"),
            float(code["center"]),
            float(code["spread"]),
            typed({"words": False, **code}, "words", bool),
        )
        for code in typed(entry, "attributes", list)
    )
    vocabularies = (code.values for code in codes if code.words)
    require(all(0 < len(words) == len(set(words)) for words in vocabularies), "words")
    return codes


def read_edge_recipe(entry: Entry) -> EdgeRecipe:
    weight = None if entry["weight"] is None else typed(entry, "weight", str)
    require(0 < float(entry["unit"]) < np.inf, "unit")
    return EdgeRecipe(weight, float(entry["unit"]), _codes(entry))


def _recipe(entry: Entry) -> Recipe:
    kind, width = typed(entry, "kind", str), typed(entry, "width", int)
    require(kind in INPUT_KINDS and "+" not in kind and width >= 0, "recipe")
    codes = _codes(entry)
    require(kind != "attributes" or sum(code.width for code in codes) == width, "attributes")
    recipe = Recipe(
        kind,
        width,
        ids=array(entry, "ids", TEXT, width) if kind == "identity" else None,
        attributes=codes,
        words=typed(entry, "words", bool),
        scaling=None if entry["scaling"] is None else array(entry, "scaling", np.float32, 2, width),
        seed=typed(entry, "seed", int),
        giveaways={str(name): str(how) for name, how in dict(entry.get("giveaways", {})).items()},
        edges=read_edge_recipe(entry["edges"]) if "edges" in entry else NO_EDGE_INPUTS,
    )
    if (structure := entry.get("structure")) is None:
        require(kind not in STRUCTURE_KINDS, "structure")
        return recipe
    added = typed(structure, "kind", str)
    _require_known([added], STRUCTURE_KINDS)
    scaling = array(structure, "scaling", np.float32, 2, len(STARTS[added].columns))
    return recipe.followed_by(StructureCode(added, scaling))


def read_task(entry: Entry) -> Task:
    # The first release had two tasks, and did not name them.
    name = entry.get("kind", "classes" if entry["class_names"] else "unsupervised")
    _require_known([name], TASKS)
    return TASKS[name].from_entry(entry)


def _weights(entry: Entry, epochs: list[int]) -> dict[int, Weights]:
    stacks = {
        typed(each, "name", str): array(
            each, "values", np.float32, len(epochs), *each["values"].shape[1:]
        )
        for each in typed(entry, "weights", list)
    }
    return {
        epoch: {name: stack[at, ...] for name, stack in stacks.items()}
        for at, epoch in enumerate(epochs)
    }
