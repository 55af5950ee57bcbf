"""Ops that select and place elements."""

import operator
from typing import Any

import torch
from torch import Tensor
from torch.fx.experimental.symbolic_shapes import statically_known_true
from torch.utils._pytree import tree_map_only

from selvage.pytorch.rewrites.table import keep, rewrites
from selvage.pytorch.sizes import fix_number

aten = torch.ops.aten
#: The modes of a bag.
SUM, MEAN = 0, 1


@rewrites(aten.split_with_sizes.default)
def split(op: Any, x: Tensor, sizes: list[int], dim: int = 0) -> Any:
    parts, start = [], 0
    for size in map(fix_number, sizes):
        parts.append(aten.slice(x, dim, start, start + size))
        start = start + size
    return parts


@rewrites(aten.roll.default)
def roll(op: Any, x: Tensor, shifts: list[int], dims: Any = ()) -> Any:
    if not dims or x.numel() == 0:
        return op(x.flatten(), shifts, [0]).view(x.shape) if x.numel() else x.clone()
    for shift, dim in zip(shifts, dims, strict=True):
        cut = x.shape[dim] - shift % x.shape[dim]
        if isinstance(cut, int):
            x = torch.cat([aten.slice(x, dim, cut), aten.slice(x, dim, 0, cut)], dim)
        else:
            places = torch.arange(x.shape[dim], device=x.device) + cut
            x = x.index_select(
                dim, torch.where(places < x.shape[dim], places, places - x.shape[dim])
            )
    return x


@rewrites(aten.repeat.default)
def repeat(op: Any, x: Tensor, counts: list[int]) -> Any:
    """torch-mlir divides by a dynamic count, which may be zero."""
    if all(isinstance(count, int) for count in counts):
        return NotImplemented
    pairs = list(zip(counts, [1] * (len(counts) - x.ndim) + list(x.shape), strict=True))
    spaced = x.reshape([side for _, size in pairs for side in (1, size)])
    copies = spaced.expand([side for pair in pairs for side in pair]).clone()
    return copies.reshape([count * size for count, size in pairs])


@rewrites(aten.gather.default, aten.index_select.default, aten.scatter.src, aten.scatter.value)
@rewrites(aten.scatter_add.default, aten.scatter_reduce.two)
def give_a_dimension(
    op: Any, x: Tensor, dim: int, index: Tensor, *rest: Any, **options: Any
) -> Any:
    """These take a tensor of no dimensions as one of one element."""
    is_scatter = op not in (aten.gather.default, aten.index_select.default)
    if is_scatter and index.numel() == 0:
        return x.clone()
    if all(each.ndim for each in (x, index, *rest) if isinstance(each, Tensor)):
        return NotImplemented
    result = op(*tree_map_only(Tensor, torch.atleast_1d, (x, dim, index, *rest)), **options)
    model = index if op is aten.gather.default else x
    return result if model.ndim else result.reshape(())


@rewrites(aten.scatter.src, aten.scatter.value, aten.scatter_add.default, aten.scatter_reduce.two)
def count_from_front(op: Any, x: Tensor, dim: int, *rest: Any, **options: Any) -> Any:
    return op(x, dim + x.ndim, *rest, **options) if dim < 0 else NotImplemented


@rewrites(aten.scatter.src, aten.scatter_add.default, aten.scatter_reduce.two)
def trim_source(
    op: Any, x: Tensor, dim: int, index: Tensor, source: Tensor, *rest: Any, **options: Any
) -> Any:
    """PyTorch ignores what lies beyond the index's shape."""
    if all(map(statically_known_true, map(operator.eq, source.shape, index.shape))):
        return NotImplemented
    for d, size in enumerate(index.shape):
        source = aten.slice(source, d, 0, size)
    return keep(op, x, dim, index, source, *rest, **options)


@rewrites(aten.scatter.reduce, aten.scatter.value_reduce)
def scatter_by_old_name(
    op: Any, x: Tensor, dim: int, index: Tensor, source: Any, *, reduce: str
) -> Any:
    if not isinstance(source, Tensor):
        source = x.new_full(index.shape, source)
    return x.scatter_reduce(dim, index, source, "sum" if reduce == "add" else "prod")


@rewrites(aten.index_put.default)
def put_under_mask(
    op: Any, x: Tensor, indices: Any, values: Tensor, accumulate: bool = False
) -> Any:
    """`x[mask] = values` needs no list of positions: a running count says which value is due."""
    *skipped, mask = indices
    if mask is None or mask.dtype != torch.bool or any(each is not None for each in skipped):
        return NotImplemented
    values = values.to(x.device)
    inner = x.ndim - len(skipped) - mask.ndim
    if values.ndim > inner:
        if skipped or values.ndim > inner + 1:
            return NotImplemented
        if len(values) == 0:
            return x.clone()
        due = (mask.flatten().cumsum(0) - 1).clamp(0, len(values) - 1)
        values = values.index_select(0, due).view(*mask.shape, *values.shape[1:])
    mask = mask.reshape(*mask.shape, *[1] * inner)
    return torch.where(mask, x + values if accumulate else values, x)


@rewrites(aten.masked_scatter.default)
def masked_scatter(op: Any, x: Tensor, mask: Tensor, source: Tensor) -> Any:
    x, mask = torch.broadcast_tensors(x, mask)
    if source.numel() == 0:
        return NotImplemented
    due = (mask.flatten().cumsum(0) - 1).clamp(min=0)
    return torch.where(mask, source.flatten().index_select(0, due).view(x.shape), x)


@rewrites(aten.eye.default, aten.eye.m)
def eye(op: Any, rows: int, columns: int | None = None, **options: Any) -> Any:
    shape = (rows, rows if columns is None else columns)
    return torch.ones(shape, **options).triu().tril()


@rewrites(aten.embedding_renorm.default)
def limit_norms(op: Any, table: Tensor, ids: Tensor, most: float, order: float) -> Any:
    norms = torch.linalg.vector_norm(table, order, 1, keepdim=True)
    is_used = torch.zeros_like(norms).index_fill(0, ids.flatten().long(), 1) > 0
    return torch.where(is_used & (norms > most), table * (most / (norms + 1e-7)), table)


@rewrites(aten._embedding_bag_forward_only.default)
def embedding_bag(
    op: Any,
    table: Tensor,
    ids: Tensor,
    offsets: Tensor,
    scale_gradient: bool = False,
    mode: int = SUM,
    sparse: bool = False,
    weights: Tensor | None = None,
    has_end: bool = False,
    padding: int = -1,
) -> Any:
    """torch-mlir has only plain sums, and ignores the weights."""
    operands = (table, ids, offsets, scale_gradient, mode, sparse, weights, has_end, padding)
    bags, *unused = keep(op, *operands)
    if mode not in (SUM, MEAN):
        return bags, *unused

    def add_up(rows: Tensor, picks: Tensor | None = None) -> Tensor:
        picks = torch.arange(rows.shape[0], device=rows.device) if picks is None else picks
        sums: Tensor = keep(op, rows, picks.long(), offsets.long())[0]
        return sums[:-1] if has_end else sums

    counts = (ids != padding)[:, None]
    if weights is None and padding < 0:
        bags = add_up(table, ids)
    else:
        rows = table[ids] if weights is None else table[ids] * weights[:, None]
        bags = add_up(torch.where(counts, rows, 0))
    if mode == MEAN:
        bags = (bags / add_up(counts.float()).clamp(min=1)).to(table.dtype)
    return bags, *unused
