"""check.py NAME FOLDER: runs a small model on both targets, and compares it with PyTorch's result.

A warning is a failure: it is a stage that left its rule, or a property that is unproved.
"""

import subprocess
import sys
from pathlib import Path

import numpy

model = Path(__file__).with_name(sys.argv[1])
folder = Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
stored = numpy.load(model.with_suffix(".npz"))
numpy.save(folder / "input.npy", stored["input"])
for target in ("cpu", "emulator"):
    output = folder / f"{target}.npy"
    command = ["selvage", "run", model.with_suffix(".mlir"), "--target", target]
    command += ["--input", folder / "input.npy", "--output", output]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "warning" not in done.stderr, done.stderr
    scale = abs(stored["result"]).max()
    numpy.testing.assert_allclose(numpy.load(output), stored["result"], 0, 1e-5 * scale)
