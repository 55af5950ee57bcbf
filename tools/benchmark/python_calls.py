"""The Python package: what a call costs, and whole models through `torch.compile`."""

import subprocess
import tempfile
import time
import timeit
import warnings
from functools import partial
from pathlib import Path

import numpy
import torch
from torch._dynamo.testing import CompileCounterWithBackend

import selvage
from model_zoo import Model
from selvage.pytorch import FallbackWarning
from suite import ROOT

ELEMENTS, CALLS, ROUNDS = 16, 2000, 100
#: Of the largest magnitude in the result.
TOLERANCE = 1e-4
LENGTHS = range(20, 70)


def time_calls() -> bool:
    """Of an addition so small that the call is all of its time."""
    add = selvage.compile(ROOT / "tools/benchmark/kernels/add.mlir")
    with tempfile.TemporaryDirectory() as folder:
        add.save(Path(folder, "add.so"))
        defines = [f"-DELEMENTS={ELEMENTS}", f"-DCALLS={CALLS}", f"-DROUNDS={ROUNDS}"]
        source = Path(__file__).resolve().with_suffix(".c")
        subprocess.run(
            ["clang-22", "-O2", "-I.", *defines, source, "./add.so"], cwd=folder, check=True
        )
        from_c = float(subprocess.check_output(["./a.out"], cwd=folder))
    print(f"C: {from_c * 1e6:.2f} us")
    for name, x in (("NumPy", numpy.ones(ELEMENTS, "float32")), ("PyTorch", torch.ones(ELEMENTS))):
        seconds = min(timeit.repeat(partial(add, x, x), number=CALLS, repeat=ROUNDS)) / CALLS
        print(f"{name}: {seconds * 1e6:.2f} us, which is {(seconds - from_c) * 1e6:.2f} us more")
    return True


def check_model(name: str) -> bool:
    """A model of text runs at many lengths."""
    # The models share a wrapper, and Dynamo remembers the shapes that it saw there.
    torch.compiler.reset()
    model = Model.load(name)
    example = model.make_input(1)
    inputs = [example[:, :n].clone() for n in LENGTHS] if model.vocabulary else [example]
    if model.vocabulary:
        torch._dynamo.mark_dynamic(inputs[0], 1)
    backend = CompileCounterWithBackend("selvage")
    compiled = torch.compile(model.module, backend=backend, fullgraph=True)
    start = time.perf_counter()
    compiled(inputs[0])
    seconds = time.perf_counter() - start
    error = 0.0
    for each in inputs:
        expected = model.module(each)
        difference = (compiled(each) - expected).abs().max() / expected.abs().max()
        error = max(error, float(difference.nan_to_num(torch.inf)))
    print(
        f"{name}: {backend.frame_count} compile of {seconds:.0f} s for {len(inputs)} shapes,",
        f"error {error:.0e}",
    )
    return error <= TOLERANCE and backend.frame_count == 1


def check_models(names: list[str]) -> bool:
    """An op that is left to PyTorch is an error."""
    with torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("error", FallbackWarning)
        return sum(map(check_model, names)) == len(names)
