"""Prints one scheduled function that holds a family of reductions: sweep.py FAMILY [N]."""

import itertools
import sys
from dataclasses import dataclass, field


@dataclass
class Case:
    """A reduction of the trailing `reduced` dimensions, with one loop on each of `axes`."""

    shape: tuple
    axes: tuple
    element: str
    # For each output: its type, its init, and the value that the body gives it.
    outputs: list
    body: list = field(default_factory=list)
    reduced: int = 1
    # Subtracts the first output from each element, in the same kernel.
    consumed: bool = False


def tensor(shape, element):
    return "tensor<" + "".join(f"{size}x" for size in shape) + element + ">"


def generic(name, result, maps, kinds, ins, outs, arguments, body):
    def operands(pairs):
        return ", ".join(value for value, _ in pairs) + " : " + ", ".join(t for _, t in pairs)

    return [
        f"{result} = linalg.generic {{indexing_maps = [{', '.join(maps)}],",
        "    iterator_types = [" + ", ".join(f'"{kind}"' for kind in kinds) + "]}",
        f'    ins({operands(ins)}) outs({operands(outs)}) attrs = {{sched.name = "{name}"}} {{',
        f"^bb0({', '.join(arguments)}):",
        *body,
        "} -> (" + ", ".join(t for _, t in outs) + ")",
    ]


def compute(n, case):
    """The ops of case `n`, and its results with their types."""
    rank = len(case.shape)
    kept = rank - case.reduced
    dims = [f"d{d}" for d in range(rank)]
    whole, rows = (
        f"affine_map<({', '.join(dims)}) -> ({', '.join(dims[:k])})>" for k in (rank, kept)
    )
    source = (f"%a{n}", tensor(case.shape, case.element))
    ops, outs = [], []
    for k, (element, init, _) in enumerate(case.outputs):
        out = tensor(case.shape[:kept], element)
        ops += [
            f"%e{n}_{k} = tensor.empty() : {out}",
            f"%c{n}_{k} = arith.constant {init} : {element}",
            f"%f{n}_{k} = linalg.fill ins(%c{n}_{k} : {element}) outs(%e{n}_{k} : {out}) -> {out}",
        ]
        outs.append((f"%f{n}_{k}", out))
    types = [element for element, _, _ in case.outputs]
    ops += generic(
        f"R{n}",
        f"%r{n}:{len(outs)}",
        [whole] + [rows] * len(outs),
        ["parallel"] * kept + ["reduction"] * case.reduced,
        [source],
        outs,
        [f"%x: {case.element}"] + [f"%acc{k}: {t}" for k, t in enumerate(types)],
        case.body
        + [f"%new{k} = {update}" for k, (_, _, update) in enumerate(case.outputs)]
        + [
            "linalg.yield "
            + ", ".join(f"%new{k}" for k in range(len(outs)))
            + " : "
            + ", ".join(types)
        ],
    )
    results = [(f"%r{n}#{k}", t) for k, (_, t) in enumerate(outs)]
    if not case.consumed:
        return ops, results
    ops.append(f"%o{n} = tensor.empty() : {source[1]}")
    ops += generic(
        f"U{n}",
        f"%u{n}",
        [whole, rows, whole],
        ["parallel"] * rank,
        [source, results[0]],
        [(f"%o{n}", source[1])],
        [f"%{name}: {case.element}" for name in ("x", "total", "unused")],
        [f"%d = arith.subf %x, %total : {case.element}", f"linalg.yield %d : {case.element}"],
    )
    return ops, [(f"%u{n}", source[1])]


def schedule(n, case):
    loops = [f"%l{n}_{d}" for d in range(len(case.shape))]
    ops = [
        f'%s{n} = sched.stage "{"U" if case.consumed else "R"}{n}"',
        f"{', '.join(loops)} = sched.loops %s{n}",
    ]
    if case.consumed:
        ops += [
            f'%p{n} = sched.stage "R{n}"',
            f"sched.compute_at %p{n} under {loops[-2]}",
            f"%k{n} = sched.loops %p{n} innermost",
            f"sched.bind %k{n} to {case.axes[-1]}",
        ]
    for loop, axis in zip(loops, case.axes, strict=True):
        if isinstance(axis, int):
            ops += [
                f"{loop}o, {loop}i = sched.split {loop} by {axis}",
                f"sched.bind {loop}i to thread_x",
            ]
        elif axis:
            ops.append(f"sched.bind {loop} to {axis}")
    return ops


