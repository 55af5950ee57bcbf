"""Runs segment reductions on chosen offsets: segments.py DIRECTORY TARGET CHECK CASE...

CHECK is `values`, which compares with the reference, `outside`, whose offsets must be reported,
or `traffic`, which holds the emulator's counters to their targets. A case is NAME, or NAME? for
run-time sizes. Its offsets may be chosen, as in `mean:unsorted`.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

DTYPES = {"f16": "f2", "f32": "f4", "f64": "f8", "i8": "i1", "i32": "i4", "i64": "i8"}
SECTOR = 32
TABLE = 53


@dataclass
class Case:
    """A linalg.generic over segments and `columns`, around an scf.for over positions."""

    element: str = "f32"
    columns: tuple = ()
    positions: int = 997
    segments: int = 61
    # From %partial and %x to %next.
    update: str = "%next = arith.addf %partial, %x : f32"
    start: str = "0.0"
    result: str = "f32"
    offset: str = "i64"
    is_mean: bool = False
    gathers: bool = False
    weighs: bool = False
    # What a schedule says after `sched.reduce_segments %sum`, for each target.
    primitive: dict = None


WIDEN = "%wide = arith.extf %x : f16 to f32\n%next = arith.addf %partial, %wide : f32"
WEIGH = "%product = arith.mulf %x, %weight : f32\n%next = arith.addf %partial, %product : f32"
CHOOSE = """%wins = arith.cmpf ogt, %x, %partial : f32
    %next = arith.select %wins, %x, %partial : f32"""
# It relies on the position being inside its segment.
DECAY = """%age = arith.subi %position, %begin : index
    %weight = tensor.extract %weights[%age] : WEIGHTS
    """
CASES = {
    "mean": Case(columns=(67,), segments=301, is_mean=True),
    "sum": Case(columns=(64,)),
    "wide": Case(columns=(301,), positions=300, segments=7),
    "narrow": Case(columns=(3,)),
    "heads": Case(columns=(2, 9), update="%next = arith.maximumf %partial, %x : f32"),
    "halves": Case("f16", (35,), update=WIDEN),
    "bytes": Case(
        "i8", (67,), update="%next = arith.maxsi %partial, %x : i8", start="-9", result="i8"
    ),
    "doubles": Case("f64", (7,), update="%next = arith.addf %partial, %x : f64", result="f64"),
    "chosen": Case(columns=(9,), update=CHOOSE, start="-0.5"),
    "bag": Case(columns=(67,), gathers=True, is_mean=True),
    "spmm": Case(columns=(20,), gathers=True, weighs=True, update=WEIGH, offset="i32"),
    "scalars": Case(positions=20011, segments=101, offset="i32"),
    "short": Case(positions=3001, segments=700, is_mean=True),
    "counts": Case("i32", update="%next = arith.addi %partial, %x : i32", start="5", result="i32"),
    "spmv": Case(positions=5003, segments=211, gathers=True, weighs=True, update=WEIGH),
    "decay": Case(columns=(5,), weighs=True, update=DECAY + WEIGH),
    "levels": Case(
        columns=(10,),
        primitive={
            "emulator": "threads 32 lanes 2 groups 4 batch 4 pieces [3, 5, 2]",
            "cpu": "parallel lanes 4 batch 2 pieces [7]",
        },
    ),
    "empty": Case(columns=(5,), positions=0, segments=4),
    "none": Case(columns=(5,), segments=0),
    "single": Case(columns=(5,), segments=1, is_mean=True),
}


def write_source(case, dynamic, target):
    def tensor(shape, element):
        return f"tensor<{''.join('?x' if dynamic else f'{n}x' for n in shape)}{element}>"

    rows = tensor((TABLE if case.gathers else case.positions, *case.columns), case.element)
    offsets = tensor((case.segments + 1,), case.offset)
    indices, weights = tensor((case.positions,), case.offset), tensor((case.positions,), "f32")
    result = tensor((case.segments, *case.columns), case.result)
    ranks = range(1, 1 + len(case.columns))
    axes = ", ".join(["b", *(f"d{n}" for n in ranks)])
    sizes = ", ".join(["%segments", *(f"%size{n}" for n in ranks)]) if dynamic else ""
    gather = f"""%listed = tensor.extract %indices[%position] : {indices}
        %row = arith.index_cast %listed : {case.offset} to index"""
    weigh = f"%weight = tensor.extract %weights[%position] : {weights}"
    subscripts = ["%row" if case.gathers else "%position", *(f"%d{n}" for n in ranks)]
    mean = f"""%one = arith.constant 1 : {case.offset}
        %length = arith.subi %last, %first : {case.offset}
        %divisor = arith.maxsi %length, %one : {case.offset}
        %count = arith.sitofp %divisor : {case.offset} to f32
        %mean = arith.divf %sum, %count : f32"""
    schedule = (
        case.primitive
        and f"""sched.schedule @own for @f {{
        %sum = sched.stage "S"
        sched.reduce_segments %sum {case.primitive[target]}
        }}"""
    )
    lines = "\n".join
    return f"""func.func @f(%rows: {rows}, %offsets: {offsets}, %indices: {indices},
        %weights: {weights}) -> {result} {{
      {lines(f"%c{n} = arith.constant {n} : index" for n in range(3))}
      %start = arith.constant {case.start} : {case.result}
      %ends = tensor.dim %offsets, %c0 : {offsets}
      %segments = arith.subi %ends, %c1 : index
      {lines(f"%size{n} = tensor.dim %rows, %c{n} : {rows}" for n in ranks)}
      %empty = tensor.empty({sizes}) : {result}
      %result = linalg.generic {{indexing_maps = [affine_map<({axes}) -> ({axes})>],
          iterator_types = [{", ".join(['"parallel"'] * (1 + len(ranks)))}], sched.name = "S"}}
          outs(%empty : {result}) {{
      ^bb0(%unused: {case.result}):
        %b = linalg.index 0 : index
        {lines(f"%d{n} = linalg.index {n} : index" for n in ranks)}
        %following = arith.addi %b, %c1 : index
        %first = tensor.extract %offsets[%b] : {offsets}
        %last = tensor.extract %offsets[%following] : {offsets}
        %begin = arith.index_cast %first : {case.offset} to index
        %end = arith.index_cast %last : {case.offset} to index
        %sum = scf.for %position = %begin to %end step %c1 iter_args(%partial = %start)
            -> {case.result} {{
          {gather if case.gathers else ""}
          {weigh if case.weighs and "%weight =" not in case.update else ""}
          %x = tensor.extract %rows[{", ".join(subscripts)}] : {rows}
          {case.update.replace("WEIGHTS", weights)}
          scf.yield %next : {case.result}
        }}
        {mean if case.is_mean else ""}
        linalg.yield {"%mean" if case.is_mean else "%sum"} : {case.result}
      }} -> {result}
      return %result : {result}
    }}
    {schedule or ""}"""


def draw_offsets(case, kind, random):
    """By default one segment has half of the positions, and the first few are in none."""
    count, limit = case.segments + 1, case.positions
    if kind == "unsorted":
        offsets = np.sort(random.integers(0, limit, count, endpoint=True))
        offsets[random.integers(0, count, 4)] = 0, limit, limit // 3, 1
        return offsets
    if kind == "even":
        return np.sort([0, *random.integers(0, limit, count - 2), limit])
    offsets = np.sort(random.integers(min(3, limit), limit - limit // 2, count, endpoint=True))
    offsets[count // 3 + 1 :] += limit // 2
    largest = np.iinfo(DTYPES[case.offset]).max
    if kind in ("negative", "least"):
        offsets[0] = -1 if kind == "negative" else -largest - 1
    if kind in ("past", "largest"):
        offsets[-1] = limit + 1 if kind == "past" else largest
    if kind == "backwards":
        # Empty segments may lie anywhere.
        offsets[0], offsets[-1] = largest, -largest - 1
    return offsets


def check(name, directory, target, what):
    name, _, kind = name.partition(":")
    case, random = CASES[name.rstrip("?")], np.random.default_rng(len(name))
    source = directory / f"{name.replace('?', '.dynamic')}.mlir"
    source.write_text(write_source(case, name.endswith("?"), target))
    shape = (TABLE if case.gathers else case.positions, *case.columns)
    # Small whole numbers have one sum in any order, so no lost term hides in the rounding.
    inputs = [
        random.integers(-9, 9, shape).astype(DTYPES[case.element]),
        draw_offsets(case, kind, random).astype(DTYPES[case.offset]),
        random.integers(0, TABLE, case.positions).astype(DTYPES[case.offset]),
        random.integers(-3, 3, case.positions).astype("f4"),
    ]
    if kind == "index":
        inputs[2][case.positions // 2] = TABLE
    command = ["selvage", "run", source, "--target", target, "--require-proof"]
    for number, values in enumerate(inputs):
        np.save(directory / f"{number}.npy", values)
        command += ["--input", directory / f"{number}.npy"]
    if what == "traffic":
        command += ["--stats", directory / "stats.json"]
    elif kind:
        command += ["--misalign", "1"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    print(f"{name}:{kind}", run.stdout.strip(), run.stderr.strip(), flush=True)
    if what == "outside":
        return run.returncode == 1 and "an index is outside its" in run.stderr
    if run.returncode or run.stderr or what == "values":
        return run.returncode == 0 and not run.stderr

    stats = json.loads((directory / "stats.json").read_text())
    moved = [
        (int(width), int(width) * count)
        for way in ("global_loads", "global_stores")
        for width, count in stats[way].items()
    ]
    wide = sum(total for width, total in moved if width == 16) / sum(total for _, total in moved)
    row = int(np.prod(case.columns))
    least = inputs[1].nbytes + case.segments * row * np.dtype(DTYPES[case.result]).itemsize
    least += case.positions * row * inputs[0].itemsize + case.gathers * inputs[2].nbytes
    requested = stats["sectors_requested"] * SECTOR / least
    touched = stats["sectors_touched"] * SECTOR / least
    print(f"  {wide:.1%} wide, {requested:.2f}x requested, {touched:.2f}x touched")
    return wide >= 0.9 and requested <= 1.6


if __name__ == "__main__":
    scratch = Path(sys.argv[1])
    scratch.mkdir(parents=True, exist_ok=True)
    failed = [name for name in sys.argv[4:] if not check(name, scratch, *sys.argv[2:4])]
    sys.exit(f"failed: {failed}" if failed else 0)
