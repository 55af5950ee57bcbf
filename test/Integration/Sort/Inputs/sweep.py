"""sweep.py FOLDER SEED COUNT: random sorts and top-ks on both targets, which NumPy judges.

Each has a random type, rank, dimension, order and prefix. Half have a schedule with tiny tiles,
which takes many passes over a short row. A warning, or anything unproved, is a failure.
"""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy

folder, seed, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
folder.mkdir(parents=True, exist_ok=True)

TYPES = {"f32": "f4", "f16": "f2", "f64": "f8", "i8": "i1", "i32": "i4", "i64": "i8"}
LENGTHS = [0, 1, 2, 3, 8, 9, 31, 33, 72, 73, 200, 577, 1000, 2305, 4609, 9001]
SPECIAL = [numpy.nan, -numpy.nan, numpy.inf, -numpy.inf, -0.0, 0.0]


@dataclass
class Case:
    element: str
    shape: list
    dynamic: list
    dim: int
    #: "plain", "unsigned", "magnitude", or "pair" of the element and its tag.
    order: str
    descends: bool
    kept: int | None
    is_topk: bool
    has_schedule: bool

    def type(self, element, kept=None):
        sizes = ["?" if d else str(n) for n, d in zip(self.shape, self.dynamic, strict=True)]
        if kept is not None:
            sizes[self.dim] = str(kept)
        return f"tensor<{'x'.join([*sizes, element])}>"


def draw_case(random):
    def pick(*options):
        return options[random.integers(len(options))]

    element, rank, length = pick(*TYPES), pick(1, 2, 2, 3, 4), pick(*LENGTHS)
    shape = [pick(1, 2, 3, 19 if length < 100 else 1, pick(2, 2, 2, 0)) for _ in range(rank)]
    dim = pick(rank - 1, int(random.integers(rank)))
    shape[dim] = length
    kept = pick(None, None, 1, 2, 10, 50, 300)
    is_topk = kept is not None and pick(False, False, True)
    if kept is not None and not is_topk:
        kept = min(kept, length)
    order = pick("plain", "plain", "magnitude", "plain" if is_topk else "pair", "unsigned")
    if order == "unsigned" and element[0] == "f":
        order = "plain"
    is_static = pick(False, True)
    dynamic = [not is_static and pick(False, True, True) for _ in shape]
    # Upstream refuses a slice of a dimension whose static size is 0.
    dynamic = [d or (n == 0 and kept is not None) for n, d in zip(shape, dynamic, strict=True)]
    has_schedule = pick(False, True) and length > 1 and 0 not in shape
    return Case(element, shape, dynamic, dim, order, pick(False, True), kept, is_topk, has_schedule)


def write_body(case):
    t, relation = case.element, "g" if case.descends else "l"
    compare = f"arith.cmpf o{relation}" if t[0] == "f" else f"arith.cmpi s{relation}"
    if case.order == "magnitude":
        return f"""%p = math.abs{t[0]} %a : {t}
            %q = math.abs{t[0]} %b : {t}
            %before = {compare}t, %p, %q : {t}"""
    if case.order == "pair":
        return f"""%first = arith.cmpi slt, %s, %t : i32
            %same = arith.cmpi eq, %s, %t : i32
            %second = {compare}t, %a, %b : {t}
            %before = arith.select %same, %second, %first : i1"""
    if case.order == "unsigned":
        return f"%before = arith.cmpi u{'l' if case.descends else 'g'}t, %b, %a : {t}"
    return f"%before = {compare}e, %a, %b : {t}"