def emit(cases):
    computed = [compute(n, case) for n, case in enumerate(cases)]
    results = [result for _, some in computed for result in some]
    types = ", ".join(t for _, t in results)
    arguments = ", ".join(f"%a{n}: {tensor(c.shape, c.element)}" for n, c in enumerate(cases))
    print(f"func.func @sweep({arguments}) -> ({types}) {{")
    print("\n".join(op for ops, _ in computed for op in ops))
    print("return " + ", ".join(value for value, _ in results) + f" : {types}\n}}")
    print("sched.schedule @threads for @sweep {")
    print("\n".join(op for n, case in enumerate(cases) for op in schedule(n, case)) + "\n}")


def combiners(element, table):
    return [
        (element, init, f"arith.{op} %acc{k}, %x : {element}") for k, (op, init) in enumerate(table)
    ]


# The inits are no identities, so one that is applied twice shows.
SUM_AND_MAX = combiners("f32", [("addf", "3.0"), ("maximumf", "-9.0")])
ZYX = ("thread_z", "thread_y", "thread_x")
YX = ZYX[1:]


def shapes(z):
    """A quarter of [1, 1..4, 1..4, 2..32]."""
    for y, x in itertools.product(range(1, 5), range(2, 33)):
        yield Case((1, int(z), y, x), ("block_x", *ZYX), "f32", SUM_AND_MAX)


def extents():
    for rows, length in [
        (3, 1),
        (1, 33),
        (5, 63),
        (2, 64),
        (3, 160),
        (4, 201),
        (1, 1000),
        (1, 1023),
        (1, 1024),
    ]:
        yield Case((rows, length), YX, "f32", SUM_AND_MAX)
    for length, threads in [(1000, 96), (5, 64)]:
        yield Case((3, length), ("thread_y", threads), "f32", SUM_AND_MAX)


def axes():
    """Each choice of the axes that reduce, in blocks with even and uneven warps."""
    for block, reduced in itertools.product([(2, 4, 8), (3, 5, 7), (2, 3, 33), (2, 3, 4)], (1, 2)):
        for chosen in itertools.combinations(range(3), reduced):
            order = [d for d in range(3) if d not in chosen] + list(chosen)
            shape, bound = zip(*[(block[d], ZYX[d]) for d in order], strict=True)
            yield Case(shape, bound, "f32", SUM_AND_MAX, reduced=reduced)
    yield Case((3, 5, 7), ZYX, "f32", SUM_AND_MAX, reduced=3)


def receivers():
    for shape in [(4, 8), (3, 7), (9, 7), (2, 96), (2, 320), (3, 45)]:
        for bound in (YX, YX[::-1]):
            yield Case(shape, bound, "f32", SUM_AND_MAX[:1], consumed=True)


