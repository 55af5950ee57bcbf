"""Runs every op of a type in one function, on both targets, and compares with the oracle.

special_values.py FOLDER [FLAGS...] passes the flags on to `selvage run`.
"""

import itertools
import math
import re
import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import oracle
from oracle import FLOATS, INF, NAN, WIDTHS, signed, wide

MODES = ("to_nearest_even", "to_nearest_away", "upward", "downward", "toward_zero")
DTYPES = {"f16": "f2", "bf16": "f4", "f32": "f4", "f64": "f8", "i1": "?", "index": "i8"}
DTYPES |= {"f8E4M3FN": "f4", "f8E5M2": "f4"}


class Op(NamedTuple):
    text: str
    type: str
    meaning: Callable  # Of the operands that the text names, in that order.
    ulps: int = 0
    results: int = 1
    result: int = 0


def float_inputs(t):
    form = FLOATS[t]
    least, normal, step = form.ulp(0), 2.0**form.lowest, form.ulp(1)
    sizes = [0, least, normal - least, normal, 2.0**-64, 0.5 - step / 4, 0.5, 1, 1 + step, 2, 2.5]
    sizes += [3, 88.5, 200, 40000, 1 / step + 1, 2.0**31, 2.0**63, 2.0**64, form.largest, INF]
    values = [form.round(sign * float(size)) for size in sizes for sign in (1, -1)] + [NAN]
    rows = [
        (x, y, values[(7 * i + 3 * j) % len(values)])
        for (i, x), (j, y) in itertools.product(enumerate(values), repeat=2)
    ]
    # Ties of each narrower type, and their neighbours.
    for narrow, sign in itertools.product(FLOATS.values(), (1, -1)):
        for start in (0, 1, 1 + narrow.ulp(1), narrow.largest) if narrow < form else ():
            tie = form.round(start + narrow.ulp(start) / 2)
            rows += [(sign * form.round(tie + k * form.ulp(tie)), 1.0, 0.0) for k in (-1, 0, 1)]
    # A product on a tie, which the least addend decides.
    for factor, addend in itertools.product((1 + step, 1 + 3 * step), (least, -least, 0.0)):
        rows.append((factor, 1536.0 if form.has_infinity else 192.0, addend))
    powers = itertools.cycle([0, 1, -1, 2, 3, -3, 7, 2**31 - 1, -(2**31), 2**53 + 1, 2**63 - 1])
    rows = [(*row, next(powers)) for row in rows]
    return {"x": t, "y": t, "z": t, "n": "i64"}, rows


def float_ops(t):
    form = FLOATS[t]
    ulps = 1 if form.digits < 24 else 8
    for name, meaning in oracle.EXACT_UNARY.items():
        yield Op(f"{name} %x : {t}", t, meaning)
    for name, meaning in oracle.EXACT_BINARY.items():
        yield Op(f"{name} %x, %y : {t}", t, meaning)
    for name, function in oracle.FUNCTIONS.items():
        yield Op(f"math.{name} %x : {t}", t, partial(wide, function), ulps)
    for number, function in enumerate((np.sin, np.cos)):
        yield Op(f"math.sincos %x : {t}", t, partial(wide, function), ulps, 2, number)
    yield Op(f"math.atan2 %x, %y : {t}", t, partial(wide, np.arctan2), ulps)
    yield Op(f"math.powf %x, %y : {t}", t, oracle.power, ulps)
    yield Op(f"math.fpowi %x, %n : {t}, i64", t, oracle.fpowi, ulps)
    yield Op(f"math.fma %x, %y, %z : {t}", t, partial(oracle.exact, lambda x, y, z: x * y + z))
    most, least = oracle.EXACT_BINARY["arith.maximumf"], oracle.EXACT_BINARY["arith.minimumf"]
    yield Op(
        f"math.clampf %x to [%y, %z] : {t}",
        t,
        lambda x, y, z: most(least(x, z), y) if y <= z else None,
    )
    for name in ("isfinite", "isinf", "isnan"):
        yield Op(f"math.{name} %x : {t}", "i1", getattr(math, name))
    yield Op(f"math.isnormal %x : {t}", "i1", lambda x: 2.0**form.lowest <= abs(x) < INF)

    def compare(order, unordered, x, y):
        return unordered if math.isnan(x) or math.isnan(y) else order(x, y)

    predicates = {f"{kind}{n}": order for kind in "ou" for n, order in oracle.ORDERS.items()}
    predicates |= {"ord": lambda x, y: True, "uno": lambda x, y: False}
    for name, order in predicates.items():
        yield Op(f"arith.cmpf {name}, %x, %y : {t}", "i1", partial(compare, order, name[0] == "u"))
    for i, sign in itertools.product(("i1", "i8", "i16", "i32", "i64"), "su"):
        meaning = partial(oracle.to_integer, width=WIDTHS[i], is_signed=sign == "s")
        yield Op(f"arith.fpto{sign}i %x : {t} to {i}", i, meaning)
    yield from conversions(t)


