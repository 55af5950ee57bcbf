"""Measures the CPU's own exp, erf and tanh over all magnitudes, against the stated bounds."""

import math
import subprocess
import sys

import numpy as np

EXACT = {"exp": np.exp, "erf": np.vectorize(math.erf), "tanh": np.tanh}
ULPS = {("exp", "none"): 2, ("erf", "none"): 2, ("tanh", "none"): 2, ("erf", "afn"): 8}

edges = [0, -0.0, np.inf, -np.inf, 88.72, 88.73, -87.4, -103.9, -104, 0.625, 0.92, 4, 10]
patterns = np.arange(0, 2**32, 65521, dtype=np.uint32).view(np.float32)
x = np.concatenate([edges, patterns, np.linspace(-5, 5, 2**16)], dtype=np.float32)
np.save(sys.argv[1] + ".npy", x)

kind = f"tensor<{x.size}xf32>"
kinds = ", ".join([kind] * len(ULPS))
body = [f"%{n} = math.{op} %x fastmath<{flag}> : {kind}" for n, (op, flag) in enumerate(ULPS)]
body.append(f"return {', '.join(f'%{n}' for n in range(len(ULPS)))} : {kinds}")
source = f"func.func @f(%x: {kind}) -> ({kinds}) {{\n" + "\n".join(body) + "\n}"
outputs = [f"{sys.argv[1]}.{n}.npy" for n in range(len(ULPS))]

# With and without fused multiplies and adds.
for cpu in ("native", "x86-64"):
    flags = ["-", "--target=cpu", f"--cpu={cpu}"]
    code = subprocess.check_output(
        ["selvage", "compile", *flags, "--emit=llvm"], input=source.encode()
    )
    assert not any(name in code for name in (b"@llvm.exp.", b"@llvm.tanh", b"@erff"))
    flags += [f"--input={sys.argv[1]}.npy", *(f"--output={path}" for path in outputs)]
    subprocess.check_output(["selvage", "run", *flags], input=source.encode())
    for ((op, flag), bound), path in zip(ULPS.items(), outputs, strict=True):
        actual = np.load(path)
        with np.errstate(all="ignore"):
            exact = EXACT[op](x.astype(np.float64))
            rounded = exact.astype(np.float32)
        finite = np.isfinite(rounded)
        assert np.array_equal(actual[~finite], rounded[~finite], equal_nan=True), (cpu, op)
        assert (np.signbit(actual) == np.signbit(rounded))[finite].all(), (cpu, op)
        error = np.abs(actual[finite] - exact[finite]) / np.spacing(np.abs(rounded[finite]))
        print(f"{cpu} {op} {flag}: {error.max():.2f} ulps")
        assert error.max() <= bound
