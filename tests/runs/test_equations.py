import pytest

from explorer.models.kinds import KINDS, settings_for


@pytest.mark.parametrize("model", KINDS)
def test_every_choice_of_a_layer_shows_in_its_equation(model):
    for name, option in KINDS[model].options().items():
        values = option.choices or ([False, True] if type(option.default) is bool else [])
        if option.applies(is_collection=True) and name not in (
            "input_coding",
            "balance",
            "split",
            "schedule",
        ):
            texts = {settings_for(model, **{name: v}).equation(True) for v in values}
            assert len(texts) == len(values), name


def test_graphsage():
    assert settings_for("sage", activation="relu").equation().splitlines() == [
        "z = [ h(v), mean{ h(u) : u ∈ N(v) } ]",
        "h′(v) = ReLU(W z / ‖z‖ + b)",
    ]
