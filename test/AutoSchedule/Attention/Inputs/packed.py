"""Attention over packed sequences, whose keys are a jagged segment."""

import dataclasses

import numpy as np
from sweeps import main

SHAPES = ["slices", "forall", "loops", "select"]


@dataclasses.dataclass
class Form:
    # A loop over the sequences, by "slices" or in a "forall". Or for each query, jagged "loops"
    # over its keys, or reductions that "select" their update.
    shape: str = "slices"
    type: str = "f16"
    heads: int = 2
    queries: int = 150
    keys: int = 150
    depth: int = 32
    sequences: int = 5
    dynamic: bool = False
    causal: bool = False
    schedule: str = ""

    def tensor(self, rows, element=None):
        rows = "?" if self.dynamic else rows
        return f"tensor<{rows}x{self.heads}x{self.depth}x{element or self.type}>"

    def list(self, size):
        return f"tensor<{'?' if self.dynamic else size}xi64>"

    def empty(self, element=None):
        return f"tensor.empty({'%m' * self.dynamic}) : {self.tensor(self.queries, element)}"

    def widen(self, value):
        if self.type == "f32":
            return f"arith.mulf {value}, %one : f32"
        return f"arith.extf {value} : {self.type} to f32"

    def narrow(self, value):
        if self.type == "f32":
            return f"arith.mulf {value}, %one : f32"
        return f"arith.truncf {value} : f32 to {self.type}"


def generic(name, loops, inputs, output, body):
    """Each operand is its value, its type and its indices. Loops in capitals reduce."""
    axes = ", ".join(loops.lower())
    maps = ", ".join(f"affine_map<({axes}) -> ({', '.join(at)})>" for *_, at in [*inputs, output])
    kinds = ", ".join('"reduction"' if axis.isupper() else '"parallel"' for axis in loops)
    values, types = (", ".join(each[n] for each in inputs) for n in (0, 1))
    elements = [(f"{value}_", kind) for value, kind, _ in inputs] + [("%old", output[1])]
    return f"""
  %{name} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
      ins({values} : {types}) outs({output[0]} : {output[1]}) attrs = {{sched.name = "{name}"}} {{
  ^bb0({", ".join(f"{value}: {kind[:-1].split('x')[-1]}" for value, kind in elements)}):
    {body}
    linalg.yield %r : {output[1][:-1].split("x")[-1]}
  }} -> {output[1]}"""


def fill(name, value, sizes, kind):
    return f"""
  %{name}_empty = tensor.empty({sizes}) : {kind}
  %{name} = linalg.fill ins({value} : f32) outs(%{name}_empty : {kind}) -> {kind}"""


def read_window(form, name, table, sequence):
    kind = form.list(form.sequences + 1)
    return f"""
    %{name}_next = arith.addi {sequence}, %c1 : index
    %{name}_first = tensor.extract {table}[{sequence}] : {kind}
    %{name}_last = tensor.extract {table}[%{name}_next] : {kind}
    %{name}_begin = arith.index_cast %{name}_first : i64 to index
    %{name}_end = arith.index_cast %{name}_last : i64 to index
    %{name}_size = arith.subi %{name}_end, %{name}_begin : index"""


def hide_later(form, score, indices):
    """Gives `%x`."""
    if not form.causal:
        return f"%x = arith.mulf {score}, %scale : f32"
    return f"""{indices}
    %seen = arith.cmpi sle, %j, %i : index
    %scaled = arith.mulf {score}, %scale : f32
    %x = arith.select %seen, %scaled, %lowest : f32"""


def score(form, q, k, sizes, table):
    """Gives `%logits`."""
    product = f"""%a = {form.widen(q[0] + "_")}
    %b = {form.widen(k[0] + "_")}
    %p = arith.mulf %a, %b : f32
    %r = arith.addf %old, %p : f32"""
    indices = "%i = linalg.index 1 : index\n    %j = linalg.index 2 : index"
    logit = hide_later(form, "%scores_", indices).replace("%x =", "%r =")
    zeros = ("%zeros", table, "hij")
    return (
        fill("zeros", "%zero", sizes, table)
        + generic("scores", "hijD", [(*q, "ihd"), (*k, "jhd")], zeros, product)
        + generic("logits", "hij", [("%scores", table, "hij")], zeros, logit)
    )


