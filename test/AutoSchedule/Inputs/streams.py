"""Runs computations without reductions under the automatic schedule.

Each is proved, compared with the reference, and held to the emulator's counters.
Usage: streams.py DIRECTORY CASE...
A case is NAME, for static sizes, or NAME? for dynamic ones.
"""

import json
import math
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

BYTES = {"i1": 1, "i8": 1, "f16": 2, "bf16": 2, "f32": 4, "f64": 8, "vector<3xi8>": 3}
SECTOR = 32
# A dimension this short keeps its size in the dynamic form.
CHANNELS = 4


@dataclass
class Operand:
    element: str
    shape: tuple
    indices: str = ""

    def type(self, dynamic):
        sizes = ["?" if dynamic and size > CHANNELS else str(size) for size in self.shape]
        return f"tensor<{'x'.join([*sizes, self.element])}>"

    def bytes(self):
        return math.prod(self.shape) * BYTES[self.element]


@dataclass
class Case:
    inputs: list
    result: Operand
    # From whether sizes are dynamic to the ops that define %result.
    write: object
    wide: float = 0.9


def size_of(case, dynamic, size):
    """Ops that leave `size` in %size, as an input's size plus a constant."""
    dims = [(n, d, s) for n, each in enumerate(case.inputs) for d, s in enumerate(each.shape)]
    number, dim, known = min(dims, key=lambda each: abs(each[2] - size))
    return f"""
        %at{size} = arith.constant {dim} : index
        %dim{size} = tensor.dim %in{number}, %at{size} : {case.inputs[number].type(dynamic)}
        %more{size} = arith.constant {size - known} : index
        %size{size} = arith.addi %dim{size}, %more{size} : index"""


def generic(result, inputs, body="", **limits):
    """One linalg.generic. Its body takes %x0, %x1... and defines %y, or copies %x0."""

    def write(dynamic):
        sizes = [size for size in result.shape if dynamic and size > CHANNELS]
        axes = ", ".join(sorted(result.indices.split(", ")))
        maps = [f"affine_map<({axes}) -> ({each.indices})>" for each in [*inputs, result]]
        numbers = range(len(inputs))
        kind = result.type(dynamic)
        return f"""{"".join(size_of(case, dynamic, size) for size in set(sizes))}
        %empty = tensor.empty({", ".join(f"%size{size}" for size in sizes)}) : {kind}
        %result = linalg.generic {{indexing_maps = [{", ".join(maps)}],
            iterator_types = [{", ".join(['"parallel"'] * len(result.shape))}]}}
            ins({", ".join(f"%in{n}" for n in numbers)}
                : {", ".join(each.type(dynamic) for each in inputs)})
            outs(%empty : {kind}) {{
        ^bb0({"".join(f"%x{n}: {inputs[n].element}, " for n in numbers)}%old: {result.element}):
          {body}
          linalg.yield {"%y" if body else "%x0"} : {result.element}
        }} -> {kind}"""

    case = Case(inputs, result, write, **limits)
    return case


def permute(element, shape, order, **limits):
    names = "ijkl"[: len(shape)]
    result = Operand(element, tuple(shape[d] for d in order), ", ".join(names[d] for d in order))
    return generic(result, [Operand(element, shape, ", ".join(names))], **limits)


def pad(element, shape, low, high):
    source = Operand(element, shape)
    result = Operand(element, tuple(map(sum, zip(shape, low, high, strict=True))))
    return Case(
        [source],
        result,
        lambda dynamic: f"""
        %fill = arith.constant {"7" if element[0] == "i" else "7.0"} : {element}
        %result = tensor.pad %in0 low{list(low)} high{list(high)} {{
        ^bb0({", ".join(f"%i{d}: index" for d in range(len(shape)))}):
          tensor.yield %fill : {element}
        }} : {source.type(dynamic)} to {result.type(dynamic)}""",
    )


def concat(element, rows, lengths):
    parts = [Operand(element, (rows, length)) for length in lengths]
    result = Operand(element, (rows, sum(lengths)))
    return Case(
        parts,
        result,
        lambda dynamic: f"""
        %result = tensor.concat dim(1) {", ".join(f"%in{n}" for n in range(len(parts)))}
            : ({", ".join(each.type(dynamic) for each in parts)}) -> {result.type(dynamic)}""",
    )


def matrix(element, rows, columns, indices="i, j"):
    return Operand(element, (rows, columns), indices)


def bias(element, rows, columns):
    whole = matrix(element, rows, columns)
    body = f"%y = arith.addf %x0, %x1 : {element}"
    return generic(whole, [whole, Operand(element, (columns,), "j")], body)


def image(element, indices="i, j, k", height=37, width=211):
    return Operand(element, (height, width, 3), indices)


def planes(element):
    return Operand(element, (3, 37, 211), "k, i, j")


NORMALIZE = """
    %wide = arith.uitofp %x0 : i8 to f32
    %scaled = arith.mulf %wide, %x1 : f32
    %moved = arith.addf %scaled, %x2 : f32
    %y = arith.truncf %moved : f32 to f16"""

