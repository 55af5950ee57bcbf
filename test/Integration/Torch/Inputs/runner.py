"""Runs the functions of the source in argv[1] on NumPy's arrays, through files in argv[2]."""

import subprocess
import sys
from pathlib import Path

import numpy

source, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)


def run(function, target, inputs, count):
    command = ["selvage", "run", source, "--function", function, "--target", target]
    for number, array in enumerate(inputs):
        numpy.save(folder / f"in{number}.npy", array)
        command += ["--input", folder / f"in{number}.npy"]
    for number in range(count):
        command += ["--output", folder / f"out{number}.npy"]
    return subprocess.run(command, capture_output=True, text=True)


def check(function, inputs, expected):
    """On both targets, with tuned rules alone."""
    for target in ("cpu", "emulator"):
        done = run(function, target, inputs, len(expected))
        assert done.returncode == 0 and not done.stderr, done.stderr
        for number, array in enumerate(expected):
            result = numpy.load(folder / f"out{number}.npy")
            assert (result.dtype, result.shape) == (array.dtype, array.shape), function
            if array.dtype.kind == "i":
                numpy.testing.assert_array_equal(result, array, function)
            else:
                numpy.testing.assert_allclose(result, array, 1e-5, 1e-5, err_msg=function)
