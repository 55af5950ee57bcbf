"""`selvage.compile`, and the callable that it returns."""

import contextlib
import ctypes
import itertools
import os
import re
import shutil
import sys
import tempfile
import warnings
import weakref
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Literal

from selvage.frameworks import NeedsDispatcher, find_framework
from selvage.operand import Operand
from selvage.programs import NATIVE, CompileError, CompileWarning
from selvage.source import Source, TextOrPath

__all__ = ["Kernel", "Operand", "compile"]

Target = Literal["cpu", "cuda", "emulator"]
DEFAULTS = {"cpu": ("cpu", "native"), "cuda": ("arch", "portable"), "emulator": ("arch", "sm_90")}
HEADER_START = b"/* Written by Selvage"
#: A graph of PyTorch holds no objects, so it names a kernel by its key here.
KERNELS: "weakref.WeakValueDictionary[str, Kernel]" = weakref.WeakValueDictionary()
KEYS = itertools.count()


@cache
def load_openmp() -> None:
    """The process's own or the machine's is preferred, since two would fight for the cores."""
    for name in ("libgomp.so.1", NATIVE / "lib/libgomp.so.1"):
        with contextlib.suppress(OSError):
            ctypes.CDLL(str(name))
            return


def build_library(source: Source, library: Path, flags: list[str]) -> list[str]:
    """Gives the warnings. Python calls a function whatever its name, so none is about that."""
    command = ["compile", *flags, "--emit=shared", "-o", str(library)]
    status, _, messages = source.try_command(*command)
    if status and re.search("error: .*--symbol", messages):
        status, _, messages = source.try_command(*command, "--symbol=kernel")
    said = re.split(r"\n(?=.+: (?:warning|error): )", messages)
    said = [each for each in said if each and not re.match(".*warning: .*--symbol", each)]
    if status:
        raise CompileError("\n".join(said))
    return said


def replace_file(source: Path, target: Path) -> None:
    """Whole or not at all, and never in place: a process may have the old one loaded."""
    target = target.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        os.replace(shutil.copy(source, folder), target)


