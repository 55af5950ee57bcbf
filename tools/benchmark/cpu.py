"""Checks each kernel on this processor, and times it beside NumPy and Halide."""

import math
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path

import ml_dtypes
import numpy as np

import halide_peers
import numpy_peers
from build import compile_library, library_path
from library import CPU, Call
from numpy_peers import Array
from report import Times, header, row, write_chart
from suite import FORMS, MATMULS, Kernel, Shape, Tensor
from timing import Run, describe_processor, time_contenders, time_once
from tolerance import TOLERANCES

SELVAGE = {form: f"Selvage, {form}" for form in FORMS}
NUMPY, HALIDE = "NumPy", "Halide"

DTYPES = {"i8": "i1", "i64": "i8", "f16": "f2", "f32": "f4", "bf16": ml_dtypes.bfloat16}
CACHE_LINE = 64
#: A quarter of the GPU's rows still moves 100 MB or more, well past the last cache.
ROW_SHARE = 4
MATMUL_SIZES = {"matmul_f32": (1024, 1024, 1024), "matmul_f32_odd": (1023, 1025, 1021)}

ROUNDS = 4
SECONDS_IN_ROUND = 0.1


def get_sizes(kernel: Kernel) -> Shape:
    rows, *others = kernel.sizes
    return MATMUL_SIZES.get(kernel.name, (rows // ROW_SHARE | rows % 2, *others))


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
    scale = np.abs(expected.flat[:4096].astype(float)).mean()
    # A long row's softmax is subnormal, where one rounding is more than the tolerance.
    least = float(np.finfo(np.float16).smallest_subnormal) if element == "f16" else 0
    if not np.allclose(got, wanted, rtol=tolerance, atol=max(tolerance * scale, least)):
        raise OSError(f"{name} differs from NumPy by up to {np.abs(got - wanted).max()}")


def bind_library(path: Path, tensors: list[Tensor], arrays: list[Array]) -> Run:
    call = Call(path, tensors, [each.ctypes.data for each in arrays], CPU)
    workspace = allocate(call.workspace_bytes)
    return lambda: call(workspace.ctypes.data)


def measure(kernel: Kernel, forms: list[str], folder: Path) -> dict[str, float]:
    sizes = get_sizes(kernel)
    tensors = kernel.tensors(sizes)
    *inputs, result = arrays = [make_random(tensor) for tensor in tensors]
    contenders: dict[str, Run] = {}
    for form in forms:
        path = library_path(folder, kernel, form)
        compile_library(kernel.source(form, sizes), path, ["--target=cpu", "--cpu=native"])
        contenders[SELVAGE[form]] = bind_library(path, tensors, arrays)
    contenders[NUMPY] = partial(numpy_peers.COMPUTATIONS[kernel.computation], *inputs, result)
    if kernel not in MATMULS:
        contenders[HALIDE] = halide_peers.prepare(kernel.computation, arrays)

    first = dict.fromkeys(contenders, time_once(contenders[NUMPY]))
    expected = result.copy()
    for name, run in contenders.items():
        if name != NUMPY:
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


def describe_run() -> str:
    return (
        f"Milliseconds on {describe_processor()}, NumPy {version('numpy')} and Halide "
        f"{version('halide')}. The rate is that of Selvage's slower form."
    )


def run(kernels: list[Kernel], forms: list[str], output: Path) -> bool:
    columns = [*(SELVAGE[form] for form in forms), NUMPY, HALIDE]
    lines = [
        "# Times on the CPU\n",
        "Written by `python3 tools/benchmark cpu`, whose method is in [Host.md](Host.md).",
        describe_run() + "\n",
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
