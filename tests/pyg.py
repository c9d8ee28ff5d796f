"""PyG, for the tests and benchmarks that compare with it. They all import it from here."""

import torch

# PyG 2.8 calls torch.jit.script as it is imported, and torch 2.16 no longer has it.
torch.jit.script = lambda function: function

import torch_geometric as pyg  # noqa: E402

__all__ = ["pyg"]
