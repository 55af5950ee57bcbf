"""Checks each kernel on this processor, and times it beside NumPy, Halide or PyTorch."""

import math
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path

import ml_dtypes
import numpy as np

import numpy_peers
from build import compile_library, library_path
from index_inputs import draw_index_inputs
from library import CPU, Call
from numpy_peers import Array
from report import Times, header, row, write_chart
from suite import FORMS, IRREGULAR, MATMULS, Kernel, Shape, Tensor
from timing import Run, describe_processor, time_contenders, time_once
from tolerance import TOLERANCES

TUNED = "Selvage, tuned"
SELVAGE = {form: f"Selvage, {form}" for form in FORMS}
NUMPY, HALIDE, PYTORCH = "NumPy", "Halide", "PyTorch"
PACKAGES = {NUMPY: "numpy", HALIDE: "halide", PYTORCH: "torch"}

DTYPES = {
    **{"i8": "i1", "i32": "i4", "i64": "i8"},
    **{"f16": "f2", "f32": "f4", "bf16": ml_dtypes.bfloat16},
}
CACHE_LINE = 64
#: A quarter of the GPU's rows still moves 100 MB or more, well past the last cache.
ROW_SHARE = 4
MATMUL_SIZES = {"matmul_f32": (1024, 1024, 1024), "matmul_f32_odd": (1023, 1025, 1021)}

ROUNDS = 4
SECONDS_IN_ROUND = 0.1


def get_sizes(kernel: Kernel) -> Shape:
    rows, *others = kernel.sizes
    share = (rows // ROW_SHARE | rows % 2, *others)
    usual: Shape = MATMUL_SIZES.get(kernel.name, share)
    return kernel.cpu_sizes or usual


def get_peers(kernel: Kernel) -> list[str]:
    """The first is the reference."""
    if kernel in IRREGULAR:
        return [PYTORCH]
    return [NUMPY] if kernel in MATMULS else [NUMPY, HALIDE]


def prepare_peer(peer: str, kernel: Kernel, arrays: list[Array]) -> Run:
    """Halide and PyTorch need be installed only for the kernels that they are peers of."""
    if peer == HALIDE:
        import halide_peers

        return halide_peers.prepare(kernel.computation, arrays)
    if peer == PYTORCH:
        import torch_peers

        return torch_peers.prepare(kernel.computation, arrays)
    return partial(numpy_peers.COMPUTATIONS[kernel.computation], *arrays)


def allocate(size: int) -> Array:
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :][:size]


def make_random(tensor: Tensor) -> Array:
    """Repeats a prime number of values, which is quicker than drawing them all."""
    values = np.random.default_rng(tensor.bytes).standard_normal(1_000_003)
    dtype = DTYPES[tensor.element]
    pool = (values * 25 if tensor.element == "i8" else values).astype(dtype)
    array: Array = allocate(tensor.bytes).view(dtype)
    array[:] = np.resize(pool, array.size)
    return array.reshape(tensor.shape)


