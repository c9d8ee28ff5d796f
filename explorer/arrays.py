"""Names for the kinds of array that cross module borders."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Colors: TypeAlias = NDArray[np.uint8]  # (..., 4): red, green, blue, opacity
Matrix: TypeAlias = Any  # a 2-d numpy array or a scipy CSR array


def dense(matrix: Matrix) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
