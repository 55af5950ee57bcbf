"""tm_tensor.py SOURCE FOLDER: runs each function on both targets, and compares it with NumPy."""

import subprocess
import sys
from pathlib import Path

import numpy

source, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
random = numpy.random.default_rng(1)


def draw(*shape, dtype="f4"):
    """Few distinct values, which make ties."""
    return random.integers(-3, 4, shape).astype(dtype)


def run(function, target, inputs, count):
    command = ["selvage", "run", source, "--function", function, "--target", target]
    for number, array in enumerate(inputs):
        numpy.save(folder / f"in{number}.npy", array)
        command += ["--input", folder / f"in{number}.npy"]
    for number in range(count):
        command += ["--output", folder / f"out{number}.npy"]
    return subprocess.run(command, capture_output=True, text=True)


def check(function, inputs, expected):
    for target in ("cpu", "emulator"):
        done = run(function, target, inputs, len(expected))
        assert done.returncode == 0, done.stderr
        for number, array in enumerate(expected):
            result = numpy.load(folder / f"out{number}.npy")
            numpy.testing.assert_allclose(result, array, 1e-5, 1e-6, err_msg=function)


x = draw(3, 45, dtype="i4")
check("scan", [x, draw(3, dtype="i4")], [x.cumsum(1), x.sum(1)])

table, rows, updates = draw(6, 4), random.integers(0, 6, (9, 1)), draw(9, 1, 4)
summed = table.copy()
numpy.add.at(summed, rows[:, 0], updates[:, 0])
check("scatter", [table, rows, updates], [summed])
rows[4] = 6
for target in ("cpu", "emulator"):
    assert "outside" in run("scatter", target, [table, rows, updates], 1).stderr

x = draw(3, 37)
x[1, 5] = numpy.nan
check("sort", [x, numpy.tile(numpy.arange(37), (3, 1))], [numpy.sort(x), x.argsort(kind="stable")])

x = draw(2, 21)
best = (-x).argsort(kind="stable")[:, :4]
lowest = numpy.full((2, 4), -numpy.inf, "f4")
check("topk", [x, lowest, draw(2, 4, dtype="i4")], [numpy.take_along_axis(x, best, 1), best])

q, k, v, mask = draw(2, 5, 8), draw(2, 7, 8), draw(2, 7, 3), draw(2, 5, 7) > -2
mask[1, 2] = False
weights = numpy.exp(q.astype("f8") @ k.swapaxes(1, 2) / 8**0.5) * mask
check("attention", [q, k, v, mask], [weights @ v / (weights.sum(2, keepdims=True) + 1e-300)])