class Kernel:
    """A compiled function. `selvage.compile` makes one."""

    #: The function's signature.
    arguments: tuple[Operand, ...]
    results: tuple[Operand, ...]
    #: What the exports of the saved library start with.
    symbol: str
    target: Target

    def __init__(self, source: Source, target: Target) -> None:
        from selvage._launcher import Launcher

        self.target = target
        self._source = source
        self._flags = [f"--target={'cpu' if target == 'cpu' else 'cuda'}"]
        self._library = source.outputs / "kernel.so"
        self._warnings = build_library(source, self._library, self._flags)
        header = self._library.with_suffix(".h").read_text()
        self.symbol = re.findall(r"#define SELVAGE_KERNEL_(\w+)_H", header)[0]
        load_openmp()
        self._launcher = Launcher(str(self._library), self.symbol, None)
        self.arguments = tuple(map(Operand._make, self._launcher.describe(results=False)))
        self.results = tuple(map(Operand._make, self._launcher.describe(results=True)))
        if target == "emulator":
            from selvage.emulator import emulate

            run = partial(emulate, source, self.arguments, self.results)
            self._launcher = Launcher(str(self._library), self.symbol, run)
        self._starts = re.findall(r"state that starts as ([^,]+),", header)
        self._states: dict[Any, tuple[Any, ...]] = {}
        self._key = f"{self.symbol}.{next(KEYS)}"
        KERNELS[self._key] = self

    def __call__(self, *arguments: Any, like: Any = None) -> Any:
        """Returns the result, a tuple of several, or None.

        Results have the framework and the device of `like`, by default the first array.
        """
        torch = sys.modules.get("torch")
        if torch is None or not torch.compiler.is_dynamo_compiling():
            if self._starts and len(arguments) + len(self._starts) == len(self.arguments):
                arguments += self._get_state(arguments, like)
            try:
                return self._launcher.call(arguments, like)
            except NeedsDispatcher:
                pass
        from selvage.pytorch.custom_op import call_as_op

        return call_as_op(self._key, like, *arguments)

    def _get_state(self, arguments: tuple[Any, ...], like: Any) -> tuple[Any, ...]:
        """The function's mutable globals, for a caller who does not pass them."""
        pairs = zip(arguments, self.arguments, strict=False)
        if like is None:
            like = next((each for each, operand in pairs if operand.shape is not None), None)
        place = (type(like), str(getattr(like, "device", "")))
        if place not in self._states:
            framework = find_framework(like)
            if not framework.is_mutable:
                framework = find_framework(None)
            state = []
            for operand, start in zip(self.arguments[len(arguments) :], self._starts, strict=True):
                shape = tuple(size or 0 for size in operand.shape or ())
                state.append(framework.empty(like, shape, operand.dtype))
                state[-1][...] = float(start) if "float" in operand.dtype else int(start)
            self._states[place] = tuple(state)
        return self._states[place]

    def __deepcopy__(self, memo: object) -> "Kernel":
        """The copies of a model share its kernels."""
        return self

    def result_shapes(self, *arguments: Any) -> list[tuple[int, ...]]:
        """Takes a shape in place of each array."""
        return [tuple(shape) for shape in self._launcher.get_result_shapes(list(arguments))]

    def wait(self, like: Any) -> None:
        """Waits for the current stream of this array, and raises if a check failed there."""
        self._launcher.wait(like)

    def explain(self, *flags: str) -> str:
        """What `selvage explain` prints, with flags such as "--all"."""
        return self._source.read_command("explain", *self._flags, *flags)

    @cached_property
    def schedule(self) -> str:
        """The computation and its schedule, as text that `compile` takes for either."""
        return self._source.read_command("compile", *self._flags, "--emit=schedule")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the shared library, and its C header beside it."""
        library = Path(path)
        header = library.with_suffix(".h")
        if header == library:
            raise ValueError(f"'{path}' is where the header goes: use another name")
        if library.exists() and not library.is_file():
            raise ValueError(f"'{path}' is not a regular file")
        if header.exists() and not header.read_bytes().startswith(HEADER_START):
            raise FileExistsError(f"the header would replace '{header}', which is not Selvage's")
        replace_file(self._library, library)
        replace_file(self._library.with_suffix(".h"), header)


def build_kernel(
    source: TextOrPath,
    target: Target,
    schedule: TextOrPath | None = None,
    *,
    fast_math: bool = False,
    **named: str | None,
) -> tuple[Kernel, list[str]]:
    """Also gives the compiler's warnings."""
    # Each command would otherwise take a default of its own.
    name, default = DEFAULTS[target]
    named[name] = named.get(name) or default
    flags = [f"--{name}={value}" for name, value in named.items() if value is not None]
    kernel = Kernel(Source(source, schedule, flags + ["--fast-math"] * fast_math), target)
    return kernel, kernel._warnings


def compile(
    source: TextOrPath,
    target: Target = "cpu",
    schedule: TextOrPath | None = None,
    *,
    function: str | None = None,
    arch: str | None = None,
    cpu: str | None = None,
    fast_math: bool = False,
) -> Kernel:
    """Compiles one function of MLIR text, or of the file at a path.

    `schedule` is the name of one in the source, "auto" or "none", or else the text or the
    path of a schedule file. The keywords are the flags of `selvage compile`.
    """
    if target not in DEFAULTS:
        raise ValueError(f"the target is {target!r}, but must be 'cpu', 'cuda' or 'emulator'")
    kernel, messages = build_kernel(
        source, target, schedule, fast_math=fast_math, function=function, arch=arch, cpu=cpu
    )
    for message in messages:
        warnings.warn(message, CompileWarning, stacklevel=2)
    return kernel
