"""Builds launcher_cost.c against the tests' CUDA driver, and runs it."""

import subprocess
import tempfile
from pathlib import Path

from build import build_mock_driver, compile_library
from suite import KERNELS


def run() -> bool:
    kernel = KERNELS["layer_norm_odd"]
    with tempfile.TemporaryDirectory() as folder:
        compile_library(kernel.source("dynamic", kernel.sizes), Path(folder, "kernel.so"), [])
        driver = build_mock_driver(Path(folder))
        inputs = [str(Path(__file__).resolve().with_suffix(".c")), "./kernel.so", driver.name]
        command = ["clang-22", "-O2", "-I.", "-Wl,-rpath,$ORIGIN", *inputs]
        subprocess.run(command, cwd=folder, check=True)
        return subprocess.run(["./a.out"], cwd=folder).returncode == 0
