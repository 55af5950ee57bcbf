"""A GPU library under the mock driver, on arrays of a stand-in for CuPy."""

import contextlib
import ctypes
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np

import selvage


class Device(contextlib.nullcontext):
    id = 0


class Array:
    device = Device()

    def __init__(self, shape, dtype):
        print("allocate", shape, dtype)
        self.array = np.zeros(shape, dtype)

    def __dlpack__(self, stream):
        assert stream == -1
        capsule = self.array.__dlpack__()
        get_pointer = ctypes.pythonapi.PyCapsule_GetPointer
        get_pointer.restype = ctypes.c_void_p
        tensor = get_pointer(ctypes.py_object(capsule), b"dltensor")
        (ctypes.c_int32 * 2).from_address(tensor + 8)[:] = self.__dlpack_device__()
        return capsule

    def __dlpack_device__(self):
        return 2, 0


cuda = SimpleNamespace(get_current_stream=lambda device: SimpleNamespace(ptr=9))
sys.modules["cupy"] = SimpleNamespace(ndarray=Array, empty=Array, cuda=cuda)
kernels = Path(__file__).resolve().parents[2] / "Runtime/Inputs/kernels.mlir"
sum_exp = selvage.compile(kernels, "cuda", "none", function="sum_exp", arch="sm_86")

# The result and the workspace are the framework's, and the call does not wait.
# CHECK:      allocate (3, 65) float32
# CHECK-NEXT: allocate (3,) float32
# CHECK-NEXT: allocate ({{[0-9]+}},) uint8
# CHECK-NOT:  {{allocate|wait}}
# CHECK:      launch {{.*}} on 9
# CHECK-NOT:  {{allocate|wait}}
# CHECK:      returned
result = sum_exp(Array((3, 65), "float32"))
print("returned")
# CHECK-NEXT: wait{{.*}} 9
sum_exp.wait(result)

# CHECK: argument 0 is on a device of type 1, but must be on kDLCUDA
try:
    sum_exp(np.zeros((3, 65), np.float32))
except ValueError as error:
    print(error)
