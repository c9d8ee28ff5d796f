"""Weights as a lecture writes them: W has a row for each output, and multiplies a column h."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.models.kind import ModelKind
from explorer.models.kinds import KINDS, kind_named
from explorer.models.trace import Weights
from explorer.wording import listed

MOST_NUMBERS = 8  # in a node's inputs, and in a layer's output per head
MOST_LAYERS = 8
LARGEST = 1e6
USUAL_WIDTH = 2
_SMALL = np.array([[1, 0, 1, -1], [-1, 2, 0, 1], [0, 1, -1, 1]])
_SMALL_VECTORS = np.array([[-1, 0, 0, 1], [0, 1, 1, 0]])  # mild, so that no neighbor gets it all
_ANY_KIND = "activation", "layers"

type Given = Mapping[str, ArrayLike]


@dataclass(frozen=True, eq=False)
class HandWeights:
    """A weight that is also a setting, as GIN's epsilon, is the same in every layer."""

    settings: ModelKind
    inputs: int
    layers: tuple[Weights, ...]

    @classmethod
    def of(cls, settings: ModelKind, inputs: int, given: Sequence[Given] = ()) -> HandWeights:
        """What is not given is 0 for a bias, and otherwise a pattern of small whole numbers."""
        if not settings.hand_variants:
            raise InputError(f"{settings.title} cannot be set by hand.")
        if not len(given) <= settings.layers <= MOST_LAYERS:
            raise InputError(f"A model set by hand has a dict per layer, and up to {MOST_LAYERS}.")
        if not (1 <= inputs <= MOST_NUMBERS and settings.width <= MOST_NUMBERS):
            raise InputError(f"A model set by hand is 1 to {MOST_NUMBERS} numbers wide.")
        arrays = [{name: checked(name, each[name]) for name in each} for each in given]
        shared = {
            name: v for each in arrays for name, v in each.items() if name in settings.options()
        }
        for name, value in shared.items():
            if any(not np.array_equal(each.get(name, value), value) for each in arrays):
                raise InputError(f"All layers have the same {name}.")
            typed: dict[str, Any] = {name: float(str(_shaped(name, value, ())))}  # 0.1 stays 0.1
            settings = replace(settings, **typed)
        layers = []
        for depth, shapes in enumerate(_shapes(settings, inputs)):
            layer = arrays[depth] if depth < len(arrays) else {}
            if unknown := [name for name in layer if name not in shapes]:
                raise InputError(
                    f"This {settings.title} has no weight '{unknown[0]}'. It has: {listed(shapes)}."
                )
            small = _small(settings, shapes)
            layers.append({k: _shaped(k, layer.get(k, v), shapes[k]) for k, v in small.items()})
        return cls(settings, inputs, tuple(layers))

    @property
    def variant(self) -> str | None:
        """The title of the one that the settings amount to, whatever is typed for a weight."""
        now = {**self.settings.as_choices(), **dict.fromkeys(self.layers[0])}
        return next(
            (
                title
                for title, choices in self.settings.hand_variants.items()
                if all(now[name] in (value, None) for name, value in choices.items())
            ),
            None,
        )

    def with_entry(self, layer: int, name: str, at: tuple[int, ...], value: float) -> HandWeights:
        """`layer` counts from 0."""
        changed = self.layers[layer][name].copy()
        changed[at] = checked(name, value)
        is_shared = name in self.settings.options()
        given = [
            {**each, name: changed} if is_shared or depth == layer else each
            for depth, each in enumerate(self.layers)
        ]
        return self.of(self.settings, self.inputs, given)

    def with_settings(self, **choices: Any) -> HandWeights:
        """Weights that still have a place are kept."""
        settings = replace(self.settings, **choices)
        given = [
            {name: values for name, values in layer.items() if shapes.get(name) == values.shape}
            for layer, shapes in zip(self.layers, _shapes(settings, self.inputs), strict=False)
        ]
        return self.of(settings, self.inputs, given)

    def parameters(self) -> Weights:
        """As the network names and holds them."""
        return {
            f"layers.{depth}.{name}": values.copy()
            for depth, layer in enumerate(self.layers)
            for name, values in self.settings.from_hand(layer).items()
        }


