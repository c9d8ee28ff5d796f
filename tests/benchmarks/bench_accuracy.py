"""Mean test accuracy over ten seeds, with the defaults that a user gets. It takes minutes."""

import numpy as np

import explorer
from explorer.graph.roles import TEST
from explorer.models.kinds import KINDS
from tests.benchmarks.harness import Row
from tests.support import CASES

SEEDS, FOLDS = range(10), range(10)
# The dataset, the model, the target, and the figure in the model's paper.
NODE_TARGETS = [
    ("cora", "gat", 82.5, "83.0 ± 0.7"),
    ("citeseer", "gat", 71.5, "72.5 ± 0.7"),
    ("cora", "gcn", 81.0, "81.5"),
    ("cora", "sage", 80.5, None),
    ("cora", "gin", 77.0, None),
]


def accuracy_row(job, accuracies, target, published=None):
    mean, spread = 100 * np.mean(accuracies), 100 * np.std(accuracies, ddof=1)
    peer = f"published {published}" if published else ""
    return Row(job, f"{mean:.1f} ± {spread:.1f}%", peer, target=f"{target}%", met=mean >= target)


def cross_validate(graphs, seed):
    """The mean over the folds: as the app reports it, and as GIN's paper does.

    The app lets a validation fold pick each run's epoch. The paper reports the one epoch that is
    best on the test folds themselves, which flatters. Both are read off the same runs, so these
    train on eight folds where the paper's train on nine.
    """
    runs = [explorer.train(graphs, "gin", seed=seed, fold=fold) for fold in FOLDS]
    by_epoch = np.mean([run.curves.score[:, TEST] for run in runs], axis=0)
    return np.mean([run.test_accuracy for run in runs]), by_epoch.max()


def solubility():
    esol = explorer.load("esol")
    errors = [explorer.train(esol, "gin", fold=fold).scores["rmse"] for fold in FOLDS]
    outcome = f"{np.mean(errors):.3f} ± {np.std(errors, ddof=1):.3f}"
    job = "ESOL: GIN's RMSE, held-out test folds"
    return Row(job, outcome, "published 0.67", target="0.66", met=np.mean(errors) <= 0.66)


def weighted_table():
    staff, choices = explorer.load(CASES / "staff"), {"target": "dept", "inputs": ["score"]}
    runs = [explorer.train(staff, "gcn", seed=seed, **choices) for seed in SEEDS]
    return accuracy_row("A weighted table: GCN", [run.test_accuracy for run in runs], 82.0)


def rows():
    yield weighted_table()
    yield solubility()
    for name, model, target, published in NODE_TARGETS:
        graph = explorer.load(name)
        accuracies = [explorer.train(graph, model, seed=seed).test_accuracy for seed in SEEDS]
        yield accuracy_row(f"{graph.name}: {KINDS[model].title}", accuracies, target, published)
    mutag = explorer.load("mutag")
    held_out, as_published = np.transpose([cross_validate(mutag, seed) for seed in SEEDS])
    yield accuracy_row("MUTAG: GIN, held-out test folds", held_out, 84.0)
    yield accuracy_row("MUTAG: GIN, the paper's protocol", as_published, 87.0, "89.4 ± 5.6")
