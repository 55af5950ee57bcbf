"""Multiplies random matrices in the emulator, with PTX's fragment layouts."""

import random
import struct
import subprocess
import sys
from pathlib import Path

ENCODINGS = {
    "f16": (range(-9, 10), lambda x: struct.pack("<e", x)),
    "bf16": (range(-9, 10), lambda x: struct.pack("<f", x)[2:]),
    "s8": (range(-128, 128), lambda x: struct.pack("b", x)),
    "u8": (range(256), lambda x: struct.pack("B", x)),
}
PRODUCTS = {
    "m16n8k16.row.col.f32.f32": ("f16", "f16"),
    "m16n8k16.row.col.bf16": ("bf16", "bf16"),
    "m16n8k32.row.col.s8": ("s8", "s8"),
    "m16n8k32.row.col.s8.u8": ("s8", "u8"),
    "m16n8k32.row.col.u8.s8": ("u8", "s8"),
    "m16n8k32.row.col.u8": ("u8", "u8"),
}
START = 7

# A has 16 rows of 32 bytes. B has 16 rows of 16 bytes where it is row-major, and
# else 8 columns of 32 bytes.
KERNEL = """
@a = internal addrspace(1) constant [512 x i8] c"{a}", align 16
@b = internal addrspace(1) constant [512 x i8] c"{b}", align 16
@tile.a = internal addrspace(3) global [512 x i8] undef, align 16
@tile.b = internal addrspace(3) global [512 x i8] undef, align 16
define ptx_kernel void @product(ptr %to) {{
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from.a = getelementptr i128, ptr addrspace(1) @a, i32 %lane
  %from.b = getelementptr i128, ptr addrspace(1) @b, i32 %lane
  %to.a = getelementptr i128, ptr addrspace(3) @tile.a, i32 %lane
  %to.b = getelementptr i128, ptr addrspace(3) @tile.b, i32 %lane
  call void @llvm.nvvm.cp.async.cg.shared.global.16(
      ptr addrspace(3) %to.a, ptr addrspace(1) %from.a)
  call void @llvm.nvvm.cp.async.ca.shared.global.16(
      ptr addrspace(3) %to.b, ptr addrspace(1) %from.b)
  call void @llvm.nvvm.cp.async.wait.all()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %row = urem i32 %lane, 16
  %side = udiv i32 %lane, 16
  %at.a = getelementptr [2 x i128], ptr addrspace(3) @tile.a, i32 %row, i32 %side
  %column = urem i32 %lane, 8
  %half = udiv i32 %lane, 8
  %at.b = getelementptr {b_address}
  %fa = call {{i32, i32, i32, i32}} @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16(
      ptr addrspace(3) %at.a)
  %fb = call {{i32, i32}} @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x2{trans}.b16(
      ptr addrspace(3) %at.b)
  {words}
  %d = call {tile} @llvm.nvvm.mma.{name}({operands})
  %g = udiv i32 %lane, 4
  %t = urem i32 %lane, 4
  {stores}
  ret void
}}
"""


def quote(kind, rows):
    data = b"".join(ENCODINGS[kind][1](x) for row in rows for x in row)
    return "".join(f"\\{byte:02x}" for byte in data.ljust(512, b"\0"))


def write_kernel(name, kinds, a, b):
    is_float = "f" in kinds[0]
    word = "<2 x half>" if kinds[0] == "f16" else "i32"
    total = "float" if is_float else "i32"
    tile = "{" + ", ".join([total] * 4) + "}"
    sources = [("{i32, i32, i32, i32} %fa", r) for r in range(4)]
    sources += [("{i32, i32} %fb", r) for r in range(2)]
    return KERNEL.format(
        name=name,
        a=quote(kinds[0], a),
        b=quote(kinds[1], b if is_float else zip(*b, strict=True)),
        b_address="i128, ptr addrspace(3) @tile.b, i32 %lane"
        if is_float
        else "[2 x i128], ptr addrspace(3) @tile.b, i32 %column, i32 %half",
        trans=".trans" if is_float else "",
        tile=tile,
        words="\n".join(
            f"%i{n} = extractvalue {source}, {r}\n%w{n} = bitcast i32 %i{n} to {word}"
            for n, (source, r) in enumerate(sources)
        ),
        operands=", ".join(
            [f"{word} %w{n}" for n in range(6)]
            + [f"{total} {float(START) if is_float else START}"] * 4
        ),
        stores="\n".join(
            f"%d{r} = extractvalue {tile} %d, {r}\n"
            f"%at{r} = getelementptr [8 x [4 x [2 x i32]]], ptr %to, "
            f"i32 {r // 2}, i32 %g, i32 %t, i32 {r % 2}\n"
            f"store {total} %d{r}, ptr %at{r}"
            for r in range(4)
        ),
    )


def main(path):
    draw = random.Random(1)
    for name, kinds in PRODUCTS.items():
        is_float = "f" in kinds[0]
        depth = 16 if is_float else 32
        a = [draw.choices(ENCODINGS[kinds[0]][0], k=depth) for _ in range(16)]
        b = [draw.choices(ENCODINGS[kinds[1]][0], k=8) for _ in range(depth)]
        Path(path).write_text(write_kernel(name, kinds, a, b))
        command = ["selvage-emulate", path, "--block=32", "out:512", "--print"]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            sys.exit(run.stdout + run.stderr)
        words = struct.pack("128i", *map(int, run.stdout.split()[1:]))
        found = list(struct.unpack("128f" if is_float else "128i", words))
        wanted = [
            START + sum(row[k] * b[k][j] for k in range(depth)) for row in a for j in range(8)
        ]
        if found != wanted:
            sys.exit(f"{name} gave {found}, not {wanted}")
    print(len(PRODUCTS), "products are right")


main(sys.argv[1])
