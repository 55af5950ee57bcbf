"""Selvage's scalar types, as NumPy holds them and as `.npy` files do."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

#: NumPy lacks `bf16`, so its bits stand for it.
DTYPES = {
    **{"i1": "u1", "i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"},
    **{"f16": "f2", "bf16": "u2", "f32": "f4", "f64": "f8"},
}


def is_float(element: str) -> bool:
    return not element.startswith("i")


def from_numbers(numbers: Array, element: str) -> Array:
    """Rounds floats to nearest, and wraps integers."""
    if element != "bf16":
        return numbers.astype(DTYPES[element], order="C")
    bits = numbers.astype(np.float32, order="C").view(np.uint32).astype(np.int64)
    rounded = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
    return np.where(np.isnan(numbers), 0x7FC0, rounded).astype(np.uint16)


def to_numbers(values: Array, element: str) -> Array:
    """In the type that `selvage run` wants of a file."""
    if element == "bf16":
        return np.asarray(values.astype(np.int64) << 16, np.uint32).view(np.float32)
    return values.astype(bool) if element == "i1" else values
