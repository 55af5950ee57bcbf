"""Compiles the suite to a folder of libraries, which another machine can run."""

import subprocess
from pathlib import Path

from suite import FORMS, ROOT, Kernel, Shape

#: What each library's exports start with.
SYMBOL = "kernel"
COPY = "copy.so"
COPY_SOURCE = ROOT / "tools/selvage/copy.mlir"


def library_path(folder: Path, kernel: Kernel, form: str) -> Path:
    return folder / f"{kernel.name}-{form}.so"


def compile_library(source: str, output: Path, flags: list[str]) -> None:
    command = ["selvage", "compile", "-", "--emit=shared", f"--symbol={SYMBOL}"]
    subprocess.run([*command, *flags, "-o", output], input=source, text=True, check=True)


def build_mock_driver(folder: Path) -> Path:
    """The tests' CUDA driver, which runs nothing."""
    source, library = ROOT / "test/Runtime/Inputs/libcuda.c", folder / "libcuda.so.1"
    flags = ["-O2", "-shared", "-fPIC", f"-Wl,-soname,{library.name}"]
    subprocess.run(["clang-22", *flags, str(source), "-o", str(library)], check=True)
    return library


def build_copy(folder: Path, target: str, flags: list[str]) -> None:
    schedule = "--schedule=" + ("gpu" if target == "cuda" else "cpu")
    compile_library(COPY_SOURCE.read_text(), folder / COPY, [*flags, schedule])


def build_kernel(folder: Path, kernel: Kernel, sizes: Shape, flags: list[str]) -> None:
    for form in FORMS:
        compile_library(kernel.source(form, sizes), library_path(folder, kernel, form), flags)
