#!/usr/bin/env python3
"""Measures the processor time from source to PTX, beside nvcc and TVM.

Needs nvcc on the PATH and, for --tvm, the apache-tvm package. TVM's time leaves out the start
of Python and the import of TVM; Selvage's and nvcc's are of the whole process.
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kernels import SOURCES

ARCH = "sm_90"
ONE_LINE = "__global__ void kernel(float *a) { a[threadIdx.x] = 1; }\n"


def processor_seconds() -> float:
    uses = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(use.ru_utime + use.ru_stime for use in uses)


def time(work: Callable[[], object], runs: int) -> str:
    """The median, in milliseconds."""
    times = []
    for _ in range(runs):
        start = processor_seconds()
        work()
        times.append(processor_seconds() - start)
    return f"{1000 * statistics.median(times):.0f}"


def run_nvcc(source: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernel.cu").write_text(source)
        command = ["nvcc", f"-arch={ARCH}", "-ptx", "-w", "kernel.cu"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def run_selvage(program: str, source: str, proof: str) -> None:
    command = [program, "compile", "-", "--emit=ptx", f"--arch={ARCH}", "--no-cache", proof]
    subprocess.run(command, input=source, text=True, check=True, stdout=subprocess.DEVNULL)


def time_tvm(name: str, runs: int) -> list[str]:
    from tvm_kernels import emit_cuda

    cells = []
    try:
        cells.append(time(partial(emit_cuda, name, ARCH), runs))
        cells.append(time(lambda: run_nvcc(emit_cuda(name, ARCH)), runs))
    except (RuntimeError, ValueError, subprocess.CalledProcessError):
        cells += ["fails"] * (2 - len(cells))
    return cells


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--selvage", default="build/bin/selvage", help="the program to measure")
    parser.add_argument("--runs", type=int, default=5, help="how often to time each compile")
    parser.add_argument("--tvm", action="store_true", help="measure TVM too")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs is at least 1")

    print(f"nvcc -ptx, one line: {time(partial(run_nvcc, ONE_LINE), options.runs)} ms\n")
    titles = ["Kernel", "Selvage", "without the proof"]
    titles += ["TVM to CUDA C", "TVM to PTX"] * options.tvm
    print_row(*titles)
    print_row(*["---"] * len(titles))
    for name, source in SOURCES.items():
        cells = [
            time(partial(run_selvage, options.selvage, source, proof), options.runs)
            for proof in ("--require-proof", "--skip-proof")
        ]
        print_row(name, *cells, *(time_tvm(name, options.runs) if options.tvm else []))


if __name__ == "__main__":
    main()
