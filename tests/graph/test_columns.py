import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.graph.columns import TEXT, categories, distinct, is_among, sorting_order
from tests.support import CASES, graphs

ORDERS = {
    "sorted": lambda words: words,
    "falling": lambda words: words[::-1],
    "repeated": lambda words: words * 3,
    "each twice": lambda words: [word for word in words for _ in range(2)],
    "rising then falling": lambda words: words + words[::-1],
}


@pytest.mark.parametrize("order", ORDERS)
@given(count=st.integers(0, 1500), prefix=st.sampled_from(["", "n", "a rather long name, no. "]))
def test_text_sorts_as_python_sorts_it(order, count, prefix):
    words = ORDERS[order](sorted(f"{prefix}{number}" for number in range(count)))
    column = np.array(words, TEXT)
    values, places = distinct(column)
    assert column[sorting_order(column)].tolist() == sorted(words)
    assert values.tolist() == list(categories(column).names) == sorted(set(words))
    assert values[places].tolist() == words
    assert is_among(column, words[:2]).tolist() == [word in words[:2] for word in words]


def test_a_table_in_rising_then_falling_order_is_refined_and_learned():
    """In a process of its own, since the failure is a crash."""
    code = f"""
import explorer
graph = explorer.load({str(CASES / "text_sort")!r})
target = next(iter(graph.node_attributes))
run = explorer.train(graph, "mlp", target=target, epochs=1)
print(graph.node_count, graph.edge_count, explorer.refine(graph, 0, start=target).classes[0])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "400 399 200\n"


@given(graphs())
def test_each_entry_of_the_adjacency_knows_its_edge(graph):
    target, source = graph.structure.incoming.nonzero()
    ends = graph.edges[graph.structure.entry_edges].tolist()
    for pair, edge in zip(np.column_stack([source, target]).tolist(), ends, strict=True):
        assert pair == edge or (not graph.directed and pair[::-1] == edge)
