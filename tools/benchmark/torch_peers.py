"""The irregular kernels in PyTorch, on the CPU. Its results are their reference there."""

from collections.abc import Callable
from itertools import pairwise

import ml_dtypes
import numpy as np
import torch

from numpy_peers import Array
from peers import attend


def attend_in_turn(*tensors: torch.Tensor) -> torch.Tensor:
    """On the CPU, nested tensors do not get the fused kernel."""
    *operands, offsets, out = tensors
    for first, end in pairwise(offsets.tolist()):
        rows = attend(*(each[first:end].transpose(0, 1) for each in operands))
        out[first:end] = rows.transpose(0, 1)
    return out


#: Each takes the inputs, and then the tensor for the result. One that has no `out` returns its
#: result instead, and is not charged for a copy.
COMPUTATIONS: dict[str, Callable[..., torch.Tensor]] = {
    "attention_f32": lambda q, k, v, out: attend(q, k, v),
    "causal_f16": lambda q, k, v, out: attend(q, k, v, is_causal=True),
    "col_cumsum": lambda x, out: torch.cumsum(x, 0, out=out),
    "cumsum": lambda x, out: torch.cumsum(x, 1, out=out),
    "index_add": lambda table, ids, x, out: torch.index_add(table, 0, ids[:, 0], x[:, 0], out=out),
    "packed_f16": attend_in_turn,
    "sort": lambda x, _: x.sort(1).values,
    "top_10": lambda x, _: x.topk(10).values,
    "top_50": lambda x, _: x.topk(50).values,
    "embedding_bag": lambda table, indices, offsets, _: torch.nn.functional.embedding_bag(
        indices, table, offsets, mode="sum", include_last_offset=True
    ),
}


def share(array: Array) -> torch.Tensor:
    if array.dtype == ml_dtypes.bfloat16:
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)


def prepare(computation: str, arrays: list[Array]) -> Callable[[], torch.Tensor]:
    """Runs it once, which leaves its result in the last array."""
    tensors = [share(each) for each in arrays]

    def run() -> torch.Tensor:
        return COMPUTATIONS[computation](*tensors)

    tensors[-1].copy_(run())
    return run
