"""Measures the error of each fast function in the emulator, against the stated bound."""

import math
import subprocess
import sys

import numpy as np

COUNT = 2**16


def ulps(actual, exact):
    return np.abs(actual - exact) / np.spacing(np.abs(exact).astype(np.float32))


def evaluate(op, x):
    kind = f"tensor<{COUNT}xf32>"
    source = f"""func.func @f(%x: {kind}) -> {kind} {{
      %y = math.{op} %x fastmath<afn> : {kind}
      return %y : {kind}
    }}"""
    path = sys.argv[1] + ".npy"
    np.save(path, x)
    command = ["selvage", "run", "-", "--target=emulator", "--schedule=none"]
    command += [f"--input={path}", f"--output={path}"]
    subprocess.run(command, input=source.encode(), check=True, stdout=subprocess.DEVNULL)
    return np.load(path).astype(np.float64)


x = np.linspace(-87, 88, COUNT, dtype=np.float32)
error = ulps(evaluate("exp", x), np.exp(x.astype(np.float64)))
print(f"exp: {error[np.abs(x) < 1].max():.1f} ulps below 1, and {error.max():.0f} in all")
assert (error <= 2 + 1.25 * np.abs(x)).all(), (error / np.abs(x))[np.abs(x) > 2].max()

x = np.linspace(-5, 5, COUNT, dtype=np.float32)
x[:6] = [0, 1e-30, 1e30, -1e30, np.inf, -np.inf]
error = np.abs(evaluate("erf", x) - np.vectorize(math.erf)(x.astype(np.float64)))
print(f"erf: {error.max():.1e}")
assert error.max() <= 2**-20
