"""Writes attention in many spellings, and runs each against the reference."""

import dataclasses

import numpy as np
from sweeps import main

MASKS = ["none", "causal", "window", "lengths", "sequences", "offsets", "table"]
LOWEST = "0xFF800000"


@dataclasses.dataclass
class Form:
    type: str = "f16"
    heads: int = 2
    # The heads of queries for each head of keys.
    group: int = 1
    queries: int = 70
    keys: int = 70
    depth: int = 64
    width: int = 64
    dynamic: bool = False
    mask: str = "none"
    # How the mask enters: "select", "add", or a large "finite" number.
    masking: str = "select"
    change: str = "scale"
    # What a row with no key gives: "nan", or zeros by a "pivot", "select" or "gate".
    empty: str = "nan"
    divides_last: bool = False
    transposed: bool = False
    gives_log: bool = False
    finite: bool = False
    schedule: str = ""

    def get_shapes(self):
        """The arguments' types, and their sizes at run time, by name."""
        m, n = ("m", self.queries), ("n", self.keys)
        heads = self.heads * self.group
        shapes = {
            "q": (self.type, [heads, m, self.depth]),
            "k": (self.type, [self.heads, *([n, self.depth][:: -1 if self.transposed else 1])]),
            "v": (self.type, [self.heads, n, self.width]),
        }
        if self.change == "bias":
            shapes["bias"] = ("f32", [m, n])
        return shapes | {
            "lengths": {"lengths": ("i32", [heads])},
            "sequences": {"of_query": ("i32", [m]), "of_key": ("i32", [n])},
            "offsets": {"begins": ("i64", [m]), "ends": ("i64", [m])},
            "table": {"table": ("i1", [m, n])},
        }.get(self.mask, {})


class Writer:
    """Each stage is a generic over some of the axes h, i, j, d and c."""

    def __init__(self, form):
        self.form = form
        self.lines = []
        self.names = []
        self.types = {}
        self.extents = {"h": form.heads * form.group, "d": form.depth, "c": form.width}
        self.extents |= {"i": ("m", form.queries), "j": ("n", form.keys)}

    def spell(self, element, sizes):
        dims = [s if isinstance(s, int) else "?" if self.form.dynamic else s[1] for s in sizes]
        return "tensor<" + "".join(f"{dim}x" for dim in dims) + element + ">"

    def add(self, name, element, axes, inputs, body, init=None):
        """`inputs` maps a value to its indices. In `body`, `%name_` is its element."""
        sizes = [self.extents[axis] for axis in axes]
        kind = self.types[name] = self.spell(element, sizes)
        dynamic = [f"%{s[0]}" for s in sizes if not isinstance(s, int) and self.form.dynamic]
        out = f"%{name}_empty"
        self.lines.append(f"{out} = tensor.empty({', '.join(dynamic)}) : {kind}")
        if init:
            self.lines.append(f"%{name}_init = arith.constant {init} : {element}")
            self.lines.append(
                f"%{name}_full = linalg.fill ins(%{name}_init : {element}) "
                f"outs({out} : {kind}) -> {kind}"
            )
            out = f"%{name}_full"
        used = "".join(inputs.values()).replace("floordiv", "")
        loops = [*axes, *(axis for axis in "jd" if axis in used and axis not in axes)]
        maps = [*inputs.values(), ", ".join(axes)]
        maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({each})>" for each in maps)
        kinds = ", ".join('"parallel"' if axis in axes else '"reduction"' for axis in loops)
        operands = ", ".join(f"%{value}" for value in inputs)
        types = ", ".join(self.types[value] for value in inputs)
        elements = [f"%{value}_: {self.types[value][:-1].split('x')[-1]}" for value in inputs]
        self.lines += [
            f"%{name} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}",
            f"    ins({operands} : {types})" if inputs else "",
            f'    outs({out} : {kind}) attrs = {{sched.name = "{name}"}} {{',
            f"^bb0({', '.join([*elements, f'%old: {element}'])}):",
            *(f"  {line}" for line in body),
            f"  linalg.yield %r : {element}",
            f"}} -> {kind}",
        ]
        self.names.append(name)

    def multiply(self, name, axes, inputs, narrow):
        flags = "fastmath<nnan,ninf>" if self.form.finite else ""
        body = [
            cast(f"%x{n}", f"%{value}_", kind, "f32")
            for n, (value, kind) in enumerate(zip(inputs, narrow, strict=True))
        ]
        body += [f"%p = arith.mulf %x0, %x1 {flags} : f32", "%r = arith.addf %old, %p : f32"]
        self.add(name, "f32", axes, inputs, body, init="0.0")


def cast(result, value, source, target):
    op = "bitcast" if source == target else "extf" if target == "f32" else "truncf"
    return f"{result} = arith.{op} {value} : {source} to {target}"


