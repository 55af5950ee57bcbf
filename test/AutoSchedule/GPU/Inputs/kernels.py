"""Kernels with a reduction, as linalg with no schedule, at any size and element type."""

from dataclasses import dataclass

BYTES = {"i8": 1, "f16": 2, "bf16": 2, "i32": 4, "f32": 4, "i64": 8, "f64": 8}
FAST = "fastmath<afn>"


@dataclass
class Tensor:
    name: str
    # One letter for each dimension.
    axes: str
    element: str


class Kernel:
    """Builds a function. With `dynamic`, only the sizes of `c` and `d` axes are in its types."""

    def __init__(self, sizes, element, dynamic):
        self.sizes, self.element, self.dynamic = sizes, element, dynamic
        self.arguments, self.lines, self.count = [], [], 0

    def is_dynamic(self, axis):
        return self.dynamic and axis not in "cd"

    def type(self, t):
        sizes = ["?" if self.is_dynamic(axis) else self.sizes[axis] for axis in t.axes]
        return "tensor<" + "".join(f"{size}x" for size in sizes) + t.element + ">"

    def emit(self, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def size(self, axis):
        t = next(t for t in self.arguments if axis in t.axes)
        position = self.emit(f"arith.constant {t.axes.index(axis)} : index")
        return self.emit(f"tensor.dim {t.name}, {position} : {self.type(t)}")

    def argument(self, axes, element=None):
        self.arguments.append(Tensor(f"%a{len(self.arguments)}", axes, element or self.element))
        return self.arguments[-1]

    def empty(self, axes, element, init=None):
        t = Tensor("", axes, element)
        sizes = ", ".join(self.size(axis) for axis in axes if self.is_dynamic(axis))
        t.name = self.emit(f"tensor.empty({sizes}) : {self.type(t)}")
        if init:
            start = self.emit(f"arith.constant {init} : {element}")
            out = self.type(t)
            t.name = self.emit(
                f"linalg.fill ins({start} : {element}) outs({t.name} : {out}) -> {out}"
            )
        return t

    def generic(self, ins, outs, body):
        """The body's arguments are %0, %1 and so on, inputs first."""
        loops = "".join(dict.fromkeys("".join(t.axes for t in outs + ins)))
        maps = [f"affine_map<({', '.join(loops)}) -> ({', '.join(t.axes)})>" for t in ins + outs]
        kinds = ['"parallel"' if axis in outs[0].axes else '"reduction"' for axis in loops]

        def operands(some):
            return ", ".join(t.name for t in some) + " : " + ", ".join(map(self.type, some))

        block = ", ".join(f"%{n}: {t.element}" for n, t in enumerate(ins + outs))
        self.count += 1
        self.lines += [
            f"%v{self.count}:{len(outs)} = linalg.generic {{indexing_maps = [{', '.join(maps)}],",
            f"    iterator_types = [{', '.join(kinds)}]}}",
            f"    ins({operands(ins)}) outs({operands(outs)}) {{",
            f"^bb0({block}):",
            *body,
            f"}} -> ({', '.join(map(self.type, outs))})",
        ]
        return Tensor(f"%v{self.count}#0", outs[0].axes, outs[0].element)

    def map(self, op, *ins, axes=None, element=None):
        """`op` gives the result from %0, %1 and so on, and T is its type."""
        element = element or ins[0].element
        out = self.empty(axes or ins[0].axes, element)
        if not op:
            return self.generic(list(ins), [out], [f"linalg.yield %0 : {element}"])
        body = [f"%r = {op.replace('T', element)}", f"linalg.yield %r : {element}"]
        return self.generic(list(ins), [out], body)

    def binary(self, op, a, b):
        return self.map(f"arith.{op} %0, %1 {FAST if op == 'divf' else ''} : T", a, b)

    def cast(self, t, element):
        if t.element == element:
            return t
        op = "extf" if BYTES[element] > BYTES[t.element] else "truncf"
        return self.map(f"arith.{op} %0 : {t.element} to T", t, element=element)

    def wide(self, t):
        return self.cast(t, "f64" if t.element == "f64" else "f32")

    def reduce(self, op, t, axes, init):
        body = [f"%r = arith.{op} %1, %0 : {t.element}", f"linalg.yield %r : {t.element}"]
        return self.generic([t], [self.empty(axes, t.element, init)], body)

    def sum(self, t, axes):
        return self.reduce("addf", t, axes, "0.0")

    def mean(self, t, axes):
        count = self.emit("arith.constant 1 : index")
        for axis in t.axes:
            if axis not in axes:
                count = self.emit(f"arith.muli {count}, {self.size(axis)} : index")
        count = self.emit(f"arith.index_cast {count} : index to i64")
        count = self.emit(f"arith.sitofp {count} : i64 to {t.element}")
        return self.map(f"arith.divf %0, {count} : T", self.sum(t, axes))

    def inverse_root(self, t):
        epsilon = self.emit(f"arith.constant 1.0e-5 : {t.element}")
        return self.map(f"math.rsqrt %0 {FAST} : T", self.map(f"arith.addf %0, {epsilon} : T", t))

    def text(self, results):
        arguments = ", ".join(f"{t.name}: {self.type(t)}" for t in self.arguments)
        types = ", ".join(map(self.type, results))
        head = f"func.func @kernel({arguments}) -> ({types}) {{"
        tail = f"return {', '.join(t.name for t in results)} : {types}"
        return "\n".join([head, *self.lines, tail, "}", ""])


# Each kernel takes its input, and the axes that it does not reduce.


def total(k, x, kept):
    if k.element[0] == "i":
        wide = k.map(f"arith.extsi %0 : {k.element} to T", x, element="i32")
        return [k.reduce("addi", wide, kept, "3")]
    return [k.sum(k.wide(x), kept)]


def maximum(k, x, kept):
    return [k.reduce("maximumf", x, kept, "-1000.0")]


def product(k, x, kept):
    """A matrix times a vector."""
    vector = k.argument("".join(axis for axis in x.axes if axis not in kept))
    return [k.cast(k.sum(k.binary("mulf", k.wide(x), k.wide(vector)), kept), k.element)]


def argmax(k, x, kept):
    body = [
        f"%j = linalg.index {len(kept)} : index",
        "%here = arith.index_cast %j : index to i64",
        f"%more = arith.cmpf ugt, %0, %2 : {k.element}",
        f"%number = arith.cmpf ord, %2, %2 : {k.element}",
        "%take = arith.andi %more, %number : i1",
        "%at = arith.select %take, %here, %1 : i64",
        f"%best = arith.select %take, %0, %2 : {k.element}",
        f"linalg.yield %at, %best : i64, {k.element}",
    ]
    outs = [k.empty(kept, "i64", "0"), k.empty(kept, k.element, "-1000.0")]
    return [k.generic([x], outs, body)]


def moments(k, x, kept):
    x = k.wide(x)
    return [k.mean(x, kept), k.mean(k.binary("mulf", x, x), kept)]


def shifted_powers(k, x, kept):
    x = k.wide(x)
    shifted = k.binary("subf", x, k.reduce("maximumf", x, kept, "-1000.0"))
    return shifted, k.map(f"math.exp %0 {FAST} : T", shifted)


def softmax(k, x, kept):
    _, powers = shifted_powers(k, x, kept)
    return [k.cast(k.binary("divf", powers, k.sum(powers, kept)), k.element)]


def log_softmax(k, x, kept):
    shifted, powers = shifted_powers(k, x, kept)
    logarithm = k.map("math.log %0 : T", k.sum(powers, kept))
    return [k.cast(k.binary("subf", shifted, logarithm), k.element)]


def norm(k, x, kept):
    """A layer, instance or batch norm, with a weight along the last axis."""
    x = k.wide(x)
    centred = k.binary("subf", x, k.mean(x, kept))
    scale = k.inverse_root(k.mean(k.binary("mulf", centred, centred), kept))
    weight = k.wide(k.argument(x.axes[-1]))
    return [k.cast(k.binary("mulf", k.binary("mulf", centred, scale), weight), k.element)]


def residual_norm(k, x, kept):
    both = k.binary("addf", x, k.argument(x.axes))
    return [both, *norm(k, both, kept)]
