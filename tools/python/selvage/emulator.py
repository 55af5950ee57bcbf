"""Runs a call in the emulator, through `selvage run` and .npy files."""

import ctypes
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy

from selvage.frameworks import FOREIGN_CODES, get_numpy_type
from selvage.operand import Operand
from selvage.source import Source


def view(operand: Operand, address: int, shape: list[int], strides: list[int]) -> Any:
    """Any framework's memory, as an array of NumPy."""
    dtype = get_numpy_type(operand.dtype)
    if 0 in shape:
        return numpy.empty(shape, dtype)
    steps = [stride * dtype.itemsize for stride in strides]
    reach = sum((size - 1) * step for size, step in zip(shape, steps, strict=True))
    memory = (ctypes.c_char * (reach + dtype.itemsize)).from_address(address)
    return numpy.ndarray(shape, dtype, memoryview(memory), strides=steps)


def emulate(
    source: Source, arguments: Sequence[Operand], results: Sequence[Operand], values: list[Any]
) -> None:
    """`values` has the arguments and then the results, as the launcher lists them."""
    operands = [*arguments, *results]
    arrays = [
        numpy.array(value).astype(get_numpy_type(operand.dtype))
        if operand.shape is None
        else view(operand, *value)
        for operand, value in zip(operands, values, strict=True)
    ]
    written = [i for i, argument in enumerate(arguments) if argument.is_written]
    outputs = [*range(len(arguments), len(operands)), *written]
    with tempfile.TemporaryDirectory(dir=source.outputs) as name:
        paths = [Path(name, f"{i}.npy") for i in range(len(operands))]
        for argument, array, path in zip(arguments, arrays, paths, strict=False):
            numpy.save(path, array.astype("float32") if argument.dtype in FOREIGN_CODES else array)
        status, _, messages = source.try_command(
            "run",
            "--target=emulator",
            "--check=false",
            *(f"--input={path}" for path in paths[: len(arguments)]),
            *(f"--output={paths[i]}" for i in outputs),
        )
        if status:
            raise (ValueError if status == 1 else RuntimeError)(messages)
        for i in outputs:
            arrays[i][...] = numpy.load(paths[i])
