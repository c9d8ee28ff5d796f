"""Link prediction with the defaults: test ROC AUC over five seeds, and an epoch beside PyG's.

On both sides an epoch is a step on the training edges and as many new random pairs, then the ROC
AUC of the held-out pairs without dropout. Both use one thread.
"""

from dataclasses import replace

import torch
from torch.nn import functional

import explorer
from explorer.arrays import dense
from explorer.graph.roles import TEST, TRAIN, VALIDATION
from explorer.runs.plan import Plan
from explorer.runs.training import train
from tests.benchmarks.harness import mean_score, seconds, versus

SEEDS = range(5)


def pyg_epochs(graph, plan):
    """The same layers, split and inputs, and PyG's own sampling of non-edges."""
    from sklearn.metrics import roc_auc_score

    from tests.benchmarks.pyg_peer import edge_index, layer
    from tests.pyg import pyg

    settings, task = plan.settings, plan.task(graph)
    seen = task.message_graph(graph)
    x = torch.from_numpy(dense(plan.recipe(graph, task).inputs(seen)))
    edges, positives = edge_index(seen), torch.from_numpy(task.edges_of(TRAIN).T).long()
    looped = pyg.utils.add_self_loops(edges, num_nodes=len(x))[0]
    hidden = settings.width * settings.heads
    first = layer(settings, x.shape[1], hidden, False, 0)
    second = layer(settings, hidden, settings.width, True, 0)
    model = torch.nn.ModuleList([first, second])
    optimizer = torch.optim.Adam(model.parameters(), settings.learning_rate, fused=True)

    def embed():
        h = functional.elu(
            first(functional.dropout(x, settings.input_dropout, model.training), looped)
        )
        return second(functional.dropout(h, settings.dropout, model.training), looped)

    def logits(z, pairs):
        return (z[pairs[0]] * z[pairs[1]]).sum(dim=1)

    count = positives.shape[1]
    labels = torch.cat([torch.ones(count), torch.zeros(count)])
    while True:
        model.train()
        optimizer.zero_grad()
        pairs = torch.cat([positives, pyg.utils.negative_sampling(edges, len(x), count)], dim=1)
        functional.binary_cross_entropy_with_logits(logits(embed(), pairs), labels).backward()
        optimizer.step()
        model.eval()
        with torch.no_grad():
            z, parts = embed(), [task.pair_parts == part for part in (VALIDATION, TEST)]
        yield [roc_auc_score(task.linked[p], logits(z, task.pairs[p].T)) for p in parts]


def time_epochs(cora, note, **choices):
    plan = Plan.for_data(cora, "gat", task="links", **choices)
    ours = (step for step in train(cora, plan) if step.partial is not None)
    next(ours)  # the untrained model
    own, peer = (seconds(each.__next__, 15) for each in (ours, pyg_epochs(cora, plan)))
    return versus(f"Cora links{note}: an epoch of GAT", own, "PyG", peer, 5)


def rows():
    torch.set_num_threads(1)
    cora = explorer.load("cora")
    for graph, target in ((cora, 0.91), (explorer.load("citeseer"), 0.89)):
        runs = [explorer.train(graph, task="links", seed=seed) for seed in SEEDS]
        yield mean_score(f"{graph.name} links: GAT", runs, "roc_auc", target)
    yield time_epochs(cora, "")
    # Dropout on dense inputs is most of PyG's time, so it is also timed without.
    plain = time_epochs(cora, ", no dropout", dropout=0, input_dropout=0)
    yield replace(plain, target="", met=None)
