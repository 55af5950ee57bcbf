"""`grid_sample`, with its taps along dimensions of their own.

PyTorch's decomposition writes each tap out, which for the bicubic mode is a thousand ops.
"""

from typing import Any

import torch
from torch import Tensor

from selvage.pytorch.rewrites.table import rewrites

aten = torch.ops.aten
LINEAR, NEAREST, CUBIC = range(3)
ZEROS, BORDER, REFLECTION = range(3)
#: The parameter of Keys' cubic kernel, as PyTorch has it.
SHARPNESS = -0.75


def pull_inside(place: Tensor, last: Tensor, padding: int, at_corners: bool) -> Tensor:
    if padding == REFLECTION:
        margin = 0 if at_corners else 0.5
        span = last + 2 * margin
        turn = (place + margin).abs().remainder((2 * span).clamp(min=1))
        place = span - (span - turn).abs() - margin
    return place if padding == ZEROS else place.clamp(min=0).minimum(last)


def find_taps(
    grid: Tensor, size: int, mode: int, padding: int, at_corners: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """Along a new last dimension: each tap's position, whether that exists, and its weight.

    In the linear mode, the place 2.25 has the taps 2 and 3, which weigh 0.75 and 0.25.
    """
    last = grid.new_full((), size - 1)
    place = ((grid + 1) / 2 * last if at_corners else ((grid + 1) * (last + 1) - 1) / 2)[..., None]
    if mode != CUBIC:
        place = pull_inside(place, last, padding, at_corners)
    if mode == NEAREST:
        taps, weights = place.round(), torch.ones_like(place)
    else:
        steps = range(2) if mode == LINEAR else range(-1, 3)
        taps = place.floor() + torch.arange(steps.start, steps.stop, device=grid.device)
        far = (taps - place).abs()
        weights = 1 - far
    if mode == CUBIC:
        inner = ((SHARPNESS + 2) * far - (SHARPNESS + 3)) * far * far + 1
        weights = torch.where(far <= 1, inner, SHARPNESS * (((far - 5) * far + 8) * far - 4))
        taps = pull_inside(taps, last, padding, at_corners)
    exists = (taps >= 0) & (taps <= last)
    return torch.where(exists, taps, 0).long(), exists, weights


@rewrites(aten.grid_sampler_2d.default, aten.grid_sampler_3d.default)
def sample(op: Any, x: Tensor, grid: Tensor, mode: int, padding: int, at_corners: bool) -> Any:
    rank, wide = x.ndim - 2, torch.promote_types(x.dtype, torch.float32)
    batches = torch.arange(x.shape[0], device=x.device)[(..., *[None] * 2 * rank)]
    indices = [batches]
    exist: Any = True
    weight: Any = 1
    for d in range(rank):
        taps = find_taps(grid[..., -1 - d].to(wide), x.shape[2 + d], mode, padding, at_corners)
        own = (..., *[None] * d, slice(None), *[None] * (rank - 1 - d))
        positions, exists, weights = (each[own] for each in taps)
        indices.append(positions)
        exist, weight = exists if d == 0 else exist & exists, weights * weight
    # The channels come last, after the taps.
    values = aten.index(x.movedim(1, -1), list(torch.broadcast_tensors(*indices)))
    terms = torch.where(exist[..., None], values, 0) * weight[..., None]
    sums = terms.sum(list(range(-1 - rank, -1)))
    return sums.movedim(-1, 1).contiguous().to(x.dtype)
