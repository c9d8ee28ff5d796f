import pytest

from explorer.looks.class_marks import class_marks


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (["Mr. Hi", "Officer"], ["MH", "Of"]),
        (["Theory", "Neural Networks", "Rule_Learning"], ["Th", "NN", "RL"]),
        (["community 0", "community 12"], ["c0", "c12"]),
        (["Theory", "Rule Learning", "Reinforcement Learning"], ["Th", "Ru", "Re"]),
        (["C", "Cl"], ["C", "Cl"]),
        (["no", "yes"], ["no", "yes"]),
        (["cat", "cattle"], ["A", "B"]),
        (["1990", "2004"], ["A", "B"]),
        (["", "???"], ["A", "B"]),
    ],
)
def test_a_named_class_is_marked_by_letters_of_its_own(names, marks):
    assert list(class_marks(names)) == marks


def test_very_many_classes_have_different_marks():
    assert len(set(class_marks([f"person {at}" for at in range(1000)]))) == 1000
