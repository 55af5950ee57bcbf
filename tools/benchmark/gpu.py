"""Checks each library on a GPU, and times it beside PyTorch and a copy."""

import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch

from build import built_sizes, library_path
from gpu_table import COMPILE_MODES, CUBLAS, EAGER, PADDED, SELVAGE, Measurement, tabulate
from library import CUDA, Call
from peers import COMPUTATIONS, Function, padded_matmul
from report import write_chart
from suite import FORMS, MATMULS, Kernel, Tensor

DEVICE = "cuda:0"
LAUNCHES, REPLAYS = 10, 15
COPIED = Tensor((2**26,), "f32")
TYPES = {
    "i8": torch.uint8,
    "i64": torch.int64,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f32": torch.float32,
}
#: Relative to each value, plus as much relative to the mean magnitude.
TOLERANCES = {torch.float16: 2e-3, torch.bfloat16: 1.6e-2, torch.float32: 1e-4}


def time_launch(launch: Callable[[], object]) -> float:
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


def make_random(tensor: Tensor) -> torch.Tensor:
    values = torch.empty(tensor.shape, dtype=TYPES[tensor.element], device=DEVICE)
    return values.uniform_(-1, 1) if values.is_floating_point() else values.random_(256)


def check(result: torch.Tensor, expected: torch.Tensor) -> None:
    tolerance = TOLERANCES.get(result.dtype, 0)
    scale = expected.double().abs().mean().item()
    # A long row's softmax is subnormal, where one rounding is more than the tolerance.
    least = 2.0**-24 if result.dtype == torch.float16 else 0
    torch.testing.assert_close(
        result.double(), expected.double(), rtol=tolerance, atol=max(tolerance * scale, least)
    )


def time_library(
    path: Path, tensors: list[Tensor], inputs: list[torch.Tensor], expected: torch.Tensor
) -> float:
    result = make_random(tensors[-1])
    call = Call(path, tensors, [each.data_ptr() for each in [*inputs, result]], CUDA)
    workspace = torch.empty(call.workspace_bytes, dtype=torch.uint8, device=DEVICE)

    def launch() -> None:
        call(workspace.data_ptr(), torch.cuda.current_stream().cuda_stream)

    launch()
    check(result, expected)
    return time_launch(launch)


def time_peers(kernel: Kernel, inputs: list[torch.Tensor]) -> dict[str, float]:
    function = COMPUTATIONS[kernel.computation]
    if kernel in MATMULS:
        peers: dict[str, Function] = {CUBLAS: function, PADDED: padded_matmul}
        return {name: time_launch(partial(peer, *inputs)) for name, peer in peers.items()}
    times = {EAGER: time_launch(partial(function, *inputs))}
    for name, mode in COMPILE_MODES.items():
        torch.compiler.reset()
        compiled = torch.compile(function, mode=mode, dynamic=False)
        times[name] = time_launch(partial(compiled, *inputs))
    return times


def measure(folder: Path, kernel: Kernel) -> Measurement:
    sizes = built_sizes(folder, kernel)
    tensors = kernel.tensors(sizes)
    inputs = [make_random(tensor) for tensor in tensors[:-1]]
    widened = [each.double() if each.is_floating_point() else each for each in inputs]
    expected = COMPUTATIONS[kernel.computation](*widened)
    times = {
        SELVAGE[form]: time_library(library_path(folder, kernel, form), tensors, inputs, expected)
        for form in FORMS
    }
    return Measurement(kernel, sizes, times | time_peers(kernel, inputs))


def measure_copy(folder: Path) -> float:
    """Bytes a second, read and written."""
    source = make_random(COPIED)
    return 2 * COPIED.bytes / time_library(folder / "copy.so", [COPIED, COPIED], [source], source)


def run(folder: Path, kernels: list[Kernel], output: Path) -> bool:
    """Whether every result was right. A wrong kernel is left out of the table."""
    if not torch.cuda.is_available():
        raise OSError("PyTorch finds no GPU")
    torch.manual_seed(0)
    torch.backends.cuda.matmul.allow_tf32 = False
    bandwidth = measure_copy(folder)
    measurements = []
    for kernel in kernels:
        try:
            measurements.append(measure(folder, kernel))
            print(kernel.name, measurements[-1].times, flush=True)
        except AssertionError as difference:
            print(f"{kernel.name} is wrong: {difference}", flush=True)

    machine = f"{torch.cuda.get_device_name(0)}, PyTorch {torch.__version__}"
    method = f"Each is the median of {REPLAYS} replays of a CUDA graph of {LAUNCHES} launches."
    page = (
        f"# Times on a GPU\n\nMicroseconds on {machine}, from `python3 tools/benchmark gpu`.\n"
        f"{method}\n\n![Speeds](GpuTimes.svg)\n\n{tabulate(measurements, bandwidth)}"
    )
    print(page)
    output.mkdir(parents=True, exist_ok=True)
    (output / "GpuTimes.md").write_text(page)
    if measurements:
        write_chart(
            output / "GpuTimes.svg", machine, {m.kernel.name: m.times for m in measurements}
        )
    return len(measurements) == len(kernels)