def by_sequences(form):
    whole, out = form.tensor(form.keys), form.tensor(form.queries)
    part, wide = form.tensor("?"), form.tensor("?", "f32")
    table = f"tensor<{form.heads}x?x?xf32>"

    def cut(name):
        return f"[%{name}_begin, 0, 0] [%{name}_size, {form.heads}, {form.depth}] [1, 1, 1]"

    mix = f"""%y = {form.widen("%vs_")}
    %p = arith.mulf %weights_, %y : f32
    %r = arith.addf %old, %p : f32"""
    operands = [("%weights", table, "hij"), ("%vs", part, "jhc")]
    body = f"""{read_window(form, "q", "%q_offsets", "%s")}
  {read_window(form, "k", "%k_offsets", "%s")}
  %qs = tensor.extract_slice %q{cut("q")} : {out} to {part}
  %ks = tensor.extract_slice %k{cut("k")} : {whole} to {part}
  %vs = tensor.extract_slice %v{cut("k")} : {whole} to {part}
  {score(form, ("%qs", part), ("%ks", part), "%q_size, %k_size", table)}
  %weights = linalg.softmax dimension(2) ins(%logits : {table})
      outs(%zeros_empty : {table}) -> {table}
  {fill("start", "%zero", "%q_size", wide)}
  {generic("mix", "hicJ", operands, ("%start", wide, "ihc"), mix)}"""
    rows = "%mix"
    if form.type != "f32":
        body, rows = f"{body}\n  %rows = arith.truncf %mix : {wide} to {part}", "%rows"
    insert = f"insert_slice {rows} into %acc{cut('q')} : {part} into {out}"
    count = f"""%ends = tensor.dim %q_offsets, %c0 : {form.list(form.sequences + 1)}
  %count = arith.subi %ends, %c1 : index"""
    if form.shape == "forall":
        return f"""{count}
  %out = scf.forall (%s) in (%count) shared_outs(%acc = %q) -> {out} {{{body}
  scf.forall.in_parallel {{ tensor.parallel_{insert} }}
  }}"""
    return f"""{count}
  %out = scf.for %s = %c0 to %count step %c1 iter_args(%acc = %q) -> {out} {{{body}
  %next = tensor.{insert}
  scf.yield %next : {out}
  }}"""


def by_loops(form):
    whole, out = form.tensor(form.keys), form.tensor(form.queries)
    logit = f"""%dot = scf.for %d = %c0 to %depth step %c1 iter_args(%part = %zero) -> f32 {{
        %qd = tensor.extract %q[%i, %h, %d] : {out}
        %kd = tensor.extract %k[%j, %h, %d] : {whole}
        %a = {form.widen("%qd")}
        %b = {form.widen("%kd")}
        %p = arith.mulf %a, %b : f32
        %more = arith.addf %part, %p : f32
        scf.yield %more : f32
      }}
      {hide_later(form, "%dot", "")}"""
    body = f"""%i = linalg.index 0 : index
    %h = linalg.index 1 : index
    %c = linalg.index 2 : index
    %s = arith.index_cast %owners_ : i64 to index{read_window(form, "k", "%k_offsets", "%s")}
    %max = scf.for %j = %k_begin to %k_end step %c1 iter_args(%best = %lowest) -> f32 {{
      {logit}
      %better = arith.maximumf %best, %x : f32
      scf.yield %better : f32
    }}
    %sums:2 = scf.for %j = %k_begin to %k_end step %c1
        iter_args(%sum = %zero, %mix = %zero) -> (f32, f32) {{
      {logit}
      %below = arith.subf %x, %max : f32
      %w = math.exp %below : f32
      %vc = tensor.extract %v[%j, %h, %c] : {whole}
      %y = {form.widen("%vc")}
      %term = arith.mulf %w, %y : f32
      %new_sum = arith.addf %sum, %w : f32
      %new_mix = arith.addf %mix, %term : f32
      scf.yield %new_sum, %new_mix : f32, f32
    }}
    %mean = arith.divf %sums#1, %sums#0 : f32
    %r = {form.narrow("%mean")}"""
    owners = [("%owners", form.list(form.queries), "i")]
    return f"%empty = {form.empty()}" + generic("out", "ihc", owners, ("%empty", out, "ihc"), body)


def by_selects(form):
    m, n = ("?", "?") if form.dynamic else (form.queries, form.keys)
    table, row = f"tensor<{form.heads}x{m}x{n}xf32>", f"tensor<{form.heads}x{m}xf32>"
    whole, out, wide = form.tensor(n), form.tensor(m), form.tensor(m, "f32")
    rows = "%m" * form.dynamic

    def reduce(name, loops, inputs, output, update):
        bounds = [(value, form.list(m), "i") for value in ("%begins", "%ends")]
        body = f"""{update}
    %j = linalg.index {len(loops) - 1} : index
    %at = arith.index_cast %j : index to i64
    %after = arith.cmpi sge, %at, %begins_ : i64
    %before = arith.cmpi slt, %at, %ends_ : i64
    %inside = arith.andi %after, %before : i1
    %r = arith.select %inside, %new, %old : f32"""
        return generic(name, loops, inputs + bounds, output, body)

    logits, powers = ("%logits", table, "hij"), ("%exp", table, "hij")
    highest = "%new = arith.maximumf %old, %logits_ : f32"
    power = "%below = arith.subf %logits_, %max_ : f32\n    %r = math.exp %below : f32"
    total = "%new = arith.addf %old, %exp_ : f32"
    mix = f"""%y = {form.widen("%v_")}
    %p = arith.mulf %exp_, %y : f32
    %new = arith.addf %old, %p : f32"""
    mean = f"%mean = arith.divf %mix_, %sum_ : f32\n    %r = {form.narrow('%mean')}"
    sums = [("%mix", wide, "ihc"), ("%sum", row, "hi")]
    return (
        score(form, ("%q", out), ("%k", whole), "%m, %n" * form.dynamic, table)
        + fill("floor", "%lowest", rows, row)
        + reduce("max", "hiJ", [logits], ("%floor", row, "hi"), highest)
        + generic("exp", "hij", [logits, ("%max", row, "hi")], ("%zeros", table, "hij"), power)
        + fill("none", "%zero", rows, row)
        + reduce("sum", "hiJ", [powers], ("%none", row, "hi"), total)
        + fill("start", "%zero", rows, wide)
        + reduce("mix", "hicJ", [powers, ("%v", whole, "jhc")], ("%start", wide, "ihc"), mix)
        + f"\n  %empty = {form.empty()}"
        + generic("out", "ihc", sums, ("%empty", out, "ihc"), mean)
    )


