"""Which swatches a narrow key names, and in which row."""

import numpy as np

from explorer.looks.look import Legend, Swatch


def rows(sizes, room, indent=0):
    """Every swatch, and the text for the rest, is 100 wide."""
    swatches = tuple(Swatch(str(at), np.zeros(4), size=size) for at, size in enumerate(sizes))
    found = Legend("", swatches).rows(room, indent, lambda _: 100, lambda _: 100)
    return [[int(swatch.label) for swatch in row] for row in found]


def test_a_few_classes_take_a_second_row_only_if_they_need_it():
    assert rows([1] * 7, 700) == [[0, 1, 2, 3, 4, 5, 6]]
    assert rows([1] * 7, 400) == [[0, 1, 2, 3], [4, 5, 6]]
    assert rows([1] * 7, 400, indent=100) == [[0, 1, 2], [3, 4, 5, 6]]


def test_the_largest_classes_stay_and_leave_room_to_count_the_rest():
    assert rows([1, 5, 2, 6, 3, 7], 200) == [[1, 3], [5]]
    assert rows([1, 5, 2], 50) == [[1], []]


def test_many_classes_keep_to_one_row():
    assert rows(range(30), 300) == [[28, 29]]
