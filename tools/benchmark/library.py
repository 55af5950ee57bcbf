"""Calls a compiled library through its C interface, on memory that another owns."""

import ctypes
from pathlib import Path

from build import SYMBOL
from suite import ELEMENT_BYTES, Tensor

# DLPack's numbers.
CPU, CUDA = 1, 2
TYPE_CODES = {
    **{"i1": 6, "i8": 0, "i16": 0, "i32": 0, "i64": 0},
    **{"f16": 2, "bf16": 4, "f32": 2, "f64": 2, "f8E4M3FN": 10, "f8E5M2": 12},
}


class DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


def describe(
    tensor: Tensor, address: int, device_type: int, strides: list[int] | None = None
) -> DLTensor:
    return DLTensor(
        data=address,
        device_type=device_type,
        ndim=len(tensor.shape),
        code=TYPE_CODES[tensor.element],
        bits=8 * ELEMENT_BYTES[tensor.element],
        lanes=1,
        shape=(ctypes.c_int64 * len(tensor.shape))(*tensor.shape),
        strides=(ctypes.c_int64 * len(strides))(*strides) if strides else None,
    )


class Call:
    """A library's function, bound to its inputs and then its result, on device 0."""

    def __init__(
        self, path: Path, tensors: list[Tensor], addresses: list[int], device_type: int
    ) -> None:
        library = ctypes.CDLL(str(path.resolve()))
        self._function = library[SYMBOL]
        self._last_error = library[f"{SYMBOL}_last_error"]
        self._last_error.restype = ctypes.c_char_p
        self._operands = [
            ctypes.pointer(describe(tensor, address, device_type))
            for tensor, address in zip(tensors, addresses, strict=True)
        ]
        workspace_size = library[f"{SYMBOL}_workspace_size"]
        workspace_size.restype = ctypes.c_size_t
        self.workspace_bytes: int = workspace_size(*self._operands[:-1])

    def __call__(self, workspace: int, stream: int = 0) -> None:
        if self._function(*self._operands, ctypes.c_void_p(workspace), ctypes.c_void_p(stream)):
            raise OSError(self._last_error().decode())