def write_function(case):
    """It takes elements and tags, and a top-k then those that its outputs hold."""
    t = case.element
    whole = f"{case.type(t)}, {case.type('i32')}"
    parts = [case.type(t, case.kept), case.type("i32", case.kept)]
    both = ", ".join(parts)
    head = f"func.func @f(%x: {case.type(t)}, %tags: {case.type('i32')}"
    body = write_body(case) + "\ntm_tensor.yield %before : i1"
    if case.is_topk:
        return f"""{head}, %v: {parts[0]}, %i: {parts[1]}) -> ({both}) {{
            %r:2 = tm_tensor.topk {{sched.name = "S"}} dimension({case.dim})
                ins(%x, %tags : {whole}) outs(%v, %i : {both}) {{
            ^bb0(%a: {t}, %b: {t}): {body} }} -> {both}
            return %r#0, %r#1 : {both} }}"""
    text = f"""{head}) -> ({both}) {{
        %r:2 = tm_tensor.sort {{sched.name = "S"}} dimension({case.dim})
            outs(%x, %tags : {whole}) {{
        ^bb0(%a: {t}, %b: {t}, %s: i32, %t: i32): {body} }} -> {whole}\n"""
    if case.kept is None:
        return text + f"return %r#0, %r#1 : {both} }}"
    sizes = [str(size) for size in case.shape]
    for dim in numpy.flatnonzero(case.dynamic):
        text += f"%c{dim} = arith.constant {dim} : index\n"
        text += f"%n{dim} = tensor.dim %r#0, %c{dim} : {case.type(t)}\n"
        sizes[dim] = f"%n{dim}"
    sizes[case.dim] = str(case.kept)
    box = f"{[0] * len(sizes)} [{', '.join(sizes)}] {[1] * len(sizes)}"
    for number, element in enumerate([t, "i32"]):
        text += f"%k{number} = tensor.extract_slice %r#{number}{box}"
        text += f" : {case.type(element)} to {parts[number]}\n"
    return text + f"return %k0, %k1 : {both} }}"


def write_schedule(case, target, random):
    if not case.has_schedule or case.is_topk:
        return ""
    tile = int(random.choice([32, 64, 96] if target == "emulator" else [1, 7, 20, 100]))
    options = " threads 32" if target == "emulator" else ""
    if case.kept is not None and 2 * case.kept <= tile:
        options += " select"
    return f"""
        sched.schedule @tiny for @f {{
          %records = sched.stage "S.records"
          %network = sched.stage "S"
          %take = sched.stage "S.take"
          sched.sort %records, %network, %take tile {tile}{options}
        }}"""


def draw_inputs(case, shape, random):
    """Few distinct values make ties, and a sorted row is the worst for a selection."""
    spread = random.choice([4, 120])
    x = random.integers(-spread, spread, shape).astype(TYPES[case.element])
    if random.integers(4) == 0:
        x = numpy.sort(x, case.dim)
    if case.element[0] == "f" and case.order != "pair":
        x = numpy.where(random.random(shape) < 0.02, random.choice(SPECIAL, shape), x / 4)
    tags = (
        random.integers(-2, 3, shape) if case.order == "pair" else random.integers(-99, 99, shape)
    )
    return [x.astype(TYPES[case.element]), tags.astype("i4")]


def expect(case, inputs):
    x, tags = (numpy.concatenate(inputs[number::2], case.dim) for number in (0, 1))
    key = x.view(f"u{x.itemsize}") if case.order == "unsigned" else x
    # Ranks can be negated, and have all NaNs last.
    ranks = numpy.unique(abs(key) if case.order == "magnitude" else key, return_inverse=True)[1]
    keys = [ranks.reshape(x.shape) * (-1 if case.descends else 1)]
    keys = [tags] * case.is_topk + keys + [tags] * (case.order == "pair")
    places = numpy.lexsort(keys, case.dim)
    if case.kept is not None:
        places = places.take(range(case.kept), case.dim)
    return [numpy.take_along_axis(each, places, case.dim) for each in (x, tags)]


def check(number):
    random = numpy.random.default_rng([seed, number])
    case = draw_case(random)
    inputs = draw_inputs(case, case.shape, random)
    if case.is_topk:
        held = [case.kept if dim == case.dim else n for dim, n in enumerate(case.shape)]
        inputs += draw_inputs(case, held, random)
    for target in ("cpu", "emulator"):
        source = folder / f"{number}-{target}.mlir"
        source.write_text(write_function(case) + write_schedule(case, target, random))
        command = ["selvage", "run", source, "--target", target, "--require-proof"]
        command += ["--misalign", str(number % 2)]
        for place, array in enumerate(inputs):
            numpy.save(folder / f"in{place}.npy", array)
            command += ["--input", folder / f"in{place}.npy"]
        command += ["--output", folder / "out0.npy", "--output", folder / "out1.npy"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
        if done.returncode != 0 or done.stderr:
            return f"{source}: {case}\n{done.stderr}"
        for place, array in enumerate(expect(case, inputs)):
            result = numpy.load(folder / f"out{place}.npy")
            if result.shape != array.shape or result.tobytes() != array.tobytes():
                return f"{source}: {case}\nresult {place} is wrong"
    return None


failures = [failure for failure in map(check, range(count)) if failure]
sys.exit("\n".join(failures) or None)
