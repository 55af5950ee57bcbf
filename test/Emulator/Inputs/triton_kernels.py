"""Runs matmuls that Triton compiled in the emulator.

They are known to be right on hardware, so this catches a misreading of PTX that Selvage's
compiler and its emulator share.
"""

import itertools
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

M, N, K = 80, 144, 176
FOLDER = Path(sys.argv[1])
RANDOM = np.random.default_rng(1)


@triton.jit
def store(c, sums, m, n, rows, columns):
    i, j = m + tl.arange(0, sums.shape[0])[:, None], n + tl.arange(0, sums.shape[1])[None, :]
    tl.store(c + i * columns + j, sums, (i < rows) & (j < columns))


@triton.jit
def by_tma(a, b, c, rows, columns, depth, form: tl.constexpr):
    bm: tl.constexpr = form[0]
    bn: tl.constexpr = form[1]
    bk: tl.constexpr = form[2]
    m, n = tl.program_id(0) * bm, tl.program_id(1) * bn
    sums = tl.zeros((bm, bn), c.dtype.element_ty)
    for k in range(0, depth, bk):
        x = a.load([k, m]).T if form[3] else a.load([m, k])
        y = b.load([n, k]).T if form[4] else b.load([k, n])
        sums = tl.dot(x, y, sums, out_dtype=sums.dtype)
    store(c, sums, m, n, rows, columns)


@triton.jit
def load(matrix, i, j, rows, columns, shape: tl.constexpr):
    i, j = i + tl.arange(0, shape[0])[:, None], j + tl.arange(0, shape[1])[None, :]
    return tl.load(matrix + i * columns + j, (i < rows) & (j < columns), 0.0)


@triton.jit
def by_pointers(a, b, c, rows, columns, depth, form: tl.constexpr):
    bm: tl.constexpr = form[0]
    bn: tl.constexpr = form[1]
    bk: tl.constexpr = form[2]
    m, n = tl.program_id(0) * bm, tl.program_id(1) * bn
    sums = tl.zeros((bm, bn), c.dtype.element_ty)
    for k in range(0, depth, bk):
        if form[3]:
            x = load(a, k, m, depth, rows, (bk, bm)).T
        else:
            x = load(a, m, k, rows, depth, (bm, bk))
        if form[4]:
            y = load(b, n, k, columns, depth, (bn, bk)).T
        else:
            y = load(b, k, n, depth, columns, (bk, bn))
        sums = tl.dot(x, y, sums, out_dtype=sums.dtype)
    store(c, sums, m, n, rows, columns)


def encode(values, element):
    """Each value is a small integer, which every type holds exactly."""
    if element == "bf16":
        return (values.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
    half = values.astype(np.float16).view(np.uint16)
    if element == "fp8e5":
        return (half >> 8).astype(np.uint8)
    if element == "fp8e4nv":
        size = np.where(values == 0, 0, ((half & 0x7FFF) >> 7) - (8 << 3))
        return (size | (half >> 15) << 7).astype(np.uint8)
    return values.astype({"fp16": np.float16, "fp32": np.float32, "i8": np.int8}[element])


def check(function, element, form, capability=90, warps=4):
    bm, bn, bk, turns_a, turns_b = form
    boxes = [(bk, bm) if turns_a else (bm, bk), (bn, bk) if turns_b else (bk, bn)]
    kinds = [
        f"tensordesc<{element}[{r},{c}]>" if function is by_tma else f"*{element}" for r, c in boxes
    ]
    kinds += ["*i32" if element == "i8" else "*fp32", "i32", "i32", "i32", "constexpr"]
    aligned = {(i,): [["tt.divisibility", 16]] for i in range(2 if function is by_tma else 0, 6)}
    source = ASTSource(
        function, dict(zip(function.arg_names, kinds, strict=True)), {"form": form}, aligned
    )
    options = {"num_warps": warps, "num_stages": 3}
    kernel = triton.compile(source, GPUTarget("cuda", capability, 32), options)
    (FOLDER / "kernel.ll").write_text(kernel.asm["llir"])

    a, b = RANDOM.integers(-7, 8, (M, K)), RANDOM.integers(-7, 8, (K, N))
    arguments = []
    for side, matrix in enumerate([a.T if turns_a else a, b.T if turns_b else b]):
        (path := FOLDER / f"{side}.bin").write_bytes(encode(matrix, element).tobytes())
        if function is by_pointers:
            arguments.append(f"file:{path}")
            continue
        meta, (rows, columns) = kernel.metadata.tensordesc_meta[side], matrix.shape
        swizzle, box = [0, 32, 64, 128][meta["swizzle"]], "x".join(map(str, meta["block_size"]))
        SEEN.add(f"TMA, swizzle {swizzle}")
        arguments += [f"map:{meta['elem_size']}:{swizzle}:{rows}x{columns}:{box}:file:{path}"]
        arguments += [rows, columns, columns, 1]
    command = ["selvage-emulate", FOLDER / "kernel.ll", "--print", f"--block={32 * warps}"]
    command += ["--arch=sm_90a", f"--grid={-(-M // bm)},{-(-N // bn)}"]
    command += [f"--shared={kernel.metadata.shared}", *arguments, f"out:{4 * M * N}", M, N, K, 0, 0]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, (element, form, done.stdout, done.stderr)
    words = np.array(done.stdout.split()[1:], np.int32).reshape(M, N)
    assert ((words if element == "i8" else words.view(np.float32)) == a @ b).all(), (element, form)
    SEEN.update(re.findall(r"\b(?:wg)?mma\.(?:mma_async|sync)", kernel.asm["llir"]))


SEEN = set()
ORDERS = list(itertools.product((0, 1), repeat=2))
CASES = [
    *[(by_tma, "fp16", (64, s, s, *order)) for s in (16, 32, 64) for order in ORDERS],
    (by_tma, "fp16", (64, 8, 16, 0, 0)),
    (by_tma, "bf16", (128, 256, 64, 0, 0), 90, 8),
    (by_tma, "fp16", (128, 128, 128, 1, 1), 90, 8),
    *[(by_tma, element, (64, 64, 64, 0, 1)) for element in ("i8", "fp8e4nv", "fp8e5", "fp32")],
    (by_tma, "i8", (64, 64, 32, 0, 0)),
    *[(by_pointers, "fp16", (64, 64, 32, *order), arch) for arch in (80, 90) for order in ORDERS],
    (by_pointers, "bf16", (64, 64, 64, 0, 0), 80),
]
FOLDER.mkdir(exist_ok=True)
for case in CASES:
    check(*case)
print(len(CASES), "kernels are right:", "; ".join(sorted(SEEN)))
