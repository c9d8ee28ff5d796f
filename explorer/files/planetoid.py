"""Cora and CiteSeer with their public split (Yang, Cohen and Salakhutdinov, 2016)."""

import io
import pickle
from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from explorer.files.download import RemoteFile, fetch
from explorer.graph.columns import TEXT
from explorer.graph.graph import TARGET, Graph
from explorer.graph.roles import SPLIT
from explorer.graph.structure import first_occurrences
from explorer.graph.value_names import coded
from explorer.work import Work

SITE = (
    "https://raw.githubusercontent.com/kimiyoung/planetoid/"
    "af6abf468a772cc055bec88c52e4d6f51b7c37e3/data"
)
_SHA256 = {
    "citeseer.allx": "2ac30345d95c9ec933a817ee0bdd6a5f077f8c184a20e696910192d534414668",
    "citeseer.ally": "f704b2d986dde6c2669934de1f3ae5696a6cf9455c0f6b2646a2d135ea0a1c95",
    "citeseer.graph": "d79a4ef9d3e7169aee8946145f6b7306e35bc79bffad26346cfb94e10e9912a7",
    "citeseer.test.index": "2af990671580b6b2df5d158d1038f8292e30c9cd821b5453f399659b25b723d4",
    "citeseer.tx": "539a8906a2da97628d212f2fdd668c109a8b3f0d36574b59e5d3fd5b5303da21",
    "citeseer.ty": "55e5bd1ba1e733a04598753ad1a8d57957f4b8f89e74519f41f4f4938767e4ce",
    "cora.allx": "9419ba2f26f5c35243db64aba110e0f35a04851609e0dc5433450676ca6b8543",
    "cora.ally": "2b998f5cc7fedc86e7f97ca2498f47a1ffc1462c29e2d578b23bf3f62b6e7d71",
    "cora.graph": "58f13302f39dde8852dad6fe6d15b89b077b6d7f837626bce671ef80344b383d",
    "cora.test.index": "297ce89af2b51a6a194181c7dbe1796c6a1cf9cd9349a88383b1b1e227867875",
    "cora.tx": "b9afbaa4a400df991f6f02ef677e1e44da55ffc04801fd02f9e673987829226a",
    "cora.ty": "41f5ac76596a1699cc33f53084a2419e92961c42bb75f36fc38e616d348532ad",
}
_PARTS = ("allx", "ally", "tx", "ty", "graph", "test.index")
_TOPICS = {  # the files have only numbers; these are LINQS's names, matched by the classes' sizes
    "Cora": (
        "Theory", "Reinforcement Learning", "Genetic Algorithms", "Neural Networks",
        "Probabilistic Methods", "Case Based", "Rule Learning",
    ),
}  # fmt: skip
_TRAINING_NODES_PER_CLASS = 20
_VALIDATION_NODES = 500


def load_planetoid(title: str) -> Work[Graph]:
    names = [f"{title.lower()}.{part}" for part in _PARTS]
    files = [RemoteFile(f"planetoid/ind.{n}", f"{SITE}/ind.{n}", _SHA256[n]) for n in names]
    *pickles, test_index = yield from fetch(files, title)
    features, classes, test_features, test_classes, links = map(_unpickle, pickles)
    test_nodes = np.array(test_index.split(), dtype=np.int64)

    # The rows are the first nodes, then the test nodes. CiteSeer has nodes with no row.
    count = len(links)
    nodes = np.r_[np.arange(len(classes)), test_nodes]
    rows = sparse.vstack([features, test_features], format="coo")
    target = np.full(count, np.nan)
    target[nodes] = np.r_[classes, test_classes].argmax(axis=1)

    split = np.full(count, "", dtype=TEXT)
    training = _TRAINING_NODES_PER_CLASS * classes.shape[1]
    split[:training] = "train"
    split[training : training + _VALIDATION_NODES] = "validation"
    split[test_nodes] = "test"

    # The standard benchmark drops CiteSeer's self-loops. Each edge is listed from both ends.
    edges = np.array([(a, b) for a, others in links.items() for b in others if a != b])
    graph = Graph.from_edges(
        edges[first_occurrences(edges, directed=False)],
        count,
        node_attributes={TARGET: target, SPLIT: split},
        features=sparse.csr_array((rows.data, (nodes[rows.row], rows.col)), (count, rows.shape[1])),
        name=title,
    )
    topics = coded(_TOPICS.get(title, ()))
    return replace(graph, value_names={("node", TARGET): topics}) if topics else graph


class _ArraysOnly(pickle.Unpickler):
    """The files' hashes are checked first; even so, nothing but these can be called."""

    def find_class(self, module: str, name: str) -> Any:
        allowed = {
            ("numpy.core.multiarray", "_reconstruct"): np.empty(0).__reduce__()[0],
            ("numpy", "ndarray"): np.ndarray,
            ("numpy", "dtype"): np.dtype,
            ("scipy.sparse.csr", "csr_matrix"): sparse.csr_matrix,
            ("collections", "defaultdict"): defaultdict,
            ("__builtin__", "list"): list,
        }
        if (module, name) not in allowed:
            raise pickle.UnpicklingError(f"{module}.{name} has no place in a dataset")
        return allowed[module, name]


def _unpickle(content: bytes) -> Any:
    return _ArraysOnly(io.BytesIO(content), encoding="latin1").load()
