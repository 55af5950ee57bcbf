"""Selvage's scalar types, as NumPy holds them and as `.npy` files do."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

#: NumPy lacks `bf16` and the 8-bit floats, so their bits stand for them.
DTYPES = {
    **{"i1": "u1", "i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"},
    **{"f16": "f2", "bf16": "u2", "f32": "f4", "f64": "f8"},
    **{"f8E4M3FN": "u1", "f8E5M2": "u1"},
}
#: The bits of fraction, the exponent's bias, and the first code that is not finite.
FLOAT8 = {"f8E4M3FN": (3, 7, 0x7F), "f8E5M2": (2, 15, 0x7C)}
SIGN, NAN = 0x80, 0x7F


def is_float(element: str) -> bool:
    return not element.startswith("i")


def get_sizes(element: str) -> Array:
    """The value of each code of an 8-bit float, as if the first that is not finite were."""
    bits, bias, end = FLOAT8[element]
    exponents, fractions = np.divmod(np.arange(end + 1), 2**bits)
    digits = fractions + np.where(exponents > 0, 2**bits, 0)
    return np.asarray(digits * 2.0 ** (np.maximum(exponents, 1) - bias - bits))


def round_to_float8(numbers: Array, element: str) -> Array:
    sizes = get_sizes(element)
    ties, wanted = (sizes[:-1] + sizes[1:]) / 2, np.abs(numbers.astype(float))
    down, up = np.searchsorted(ties, wanted, "left"), np.searchsorted(ties, wanted, "right")
    codes = np.where(np.isnan(wanted), NAN, np.where(down % 2, up, down))
    return np.asarray(codes | np.where(np.signbit(numbers), SIGN, 0), np.uint8, order="C")


def widen_float8(codes: Array, element: str) -> Array:
    finite = get_sizes(element)[:-1]
    sizes = np.full(SIGN, np.inf, np.float32)
    sizes[: finite.size] = finite
    sizes[min(finite.size + 1, NAN) :] = np.nan
    return np.asarray(np.concatenate([sizes, -sizes])[codes])


def from_numbers(numbers: Array, element: str) -> Array:
    """Rounds floats to nearest, and wraps integers."""
    if element in FLOAT8:
        return round_to_float8(numbers, element)
    if element != "bf16":
        return numbers.astype(DTYPES[element], order="C")
    bits = numbers.astype(np.float32, order="C").view(np.uint32).astype(np.int64)
    rounded = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
    return np.where(np.isnan(numbers), 0x7FC0, rounded).astype(np.uint16)


def to_numbers(values: Array, element: str) -> Array:
    """In the type that `selvage run` wants of a file."""
    if element in FLOAT8:
        return widen_float8(values, element)
    if element == "bf16":
        return np.asarray(values.astype(np.int64) << 16, np.uint32).view(np.float32)
    return values.astype(bool) if element == "i1" else values
