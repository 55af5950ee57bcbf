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
report(brighten, pixels[:1], 1, pixels.reshape(-1)[1:4].reshape(1, 3))

# CHECK-NEXT: {45}
brighten(brighter, 1, brighter)
print(set(brighter.ravel().tolist()))

# tvm-ffi asks for a kind of capsule that cannot hold a read-only array.
pixels.flags.writeable = False
# CHECK-NEXT: {101}
brighten(tvm_ffi.from_dlpack(pixels.__dlpack__(max_version=(1, 0))), 1, brighter)
print(set(brighter.ravel().tolist()))


def open_capsule(capsule, name):
    get_pointer = ctypes.pythonapi.PyCapsule_GetPointer
    get_pointer.restype = ctypes.c_void_p
    return get_pointer(ctypes.py_object(capsule), name)


def as_float8(code):
    """One byte, and a tensor of it with that type code, which NumPy cannot give."""
    array = np.zeros(1, np.uint8)
    capsule = array.__dlpack__()
    ctypes.c_uint8.from_address(open_capsule(capsule, b"dltensor") + 20).value = code
    return array, tvm_ffi.from_dlpack(capsule)


# Each scalar is just above a tie, on which it would land by way of f32.
arrays, tensors = zip(*map(as_float8, (10, 12, 10, 12)), strict=True)
tvm_ffi.load_module("./narrow.so").narrow(17 + 1e-9, 9 + 1e-9, np.float32([1]), *tensors)
# CHECK-NEXT: 59 49 38 3c
print(np.concatenate(arrays).tobytes().hex(" "))


class Foreign:
    """An array on the mock driver's GPU, of a framework that tells no stream."""

    def __init__(self, array, device=0):
        self.array, self.device = array, device

    def __dlpack__(self):
        capsule = self.array.__dlpack__()
        tensor = open_capsule(capsule, b"dltensor")
        place = (ctypes.c_int32 * 2).from_address(tensor + ctypes.sizeof(ctypes.c_void_p))
        place[:] = 2, self.device
        return capsule


def with_exchange_api(array):
    """The same of a framework that tells its stream, as PyTorch does."""
    wrapper = tvm_ffi.core.DLTensorTestWrapper
    # The table lacks the allocator that DLPack requires, and that is never called here.
    table = open_capsule(wrapper.__dlpack_c_exchange_api__, b"dlpack_exchange_api")
    ctypes.c_void_p.from_address(table + 16).value = 1
    return wrapper(tvm_ffi.from_dlpack(array))


def on_stream(stream):
    return tvm_ffi.use_raw_stream(tvm_ffi.device("cuda:0"), stream)


library = tvm_ffi.load_module("./add.so")
matrix = np.zeros((3, 65), np.float32)
a, c = Foreign(matrix), Foreign(matrix.copy())
# CHECK-NEXT: ValueError: argument 0 is on a device of type 1, but must be on kDLCUDA
report(library.add, matrix, matrix, matrix.copy())
# CHECK:      launch 2x3x1 of 64x1x1 with 0 bytes on 9
# CHECK-NEXT: wait for 9
with on_stream(9):
    library.add(a, a, c)
    library.add_status(c)

# Only a call whose stream nobody has named waits for itself.
# CHECK-NEXT: launch {{.*}} on 0
# CHECK-NEXT: launch {{.*}} on 0
# CHECK-NEXT: wait for 0
library.add(*map(with_exchange_api, (a, a, c)))
library.add(a, a, c)

staged = tvm_ffi.load_module("./staged.so")
fails_check = ctypes.c_int.in_dll(ctypes.CDLL("libcuda.so.1"), "mockFailsCheck")
position = Foreign(np.zeros(1, np.int32))

# CHECK:      wait for 0
# CHECK-NEXT: ValueError: {{.*}} no such position{{$}}
fails_check.value = 1
report(staged.staged, position)

# The next call on the stream raises instead of running, and no other does.
# CHECK-NEXT: launch {{.*}} on 7
# CHECK-NEXT: launch {{.*}} on 8
# CHECK-NEXT: ValueError: {{.*}} no such position (in an earlier call on this stream)
# CHECK-NEXT: launch {{.*}} on 7
fails_check.value = 1
for stream in (7, 8, 7, 7):
    with on_stream(stream):
        report(staged.staged, position)

# A call that a graph captures waits for nothing.
driver, captured = ctypes.CDLL("libcuda.so.1"), ctypes.c_int64()
with on_stream(7):
    driver.cuStreamBeginCapture_v2(ctypes.c_void_p(7), 0)
    staged.staged(position)
    driver.cuStreamEndCapture(ctypes.c_void_p(7), ctypes.byref(captured))
assert captured.value == 1

# CHECK-NEXT: go to device 1
# CHECK:      launch {{.*}} on 0
# CHECK-NEXT: back to device 0
# CHECK-NEXT: go to device 1
# CHECK-NEXT: wait for 0
# CHECK-NEXT: back to device 0
# CHECK-NEXT: ValueError: {{.*}} no such position
elsewhere = with_exchange_api(Foreign(position.array, device=1))
fails_check.value = 1
staged.staged(elsewhere)
report(staged.staged_status, elsewhere)
