"""Calls on which torch-mlir alone fails, crashes or is wrong."""

import warnings

import torch
from torch.nn import functional as F

from selvage.pytorch import FallbackWarning


def with_static_sizes(x, ids, offsets, image, grid):
    return {
        "scatter": x.scatter_add(-1, ids.view(3, 2) % 4, x),
        "cumprod": x.cumprod(1, dtype=torch.float64),
        "eye": torch.eye(4, 3),
        "fmax": torch.fmax(x[0, 0], x),
        "kth": x.kthvalue(2).values,
        "masked": x.masked_scatter(x[0] > 0, x.t()),
        "bag": F.embedding_bag(ids, x, offsets, mode="sum", per_sample_weights=ids / 3),
        "mean bag": F.embedding_bag(ids, x, offsets, mode="mean", padding_idx=3),
        "mean pool": F.adaptive_avg_pool2d(image, (2, 4)),
        "max pool": F.adaptive_max_pool2d(image, (2, 4), return_indices=True),
        "transposed": F.conv_transpose2d(image, x[:4].view(4, 1, 2, 2), stride=2, groups=4),
        "sampled": F.grid_sample(image, grid, "bicubic", "reflection", align_corners=False),
    }


def with_dynamic_numbers(x, zero, one, two):
    return {
        "norm": torch.linalg.vector_norm(x, zero),
        "repeat": x.repeat(zero, two),
        "roll": x.roll(two, 1),
        "pad": F.pad(x, (one, two, two, -one)),
    }


torch.manual_seed(0)
warnings.simplefilter("error", FallbackWarning)
TABLE, IMAGE, GRID = torch.randn(5, 4), torch.randn(1, 4, 3, 6), torch.randn(1, 2, 3, 2)
IDS, OFFSETS = torch.tensor([1, 2, 4, 0, 3, 3]), torch.tensor([0, 2, 2, 5])
for function, inputs in (
    (with_static_sizes, [TABLE, IDS, OFFSETS, IMAGE, GRID]),
    (with_dynamic_numbers, [TABLE, 0, 1, 2]),
):
    dynamic = function is with_dynamic_numbers
    compiled = torch.compile(function, backend="selvage", fullgraph=True, dynamic=dynamic)
    torch.testing.assert_close(compiled(*inputs), function(*inputs))
