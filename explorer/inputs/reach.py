"""How much of the graph around a node goes into its inputs."""

from explorer.inputs.recipe import Inputs
from explorer.inputs.structure import split_inputs

_HOPS = {"features": 0, "attributes": 0, "identity": 0, "random": 0, "constant": 0, "degree": 1}
# Without arrows, a closed walk turns back halfway. Cycles ignore arrows, and so leave their way.
_UNDIRECTED_HOPS, _DIRECTED_HOPS = {"walks": 4, "cycles": 3}, {"walks": 8}


def input_reach(inputs: Inputs, directed: bool = True) -> int | None:
    """In hops along incoming edges. None for inputs that are not known to be local.

    The answer for a directed graph holds for any graph.
    """
    own, kind = split_inputs(inputs)
    if kind is not None:
        return (_DIRECTED_HOPS if directed else _UNDIRECTED_HOPS).get(kind)
    return _HOPS.get(own) if isinstance(own, str) else 0