def get_test(form):
    """The inputs of a mask, and the ops that give `%seen`."""
    index = ["%i = linalg.index 1 : index", "%j = linalg.index 2 : index"]
    causal = [*index, "%before = arith.cmpi ule, %j, %i : index"]
    both = "%seen = arith.andi %before, %near : i1"
    return {
        "causal": ({}, [*index, "%seen = arith.cmpi sge, %i, %j : index"]),
        "window": (
            {},
            [*causal, "%far = arith.constant 21 : index", "%gap = arith.subi %i, %j : index"]
            + ["%near = arith.cmpi slt, %gap, %far : index", both],
        ),
        "lengths": (
            {"lengths": "h"},
            [*index, "%at = arith.index_cast %j : index to i32"]
            + ["%seen = arith.cmpi slt, %at, %lengths_ : i32"],
        ),
        "sequences": (
            {"of_query": "i", "of_key": "j"},
            [*causal, "%near = arith.cmpi eq, %of_query_, %of_key_ : i32", both],
        ),
        "offsets": (
            {"begins": "i", "ends": "i"},
            [*index, "%at = arith.index_cast %j : index to i64"]
            + ["%before = arith.cmpi slt, %at, %ends_ : i64"]
            + ["%near = arith.cmpi sge, %at, %begins_ : i64", both],
        ),
        "table": ({"table": "i, j"}, ["%seen = arith.andi %table_, %table_ : i1"]),
    }.get(form.mask, ({}, ["%seen = arith.constant true"]))


def add_logits(w):
    form = w.form
    inputs, body = get_test(form)
    body = [*body, "%eighth = arith.constant 0.125 : f32"]
    body.append("%scaled = arith.mulf %scores_, %eighth : f32")
    body.append(
        {
            "scale": "%x = arith.divf %scores_, %eight : f32",
            "cap": "%x = math.tanh %scaled : f32",
            "bias": "%x = arith.addf %scaled, %bias_ : f32",
        }[form.change]
    )
    if form.change == "bias":
        inputs = inputs | {"bias": "i, j"}
    if form.masking == "add":
        body += ["%term = arith.select %seen, %zero, %lowest : f32"]
        body += ["%r = arith.addf %x, %term : f32"]
    else:
        hidden = "%lowest" if form.masking == "select" else "%large"
        body.append(f"%r = arith.select %seen, %x, {hidden} : f32")
    w.add("logits", "f32", "hij", {"scores": "h, i, j"} | inputs, body)


def add_softmax(w):
    """Gives the weights' name and type."""
    form, table, row = w.form, "h, i, j", "h, i"
    w.add(
        "max", "f32", "hi", {"logits": table}, ["%r = arith.maximumf %logits_, %old : f32"], LOWEST
    )
    is_empty = "%none = arith.cmpf oeq, %max_, %lowest : f32"
    body = ["%below = arith.subf %logits_, %max_ : f32"]
    if form.empty == "pivot":
        body = [is_empty, "%pivot = arith.select %none, %zero, %max_ : f32"]
        body.append("%below = arith.subf %logits_, %pivot : f32")
    w.add("exp", "f32", "hij", {"logits": table, "max": row}, [*body, "%r = math.exp %below : f32"])
    w.add("sum", "f32", "hi", {"exp": table}, ["%r = arith.addf %exp_, %old : f32"], "0.0")
    if form.divides_last:
        return "exp", "f32"
    inputs, body = {}, ["%w = arith.divf %exp_, %sum_ : f32"]
    if form.empty == "pivot":
        body = ["%none = arith.cmpf oeq, %sum_, %zero : f32"]
        body += [
            "%by = arith.select %none, %eight, %sum_ : f32",
            "%w = arith.divf %exp_, %by : f32",
        ]
    elif form.empty != "nan":
        inputs, body = ({}, ["%seen = arith.cmpf ogt, %sum_, %zero : f32"])
        if form.empty == "gate":
            inputs, body = get_test(form)
        body = [*body, "%share = arith.divf %exp_, %sum_ : f32"]
        body.append("%w = arith.select %seen, %share, %zero : f32")
    body.append(cast("%r", "%w", "f32", form.type))
    w.add("weights", form.type, "hij", {"exp": table, "sum": row} | inputs, body)
    return "weights", form.type


