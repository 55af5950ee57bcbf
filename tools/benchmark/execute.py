"""Runs a stored case as `selvage run` would: between canaries, and as misaligned."""

import ctypes
import math
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from build import SYMBOL
from cases import Case, Manifest, Operand, Store
from elements import DTYPES, Array, to_numbers
from library import describe
from memory import CudaMemory, HostMemory, Memory
from outcome import Fields, WrongResult
from suite import ELEMENT_BYTES, Tensor
from tolerance import find_wrong

CANARY, GUARD_BYTES = 0xA5, 16384
FAILED_PRECONDITION = 2
SCALARS: dict[str, Any] = {
    **{"i1": ctypes.c_bool, "i8": ctypes.c_int8, "i16": ctypes.c_int16},
    **{"i32": ctypes.c_int32, "i64": ctypes.c_int64},
    **{"f16": ctypes.c_float, "bf16": ctypes.c_float, "f32": ctypes.c_float},
    **{"f64": ctypes.c_double, "f8E4M3FN": ctypes.c_float, "f8E5M2": ctypes.c_float},
}
#: Room for the sizes of a result.
MOST_RANK = 64
UNWRITTEN = -1


class Refusal(Exception):
    """A precondition failed."""


class Buffer:
    """An operand in the target's memory, with canaries around and between its elements."""

    def __init__(
        self,
        memory: Memory,
        tensor: Tensor,
        strides: list[int] | None,
        margins: tuple[int, int],
        values: Array | None,
    ) -> None:
        self._memory, self.tensor, self._start = memory, tensor, margins[0]
        shape, scalar = tensor.shape, ELEMENT_BYTES[tensor.element]
        steps = strides or [math.prod(shape[dim + 1 :]) for dim in range(len(shape))]
        self._steps = [step * scalar for step in steps]
        last = sum((size - 1) * step for size, step in zip(shape, self._steps, strict=True))
        self._size = sum(margins) + (0 if 0 in shape else last + scalar)
        image = np.full(self._size, CANARY, np.uint8)
        if values is not None:
            self._view(image)[...] = values.reshape(shape)
        self._base = memory.put(image)
        self.address = self._base + self._start
        self.pointer = ctypes.pointer(describe(tensor, self.address, memory.device_type, strides))

    def _view(self, image: Array) -> Array:
        shape, dtype = self.tensor.shape, DTYPES[self.tensor.element]
        if 0 in shape:
            return np.empty(shape, dtype)
        return np.ndarray(shape, dtype, image.data, self._start, self._steps)

    def take(self, name: str) -> Array:
        """Its values, if no byte beside them was written."""
        image = self._memory.take(self._base, self._size)
        view = self._view(image)
        values = view.copy()
        view[...] = np.full(view.itemsize, CANARY, np.uint8).view(view.dtype)[0]
        if (stray := np.flatnonzero(image != CANARY)).size:
            # No WrongResult: it may have hit more than the canaries.
            raise OSError(f"out-of-bounds write at byte {stray[0] - self._start} of {name}")
        return values


