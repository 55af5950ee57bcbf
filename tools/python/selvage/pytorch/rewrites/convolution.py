"""Convolutions, where torch-mlir lacks a case."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

from selvage.pytorch.rewrites.table import keep, rewrites

aten = torch.ops.aten
Sizes = Sequence[int]


def spread(x: Tensor, dim: int, step: int) -> Tensor:
    """With a step of 2, [a b c] becomes [a 0 b 0 c]."""
    sizes = list(x.shape)
    sizes[dim] = (sizes[dim] - 1) * step + 1
    return x.new_zeros(sizes).slice_scatter(x, dim, step=step) if step > 1 else x


@rewrites(aten.convolution.default)
def convolution(
    op: Any,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sizes,
    padding: Sizes,
    dilation: Sizes,
    transposed: bool,
    extra: Sizes,
    groups: int,
) -> Any:
    """Its settings must be constants. A transposed one is a plain one over a spread input."""
    rank, groups = x.ndim - 2, int(groups)
    stride, padding, dilation, extra = (
        [*map(int, sizes)] * (rank // len(sizes)) for sizes in (stride, padding, dilation, extra)
    )
    if transposed and groups > 1:
        margins: list[int] = []
        for d in reversed(range(rank)):
            x = spread(x, d + 2, stride[d])
            margin = dilation[d] * (weight.shape[d + 2] - 1) - padding[d]
            margins += [margin, margin + extra[d]]
        x = pad(x, margins)
        weight = weight.unflatten(0, (groups, -1)).transpose(1, 2).flatten(0, 1)
        weight = weight.flip(list(range(2, rank + 2)))
        stride, padding, transposed, extra = [1] * rank, [0] * rank, False, [0] * rank
    return keep(op, x, weight, bias, stride, padding, dilation, transposed, extra, groups)