def write(form):
    w = Writer(form)
    w.types = {name: w.spell(*shape) for name, shape in form.get_shapes().items()}
    arguments = ", ".join(f"%{name}: {kind}" for name, kind in w.types.items())
    w.lines += [
        "%zero = arith.constant 0.0 : f32",
        "%eight = arith.constant 8.0 : f32",
        f"%lowest = arith.constant {LOWEST} : f32",
        "%large = arith.constant -1.0e9 : f32",
        "%c1 = arith.constant 1 : index",
        f"%m = tensor.dim %q, %c1 : {w.types['q']}",
        f"%n = tensor.dim %v, %c1 : {w.types['v']}",
    ]
    head = f"h floordiv {form.group}"
    key = f"{head}, d, j" if form.transposed else f"{head}, j, d"
    w.multiply("scores", "hij", {"q": "h, i, d", "k": key}, [form.type] * 2)
    add_logits(w)
    weights, narrow = add_softmax(w)
    w.multiply("mix", "hic", {weights: "h, i, j", "v": f"{head}, j, c"}, [narrow, form.type])
    inputs, body = {"mix": "h, i, c"}, [cast("%r", "%mix_", "f32", form.type)]
    if form.divides_last:
        inputs["sum"] = "h, i"
        body = ["%mean = arith.divf %mix_, %sum_ : f32", cast("%r", "%mean", "f32", form.type)]
    w.add("out", form.type, "hic", inputs, body)
    results = ["out"]
    if form.gives_log:
        body = ["%of_sum = math.log %sum_ : f32", "%r = arith.addf %of_sum, %max_ : f32"]
        w.add("log", "f32", "hi", {"max": "h, i", "sum": "h, i"}, body)
        results.append("log")
    types = ", ".join(w.types[name] for name in results)
    w.lines.append(f"return {', '.join(f'%{name}' for name in results)} : {types}")
    text = "\n  ".join([f"func.func @attention({arguments}) -> ({types}) {{", *w.lines]) + "\n}\n"
    # An f32 needs no cast, and a bitcast to itself only stands for that.
    while "arith.bitcast" in text:
        line = next(line for line in text.splitlines() if "arith.bitcast" in line)
        result, _, _, value = line.split()[:4]
        head, tail = text.split(line + "\n", 1)
        block, rest = tail.split("} ->", 1)
        for end in " ,":
            block = block.replace(result + end, value + end)
        text = f"{head}{block}}} ->{rest}"
    if form.schedule:
        text += "sched.schedule @tiles for @attention {\n"
        text += "".join(f'  %{name} = sched.stage "{name}"\n' for name in w.names)
        stages = ", ".join(f"%{name}" for name in w.names)
        text += f"  sched.roll_tiles {stages} by {form.schedule}\n}}\n"
    return text


def make_inputs(form, draw, folder):
    """Up to three elements of queries, keys or values are special."""
    numbers = np.random.default_rng(draw.randrange(2**32))
    cuts = np.sort([0, *numbers.integers(0, form.keys + 1, 3), form.keys])
    flags = []
    spoiled = draw.choice(["q", "k", "v", "v", "", ""]) if not form.finite else ""
    for name, (element, sizes) in form.get_shapes().items():
        shape = [size if isinstance(size, int) else size[1] for size in sizes]
        sequence = np.minimum(np.searchsorted(cuts, np.arange(shape[0]), side="right"), 4)
        if element[0] == "i":
            array = {
                "lengths": numbers.integers(0, form.keys + 1, shape),
                "begins": cuts[sequence - 1],
                "ends": cuts[sequence],
                "table": numbers.random(shape) < 0.5,
            }.get(name, sequence)
            array = array.astype({"i1": "?", "i32": "i4", "i64": "i8"}[element])
        else:
            array = numbers.normal(0, 2, shape).astype("f2" if element == "f16" else "f4")
            if element == "bf16":
                array = (array.view("u4") & 0xFFFF0000).view("f4")
            for _ in range(draw.randint(1, 3) if name == spoiled and array.size else 0):
                array.flat[draw.randrange(array.size)] = draw.choice([np.nan, np.inf, -np.inf])
            # Whether the weight of an infinite value underflows is a matter of rounding.
            if spoiled == "v" and name != "v":
                array /= 4
        np.save(folder / f"{name}.npy", array)
        flags += ["--input", str(folder / f"{name}.npy")]
    return flags


def draw_form(draw, target, _):
    form = Form(
        type=draw.choice(["f16", "f16", "bf16", "f32"]),
        heads=draw.choice([1, 2]),
        group=draw.choice([1, 1, 3]),
        queries=draw.choice([1, 3, 17, 40, 67]),
        keys=draw.choice([2, 15, 32, 49, 83]),
        depth=draw.choice([3, 8, 16, 24, 33]),
        width=draw.choice([2, 8, 16, 24, 35]),
        dynamic=draw.random() < 0.3,
        mask=draw.choice(MASKS),
        masking=draw.choice(["select", "add", "finite"]),
        change=draw.choice(["scale", "scale", "cap", "bias"]),
        empty=draw.choice(["nan", "pivot", "select", "gate"]),
        divides_last=draw.random() < 0.2,
        transposed=draw.random() < 0.3,
        gives_log=draw.random() < 0.2,
        finite=draw.random() < 0.1,
    )
    if form.dynamic and draw.random() < 0.2:
        form.keys = draw.choice([0, 1])
    if draw.random() < 0.7:
        on_gpu = ["16, 16", "32, 16", "16, 16 parts 3", "16, 32 scalar"]
        form.schedule = draw.choice(
            ["8, 16 lanes 4", "24, 16 lanes 8"] if target == "cpu" else on_gpu
        )
    return form


if __name__ == "__main__":
    main(Form, write, draw_form, make_inputs)
