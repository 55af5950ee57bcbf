"""The memory-bound suite in Halide, with a schedule written for each kernel.

Halide lists dimensions from the innermost, and knows the sizes of the buffers that it is given.
"""

from collections.abc import Callable
from functools import partial

import halide as hl
import numpy as np

from numpy_peers import EPSILON, Array

TARGET = hl.get_host_target()
F16, F32, U16, U32 = hl.Float(16), hl.Float(32), hl.UInt(16), hl.UInt(32)
LANES: int = TARGET.natural_vector_size(F32)
GUARD = hl.TailStrategy.GuardWithIf
#: The elements that a thread takes at a time.
TASK = 2**17

x, y, c, lane, outer, task = (hl.Var(name) for name in ("x", "y", "c", "lane", "outer", "task"))


def widen(value: hl.Expr) -> hl.Expr:
    """A `uint16` stands for a `bfloat16`, which the bindings cannot pass."""
    if value.type() == U16:
        return hl.reinterpret(F32, hl.cast(U32, value) << 16)
    return hl.cast(F32, value)


def define(variables: list[hl.Var], value: hl.Expr) -> hl.Func:
    function = hl.Func()
    function[tuple(variables)] = value
    return function


def by_rows(output: hl.Func, source: hl.Buffer, per_row: list[hl.Func]) -> hl.Func:
    """Shares the rows among threads, and computes `per_row` within each."""
    rows = min(max(TASK // source.width(), 1), source.height())
    output.split(y, task, y, rows, GUARD).parallel(task)
    if output.dimensions() == 2:
        output.vectorize(x, 2 * LANES)
    for function in per_row:
        function.compute_at(output, y)
    return output


def reduce_row(
    element: Callable[[hl.RDom], hl.Expr],
    length: int,
    combine: Callable[[hl.Expr, hl.Expr], hl.Expr] = lambda a, b: a + b,
    start: float = 0,
) -> hl.Func:
    """Reduces row `y` in four vectors of partial results, and then across their lanes."""
    step, steps, lanes = hl.RDom([(0, length)]), hl.RVar(), hl.RVar()
    total = define([y], hl.f32(start))
    total[y] = combine(total[y], element(step))
    partials = total.update().split(step.x, steps, lanes, 4 * LANES).rfactor(lanes, lane)
    partials.compute_at(total, y).reorder_storage(lane, y).reorder(lane, y).vectorize(lane)
    partials.update().vectorize(lane)
    total.update().atomic().vectorize(lanes)
    return total


def add(a: hl.Buffer, b: hl.Buffer) -> hl.Func:
    return define([x], a[x] + b[x]).split(x, task, x, TASK).parallel(task).vectorize(x, LANES)


def argmax(values: hl.Buffer) -> hl.Func:
    """A row's maximum, and then the first place that holds it, which reads the cache."""
    length = values.width()
    top = reduce_row(lambda r: widen(values[r, y]), length, hl.max, -np.inf)
    first = reduce_row(
        lambda r: hl.select(widen(values[r, y]) == top[y], hl.f32(r.x), hl.f32(length)),
        length,
        hl.min,
        length,
    )
    return by_rows(define([y], hl.i64(first[y])), values, [top, first])


def bias_gelu(values: hl.Buffer, bias: hl.Buffer) -> hl.Func:
    z = widen(values[x, y]) + widen(bias[x])
    gelu = z * hl.f32(0.5) * (1 + hl.erf(z * hl.f32(0.5**0.5)))
    return by_rows(define([x, y], hl.cast(F16, gelu)), values, [])


def col_sum(values: hl.Buffer) -> hl.Func:
    row, parts, rows = hl.RDom([(0, values.height())]), hl.RVar(), hl.RVar()
    total = define([x], hl.f32(0))
    total[x] += values[x, row]
    partials = total.update().split(row.x, parts, rows, 512).rfactor(parts, task)
    partials.compute_root().vectorize(x, LANES)
    partials.update().reorder(x, rows, task).vectorize(x, 4 * LANES, GUARD).parallel(task)
    total.update().reorder(x, parts).vectorize(x, LANES, GUARD)
    return total


def gemv(matrix: hl.Buffer, vector: hl.Buffer) -> hl.Func:
    dot = reduce_row(lambda r: widen(matrix[r, y]) * widen(vector[r]), matrix.width())
    return by_rows(define([y], hl.cast(F16, dot[y])), matrix, [dot])


def get_scale(squares: hl.Func, length: int) -> hl.Func:
    return define([y], 1 / hl.sqrt(squares[y] / length + hl.f32(EPSILON)))


def layer_norm(values: hl.Buffer, weight: hl.Buffer, bias: hl.Buffer) -> hl.Func:
    length = values.width()
    total = reduce_row(lambda r: widen(values[r, y]), length)
    centred = define([x, y], widen(values[x, y]) - total[y] / length)
    squares = reduce_row(lambda r: centred[r, y] * centred[r, y], length)
    scale = get_scale(squares, length)
    result = centred[x, y] * scale[y] * widen(weight[x]) + widen(bias[x])
    return by_rows(define([x, y], hl.cast(F16, result)), values, [total, squares, scale])


def rms_norm(values: hl.Buffer, weight: hl.Buffer) -> hl.Func:
    squares = reduce_row(lambda r: widen(values[r, y]) * widen(values[r, y]), values.width())
    scale = get_scale(squares, values.width())
    result = hl.cast(hl.BFloat(16), widen(values[x, y]) * scale[y] * widen(weight[x]))
    return by_rows(define([x, y], hl.reinterpret(U16, result)), values, [squares, scale])


def rgb_add(image: hl.Buffer, colour: hl.Buffer) -> hl.Func:
    output = define([c, x, y], image[c, x, y] + colour[c])
    output.output_buffer().dim(0).set_bounds(0, 3).dim(1).set_stride(3)
    return output.bound(c, 0, 3).vectorize(c).vectorize(x, 4 * LANES).parallel(y, 8)


def rgb_planar(image: hl.Buffer, scale: hl.Buffer, shift: hl.Buffer) -> hl.Func:
    value = hl.f32(hl.u8(image[c, x, y])) * scale[c] + shift[c]
    output = define([x, y, c], hl.cast(F16, value))
    return output.bound(c, 0, 3).reorder(c, x, y).unroll(c).vectorize(x, 2 * LANES).parallel(y, 8)


def row_max(values: hl.Buffer) -> hl.Func:
    """The rows are short, so each lane takes one."""
    top = values[0, y]
    for column in range(1, values.width()):
        top = hl.max(top, values[column, y])
    rows = TASK // values.width() // LANES * LANES
    return define([y], top).split(y, task, y, rows).parallel(task).vectorize(y, LANES)


def row_sum(values: hl.Buffer) -> hl.Func:
    total = reduce_row(lambda r: values[r, y], values.width())
    return by_rows(define([y], total[y]), values, [total])


def slice_odd(values: hl.Buffer) -> hl.Func:
    return by_rows(define([x, y], values[x + 1, y]), values, [])


def softmax(values: hl.Buffer) -> hl.Func:
    top = reduce_row(lambda r: widen(values[r, y]), values.width(), hl.max, -np.inf)
    power = define([x, y], hl.fast_exp(widen(values[x, y]) - top[y])).vectorize(x, 2 * LANES)
    total = reduce_row(lambda r: power[r, y], values.width())
    output = define([x, y], hl.cast(F16, power[x, y] / total[y]))
    return by_rows(output, values, [top, power, total])


def total_sum(values: hl.Buffer) -> hl.Func:
    parts = reduce_row(lambda r: values[y * TASK + r], TASK)
    shared = define([y], parts[y]).compute_root().parallel(y)
    parts.compute_at(shared, y)
    return define([], hl.sum(shared[hl.RDom([(0, values.width() // TASK)])]))


def transpose(values: hl.Buffer) -> hl.Func:
    """Loads a block in rows, and transposes it in registers, as Halide's own test does."""
    block = define([x, y], values[x, y])
    turned = define([x, y], block[y, x])
    output = define([x, y], turned[x, y])
    across, down = hl.Var(), hl.Var()
    output.tile(x, y, outer, task, x, y, 64, 64).parallel(task)
    output.tile(x, y, across, down, 16, 16).vectorize(across).unroll(down)
    block.compute_at(output, x).vectorize(x).unroll(y)
    turned.compute_at(output, x).vectorize(x).unroll(y)
    return output


COMPUTATIONS: dict[str, Callable[..., hl.Func]] = {
    "add": add,
    "argmax": argmax,
    "bias_gelu": bias_gelu,
    "col_sum": col_sum,
    "gemv": gemv,
    "layer_norm": layer_norm,
    "rgb_add": rgb_add,
    "rgb_planar": rgb_planar,
    "rms_norm": rms_norm,
    "row_max": row_max,
    "row_sum": row_sum,
    "slice": slice_odd,
    "softmax": softmax,
    "total_sum": total_sum,
    "transpose": transpose,
}
#: These only move their elements, which Halide does faster as integers.
MOVES = ("slice", "transpose")


def prepare(computation: str, arrays: list[Array]) -> Callable[[], object]:
    """Compiles the kernel for `arrays`: its inputs, and then its result."""
    *inputs, result = (
        hl.Buffer(a.view(np.uint16) if a.dtype.name == "bfloat16" or computation in MOVES else a)
        for a in arrays
    )
    pipeline = hl.Pipeline(COMPUTATIONS[computation](*inputs))
    pipeline.compile_jit(TARGET)
    return partial(pipeline.realize, result, TARGET)