def get_lists(form):
    """The sizes of the arguments that follow q, k and v."""
    ends = form.sequences + 1
    return {
        "loops": {"owners": form.queries, "k_offsets": ends},
        "select": {"begins": form.queries, "ends": form.queries},
    }.get(form.shape, {"q_offsets": ends, "k_offsets": ends})


def write(form):
    whole, out = form.tensor(form.keys), form.tensor(form.queries)
    lists = ", ".join(f"%{name}: {form.list(size)}" for name, size in get_lists(form).items())
    body = {"loops": by_loops, "select": by_selects}.get(form.shape, by_sequences)(form)
    text = f"""func.func @packed(%q: {out}, %k: {whole}, %v: {whole}, {lists}) -> {out} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %depth = arith.constant {form.depth} : index
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %scale = arith.constant 0.25 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %m = tensor.dim %q, %c0 : {out}
  %n = tensor.dim %k, %c0 : {whole}
  {body}
  return %out : {out}
}}
"""
    if form.schedule:
        names = ["scores", "logits", "max", "exp", "sum", "mix"] * (form.shape != "loops") + ["out"]
        text += "sched.schedule @tiles for @packed {\n"
        text += "".join(f'  %{name} = sched.stage "{name}"\n' for name in names)
        stages = ", ".join(f"%{name}" for name in names)
        text += f"  sched.roll_tiles {stages} by {form.schedule}\n}}\n"
    return text


def make_inputs(form, draw, folder):
    """Some sequences are empty, some rows are in none, and up to three elements are special."""
    numbers = np.random.default_rng(draw.randrange(2**32))
    arrays = {}
    spoiled = draw.choice(["k", "v", "v", "", ""])
    for name, rows in {"q": form.queries, "k": form.keys, "v": form.keys}.items():
        shape = (rows, form.heads, form.depth)
        array = arrays[name] = numbers.normal(0, 1, shape).astype(form.type.replace("f", "float"))
        for _ in range(draw.randint(1, 3) * (name == spoiled)):
            array.flat[draw.randrange(array.size)] = draw.choice([np.nan, np.inf, -np.inf])
    cuts = np.sort(numbers.integers(0, form.keys + 1, form.sequences + 1))
    owners = numbers.integers(0, max(form.sequences, 1), form.queries)
    owners = owners if draw.random() < 0.2 else np.sort(owners)
    for name in get_lists(form):
        arrays[name] = {
            "q_offsets": np.sort(numbers.integers(0, form.queries + 1, form.sequences + 1)),
            "k_offsets": cuts,
            "owners": owners,
            "begins": cuts[owners] - draw.choice([0, 0, 3]),
            "ends": cuts[np.minimum(owners + 1, form.sequences)] + draw.choice([0, 0, 3]),
        }[name]
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    return [f"--input={folder / name}.npy" for name in arrays]


def draw_form(draw, target, seed):
    shape = SHAPES[seed // 2 % len(SHAPES)]
    form = Form(
        shape=shape,
        type=draw.choice(["f16", "f16", "f32"]),
        heads=draw.choice([1, 2]),
        queries=draw.choice([3, 17, 40, 67]),
        keys=draw.choice([15, 49, 83, 150]),
        depth=draw.choice([8, 16, 19]),
        sequences=draw.choice([1, 2, 5]),
        dynamic=draw.random() < 0.3,
        causal=draw.random() < 0.4,
    )
    if shape in ("loops", "select") and draw.random() < 0.7:
        on_gpu = ["16, 16", "32, 16", "16, 16 parts 3"]
        form.schedule = "8, 16 lanes 4" if target == "cpu" else draw.choice(on_gpu)
    return form


if __name__ == "__main__":
    main(Form, write, draw_form, make_inputs)
