"""MATLAB's .mat: an adjacency matrix, with features, labels and masks under the usual names."""

import io
import warnings
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.arrays import Matrix
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.formats.npz import graph_of_arrays
from explorer.graph.arguments import attribute_columns
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.graph.remarks import noting
from explorer.graph.supervision import from_labels
from explorer.wording import listed
from explorer.work import Progress, Work

SIGNATURE = rb"MATLAB \d\.\d MAT-file"
_DAMAGE = (ValueError, TypeError, LookupError, OSError, ArithmeticError, MemoryError, zlib.error)


def read_mat(content: bytes) -> Work[Graph | Collection]:
    from scipy.io import matlab

    yield Progress("Reading matrices")
    try:
        with warnings.catch_warnings(action="ignore"):
            variables = matlab.loadmat(io.BytesIO(content), spmatrix=False, simplify_cells=True)
        arrays = dict(_matrices(variables))
    except InputError:
        raise
    except NotImplementedError as error:
        raise InputError("it is in MATLAB's format 7.3. Save it again with -v7.") from error
    except (matlab.MatReadError, UnboundLocalError, *_DAMAGE) as error:
        raise InputError(f"it is not a readable MATLAB file ({error}).") from error
    for value in variables.values():
        if isinstance(value, list) and value and all(map(_is_graph_struct, value)):
            return (yield from _collection(value, arrays))
    return graph_of_arrays(arrays, [])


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
            value.check_format(full_check=True)  # scipy's own loops trust the indices
            yield name, value.tocsr()
        elif isinstance(value, np.ndarray) and value.dtype.kind in "biufU":
            yield name, value
