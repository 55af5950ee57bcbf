"""Pooling, as explicit padding and then windows that all fit. torch-mlir gets the edges wrong."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.fx.experimental.symbolic_shapes import statically_known_true
from torch.nn.functional import pad

from selvage.pytorch.rewrites.table import keep, rewrites

aten = torch.ops.aten
Sizes = Sequence[int]


class Windows:
    """Windows of 3 with stride 2 and padding 1, in ceil mode, over 6 elements:

    [p 0 1] is the first, and [5 p e] the last. `p` is padding, and `e` is extra.
    """

    def __init__(
        self,
        x: Tensor,
        rank: int,
        size: Sizes,
        stride: Sizes,
        padding: Sizes,
        dilation: Sizes,
        ceil: bool,
    ) -> None:
        def spell(given: Sizes) -> list[int]:
            return [*map(int, given)] * (rank // len(given))

        self.shape = x.shape[-rank:]
        self.size, self.stride = spell(size), spell(stride or size)
        self.padding, self.dilation = spell(padding), spell(dilation)
        self.counts, self.extra = [], []
        for d, (length, step) in enumerate(zip(self.shape, self.stride, strict=True)):
            room = length + 2 * self.padding[d] - self.dilation[d] * (self.size[d] - 1) - 1
            count = (room + (step - 1) * ceil) // step + 1
            # The last window starts before the padding at the end.
            if ceil and (count - 1) * step >= length + self.padding[d]:
                count = count - 1
            self.counts.append(count)
            self.extra.append(max((count - 1) * step - room, 0) if ceil else 0)

    def pad(self, x: Tensor, value: float) -> Tensor:
        pairs = [(p, p + extra) for p, extra in zip(self.padding, self.extra, strict=True)]
        return pad(x, [size for pair in reversed(pairs) for size in pair], value=value)

    def take(self, padded: Tensor, offsets: Sizes) -> Tensor:
        """The element at these offsets in each window."""
        for d, offset in enumerate(offsets):
            start, step = offset * self.dilation[d], self.stride[d]
            end = start + (self.counts[d] - 1) * step + 1
            padded = aten.slice(padded, d - len(offsets), start, end, step)
        return padded

    def count_elements(self, device: torch.device, with_padding: bool) -> Tensor:
        total = torch.ones((), dtype=torch.int64, device=device)
        for d, length in enumerate(self.shape):
            margin = self.padding[d] * with_padding
            starts = torch.arange(self.counts[d], device=device) * self.stride[d] - self.padding[d]
            ends = (starts + self.size[d]).clamp(max=length + margin)
            total = total[..., None] * (ends - starts.clamp(min=-margin))
        return total


def with_batch(x: Tensor, rank: int, pool: Any) -> Tensor:
    return pool(x) if x.ndim == rank + 2 else pool(x[None]).squeeze(0)


@rewrites(aten.max_pool2d_with_indices.default, aten.max_pool3d_with_indices.default)
def max_pool(
    op: Any,
    x: Tensor,
    size: Sizes,
    stride: Sizes = (),
    padding: Sizes = (0,),
    dilation: Sizes = (1,),
    ceil_mode: bool = False,
) -> Any:
    if not x.is_floating_point():
        return NotImplemented
    rank = 2 if op is aten.max_pool2d_with_indices.default else 3
    windows = Windows(x, rank, size, stride, padding, dilation, ceil_mode)
    padded = windows.pad(x, -math.inf)

    def pool(batch: Tensor) -> Tensor:
        return keep(op, batch, windows.size, windows.stride, [0] * rank, windows.dilation)[0]

    best = with_batch(padded, rank, pool)
    # All this is dead unless the positions are used. The first maximum wins, or the last NaN.
    places = torch.arange(math.prod(windows.shape), device=x.device).view(windows.shape)
    places = windows.pad(places, -1)
    found = torch.full_like(best, -1, dtype=torch.int64)
    for offsets in itertools.product(*map(range, windows.size)):
        value, place = windows.take(padded, offsets), windows.take(places, offsets)
        found = torch.where(((value == best) & (found < 0)) | (value != value), place, found)
    return best, found


@rewrites(aten.avg_pool2d.default, aten.avg_pool3d.default)
def average_pool(
    op: Any,
    x: Tensor,
    size: Sizes,
    stride: Sizes = (),
    padding: Sizes = (0,),
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Any:
    rank = 2 if op is aten.avg_pool2d.default else 3
    is_plain = not (any(padding) or ceil_mode or divisor_override) and count_include_pad
    is_spelled = x.ndim == rank + 2 and len(size) == len(stride) == rank
    if (is_plain and is_spelled and x.dtype.itemsize >= 4) or not x.is_floating_point():
        return NotImplemented
    windows = Windows(x, rank, size, stride, padding, [1], ceil_mode)
    padded = windows.pad(x.to(torch.promote_types(x.dtype, torch.float32)), 0)
    means = with_batch(padded, rank, lambda batch: op(batch, windows.size, windows.stride))
    divisor = divisor_override or windows.count_elements(x.device, count_include_pad)
    return (means * math.prod(windows.size) / divisor).to(x.dtype)


def gather_windows(x: Tensor, dim: int, count: int) -> tuple[Tensor, Tensor]:
    """Adaptive windows, as a new dimension after `dim`, and which of their elements count.

    3 windows over 4 elements start at 0, 1 and 2. Each repeats its last element to fill its row.
    """
    length = x.shape[dim]
    numbers = torch.arange(count, device=x.device)[:, None]
    starts, ends = numbers * length // count, ((numbers + 1) * length + (count - 1)) // count
    places = starts + torch.arange(length // count + 2, device=x.device)
    windows = aten.index(x, [None] * dim + [torch.minimum(places, ends - 1)])
    return windows, (places < ends)[(..., *[None] * (x.ndim - 1 - dim))]


@rewrites(aten._adaptive_avg_pool2d.default, aten._adaptive_avg_pool3d.default)
def adaptive_average(op: Any, x: Tensor, counts: Sizes) -> Any:
    wide = x.to(torch.promote_types(x.dtype, torch.float32))
    for dim, count in reversed(list(enumerate(map(int, counts), x.ndim - len(counts)))):
        if count == 1:
            wide = wide.mean(dim, keepdim=True)
        elif statically_known_true(wide.shape[dim] % count == 0):
            wide = wide.unflatten(dim, (count, -1)).mean(dim + 1)
        else:
            windows, counted = gather_windows(wide, dim, count)
            wide = torch.where(counted, windows, 0).sum(dim + 1) / counted.sum(1)
    return wide.to(x.dtype)


@rewrites(aten.adaptive_max_pool2d.default, aten.adaptive_max_pool3d.default)
def adaptive_max(op: Any, x: Tensor, counts: Sizes) -> Any:
    """The first maximum wins, or the last NaN."""
    shape = x.shape[-len(counts) :]
    places = torch.arange(math.prod(shape), device=x.device).view(shape).expand(x.shape)
    for dim, count in reversed(list(enumerate(map(int, counts), x.ndim - len(counts)))):
        windows, places = (gather_windows(each, dim, count)[0] for each in (x, places))
        x = windows.amax(dim + 1)
        first = torch.where(windows == x.unsqueeze(dim + 1), places, 2**62).amin(dim + 1)
        places = torch.where(
            x != x, torch.where(windows != windows, places, -1).amax(dim + 1), first
        )
    return x, places
