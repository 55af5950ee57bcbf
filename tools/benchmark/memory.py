"""The memory of a bundle's target.

A GPU's comes straight from the driver. That starts in a fraction of PyTorch's time, and gives
each buffer an allocation of its own, whose ends compute-sanitizer knows.
"""

import ctypes
from typing import Protocol

import numpy as np

from elements import Array
from library import CPU, CUDA

ALIGNMENT = 256
# Values from cuda.h.
CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76


class Memory(Protocol):
    device_type: int
    name: str

    def put(self, image: Array) -> int:
        """The aligned address of a new copy of the bytes."""

    def take(self, address: int, size: int) -> Array:
        """The bytes as they are now. It frees them."""


class HostMemory:
    def __init__(self) -> None:
        self.device_type, self.name = CPU, "the CPU"
        self._buffers: dict[int, Array] = {}

    def put(self, image: Array) -> int:
        padded = np.empty(image.size + ALIGNMENT, np.uint8)
        start = -padded.ctypes.data % ALIGNMENT
        buffer = self._buffers[padded.ctypes.data + start] = padded[start : start + image.size]
        buffer[:] = image
        return padded.ctypes.data + start

    def take(self, address: int, size: int) -> Array:
        return self._buffers.pop(address)


class CudaMemory:
    def __init__(self) -> None:
        self._driver = ctypes.CDLL("libcuda.so.1")
        device, major, minor = (ctypes.c_int() for _ in range(3))
        context = ctypes.c_void_p()
        self._call("cuInit", 0)
        self._call("cuDeviceGet", ctypes.byref(device), 0)
        self._call("cuDeviceGetAttribute", ctypes.byref(major), CAPABILITY_MAJOR, device)
        self._call("cuDeviceGetAttribute", ctypes.byref(minor), CAPABILITY_MINOR, device)
        self._call("cuDevicePrimaryCtxRetain", ctypes.byref(context), device)
        self._call("cuCtxSetCurrent", context)
        self.device_type, self.name = CUDA, f"a GPU of sm_{major.value}{minor.value}"

    def _call(self, name: str, *arguments: object) -> None:
        if code := self._driver[name](*arguments):
            text = ctypes.c_char_p()
            self._driver.cuGetErrorString(code, ctypes.byref(text))
            raise OSError(f"{name} failed with {code}: {(text.value or b'').decode()}")

    def _copy(self, name: str, to: int, source: int, size: int) -> None:
        self._call(name, ctypes.c_void_p(to), ctypes.c_void_p(source), ctypes.c_size_t(size), None)
        self._call("cuStreamSynchronize", None)

    def put(self, image: Array) -> int:
        address = ctypes.c_uint64()
        self._call("cuMemAlloc_v2", ctypes.byref(address), ctypes.c_size_t(max(image.size, 1)))
        self._copy("cuMemcpyHtoDAsync_v2", address.value, image.ctypes.data, image.size)
        return address.value

    def take(self, address: int, size: int) -> Array:
        image = np.empty(size, np.uint8)
        self._copy("cuMemcpyDtoHAsync_v2", image.ctypes.data, address, size)
        self._call("cuMemFree_v2", ctypes.c_uint64(address))
        return image