CASES = {
    "add": generic(
        Operand("f32", (9001,), "i"),
        [Operand("f32", (9001,), "i")] * 2,
        "%y = arith.addf %x0, %x1 : f32",
    ),
    "bias": bias("f16", 9, 2048),
    "bias_odd": bias("f16", 9, 2047),
    "bias_f64": bias("f64", 9, 511),
    "slice": generic(matrix("f16", 9, 2048), [matrix("f16", 9, 2049, "i, j + 1")]),
    "slice_odd": generic(matrix("i8", 9, 4093), [matrix("i8", 9, 4098, "i, j + 5")]),
    "difference": generic(
        matrix("f32", 9, 1023),
        [matrix("f32", 9, 1025, "i, j + 2"), matrix("f32", 9, 1025, "i, j + 1")],
        "%y = arith.subf %x0, %x1 : f32",
    ),
    "widen": generic(
        matrix("f32", 9, 1023), [matrix("i8", 9, 1023)], "%y = arith.sitofp %x0 : i8 to f32"
    ),
    "pad": pad("f16", (9, 2045), (1, 3), (2, 1)),
    "pad_pixels": pad("i8", (5, 2045, 3), (1, 2, 0), (1, 1, 0)),
    "concat": concat("f32", 5, (1021, 1535, 515)),
    "pixels_add": generic(
        image("i8"), [image("i8"), Operand("i8", (3,), "k")], "%y = arith.addi %x0, %x1 : i8"
    ),
    "pixels_planar": generic(
        planes("f16"), [image("i8"), *[Operand("f32", (3,), "k")] * 2], NORMALIZE
    ),
    "pixels_planar_f32": generic(planes("f32"), [image("f32")]),
    "pixels_interleave": generic(image("i8"), [planes("i8")]),
    "pixels_swap": generic(image("i8"), [image("i8", "i, j, 2 - k")]),
    "pixels_turn": permute("i8", (511, 255, 3), (1, 0, 2)),
    "char3_turn": permute("vector<3xi8>", (511, 255), (1, 0)),
    "transpose": permute("f16", (256, 256), (1, 0)),
    "transpose_odd": permute("f16", (511, 255), (1, 0)),
    "transpose_i8": permute("i8", (1021, 511), (1, 0)),
    "transpose_f32": permute("f32", (255, 127), (1, 0)),
    "transpose_f64": permute("f64", (127, 63), (1, 0)),
    "transpose_add": generic(
        matrix("f32", 127, 255),
        [matrix("f32", 255, 127, "j, i"), matrix("f32", 127, 255)],
        "%y = arith.addf %x0, %x1 : f32",
    ),
    "tall": permute("f32", (2001, 17), (1, 0)),
    "flat": permute("f32", (17, 2001), (1, 0)),
    "channels_last": permute("f16", (2, 64, 19, 27), (0, 2, 3, 1)),
    "channels_first": permute("f16", (2, 19, 27, 64), (0, 3, 1, 2)),
    "heads": permute("bf16", (2, 33, 5, 64), (0, 2, 1, 3)),
    "reverse": permute("f32", (127, 5, 129), (2, 1, 0)),
}


def write_module(case, dynamic):
    arguments = ", ".join(f"%in{n}: {each.type(dynamic)}" for n, each in enumerate(case.inputs))
    kind = case.result.type(dynamic)
    return f"func.func @f({arguments}) -> {kind} {{{case.write(dynamic)}\nreturn %result : {kind}}}"


def check(name, directory):
    case = CASES[name.rstrip("?")]
    path = directory / f"{name.replace('?', '.dynamic')}.mlir"
    path.write_text(write_module(case, name.endswith("?")))
    command = ["selvage", "run", str(path), "--target=emulator", "--require-proof"]
    command += ["--input=" + "x".join(map(str, each.shape)) for each in case.inputs]
    report = path.with_suffix(".json")
    subprocess.run([*command, f"--stats={report}"], check=True, capture_output=False)
    stats = json.loads(report.read_text())

    moved = [
        (int(width), int(width) * count)
        for kind in ("global_loads", "global_stores")
        for width, count in stats[kind].items()
    ]
    wide = sum(total for width, total in moved if width == 16) / sum(total for _, total in moved)
    least = sum(each.bytes() for each in case.inputs) + case.result.bytes()
    # A broadcast operand is read again by each block.
    small = [each for each in case.inputs if len(each.shape) < len(case.result.shape)]
    least += sum(case.result.bytes() for each in small if each.shape[-1] > CHANNELS)
    sectors = stats["sectors_touched"] * SECTOR / least
    print(f"{name}: {wide:.1%} wide, {sectors:.2f}x sectors, {stats['bank_conflicts']} conflicts")
    return stats["launches"] == 1 and wide >= case.wide and sectors <= 1.25


if __name__ == "__main__":
    scratch = Path(sys.argv[1])
    scratch.mkdir(parents=True, exist_ok=True)
    missed = [name for name in sys.argv[2:] if not check(name, scratch)]
    sys.exit(f"missed a target: {missed}" if missed else 0)
