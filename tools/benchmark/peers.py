"""The suite as a PyTorch user would write it."""

from collections.abc import Callable

import torch
from torch.nn import functional

Function = Callable[..., torch.Tensor]

EPSILON = 1e-5


def rgb_planar(image: torch.Tensor, scale: torch.Tensor, shift: torch.Tensor) -> torch.Tensor:
    return (image.float() * scale + shift).permute(2, 0, 1).half().contiguous()


def padded_matmul(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    """Pads each size to the multiple of 8 that cuBLAS's fast kernels need."""
    (m, k), n = a.shape, b.shape[1]
    a = functional.pad(a, (0, -k % 8, 0, -m % 8))
    b = functional.pad(b, (0, -n % 8, 0, -k % 8))
    return (a @ b)[:m, :n].contiguous()


def attend(*inputs: torch.Tensor, is_causal: bool = False) -> torch.Tensor:
    """The fast back ends need a batch beside the heads."""
    query, key, value = (each[None] for each in inputs)
    return functional.scaled_dot_product_attention(query, key, value, is_causal=is_causal)[0]


def attend_packed(*inputs: torch.Tensor) -> torch.Tensor:
    *operands, offsets = inputs
    nested = (torch.nested.nested_tensor_from_jagged(each, offsets) for each in operands)
    mixed = functional.scaled_dot_product_attention(*(each.transpose(1, 2) for each in nested))
    return mixed.transpose(1, 2).values()


COMPUTATIONS: dict[str, Function] = {
    "add": lambda a, b: a + b,
    "argmax": lambda x: x.argmax(1),
    "attention_f32": attend,
    "bias_gelu": lambda x, bias: functional.gelu(x + bias),
    "causal_f16": lambda q, k, v: attend(q, k, v, is_causal=True),
    "col_cumsum": lambda x: x.cumsum(0),
    "col_sum": lambda x: x.sum(0),
    "cumsum": lambda x: x.cumsum(1),
    "embedding_bag": lambda table, indices, offsets: functional.embedding_bag(
        indices, table, offsets, mode="sum", include_last_offset=True
    ),
    "gemv": lambda a, x: a @ x,
    "index_add": lambda table, ids, x: table.index_add(0, ids[:, 0], x[:, 0]),
    "layer_norm": lambda x, w, bias: functional.layer_norm(x, w.shape, w, bias, EPSILON),
    "matmul_f16": lambda a, b: a @ b,
    "matmul_f32": lambda a, b: a @ b,
    "packed_f16": attend_packed,
    "rgb_add": lambda image, colour: image + colour,
    "rgb_planar": rgb_planar,
    "rms_norm": lambda x, w: functional.rms_norm(x, w.shape, w, EPSILON),
    "row_max": lambda x: x.amax(1),
    "row_sum": lambda x: x.sum(1),
    "slice": lambda x: x[:, 1:].contiguous(),
    "softmax": lambda x: x.softmax(1),
    "sort": lambda x: x.sort(1).values,
    "top_10": lambda x: x.topk(10).values,
    "top_50": lambda x: x.topk(50).values,
    "total_sum": lambda x: x.sum(),
    "transpose": lambda x: x.T.contiguous(),
}
