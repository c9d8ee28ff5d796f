"""MATLAB's .mat: an adjacency matrix, with features, labels and masks under the usual names."""

import pickle
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from tempfile import TemporaryFile
from typing import Any

import numpy as np

from explorer.arrays import Matrix
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.formats.npz import graph_of_arrays
from explorer.files.members import check_unpacked_size
from explorer.graph.arguments import attribute_columns
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.graph.remarks import noting
from explorer.graph.supervision import from_labels
from explorer.wording import listed
from explorer.work import Progress, Work

SIGNATURE = rb"MATLAB \d\.\d MAT-file"
_FORMAT_7_3 = b"MATLAB 7.3"
_LOADER = """
import io, pickle, sys
from scipy.io import loadmat
file = io.BytesIO(sys.stdin.buffer.read())
pickle.dump(loadmat(file, spmatrix=False, simplify_cells=True), sys.stdout.buffer)
"""
_POLLING_SECONDS = 0.05
_UNREADABLE = "it is not a readable MATLAB file."


def read_mat(content: bytes) -> Work[Graph | Collection]:
    if content.startswith(_FORMAT_7_3):
        raise InputError("it is in MATLAB's format 7.3. Save it again with -v7.")
    variables = yield from _variables(content)
    arrays = dict(_matrices(variables))
    for value in variables.values():
        if isinstance(value, list) and value and all(map(_is_graph_struct, value)):
            return (yield from _collection(value, arrays))
    return graph_of_arrays(arrays, [])


def _variables(content: bytes) -> Work[dict[str, Any]]:
    """scipy crashes on some damaged files, so it reads them in a process of its own."""
    with TemporaryFile() as given, TemporaryFile() as found:
        given.write(content)
        given.seek(0)
        command = [sys.executable, "-P", "-c", _LOADER]  # -P: import nothing from this folder
        loader = subprocess.Popen(command, stdin=given, stdout=found, stderr=subprocess.DEVNULL)
        try:
            while loader.poll() is None:
                yield Progress("Reading matrices")
                with suppress(subprocess.TimeoutExpired):
                    loader.wait(_POLLING_SECONDS)
        finally:
            loader.kill()
            loader.wait()
        if loader.returncode:
            raise InputError(_UNREADABLE)
        check_unpacked_size(found.seek(0, 2), len(content))
        found.seek(0)
        return pickle.load(found)  # written by the lines above, and not taken from the file


def _is_graph_struct(value: object) -> bool:
    return isinstance(value, dict) and "am" in value


def _collection(structs: list[dict[str, Any]], arrays: Mapping[str, Matrix]) -> Work[Collection]:
    """As the code of graph kernels has them: adjacency `am`, and node labels `nl.values`."""
    graphs = []
    for struct in structs:
        graph = graph_of_arrays({"a": dict(_matrices(struct)).get("am", np.zeros((1, 1)))}, [])
        if isinstance(nodes := struct.get("nl"), dict) and "values" in nodes:
            tags = {"label": np.ravel(nodes["values"])}
            graph = replace(
                graph, node_attributes=attribute_columns(tags, graph.node_count, "node")
            )
        graphs.append(graph)
        yield Progress("Reading graphs", len(graphs) / len(structs))
    labels = [rows for rows in arrays.values() if isinstance(rows, np.ndarray) and rows.ndim == 1]
    if len(labels) != 1:
        return noting(Collection.of(graphs), *([f"not used: {listed(arrays)}"] if arrays else []))
    if len(labels[0]) != len(graphs):
        raise InputError(f"it has {len(labels[0]):,} labels for {len(graphs):,} graphs.")
    return from_labels(labels[0], len(graphs)).added_to(Collection.of(graphs))


def _matrices(variables: Mapping[str, Any], depth: int = 0) -> Iterator[tuple[str, Matrix]]:
    """Also those within a struct, such as SuiteSparse's `Problem.A`."""
    from scipy import sparse

    for name, value in variables.items():
        if isinstance(value, dict) and depth == 0:
            yield from _matrices(value, depth + 1)
        elif sparse.issparse(value):
            limits.check_size(max(value.shape), value.nnz)
            try:
                columns = value.tocsc()
                columns.check_format(full_check=True)  # scipy's own loops trust the indices
            except ValueError as error:
                raise InputError(_UNREADABLE) from error
            yield name, columns.tocsr()
        elif isinstance(value, np.ndarray) and value.dtype.kind in "biufU":
            yield name, value
