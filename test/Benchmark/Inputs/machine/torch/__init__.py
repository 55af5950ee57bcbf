"""Stands for as much of PyTorch as times the suite's `add`. Its GPU is this processor.

`torch.compile` fails in the mode $TORCH_FAILS, and hangs in the mode $TORCH_HANGS.
"""

import contextlib
import os
import time
from types import SimpleNamespace

import numpy as np

__version__ = "stand-in"
uint8, int64, float16, bfloat16, float32 = "u1", "i8", "f2", None, "f4"
manual_seed = np.random.seed


class Tensor(np.ndarray):
    def data_ptr(self):
        return self.ctypes.data

    def double(self):
        return self.astype(float)

    def is_floating_point(self):
        return self.dtype.kind == "f"

    def uniform_(self, low, high):
        self[...] = np.random.uniform(low, high, self.shape)
        return self


def empty(shape, dtype, device):
    return np.empty(shape, dtype).view(Tensor)


def compile(function, mode, dynamic):
    if mode == os.environ.get("TORCH_FAILS"):
        raise RuntimeError("the backend failed")
    if mode == os.environ.get("TORCH_HANGS"):
        time.sleep(600)
    return function


class Event:
    def __init__(self, enable_timing):
        self.record = self.synchronize = lambda: None

    def elapsed_time(self, end):
        """Milliseconds."""
        return 0.25


backends = SimpleNamespace(cuda=SimpleNamespace(matmul=SimpleNamespace()))
compiler = SimpleNamespace(reset=lambda: None)
cuda = SimpleNamespace(
    CUDAGraph=lambda: SimpleNamespace(replay=lambda: None),
    Event=Event,
    current_stream=lambda: SimpleNamespace(cuda_stream=7),
    get_device_name=lambda device: "a stand-in",
    graph=contextlib.nullcontext,
    is_available=lambda: True,
    synchronize=lambda: None,
)