def types():
    integer_ops = ["addi", "muli", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui"]
    for element in ["i1", "i8", "i16", "i32", "i64"]:
        yield Case((9, 5), YX, element, combiners(element, [(op, 1) for op in integer_ops]))
    float_ops = ["addf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf"]
    for element in ["f16", "bf16", "f32", "f64"]:
        yield Case((9, 5), YX, element, combiners(element, [(op, "-1.0") for op in float_ops]))


def selection(element, condition, start="0", key_start=None, key=None):
    """Keeps a key and its index. Of floating-point keys, each 4 becomes a NaN."""
    is_float = element[0] != "i"
    body = ["%k = linalg.index 1 : index", "%i = arith.index_cast %k : index to i32"]
    if is_float:
        body += [
            f"%four = arith.constant 4.0 : {element}",
            f"%hole = arith.cmpf oeq, %x, %four : {element}",
            f"%zero = arith.subf %four, %four : {element}",
            f"%nan = arith.divf %zero, %zero : {element}",
            f"%v = arith.select %hole, %nan, %x : {element}",
        ]
    else:
        body.append(f"%v = arith.ori %x, %x : {element}")
    body += [line.replace("KEY", element) for line in condition]
    outputs = [
        (
            element,
            key_start or ("1.0" if is_float else "1"),
            key or f"arith.select %take, %v, %acc0 : {element}",
        ),
        ("i32", start, "arith.select %take, %i, %acc1 : i32"),
    ]
    return Case((40, 11), ("thread_y", 3), element, outputs, body)


def selections():
    def compare(predicate):
        return [
            f"%take = arith.cmp{'i' if predicate[0] in 'su' else 'f'} {predicate}, %v, %acc0 : KEY"
        ]

    def join(op, first, second):
        return [
            f"%p = arith.cmpf {first} : KEY",
            f"%q = arith.cmpf {second} : KEY",
            f"%take = arith.{op} %p, %q : i1",
        ]

    for element, predicate in zip(
        ["i1", "i8", "i16", "i32", "i64"], ["ugt", "sge", "ult", "sle", "sgt"], strict=True
    ):
        yield selection(element, compare(predicate))
    for element, predicate in zip(
        ["f16", "bf16", "f32", "f64"], ["ogt", "oge", "olt", "ole"], strict=True
    ):
        yield selection(element, compare(predicate))
    first_nan = join("andi", "ugt, %v, %acc0", "ord, %acc0, %acc0")
    yield selection("f32", first_nan)
    yield selection("f32", first_nan, key="arith.maximumf %v, %acc0 : f32")
    yield selection("f32", join("ori", "ogt, %v, %acc0", "uno, %v, %v"))
    yield selection(
        "f32", join("ori", "olt, %v, %acc0", "uno, %acc0, %acc0"), key_start="0x7FC00000"
    )
    yield selection("f32", compare("ogt"), key_start="0x7FC00000")
    yield selection("f32", compare("ogt"), key="arith.maxnumf %v, %acc0 : f32")
    # An init that is no earlier than every position.
    yield selection("f32", compare("ogt"), start="7", key_start="3.0")
    yield selection("i32", compare("sge"), start="7", key_start="4")
    # Ties by the larger index, and among NaNs by order.
    yield selection(
        "f32",
        [
            "%more = arith.cmpf ugt, %v, %acc0 : KEY",
            "%number = arith.cmpf ord, %acc0, %acc0 : KEY",
            "%better = arith.andi %more, %number : i1",
            "%same = arith.cmpf oeq, %v, %acc0 : KEY",
            "%later = arith.cmpi sgt, %i, %acc1 : i32",
            "%tie = arith.andi %same, %later : i1",
            "%take = arith.ori %better, %tie : i1",
        ],
    )


def forms():
    """The spellings of a sum."""
    keep = ["%one = arith.constant 1.0 : f16", "%keep = arith.cmpf ogt, %x, %one : f16"]
    wide = ["%w = arith.extf %acc0 : f16 to f32", "%y = arith.extf %x : f16 to f32"]
    for body, update in [
        ([], "arith.subf %acc0, %x : f16"),
        ([], "math.fma %x, %x, %acc0 : f16"),
        (["%t = arith.addf %x, %acc0 fastmath<fast> : f16"], "arith.addf %x, %t : f16"),
        (wide + ["%t = arith.addf %w, %y : f32"], "arith.truncf %t : f32 to f16"),
        (keep + ["%t = arith.addf %acc0, %x : f16"], "arith.select %keep, %t, %acc0 : f16"),
    ]:
        yield Case((5, 23), ("thread_y", 6), "f16", [("f16", "3.0", update)], body)


FAMILIES = {
    family.__name__: family
    for family in (shapes, extents, axes, receivers, types, selections, forms)
}

if __name__ == "__main__":
    emit(list(FAMILIES[sys.argv[1]](*sys.argv[2:])))