def conversions(t):
    for other, form in FLOATS.items():
        if form.bits > FLOATS[t].bits:
            yield Op(f"arith.extf %x : {t} to {other}", other, float)
        elif form.bits < FLOATS[t].bits:
            yield Op(f"arith.truncf %x : {t} to {other}", other, float)
            for mode in MODES:
                meaning = partial(form.round, mode=mode)
                yield Op(f"arith.truncf %x {mode} : {t} to {other}", other, meaning)


def integer_inputs(t):
    width = WIDTHS[t]
    top = 2 ** (width - 1)
    values = sorted({signed(sign * n, width) for n in (0, 1, 2, 3, 7, 100, top // 3, top - 1, top)
                     for sign in (1, -1)})  # fmt: skip
    pairs = list(itertools.product(values, repeat=2))
    # Ties of each float type, and their neighbours.
    bits = (5, 8, 12, 24, 25, 30, 31, 37, 38, 52, 62, 63)
    for form, bit in itertools.product(FLOATS.values(), bits):
        for odd, offset, sign in itertools.product((1, 3), (-1, 0, 1), (1, -1)):
            if form.digits <= bit < width:
                tie = 2**bit + odd * 2 ** (bit - form.digits)
                pairs.append((signed(sign * (tie + offset), width), values[bit % len(values)]))
    # A divisor that does not trap, and a shift within the width.
    rows = [(x, y, y if y and (x, y) != (-top, -1) else 1, y % width) for x, y in pairs]
    return dict.fromkeys("xyds", t), rows


def integer_ops(t):
    width = WIDTHS[t]

    def unsigned(function):
        return lambda *operands: function(*(n % 2**width for n in operands))

    tables = [("y", oracle.SIGNED, oracle.UNSIGNED)]
    if t != "i1":
        tables.append(("d", oracle.SIGNED_DIVISIONS, oracle.UNSIGNED_DIVISIONS))
        yield Op(f"math.ipowi %x, %y : {t}", t, partial(oracle.ipowi, width=width))
    tables.append(
        ("s", {"shli": int.__lshift__, "shrsi": int.__rshift__}, {"shrui": int.__rshift__})
    )
    for operand, with_sign, without in tables:
        for name, meaning in with_sign.items():
            yield Op(f"arith.{name} %x, %{operand} : {t}", t, meaning)
        for name, meaning in without.items():
            yield Op(f"arith.{name} %x, %{operand} : {t}", t, unsigned(meaning))
    for name, order in oracle.ORDERS.items():
        if name in ("eq", "ne"):
            yield Op(f"arith.cmpi {name}, %x, %y : {t}", "i1", order)
        else:
            yield Op(f"arith.cmpi s{name}, %x, %y : {t}", "i1", order)
            yield Op(f"arith.cmpi u{name}, %x, %y : {t}", "i1", unsigned(order))
    yield Op(f"math.absi %x : {t}", t, abs)
    yield Op(f"math.ctpop %x : {t}", t, unsigned(int.bit_count))
    yield Op(f"math.ctlz %x : {t}", t, unsigned(lambda x: width - x.bit_length()))
    yield Op(f"math.cttz %x : {t}", t, lambda x: (x & -x).bit_length() - 1 if x else width)

    def carry(x, y):
        return (x + y) >> width

    def high(x, y):
        return x * y >> width

    yield Op(f"arith.addui_extended %x, %y : {t}, i1", "i1", unsigned(carry), 0, 2, 1)
    yield Op(f"arith.mulsi_extended %x, %y : {t}", t, high, 0, 2, 1)
    yield Op(f"arith.mului_extended %x, %y : {t}", t, unsigned(high), 0, 2, 1)
    for other, bits in WIDTHS.items():
        if (t == "index") != (other == "index"):
            yield Op(f"arith.index_cast %x : {t} to {other}", other, int)
            yield Op(f"arith.index_castui %x : {t} to {other}", other, unsigned(int))
        elif bits > width:
            yield Op(f"arith.extsi %x : {t} to {other}", other, int)
            yield Op(f"arith.extui %x : {t} to {other}", other, unsigned(int))
        elif bits < width:
            yield Op(f"arith.trunci %x : {t} to {other}", other, int)
    for f in FLOATS if t != "index" else ():
        yield Op(f"arith.sitofp %x : {t} to {f}", f, int)
        yield Op(f"arith.uitofp %x : {t} to {f}", f, unsigned(int))


def write_function(inputs, ops, size):
    def tensors(elements):
        return ", ".join(f"tensor<{size}x{element}>" for element in elements)

    def each(pattern, separator=", "):
        return separator.join(pattern.format(n=n, op=op, size=size) for n, op in enumerate(ops))

    results = tensors(op.type for op in ops)
    maps = ", ".join(["affine_map<(i) -> (i)>"] * (len(inputs) + len(ops)))
    arguments = ", ".join(f"%all_{n}: {tensors([t])}" for n, t in inputs.items())
    line = "\n"
    return f"""
func.func @all({arguments}) -> ({results}) {{
  {each("%e{n} = tensor.empty() : tensor<{size}x{op.type}>", line)}
  %r:{len(ops)} = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel"]}}
      ins({", ".join(f"%all_{n}" for n in inputs)} : {tensors(inputs.values())})
      outs({each("%e{n}")} : {results}) attrs = {{sched.name = "R"}} {{
  ^bb0({", ".join(f"%{n}: {t}" for n, t in inputs.items())}, {each("%o{n}: {op.type}")}):
    {each("%v{n}:{op.results} = {op.text}", line)}
    linalg.yield {each("%v{n}#{op.result}")} : {each("{op.type}")}
  }} -> ({results})
  return {each("%r#{n}")} : {results}
}}

sched.schedule @pairs for @all {{
  %r = sched.stage "R"
  %i = sched.loops %r
  %outer, %lane = sched.split %i by 2
  sched.vectorize %lane
}}
"""


def agrees(op, got, want):
    if op.type in WIDTHS:
        return (got - want) % 2 ** WIDTHS[op.type] == 0
    if math.isnan(want) or math.isnan(got):
        return math.isnan(want) and math.isnan(got)
    if math.copysign(1, got) != math.copysign(1, want):
        return False
    ulp = FLOATS[op.type].ulp(want)
    return got == want or (math.isfinite(want) and abs(got - want) <= op.ulps * ulp)


def expect(op, inputs, rows):
    """Each row's operands, and the result. Rows repeat operands, which `repr` tells apart."""
    columns = [list(inputs).index(name) for name in re.findall(r"%(\w+)", op.text)]

    @cache
    def evaluate(_, *operands):
        want = op.meaning(*operands)
        return FLOATS[op.type].round(want) if op.type in FLOATS and want is not None else want

    picked = [[row[column] for column in columns] for row in rows]
    return [(operands, evaluate(repr(operands), *operands)) for operands in picked]


def sweep(t, folder, flags):
    inputs, rows = (float_inputs if t in FLOATS else integer_inputs)(t)
    ops = list((float_ops if t in FLOATS else integer_ops)(t))
    return compare_ops(t, inputs, rows, ops, folder, flags)


def compare_ops(t, inputs, rows, ops, folder, flags):
    source = folder / f"{t}.mlir"
    source.write_text(write_function(inputs, ops, len(rows)))
    command = ["selvage", "run", source, *flags]
    for (name, kind), column in zip(inputs.items(), zip(*rows, strict=True), strict=True):
        np.save(folder / name, np.array(column, DTYPES.get(kind) or f"i{WIDTHS[kind] // 8}"))
        command += ["--input", folder / f"{name}.npy"]
    outputs = [folder / f"{n}.npy" for n in range(len(ops))]
    command += [word for path in outputs for word in ("--output", path)]
    expected = [expect(op, inputs, rows) for op in ops]
    for target in ("cpu", "emulator"):
        outputs[0].unlink(missing_ok=True)
        if subprocess.run([*command, "--target", target], stdout=subprocess.DEVNULL).returncode:
            yield f"{target}: the run of {t} failed"
        for op, path, cases in zip(ops, outputs, expected, strict=True):
            if not outputs[0].exists():
                break
            wrong = [
                f"{operands} gives {got}, not {want}"
                for got, (operands, want) in zip(np.load(path).tolist(), cases, strict=True)
                if want is not None and not agrees(op, got, want)
            ]
            if wrong:
                yield f"{target}: {op.text}: {wrong[0]}, and {len(wrong) - 1} more"


def main(folder, *flags):
    Path(folder).mkdir(exist_ok=True)
    faults = [fault for t in (*FLOATS, *WIDTHS) for fault in sweep(t, Path(folder), flags)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
