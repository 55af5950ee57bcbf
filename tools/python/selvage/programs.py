"""Finds the compiler, and runs it. It has its own process, and so its own LLVM."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
#: Only a wheel has this folder.
NATIVE = PACKAGE / "native"


class CompileError(Exception):
    """The compiler refused its input. The message starts with `FILE:LINE:COL: error:`."""


class CompileWarning(UserWarning):
    """The result is right, but may be slow."""


def find_program(name: str) -> Path:
    """The wheel's, or that of the checkout from which the package was installed as editable."""
    if NATIVE.is_dir():
        return NATIVE / "bin" / name
    build = os.environ.get("SELVAGE_BUILD_DIR") or PACKAGE.parents[2] / "build"
    program = Path(build, "bin", name).absolute()
    if not program.exists():
        raise FileNotFoundError(f"there is no {program}: run 'tools/dev build'")
    return program


@cache
def find_toolkit() -> Path | None:
    """The folder in which NVIDIA's packages put ptxas and libdevice."""
    for entry in sys.path:
        folder = Path(entry, "nvidia", "cu13").absolute()
        if (folder / "bin/ptxas").exists() and (folder / "nvvm/libdevice").exists():
            return folder
    return None


def get_environment() -> dict[str, str]:
    environment = dict(os.environ)
    if not environment.get("CUDA_HOME") and (toolkit := find_toolkit()):
        environment["CUDA_HOME"] = str(toolkit)
    return environment


def run_selvage(arguments: Sequence[str], folder: Path) -> subprocess.CompletedProcess[str]:
    """Runs the `selvage` program in `folder`. The caller reads its status."""
    done = subprocess.run(
        [find_program("selvage"), *arguments],
        cwd=folder,
        env=get_environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode < 0:
        done.stderr += f"selvage: error: {signal.strsignal(-done.returncode)}"
    return done
