"""graph6, Brendan McKay's format: one undirected graph per line, six bits to a character."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.work import Progress, Work

_ZERO = 63  # the character that stands for six zero bits
_CHARACTERS = bytes(range(_ZERO, _ZERO + 64))
_STEP = 2**16
_MOST_NODES = 50_000


def read_graph6(content: bytes) -> Work[Graph | Collection]:
    sizes: list[int] = []
    by_size: dict[int, dict[int, bytes]] = defaultdict(dict)
    lines = content.removeprefix(b"\xef\xbb\xbf").replace(b">>graph6<<", b"").splitlines()
    for number, line in enumerate(lines, start=1):
        if line := line.strip():
            size, bits = _split(line, number)
            by_size[size][len(sizes)] = bits
            sizes.append(size)
        if number % 5000 == 0:
            yield Progress("Reading graphs", number / len(lines))
    if not sizes:
        raise InputError("there are no graphs in it.")
    offsets = np.cumsum([0, *sizes])
    parts = [np.empty((0, 2), dtype=np.int64)]
    for size, graphs in by_size.items():  # graphs of one size are the rows of one matrix
        starts = offsets[list(graphs)]
        values = np.frombuffer(b"".join(graphs.values()), dtype=np.uint8)
        for at in range(0, len(values), _STEP):
            bits_of = np.unpackbits(values[at : at + _STEP, None] - _ZERO, axis=1)[:, 2:]
            row, bit = np.divmod(np.flatnonzero(bits_of) + 6 * at, 6 * _length(size))
            pairs = _pairs(bit)
            parts.append((pairs + starts[row, None])[pairs[:, 1] < size])
            yield Progress("Reading graphs")
    edges = np.concatenate(parts)
    ids = np.arange(offsets[-1]) - np.repeat(offsets[:-1], sizes)
    union = Graph.from_edges(edges[np.argsort(edges[:, 1], kind="stable")], len(ids))
    union = replace(union, ids=ids.astype(TEXT))  # each graph numbers its nodes from 0
    return union if len(sizes) == 1 else Collection(union, offsets)


def _split(line: bytes, number: int) -> tuple[int, bytes]:
    """A line's node count, and the characters that hold its edges."""
    if line.startswith((b":", b"&", b">>")):
        raise InputError(f"line {number}: this is sparse6 or digraph6. Convert it to graph6.")
    if strays := line.translate(None, _CHARACTERS):
        raise InputError(f"line {number}: {chr(strays[0])!r} is not a character of graph6.")
    start, end = (2, 8) if line.startswith(b"~~") else (1, 4) if line.startswith(b"~") else (0, 1)
    size = 0
    for character in line[start:end]:
        size = size * 64 + character - _ZERO
    if len(line) != end + _length(size):
        raise InputError(
            f"line {number}: a graph of {size:,} nodes takes {end + _length(size):,} characters, "
            f"and this line has {len(line):,}."
        )
    return size, line[end:]


def _length(size: int) -> int:
    return (size * (size - 1) // 2 + 5) // 6


def _pairs(bits: Ints) -> Ints:
    """Bit j (j - 1) / 2 + i is the edge between i and j, where i < j."""
    larger = ((1 + np.sqrt(1 + 8 * bits)) / 2).astype(np.int64)
    return np.column_stack([bits - larger * (larger - 1) // 2, larger])


def write_graph6(graph: Graph) -> Iterator[str]:
    size = graph.node_count
    if graph.directed or graph.self_loop_count:
        raise InputError("graph6 holds neither directions nor self-loops. Choose another format.")
    if size > _MOST_NODES:
        raise InputError(
            f"graph6 takes a bit for each pair of nodes: {_MOST_NODES:,} nodes at most."
        )
    smaller, larger = np.sort(graph.edges.astype(np.int64), axis=1).T
    character, bit = np.divmod(larger * (larger - 1) // 2 + smaller, 6)
    values = np.full(_length(size), _ZERO, dtype=np.uint8)
    np.add.at(values, character, (32 >> bit).astype(np.uint8))
    count = [size] if size < 63 else [63, size >> 12, size >> 6 & 63, size & 63]
    yield "".join(chr(_ZERO + digit) for digit in count) + values.tobytes().decode() + "\n"
