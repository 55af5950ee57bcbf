"""Scalars, errors and streams, through tvm-ffi."""

import ctypes

import numpy as np
import tvm_ffi


def report(function, *arguments):
    try:
        function(*arguments)
    except (TypeError, ValueError, RuntimeError) as error:
        print(f"{type(error).__name__}: {error}")


choose = tvm_ffi.load_module("./choose.so").choose
mask, chosen = np.array([True, False, True, False]), np.zeros(4)
# CHECK:      [0.75, -7.0, 0.75, -7.0]
# CHECK-NEXT: [0.1, 3.0, 0.1, 3.0]
choose(mask, True, 1.5, 0.5, 0.1, -7, chosen)
print(chosen.tolist())
choose(mask, False, 1, 2, 0.1, 3, chosen)
print(chosen.tolist())

brighten = tvm_ffi.load_module("./brighten.so").brighten
pixels = np.full((2, 3), 100, np.uint8)
brighter = np.empty_like(pixels)
# CHECK-NEXT: {44}
brighten(pixels, 200, brighter)
print(set(brighter.ravel().tolist()))

# CHECK-NEXT: TypeError: expected 2 arguments and then 1 results, but got 2 in all
# CHECK-NEXT: TypeError: argument 0 must be a tensor
# CHECK-NEXT: TypeError: argument 1 must be an integer
# CHECK-NEXT: TypeError: argument 1 is 256, which does not fit i8
# CHECK-NEXT: ValueError: result 0 overlaps argument 0
report(brighten, pixels, 1)
report(brighten, 1, 1, brighter)
report(brighten, pixels, 1.5, brighter)
report(brighten, pixels, 256, brighter)
report(brighten, pixels, 1, pixels)


def on_gpu(array):
    """A tensor that claims to be on the mock driver's device 0."""
    capsule = array.__dlpack__()
    get_pointer = ctypes.pythonapi.PyCapsule_GetPointer
    get_pointer.restype = ctypes.c_void_p
    tensor = get_pointer(ctypes.py_object(capsule), b"dltensor")
    ctypes.c_int32.from_address(tensor + ctypes.sizeof(ctypes.c_void_p)).value = 2
    return tvm_ffi.from_dlpack(capsule)


library = tvm_ffi.load_module("./add.so")
matrix = np.zeros((3, 65), np.float32)
a, c = on_gpu(matrix), on_gpu(matrix.copy())
# CHECK-NEXT: ValueError: argument 0 is on a device of type 1, but must be on kDLCUDA
report(library.add, matrix, matrix, matrix.copy())
# CHECK:      launch 2x3x1 of 64x1x1 with 0 bytes on 9
# CHECK-NEXT: wait for 9
with tvm_ffi.use_raw_stream(tvm_ffi.device("cuda:0"), 9):
    library.add(a, a, c)
    library.add_status(c)
