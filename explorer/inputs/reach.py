"""How much of the graph around a node goes into its inputs."""

from explorer.inputs.recipe import Inputs

_HOPS = {"features": 0, "attributes": 0, "identity": 0, "random": 0, "constant": 0, "degree": 1}


def input_reach(inputs: Inputs) -> int | None:
    """In hops along incoming edges. None for inputs that are not known to be local."""
    return _HOPS.get(inputs) if isinstance(inputs, str) else 0
