import torch

from tests.gnn.layers.harness import Case


def test_against_the_formula(wide):
    case = Case("mlp", wide=wide)
    case.assert_matches(torch.tanh(case.h @ case.layer.linear.weight + case.layer.linear.bias))
