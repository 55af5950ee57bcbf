"""Checks a kernel of the speed suite, and times it or one of its peers."""

import importlib.util
import shutil
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch

from build import COPY, library_path
from cases import SUITE, Manifest
from gpu_table import COMPILE_MODES, LAUNCHES, PADDED, REPLAYS, SELVAGE
from index_inputs import draw_index_inputs
from library import CPU, CUDA, Call
from outcome import Fields, Missing, WrongResult
from peers import COMPUTATIONS, Function, padded_matmul
from suite import KERNELS, Kernel, Tensor
from tolerance import LEAST, TOLERANCES

Launch = Callable[[], object]

TYPES = {
    "i8": torch.uint8,
    "i64": torch.int64,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f32": torch.float32,
}
FORMS = {contender: form for form, contender in SELVAGE.items()}
MOST_COPIED = 2**26


def time_on_gpu(launch: Launch) -> float:
    """Seconds, from the median replay of a graph, so that Python's time does not count."""
    for _ in range(3):
        launch()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(LAUNCHES):
            launch()
    milliseconds: list[float] = []
    for _ in range(1 + REPLAYS):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        start.record()
        graph.replay()
        end.record()
        end.synchronize()
        milliseconds.append(start.elapsed_time(end))
    return statistics.median(milliseconds[1:]) / LAUNCHES / 1e3


def time_on_cpu(launch: Launch) -> float:
    seconds = []
    for _ in range(1 + REPLAYS):
        start = time.perf_counter()
        launch()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])


def check(result: torch.Tensor, expected: torch.Tensor, element: str) -> None:
    got, wanted = result.double(), expected.double()
    tolerance = TOLERANCES.get(element, 0)
    room = tolerance * (abs(wanted) + abs(wanted).mean()) + LEAST.get(element, 0)
    # A NaN is never within it.
    if wrong := int((~(abs(got - wanted) <= room)).sum()):
        most = float(abs(got - wanted).max())
        raise WrongResult(f"{wrong} values differ from PyTorch's in f64, by up to {most:g}")


class Timer:
    def __init__(self, bundle: Path) -> None:
        manifest = Manifest.read(bundle)
        self._folder, self._sizes = bundle / SUITE, manifest.kernels
        self._is_gpu = manifest.target == "cuda"
        if self._is_gpu and not torch.cuda.is_available():
            raise OSError("PyTorch finds no GPU")
        torch.backends.cuda.matmul.allow_tf32 = False
        self._device = "cuda:0" if self._is_gpu else "cpu"
        self._time = time_on_gpu if self._is_gpu else time_on_cpu
        name = torch.cuda.get_device_name(0) if self._is_gpu else "the CPU"
        self.machine = f"{name}, PyTorch {torch.__version__}"

    def _get_tensors(self, kernel: Kernel) -> list[Tensor]:
        return kernel.tensors(tuple(self._sizes[kernel.name]))

    def _make_random(self, tensor: Tensor) -> torch.Tensor:
        values = torch.empty(tensor.shape, dtype=TYPES[tensor.element], device=self._device)
        return values.uniform_(-1, 1) if values.is_floating_point() else values.random_(256)

    def _time_library(
        self, path: Path, tensors: list[Tensor], inputs: list[torch.Tensor], function: Function
    ) -> float:
        result = self._make_random(tensors[-1])
        addresses = [each.data_ptr() for each in [*inputs, result]]
        call = Call(path, tensors, addresses, CUDA if self._is_gpu else CPU)
        workspace = torch.empty(call.workspace_bytes, dtype=torch.uint8, device=self._device)

        def launch() -> None:
            call(
                workspace.data_ptr(), torch.cuda.current_stream().cuda_stream if self._is_gpu else 0
            )

        expected = function(*(x.double() if x.is_floating_point() else x for x in inputs))
        launch()
        check(result, expected, tensors[-1].element)
        seconds = self._time(launch)
        # A race may show only once launches follow each other closely.
        check(result, expected, tensors[-1].element)
        return seconds

    def _time_copy(self) -> Fields:
        """Of as many bytes as the largest tensor has, or of 256 MiB."""
        largest = max(t.bytes for name in self._sizes for t in self._get_tensors(KERNELS[name]))
        copied = Tensor((min(largest // 4, MOST_COPIED),), "f32")
        source = self._make_random(copied)
        seconds = self._time_library(self._folder / COPY, [copied] * 2, [source], lambda x: x)
        return {"seconds": seconds, "bytes": 2 * copied.bytes}

    def _get_peer(self, contender: str, function: Function) -> Function:
        if contender not in COMPILE_MODES:
            return padded_matmul if contender == PADDED else function
        if self._is_gpu and not importlib.util.find_spec("triton"):
            raise Missing("torch.compile needs Triton")
        if not any(map(shutil.which, ("gcc", "clang"))):
            raise Missing("torch.compile needs a C compiler")
        torch.compiler.reset()
        compiled: Function = torch.compile(function, mode=COMPILE_MODES[contender], dynamic=False)
        return compiled

    def run(self, job: Fields) -> Fields:
        # Each contender gets the same inputs.
        torch.manual_seed(0)
        if "contender" not in job:
            return self._time_copy()
        kernel, contender = KERNELS[job["name"]], job["contender"]
        tensors, function = self._get_tensors(kernel), COMPUTATIONS[kernel.computation]
        inputs = [self._make_random(tensor) for tensor in tensors[:-1]]
        for position, values in draw_index_inputs(kernel, tuple(self._sizes[kernel.name])).items():
            inputs[position].copy_(torch.from_numpy(values))
        if contender in FORMS:
            path = library_path(self._folder, kernel, FORMS[contender])
            return {"seconds": self._time_library(path, tensors, inputs, function)}
        return {"seconds": self._time(partial(self._get_peer(contender, function), *inputs))}
