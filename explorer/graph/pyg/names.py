"""What PyG's keys are called here, for both ways of the conversion."""

from explorer.graph.roles import TEST, TRAIN, VALIDATION

MASKS = {TRAIN: "train_mask", VALIDATION: "val_mask", TEST: "test_mask"}
OWN_KEYS = ("x", "edge_index", "num_nodes", "ids", "class_names", "directed")
# An attribute with one of these names gets its owner in front, as in `node_y`.
RESERVED = (*OWN_KEYS, *MASKS.values(), "y", "pos", "batch", "ptr", "face", "time", "edge_attr")
HEIGHT = "pos z"  # positions have two dimensions


def part_names(name: str, width: int) -> list[str]:
    """The attributes that hold the columns of a matrix, such as `edge_attr`."""
    return [name] if width == 1 else [f"{name} {at}" for at in range(width)]


def exact_name(column: int) -> str:
    """The attribute with a column of `x` whose integers are too large for 32-bit features."""
    return f"exact x {column}"
