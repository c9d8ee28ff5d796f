"""What is too large to open. The manual's page on files repeats these numbers."""

from explorer.errors import InputError

MOST_BYTES = 2 * 10**9  # of one file, unpacked
MOST_NODES = 20_000_000
MOST_EDGES = 100_000_000
MOST_VALUES = 200_000_000  # rows times columns of attributes
MOST_NESTING = 100
LONGEST_SMILES = 10_000
# A packed file may grow to this size, or to this many times its own, whichever is more.
FREELY_UNPACKED_BYTES = 250 * 10**6
MOST_EXPANSION = 200


def check_count(count: int, most: int, plural: str) -> None:
    if count > most:
        raise InputError(f"it has {count:,} {plural}, and the limit is {most:,}.")


def check_size(nodes: int, edges: int) -> None:
    check_count(nodes, MOST_NODES, "nodes")
    check_count(edges, MOST_EDGES, "edges")


def check_nesting(depth: int) -> None:
    if depth > MOST_NESTING:
        raise InputError(f"it is nested more than {MOST_NESTING} levels deep, which is the limit.")