def hand_kinds() -> dict[str, type[ModelKind]]:
    return {name: kind for name, kind in KINDS.items() if kind.hand_variants}


def hand_weights(
    model: str, weights: Given | Sequence[Given] = (), inputs: int | None = None, **choices: Any
) -> HandWeights:
    """The first variant and sizes that these weights fit. A mapping is a single layer's."""
    kind = kind_named(model)
    if not kind.hand_variants:
        raise InputError(
            f"{kind.title} cannot be set by hand. Choose from: {listed(hand_kinds())}."
        )
    given = [weights] if isinstance(weights, Mapping) else weights
    if not isinstance(given, list | tuple) or not all(isinstance(g, Mapping) for g in given):
        raise InputError(
            "The weights are a dict from names to numbers, or a list of one per layer."
        )
    allowed = {*_ANY_KIND, "width", *kind.hand_settings}
    if refused := [name for name in choices if name not in allowed]:
        raise InputError(
            f"By hand, {kind.title} takes {listed(sorted(allowed))}, not '{refused[0]}'."
        )
    choices = {"activation": "relu", "layers": max(len(given), 1), **choices}
    settings = _variant(kind, {name for each in given for name in each}, choices)
    sizes, misfits = [USUAL_WIDTH, *range(1, MOST_NUMBERS + 1)], []
    for width, width_in in product(sizes, sizes if inputs is None else [inputs]):
        try:
            sized = replace(settings, width=choices.get("width", width))
            return HandWeights.of(sized, width_in, given)
        except _ShapeError as error:
            misfits.append(error)
    raise misfits[0]


def checked(name: str, values: ArrayLike) -> Floats:
    try:
        array = np.array(values, dtype=np.float64)
    except TypeError, ValueError, OverflowError:
        raise InputError(f"'{name}' must be numbers, in rows of one length.") from None
    if not (np.abs(array) <= LARGEST).all():
        raise InputError(f"'{name}' must lie between −{LARGEST:,.0f} and {LARGEST:,.0f}.")
    return array.astype(np.float32)


class _ShapeError(InputError):
    """The weights may still fit a model of other sizes."""


def _variant(kind: type[ModelKind], names: set[str], choices: Mapping[str, Any]) -> ModelKind:
    """The first of those that know the most of these names."""
    variants = [kind.of(**{**each, **choices}) for each in kind.hand_variants.values()]
    return max(variants, key=lambda each: len(names & each.hand_shapes(USUAL_WIDTH).keys()))


def _shapes(settings: ModelKind, inputs: int) -> list[Mapping[str, tuple[int, ...]]]:
    widths = [inputs, *[settings.size.width] * (settings.layers - 1)]
    return [settings.hand_shapes(width) for width in widths]


def _small(settings: ModelKind, shapes: Mapping[str, tuple[int, ...]]) -> dict[str, Floats]:
    small, matrices = {}, 0
    for name, shape in shapes.items():
        if name in settings.options():
            small[name] = np.array(getattr(settings, name))
        elif name.startswith("b"):
            small[name] = np.zeros(shape)
        elif len(shape) == 1:
            small[name] = np.resize(_SMALL_VECTORS[matrices % 2], shape)
        else:
            rows, columns = np.indices(shape) + matrices
            small[name], matrices = _SMALL[rows % 3, columns % 4], matrices + 1
    return small


def _shaped(name: str, values: Floats, shape: tuple[int, ...]) -> Floats:
    is_vector = len(shape) < 2 and values.size == max(values.shape, default=1) == max(
        shape, default=1
    )
    if values.shape != shape and not is_vector:  # which may come as a row or a column
        wanted, found = (
            " × ".join(map(str, each)) or "one number" for each in (shape, values.shape)
        )
        raise _ShapeError(f"'{name}' has the shape {found}, where {wanted} would fit.")
    return values.reshape(shape).astype(np.float32)
