"""The kernels of kernels.py, with the same schedules, in TVM."""

from collections.abc import Callable
from functools import partial
from typing import Any

import tvm  # type: ignore[import-not-found]
from tvm import te


def schedule(*tensors: Any) -> Any:
    return tvm.s_tir.Schedule(te.create_prim_func(list(tensors)))


def spread(plan: Any, name: str, threads: int, lanes: int) -> Any:
    """Deals a stage's loops out to blocks, threads and lanes, and gives the threads' loop."""
    block, thread, lane = plan.split(plan.fuse(*plan.get_loops(name)), [None, threads, lanes])
    plan.bind(block, "blockIdx.x")
    plan.bind(thread, "threadIdx.x")
    if lanes > 1:
        plan.vectorize(lane)
    return thread


def spread_last(threads: int, lanes: int, *tensors: Any) -> Any:
    plan = schedule(*tensors)
    spread(plan, tensors[-1].name, threads, lanes)
    return plan


def shift() -> Any:
    a = te.placeholder((3,), "float16")
    return spread_last(1, 2, a, te.compute((2,), lambda i: a[i + 1], "C"))


def sliced() -> Any:
    a = te.placeholder((1, 3), "float16")
    return spread_last(1024, 2, a, te.compute((1, 2), lambda i, j: a[i, j + 1], "C"))


def chars(lanes: int) -> Any:
    element = f"int8x{lanes}"
    a = te.placeholder((64,), element)
    return spread_last(8, 1, a, te.compute((64,), lambda i: a[i] + tvm.tirx.const(1, element), "B"))


def runtime_extent() -> Any:
    count, a = te.placeholder((), "int32"), te.placeholder((1024,), "float32", "A")
    j = te.reduce_axis((0, count[()]), "j")
    plan = schedule(count, a, te.compute((32,), lambda i: te.sum(a[j] * i, axis=j), "B"))
    rows, terms = plan.get_loops("B")
    block, thread = plan.split(rows, [1, None])
    tile, step = plan.split(terms, [None, 32])
    plan.reorder(block, thread, tile, step)
    plan.bind(block, "blockIdx.x")
    plan.bind(thread, "threadIdx.x")
    reads = [read.source.name for read in plan.get(plan.get_sblock("B")).reads]
    copy = plan.cache_read("B", reads.index("A"), "shared")
    plan.compute_at(copy, tile)
    plan.bind(plan.get_loops(copy)[-1], "threadIdx.x")
    return plan


def subwarp() -> Any:
    a = te.placeholder((1, 3, 3, 7), "float32")

    def reduce(name: str, combine: Any) -> Any:
        lane = te.reduce_axis((0, 7))
        return te.compute((1, 3, 3), lambda i, j, k: combine(a[i, j, k, lane], axis=lane), name)

    plan = schedule(a, reduce("S", te.sum), reduce("M", te.max))
    for name in "SM":
        axes = ("blockIdx.x", "threadIdx.z", "threadIdx.y", "threadIdx.x")
        for loop, axis in zip(plan.get_loops(name), axes, strict=True):
            plan.bind(loop, axis)
    return plan


def guarded_init() -> Any:
    a, k = te.placeholder((101, 101), "float32"), te.reduce_axis((0, 101))
    b = te.compute((101,), lambda i: te.sum(a[i, k], axis=k), "B")
    plan = schedule(a, te.compute((101,), lambda i: b[i], "C"))
    # TVM does not move a stage that is a result, so B is a temporary here.
    plan.set_scope("B", 0, "local")
    plan.compute_at("B", spread(plan, "C", 100, 1))
    return plan


def wide_add() -> Any:
    n = te.var("n")
    a, b = te.placeholder((n,), "float32"), te.placeholder((n,), "float32")
    return spread_last(256, 4, a, b, te.compute((n,), lambda i: a[i] + b[i], "C"))


def chain(length: int, fused: bool) -> Any:
    def square(source: Any, name: str) -> Any:
        return te.compute(source.shape, lambda i: source[i] * source[i], name)

    names = [f"S{number}" for number in range(length)]
    first = last = te.placeholder((te.var("n"),), "float32")
    for name in names:
        last = square(last, name)
    plan = schedule(first, last)
    thread = spread(plan, names[-1], 256, 4)
    for name in reversed(names[:-1]):
        if fused:
            plan.set_scope(name, 0, "local")
            plan.compute_at(name, thread)
        else:
            spread(plan, name, 256, 4)
    return plan


PLANS: dict[str, Callable[[], Any]] = {
    "shift": shift,
    "slice": sliced,
    "runtime_extent": runtime_extent,
    "char2": partial(chars, 2),
    "char3": partial(chars, 3),
    "subwarp": subwarp,
    "guarded_init": guarded_init,
    "wide_add": wide_add,
    **{f"{length} kernels": partial(chain, length, False) for length in (10, 30, 100)},
    **{f"{length} stages, one kernel": partial(chain, length, True) for length in (10, 30, 100)},
}


def emit_cuda(name: str, arch: str) -> str:
    """Schedules and lowers a kernel, and gives the CUDA C that TVM writes for it."""
    built = tvm.compile(PLANS[name]().mod, target={"kind": "cuda", "arch": arch})
    return str(built.mod.imports[0].inspect_source())
