"""Compiles the suite to a folder of libraries, which another machine can run."""

import json
import subprocess
from pathlib import Path

from suite import FORMS, ROOT, Kernel, Shape

#: What each library's exports start with.
SYMBOL = "kernel"
COPY_SOURCE = ROOT / "tools/selvage/copy.mlir"


def library_path(folder: Path, kernel: Kernel, form: str) -> Path:
    return folder / f"{kernel.name}-{form}.so"


def compile_library(source: str, output: Path, flags: list[str]) -> None:
    command = ["selvage", "compile", "-", "--emit=shared", f"--symbol={SYMBOL}"]
    subprocess.run([*command, *flags, "-o", output], input=source, text=True, check=True)


def built_sizes(folder: Path, kernel: Kernel) -> Shape:
    return tuple(json.loads((folder / f"{kernel.name}.json").read_text()))


def build_suite(folder: Path, kernels: list[Kernel], arch: str, small: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    flags = [f"--arch={arch}"]
    compile_library(COPY_SOURCE.read_text(), folder / "copy.so", [*flags, "--schedule=gpu"])
    for kernel in kernels:
        print(kernel.name, flush=True)
        sizes = kernel.small_sizes if small else kernel.sizes
        (folder / f"{kernel.name}.json").write_text(json.dumps(sizes))
        for form in FORMS:
            compile_library(kernel.source(form, sizes), library_path(folder, kernel, form), flags)
