"""Reductions, scans and sorts."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map

from selvage.pytorch.rewrites.table import HALVES, keep, rewrites

aten = torch.ops.aten


@rewrites(aten.argmax.default, aten.argmin.default, aten.max.dim, aten.min.dim)
@rewrites(aten.amax.default, aten.amin.default, aten.any.dim, aten.any.dims, aten.all.dim)
@rewrites(aten.sum.dim_IntList, aten.mean.dim, aten.prod.dim_int, aten.linalg_vector_norm.default)
@rewrites(aten.var.correction, aten.var_mean.correction, aten._softmax.default)
@rewrites(aten.cumsum.default, aten.cumprod.default, aten.logcumsumexp.default)
@rewrites(aten.sort.default, aten.sort.stable, aten.topk.default, aten.flip.default)
def give_a_dimension(op: Any, x: Tensor, *operands: Any, **options: Any) -> Any:
    """PyTorch lets these name dimension 0 of a tensor that has none."""
    if x.ndim:
        return NotImplemented
    return tree_map(lambda result: result.reshape(()), op(x[None], *operands, **options))


@rewrites(aten.sum.dim_IntList, aten.mean.dim, aten.mean.default, aten.cumsum.default)
def sum_in_float(op: Any, x: Tensor, *operands: Any, dtype: Any = None, **options: Any) -> Any:
    """PyTorch rounds a sum of halves once, and torch-mlir after each term."""
    result = dtype or x.dtype
    if result not in HALVES:
        return NotImplemented
    return op(x.to(result).float(), *operands, **options).to(result)


@rewrites(aten.cumprod.default)
def convert_first(op: Any, x: Tensor, dim: int, *, dtype: Any = None) -> Any:
    return op(x.to(dtype), dim) if dtype else NotImplemented


@rewrites(aten._softmax.default)
def softmax_in_float(op: Any, x: Tensor, dim: int, half_to_float: bool) -> Any:
    if x.dtype not in HALVES:
        return NotImplemented
    result = op(x.float(), dim, False)
    return result if half_to_float else result.to(x.dtype)


@rewrites(aten.var.correction, aten.var_mean.correction)
def variance(
    op: Any, x: Tensor, dim: Any = None, *, correction: Any = None, keepdim: bool = False
) -> Any:
    """Two passes need no doubles, which torch-mlir takes and a GPU is slow at."""
    if x.is_complex():
        return NotImplemented
    dims = dim or list(range(x.ndim))
    wide = x.to(torch.promote_types(x.dtype, torch.float32))
    count = math.prod(x.shape[d] for d in dims)
    mean = wide.sum(dims, keepdim=True) / count
    freedom = (wide.new_full((), count) - (1 if correction is None else correction)).relu()
    spread = ((wide - mean).square().sum(dims, keepdim=keepdim) / freedom).to(x.dtype)
    return spread if op is aten.var.correction else (spread, mean.view(spread.shape).to(x.dtype))


@rewrites(aten.linalg_vector_norm.default)
def fix_order(op: Any, x: Tensor, order: Any = 2, *rest: Any, **options: Any) -> Any:
    """torch-mlir takes an order that is no constant for neither zero nor infinite."""
    if isinstance(order, int | float):
        return NotImplemented
    return op(x, float(order), *rest, **options)


@rewrites(aten.all.dims)
def all_along(op: Any, x: Tensor, dim: Any = None, keepdim: bool = False) -> Any:
    none_false = aten.any.dims(x == 0, dim, keepdim).logical_not()
    return none_false.byte() if x.dtype == torch.uint8 else none_false


def count_along(x: Tensor, dim: int) -> Tensor:
    positions = torch.arange(x.shape[dim], device=x.device)
    return positions.view(-1, *[1] * (x.ndim - 1 - dim % x.ndim))


def find_extreme(x: Tensor, dim: int, keepdim: bool, is_max: bool) -> tuple[Tensor, Tensor]:
    """The first NaN wins, as in PyTorch, and otherwise the first of equal values."""
    best = (torch.amax if is_max else torch.amin)(x, dim, keepdim=True)
    is_best = (x == best) | (x != x)
    first = torch.where(is_best, count_along(x, dim), 2**63 - 1).amin(dim, keepdim=keepdim)
    return best if keepdim else best.squeeze(dim), first


@rewrites(aten.max.dim, aten.min.dim)
def max_and_position(op: Any, x: Tensor, dim: int, keepdim: bool = False) -> Any:
    return find_extreme(x, dim, keepdim, op is aten.max.dim)


@rewrites(aten.argmax.default, aten.argmin.default)
def argmax(op: Any, x: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    if dim is None:
        return op(x.flatten(), 0).reshape([1] * x.ndim * keepdim)
    return find_extreme(x, dim, keepdim, op is aten.argmax.default)[1]


def to_sort_key(x: Tensor) -> Tensor:
    """NaN sorts above infinity, which a wider type has room for."""
    wide = x.float() if x.dtype in HALVES else x.double()
    return torch.where(x != x, torch.inf, wide.clamp(max=torch.finfo(wide.dtype).max))


@rewrites(aten.sort.stable)
def sort_stably(
    op: Any, x: Tensor, *, stable: bool, dim: int = -1, descending: bool = False
) -> Any:
    """Selvage's sort is always stable."""
    return aten.sort.default(x, dim, descending)


@rewrites(aten.sort.default, aten.topk.default)
def sort_by_key(op: Any, x: Tensor, *operands: Any) -> Any:
    if not x.is_floating_point():
        return NotImplemented
    positions = keep(op, to_sort_key(x), *operands)[1]
    dim = next(iter(operands[1:] if op is aten.topk.default else operands), -1)
    return x.gather(dim, positions), positions


@rewrites(aten.kthvalue.default)
def kth_value(op: Any, x: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> Any:
    ranked = torch.atleast_1d(x).sort(dim)
    kth = [each.select(dim, k - 1).clone() for each in ranked]
    return tuple(each.unsqueeze(dim) if keepdim and x.ndim else each for each in kth)


@rewrites(aten.addbmm.default)
def add_products(op: Any, x: Tensor, a: Tensor, b: Tensor, *, beta: Any = 1, alpha: Any = 1) -> Any:
    total = torch.bmm(a, b).sum(0) * alpha
    return total if beta == 0 else total + x * beta
