import pytest

from explorer.runs.equations import equation
from explorer.runs.settings import MODELS, OPTIONS, Settings


@pytest.mark.parametrize("model", MODELS)
def test_every_choice_of_a_layer_shows_in_its_equation(model):
    for name, option in OPTIONS.items():
        values = option.choices or ([False, True] if type(getattr(Settings, name)) is bool else [])
        if option.applies_to(model, collection=True):
            texts = {equation(Settings.for_model(model, **{name: v}), True) for v in values}
            assert len(texts) == len(values), name


def test_graphsage():
    assert equation(Settings.for_model("sage", activation="relu")).splitlines() == [
        "z = [ h(v), mean{ h(u) : u ∈ N(v) } ]",
        "h′(v) = ReLU(W z / ‖z‖ + b)",
    ]
