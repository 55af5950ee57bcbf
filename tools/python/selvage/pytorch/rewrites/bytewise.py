"""Arithmetic on `uint8`, which torch-mlir often takes for signed. It is done in `int16`."""

from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_leaves, tree_map_only

from selvage.pytorch.rewrites.table import rewrites

aten = torch.ops.aten
BINARY = (
    aten.add,
    aten.sub,
    aten.mul,
    aten.div,
    aten.eq,
    aten.ne,
    aten.lt,
    aten.le,
    aten.gt,
    aten.ge,
)


def convert(values: Any, old: torch.dtype, new: torch.dtype) -> Any:
    return tree_map_only(Tensor, lambda x: x.to(new) if x.dtype == old else x, values)


@rewrites(*(op.Tensor for op in BINARY), *(op.Scalar for op in BINARY))
@rewrites(
    aten.__rshift__.Scalar, aten.abs.default, aten.relu.default, aten.clamp.default, aten.where.self
)
@rewrites(aten.maximum.default, aten.minimum.default, aten.amax.default, aten.amin.default)
@rewrites(aten.sum.dim_IntList, aten.cumsum.default, aten.sort.default, aten.topk.default)
def widen(op: Any, *operands: Any, **options: Any) -> Any:
    types = {each.dtype for each in tree_leaves(operands) if isinstance(each, Tensor)}
    if torch.uint8 not in types or types & {torch.int8, torch.int16} or options.get("dtype"):
        return NotImplemented
    results = op(*convert(operands, torch.uint8, torch.int16), **options)
    return convert(results, torch.int16, torch.uint8)
