"""Builds launcher_cost.c against the tests' CUDA driver, and runs it."""

import subprocess
import tempfile
from pathlib import Path

from build import compile_library
from suite import KERNELS, ROOT


def run() -> bool:
    kernel = KERNELS["layer_norm_odd"]
    driver = ROOT / "test/Runtime/Inputs/libcuda.c"
    with tempfile.TemporaryDirectory() as folder:
        compile_library(kernel.source("dynamic", kernel.sizes), Path(folder, "kernel.so"), [])
        for arguments in (
            ["-shared", "-fPIC", str(driver), "-Wl,-soname,libcuda.so.1", "-o", "libcuda.so.1"],
            [str(Path(__file__).resolve().with_suffix(".c")), "./kernel.so", "libcuda.so.1"],
        ):
            command = ["clang-22", "-O2", "-I.", "-Wl,-rpath,$ORIGIN", *arguments]
            subprocess.run(command, cwd=folder, check=True)
        return subprocess.run(["./a.out"], cwd=folder).returncode == 0