def check(name: str, result: Array, expected: Array, element: str) -> None:
    bits = f"u{result.itemsize}"
    differs = result.view(bits) != expected.view(bits)
    got, wanted = result[differs].astype(float), expected[differs].astype(float)
    tolerance = TOLERANCES.get(element, 0)
    # From all over the result, since a running sum starts small.
    scale = np.abs(expected.flat[:: max(expected.size // 4096, 1)].astype(float)).mean()
    # A long row's softmax is subnormal, where one rounding is more than the tolerance.
    least = float(np.finfo(np.float16).smallest_subnormal) if element == "f16" else 0
    if not np.allclose(got, wanted, rtol=tolerance, atol=max(tolerance * scale, least)):
        raise OSError(f"{name} differs from its peer by up to {np.abs(got - wanted).max()}")


def bind_library(path: Path, tensors: list[Tensor], arrays: list[Array]) -> Run:
    call = Call(path, tensors, [each.ctypes.data for each in arrays], CPU)
    workspace = allocate(call.workspace_bytes)
    return lambda: call(workspace.ctypes.data)


def measure(
    kernel: Kernel, forms: list[str], folder: Path, schedule: Path | None = None
) -> dict[str, float]:
    """With a `schedule`, the one form is also timed under that."""
    sizes = get_sizes(kernel)
    tensors = kernel.tensors(sizes)
    arrays = [make_random(tensor) for tensor in tensors]
    for position, values in draw_index_inputs(kernel, sizes).items():
        arrays[position][...] = values
    result = arrays[-1]
    contenders: dict[str, Run] = {}
    for form in forms:
        path = library_path(folder, kernel, form)
        source, flags = kernel.source(form, sizes), ["--target=cpu", "--cpu=native"]
        compile_library(source, path, flags)
        if schedule:
            tuned = path.with_stem(f"{path.stem}-tuned")
            compile_library(source, tuned, [*flags, f"--schedule-file={schedule}"])
            contenders[TUNED] = bind_library(tuned, tensors, arrays)
        contenders[SELVAGE[form]] = bind_library(path, tensors, arrays)
    peers = get_peers(kernel)
    contenders |= {peer: prepare_peer(peer, kernel, arrays) for peer in peers}

    first = dict.fromkeys(contenders, time_once(contenders[peers[0]]))
    expected = result.copy()
    for name, run in contenders.items():
        if name != peers[0]:
            result.fill(0)
            first[name] = time_once(run)
            check(f"{kernel.name} by {name}", result, expected, tensors[-1].element)
    return time_contenders(contenders, first, ROUNDS, SECONDS_IN_ROUND)


def get_cells(kernel: Kernel, times: dict[str, float], columns: list[str]) -> list[str]:
    sizes = get_sizes(kernel)
    own = {name: seconds for name, seconds in times.items() if name in SELVAGE.values()}
    peer = min(seconds for name, seconds in times.items() if name not in own)
    if kernel in MATMULS:
        rate = f"{2 * math.prod(sizes) / max(own.values()) / 1e9:.0f} GFLOP/s"
    else:
        moved = sum(tensor.bytes for tensor in kernel.tensors(sizes))
        rate = f"{moved / max(own.values()) / 1e9:.0f} GB/s"
    return [
        kernel.name,
        " × ".join(map(str, sizes)),
        *(f"{times[name] * 1e3:.2f}" if name in times else "" for name in columns),
        ", ".join(f"{peer / seconds:.2f}×" for seconds in own.values()),
        rate,
    ]


def describe_run(peers: list[str]) -> str:
    versions = ", ".join(f"{peer} {version(PACKAGES[peer])}" for peer in peers)
    return (
        f"Milliseconds on {describe_processor()}, {versions}. "
        "The rate is that of Selvage's slower form."
    )


def run(kernels: list[Kernel], forms: list[str], output: Path) -> bool:
    peers = [peer for peer in PACKAGES if any(peer in get_peers(each) for each in kernels)]
    columns = [*(SELVAGE[form] for form in forms), *peers]
    lines = [
        "# Times on the CPU\n",
        "Written by `python3 tools/benchmark cpu`, whose method is in [Host.md](Host.md).",
        describe_run(peers) + "\n",
        header(["Kernel", "Sizes", *columns, "Over the best peer", "Rate"]),
    ]
    print(lines[-1])
    times: Times = {}
    with tempfile.TemporaryDirectory() as folder:
        for kernel in kernels:
            if kernel not in MATMULS or kernel.name in MATMUL_SIZES:
                times[kernel.name] = measure(kernel, forms, Path(folder))
                lines.append(row(get_cells(kernel, times[kernel.name], columns)))
                print(lines[-1], flush=True)
    output.mkdir(parents=True, exist_ok=True)
    write_chart(output / "CpuTimes.svg", "The suite on the CPU", times)
    (output / "CpuTimes.md").write_text("\n".join([*lines, "\n![The same times](CpuTimes.svg)\n"]))
    return True
