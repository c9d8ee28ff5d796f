"""Runs as entries of a project file. Every setting is written out, so no default is relied on."""

from dataclasses import asdict

import numpy as np

from explorer.errors import InputError
from explorer.files.project.checks import Entry, array, numbers_within, require, texts, typed
from explorer.graph.columns import TEXT
from explorer.runs.encoding import AttributeCode
from explorer.runs.recipe import INPUT_KINDS, Recipe
from explorer.runs.run import Curves, Run, Weights
from explorer.runs.settings import MODELS, OPTIONS, Settings
from explorer.runs.task import PART_NAMES, TEST, UNUSED, Task
from explorer.wording import listed


def run_entry(run: Run) -> Entry:
    recipe, task, epochs = run.recipe, run.task, run.kept_epochs
    return {
        "settings": asdict(run.settings),
        "recipe": {
            "kind": recipe.kind,
            "width": recipe.width,
            "ids": recipe.ids,
            "attributes": [asdict(code) for code in recipe.attributes],
            "words": recipe.words,
            "scaling": recipe.scaling,
            "seed": recipe.seed,
        },
        "task": {
            "target": task.target,
            "class_names": task.class_names,
            "labels": task.labels,
            "parts": task.parts,
            "whole_graphs": task.whole_graphs,
            "fold": task.fold,
        },
        "loss": run.curves.loss,
        "accuracy": run.curves.accuracy,
        "best_epoch": run.best_epoch,
        "outputs": run.outputs,
        "kept_epochs": np.array(epochs),
        "weights": [
            {"name": name, "values": np.stack([run.weights[epoch][name] for epoch in epochs])}
            for name in run.weights[epochs[0]]
        ],
    }


def read_run(entry: Entry) -> Run:
    loss = array(entry, "loss", np.float64, None, len(PART_NAMES))
    curves = Curves(loss, array(entry, "accuracy", np.float64, *loss.shape))
    epochs = numbers_within(entry, "kept_epochs", range(len(loss)), np.int64, None).tolist()
    best = typed(entry, "best_epoch", int)
    require(best in epochs, "best_epoch")
    return Run(
        _settings(typed(entry, "settings", dict)),
        _recipe(entry["recipe"]),
        _task(entry["task"]),
        curves,
        _weights(entry, epochs),
        best,
        outputs=None if entry["outputs"] is None else typed(entry, "outputs", int),
    )


def _settings(entry: Entry) -> Settings:
    unknown = [name for name in entry if name not in ("model", *OPTIONS)]
    if entry["model"] not in MODELS:
        unknown.append(str(entry["model"]))
    if unknown:
        raise InputError(
            f"one of its models uses {listed(unknown)}, which this GNN Explorer does not know. "
            "Update to open it."
        )
    return Settings(**entry)


def _recipe(entry: Entry) -> Recipe:
    kind, width = typed(entry, "kind", str), typed(entry, "width", int)
    require(kind in INPUT_KINDS and width >= 0, "recipe")
    codes = tuple(
        AttributeCode(
            typed(code, "name", str),
            texts(code, "values"),
            float(code["center"]),
            float(code["spread"]),
        )
        for code in typed(entry, "attributes", list)
    )
    require(kind != "attributes" or sum(code.width for code in codes) == width, "attributes")
    return Recipe(
        kind,
        width,
        ids=array(entry, "ids", TEXT, width) if kind == "identity" else None,
        attributes=codes,
        words=typed(entry, "words", bool),
        scaling=None if entry["scaling"] is None else array(entry, "scaling", np.float32, 2, width),
        seed=typed(entry, "seed", int),
    )


def _task(entry: Entry) -> Task:
    names = texts(entry, "class_names")
    labels = numbers_within(entry, "labels", range(-1, len(names)), np.int64, None)
    return Task(
        typed(entry, "target", str),
        names,
        labels,
        numbers_within(entry, "parts", range(UNUSED, TEST + 1), np.int64, len(labels)),
        whole_graphs=typed(entry, "whole_graphs", bool),
        fold=typed(entry, "fold", int),
    )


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
