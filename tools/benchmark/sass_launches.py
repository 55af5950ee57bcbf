"""The launches of a call: as Selvage's launcher makes them, or as a command line gives them."""

import ctypes
import os
import re
import struct
import tempfile
from functools import cache
from pathlib import Path

from build import build_mock_driver, compile_library
from library import CUDA, Call
from sass_listing import Function, read_functions
from sass_trace import BUFFER_SPACING, Launch
from suite import Kernel

#: A kernel's binary and name, its grid, block and shared bytes, and its parameters.
Observer = ctypes.CFUNCTYPE(
    None,
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes.POINTER(ctypes.c_uint * 7),
    ctypes.POINTER(ctypes.c_void_p),
)
TRIPLE = r"(\d+(?:x\d+){0,2})"
LAUNCH = re.compile(rf"(\w+)<<<{TRIPLE},{TRIPLE}(?:,(\d+))?>>>\(((?:(?:\*|\d+),?)*)\)")


@cache
def load_driver() -> ctypes.CDLL:
    """A launcher then finds it by its name, in place of a real one."""
    os.environ["MOCK_CAPABILITY"] = "90"
    with tempfile.TemporaryDirectory() as folder:
        driver = ctypes.CDLL(str(build_mock_driver(Path(folder))))
    ctypes.c_int.in_dll(driver, "mockIsQuiet").value = 1
    return driver


def read_cubin(address: int) -> bytes:
    """An ELF file ends with the later of its two tables."""
    segments, sections, *sizes = struct.unpack("<32x2Q6x4H", ctypes.string_at(address, 62))
    end = max(segments + sizes[0] * sizes[1], sections + sizes[2] * sizes[3])
    return ctypes.string_at(address, end)


@cache
def list_functions(cubin: bytes) -> dict[str, Function]:
    return read_functions(cubin)


def record_launches(kernel: Kernel, form: str, library: Path) -> list[Launch]:
    """Compiles `kernel` to `library`, and calls it at its full sizes on aligned buffers."""
    launches = []
    failures = []

    def observe(
        binary: int,
        name: bytes,
        shape: "ctypes._Pointer[ctypes.Array[ctypes.c_uint]]",
        parameters: "ctypes._Pointer[ctypes.c_void_p]",
    ) -> None:
        try:
            function = list_functions(read_cubin(binary))[name.decode()]
        except OSError as error:  # It cannot pass through the launcher.
            failures.append(error)
            return
        arguments = [
            int.from_bytes(ctypes.string_at(parameters[place], size), "little")
            for place, (_, size) in enumerate(function.parameters)
        ]
        numbers = list(shape.contents)
        launches.append(Launch(function, numbers[:3], numbers[3:6], numbers[6], arguments))

    observer = Observer(observe)
    hook = ctypes.c_void_p.in_dll(load_driver(), "mockObserver")
    hook.value = ctypes.cast(observer, ctypes.c_void_p).value
    compile_library(kernel.source(form, kernel.sizes), library, ["--arch=sm_90", "--skip-proof"])
    tensors = kernel.tensors(kernel.sizes)
    workspace, *addresses = [BUFFER_SPACING * (1 + it) for it in range(len(tensors) + 1)]
    Call(library, tensors, addresses, CUDA)(workspace)
    if failures:
        raise failures[0]
    return launches


def parse_launch(text: str, functions: dict[str, Function]) -> Launch:
    """Such as `scale<<<64x2,256>>>(*,*,1000)`, where each star is a buffer of its own."""
    parts = LAUNCH.fullmatch(text.replace(" ", ""))
    if not parts:
        raise ValueError(f"'{text}' is not of the form NAME<<<GRID,BLOCK[,SHARED]>>>(ARGUMENTS)")
    if parts[1] not in functions:
        raise ValueError(f"'{parts[1]}' is not one of {', '.join(functions)}")
    function = functions[parts[1]]
    arguments = [
        BUFFER_SPACING * (1 + place) if it == "*" else int(it)
        for place, it in enumerate(re.findall(r"\*|\d+", parts[5]))
    ]
    if len(arguments) != len(function.parameters):
        raise ValueError(f"{function.name} takes {len(function.parameters)} arguments")
    grid, block = ([*map(int, it.split("x")), 1, 1][:3] for it in parts.group(2, 3))
    if 0 in grid + block:
        raise ValueError(f"'{text}' launches no thread")
    return Launch(function, grid, block, int(parts[4] or 0), arguments)
