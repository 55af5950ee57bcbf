"""Compiles a model with `torch.compile`, from nothing, and counts the calls that it makes."""

import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch._inductor.utils import fresh_cache, run_and_get_code

#: A line of Inductor's wrapper that runs a kernel of its own, or one of a library.
CALL = re.compile(r"^ +(?:\w+ = )?(?:cpp_\w+|extern_kernels\.\w+|torch\.ops\.[\w.]+)\(", re.M)


@dataclass(frozen=True)
class Compiled:
    run: Callable[[torch.Tensor], torch.Tensor]
    seconds: float
    calls: int


def compile_cold(module: torch.nn.Module, example: torch.Tensor, scratch: Path) -> Compiled:
    torch.compiler.reset()
    run = torch.compile(module, dynamic=False)
    with fresh_cache(dir=os.fspath(scratch), delete=False):
        start = time.perf_counter()
        _, sources = run_and_get_code(run, example)
        seconds = time.perf_counter() - start
    wrappers = [source.partition("def call(")[2] for source in sources]
    return Compiled(run, seconds, sum(len(CALL.findall(each)) for each in wrappers))
