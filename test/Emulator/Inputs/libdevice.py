"""Runs libdevice's functions in the emulator, and compares with Python's."""

import math
import struct
import subprocess
import sys
from pathlib import Path

SMALL = (-0.875, -0.3125, 0.0, 0.015625, 0.625)
POSITIVE = (1.0, 1.5, 2.5, 37.25, 1e10)
ANY = (*SMALL, -2.5, 1.5, 6.25, 30.0)
ANGLES = (*ANY, 1e6, -(2.0**100))

FUNCTIONS = {
    **{name: (getattr(math, name), SMALL) for name in ("acos", "asin", "atanh", "log1p")},
    **{name: (getattr(math, name), POSITIVE) for name in ("acosh", "log", "log2", "log10", "sqrt")},
    **{name: (getattr(math, name), ANGLES) for name in ("sin", "cos", "tan", "atan", "asinh")},
    **{name: (getattr(math, name), ANY) for name in ("exp", "exp2", "expm1", "erf", "erfc")},
    **{name: (getattr(math, name), ANY) for name in ("sinh", "cosh", "tanh", "cbrt", "fabs")},
    **{name: (getattr(math, name), ANY) for name in ("floor", "ceil", "trunc")},
    "rint": (round, ANY),
    "round": (lambda x: math.copysign(math.floor(abs(x) + 0.5), x), ANY),
    "rsqrt": (lambda x: x**-0.5, POSITIVE),
    "pow": (lambda x: x**1.75, POSITIVE),
    "atan2": (lambda x: math.atan2(x, 1.75), ANY),
    "fmod": (lambda x: math.fmod(x, 1.75), ANGLES),
}
BINARY = ("pow", "atan2", "fmod")
# The suffix, the format of `struct`, the relative error and the smallest number.
TYPES = {"float": ("f", "f", 1e-6, 1e-44), "double": ("", "d", 2e-15, 1e-320)}


def kernel(name, kind, inputs):
    """Reads its inputs from a table by thread, so that nothing is folded."""
    callee = f"@__nv_{name}{TYPES[kind][0]}"
    table = ", ".join(f"{kind} 0x{struct.pack('>d', x).hex()}" for x in inputs)
    types = [kind] * (2 if name in BINARY else 1)
    operands = ", ".join(f"{t} {x}" for t, x in zip(types, ("%x", "1.75"), strict=False))
    return f"""
@{name}.{kind} = internal addrspace(1) constant [{len(inputs)} x {kind}] [{table}]
declare {kind} {callee}({", ".join(types)})
define ptx_kernel void @{name}_{kind}(ptr %to) {{
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %i = urem i32 %t, {len(inputs)}
  %in = getelementptr {kind}, ptr addrspace(1) @{name}.{kind}, i32 %i
  %x = load {kind}, ptr addrspace(1) %in
  %y = call {kind} {callee}({operands})
  %out = getelementptr {kind}, ptr %to, i32 %t
  store {kind} %y, ptr %out
  ret void
}}"""


def main(path):
    threads = len(ANGLES)
    for kind, (_, code, error, tiny) in TYPES.items():
        Path(path).write_text("".join(kernel(n, kind, xs) for n, (_, xs) in FUNCTIONS.items()))
        buffer = f"out:{threads * struct.calcsize(code)}"
        command = ["selvage-emulate", path, f"--block={threads}", buffer, "--print"]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            sys.exit(run.stdout + run.stderr)
        for name, line in zip(FUNCTIONS, run.stdout.splitlines(), strict=True):
            words = [int(word) for word in line.split()[1:]]
            results = struct.unpack(f"{threads}{code}", struct.pack(f"{len(words)}i", *words))
            function, inputs = FUNCTIONS[name]
            for x, y in zip(inputs, results, strict=False):
                if not math.isclose(y, function(x), rel_tol=error, abs_tol=tiny):
                    sys.exit(f"{kind} {name}({x}) is {y}, not {function(x)}")
    print(len(FUNCTIONS) * len(TYPES), "functions agree with the host")


main(sys.argv[1])