class Run:
    """One call of a case's library."""

    def __init__(
        self, case: Case, library: ctypes.CDLL, store: Store, memory: Memory, guard: int
    ) -> None:
        self._case, self._library, self._store = case, library, store
        self._memory, self._guard = memory, guard
        self._buffers: list[tuple[str, Operand, Buffer]] = []
        self.workspace_bytes = 0

    def _read(self, key: str, element: str) -> Array:
        return np.frombuffer(self._store.read(key), DTYPES[element])

    def _place(self, name: str, operand: Operand, shape: list[int]) -> Buffer:
        before = self._guard + self._case.misalign * ELEMENT_BYTES[operand.element]
        values = self._read(operand.given, operand.element) if operand.given else None
        tensor = Tensor(tuple(shape), operand.element)
        buffer = Buffer(self._memory, tensor, operand.strides, (before, self._guard), values)
        self._buffers.append((name, operand, buffer))
        return buffer

    def _place_argument(self, number: int, operand: Operand) -> object:
        if operand.shape is not None:
            return self._place(f"argument {number}", operand, operand.shape).pointer
        value = to_numbers(self._read(operand.given or "", operand.element), operand.element)
        return SCALARS[operand.element](value.item())

    def _invoke(self, suffix: str, *operands: object) -> None:
        if status := self._library[SYMBOL + suffix](*operands):
            last_error = self._library[f"{SYMBOL}_last_error"]
            last_error.restype = ctypes.c_char_p
            raise (Refusal if status == FAILED_PRECONDITION else OSError)(last_error().decode())

    def _launch(self, give_workspace: bool) -> None:
        case = self._case
        operands = [self._place_argument(*each) for each in enumerate(case.arguments)]
        sizes = [(ctypes.c_int64 * MOST_RANK)(*[UNWRITTEN] * MOST_RANK) for _ in case.results]
        self._invoke("_result_shapes", *operands, *sizes)
        workspace_size = self._library[f"{SYMBOL}_workspace_size"]
        workspace_size.restype = ctypes.c_size_t
        self.workspace_bytes = workspace_size(*operands)
        for number, result in enumerate(case.results):
            shape = [size for size in sizes[number] if size != UNWRITTEN]
            shape += (result.shape or [])[len(shape) :]  # The lanes of a vector element.
            if result.shape is not None and shape != result.shape:
                raise WrongResult(f"result {number} has shape {shape}, and not {result.shape}")
            operands.append(self._place(f"result {number}", result, shape).pointer)
        workspace = None
        if give_workspace and self.workspace_bytes:
            undefined = Operand("i8", shape=None, strides=None, given=None, expected=None)
            workspace = self._place("the workspace", undefined, [self.workspace_bytes]).address
        self._invoke("", *operands, ctypes.c_void_p(workspace), None)
        self._invoke("_status", None)

    def _compare(self, name: str, operand: Operand, got: Array) -> int:
        """How many values are right without being identical."""
        if not operand.expected:
            return 0
        element = operand.element
        expected = self._read(operand.expected, element).reshape(got.shape)
        is_read_only = operand.expected == operand.given
        tolerance = 0 if is_read_only else self._case.tolerances.get(element, 0)
        wrong = find_wrong(got, expected, element, tolerance)
        if wrong.any():
            first = tuple(np.argwhere(wrong)[0].tolist())
            own, wanted = (to_numbers(each, element)[first] for each in (got, expected))
            raise WrongResult(
                f"{name} differs at {list(first)}: got {own!s}, expected {wanted!s}, with a "
                f"tolerance of {tolerance}; {wrong.sum()} of {wrong.size} values differ"
            )
        return int(find_wrong(got, expected, element, 0).sum())

    def check(self, give_workspace: bool) -> int:
        refusal, wanted = None, self._case.refusal
        try:
            self._launch(give_workspace)
        except Refusal as error:
            refusal = str(error)
        taken = [(name, operand, buffer.take(name)) for name, operand, buffer in self._buffers]
        if wanted is None and refusal is not None:
            raise WrongResult(f"it is refused: {refusal}")
        if wanted is not None and wanted not in (refusal or ""):
            raise WrongResult(f"it must be refused with '{wanted}', but gives {refusal!r}")
        return sum(self._compare(*each) for each in taken)


@cache
def load_library(bundle: Path, key: str) -> ctypes.CDLL:
    with tempfile.NamedTemporaryFile(suffix=".so") as file:
        file.write(Store(bundle).read(key))
        file.flush()
        return ctypes.CDLL(file.name)


class Executor:
    def __init__(self, bundle: Path) -> None:
        manifest = Manifest.read(bundle)
        self._bundle, self._cases = bundle, {case.name: case for case in manifest.cases}
        self._memory: Memory = CudaMemory() if manifest.target == "cuda" else HostMemory()
        # A device can start and still refuse its first allocation.
        self._memory.take(self._memory.put(np.zeros(1, np.uint8)), 1)
        self.machine = self._memory.name

    def run(self, job: Fields) -> Fields:
        """Canaries would hide a stray access from a sanitizer, so its jobs have none."""
        case = self._cases[job["name"]]
        library = load_library(self._bundle, case.library)
        guard = 0 if "tool" in job else GUARD_BYTES
        first, second = (
            Run(case, library, Store(self._bundle), self._memory, guard) for _ in range(2)
        )
        inexact = first.check(give_workspace=True)
        if first.workspace_bytes:
            second.check(give_workspace=False)
        return {"inexact_values": inexact}
