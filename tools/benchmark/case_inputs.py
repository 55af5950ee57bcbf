"""Inputs of the kind that a recorded call asked for.

`selvage run` does not write out its random inputs, so they are drawn again. Where it chose
sizes or a range of integers by reading the function, the likely choices are offered in turn.
"""

import argparse
import math
from collections.abc import Iterator

import numpy as np

from elements import Array, from_numbers, is_float
from header import Parameter

#: The first is the default of `selvage run`. The others suit an index, and then a divisor.
INTEGER_RANGES = [(-100, 100), (0, 3), (1, 3), (0, 1), (0, 0)]
MOST_SCALARS = 2**22


class LeftOut(Exception):
    """Why a call is no case."""


def get_default_sizes(arguments: list[Parameter]) -> list[int]:
    """The default of `selvage run`, each size that it may have to equal, and a round one."""
    sizes = [each.sizes or [] for each in arguments]
    dynamic = max((each.count(None) for each in sizes), default=0)
    if dynamic == 0:
        return [0]
    static = [size for each in sizes for size in each if size]
    return list(dict.fromkeys([13 if dynamic > 3 else 67, *static, 48]))


def get_shape(parameter: Parameter, spelling: str | None, default_size: int) -> list[int]:
    declared = parameter.sizes or []
    if spelling is None:
        return [default_size if size is None else size for size in declared]
    shape = [] if spelling == "()" else [int(size) for size in spelling.split("x")]
    return shape if len(shape) == len(declared) else [*shape, parameter.lanes]


def parse_number(spelling: str, element: str) -> Array:
    if is_float(element):
        return np.array(float(spelling))
    whole = int({"true": "1", "false": "0"}.get(spelling, spelling))
    return np.array(whole % (2 if element == "i1" else 2**64), np.uint64)


def draw_inputs(
    arguments: list[Parameter], flags: argparse.Namespace, copies: dict[str, str]
) -> Iterator[list[Array]]:
    """Values for all arguments, the likeliest first."""

    def draw(each: Parameter, spelling: str | None, size: int, low: int, high: int) -> Array:
        if spelling in copies:
            return np.asarray(np.load(copies[spelling]))
        if not each.sizes and spelling not in (None, "()"):
            return parse_number(spelling or "", each.element)
        shape = get_shape(each, spelling, size)
        if math.prod(shape) > MOST_SCALARS:
            raise LeftOut("its arrays are too large")
        if is_float(each.element) and not flags.values:
            return random.uniform(-1, 1, shape)
        if each.element == "i1":
            low, high = 0, 1
        return random.integers(low, high, shape, endpoint=True)

    spellings = flags.input or [None] * len(arguments)
    if len(spellings) != len(arguments):
        raise LeftOut("it has the wrong number of inputs")
    ranges = INTEGER_RANGES
    if flags.values:
        low, high = flags.values.split("..")
        ranges = [(int(low), int(high))]
    elif all(is_float(each.element) for each in arguments):
        ranges = ranges[:1]
    for size in [0] if flags.input else get_default_sizes(arguments):
        for bounds in ranges:
            random = np.random.default_rng(int(flags.seed or 0))
            yield [
                from_numbers(draw(each, spelling, size, *bounds), each.element)
                for each, spelling in zip(arguments, spellings, strict=True)
            ]


def get_strides(parameter: Parameter, shape: tuple[int, ...], misalign: int) -> list[int] | None:
    """As in `selvage run`, a dynamic stride skips `misalign` elements more than it must."""
    if parameter.strides is None:
        return None
    strides = [stride or 0 for stride in parameter.strides]
    for dim in reversed(range(len(shape))):
        if parameter.strides[dim] is None:
            span = 1 + sum(max(n - 1, 0) * step for n, step in zip(shape, strides, strict=True))
            strides[dim] = span + misalign * parameter.lanes
    return strides
