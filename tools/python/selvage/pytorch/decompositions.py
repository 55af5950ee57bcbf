"""Ops that are rewritten as simpler ones, before torch-mlir sees them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import torch
from torch._decomp import get_decompositions as find_decompositions
from torch.fx import GraphModule
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

from selvage.pytorch.rewrites import KEPT, REWRITES, Rewrite
from selvage.pytorch.sizes import find_order, invert

aten = torch.ops.aten
#: PyTorch's own serve for these, which torch-mlir lacks or gets wrong.
FROM_PYTORCH = [
    aten._native_batch_norm_legit_no_training,
    aten.native_batch_norm_backward,
    aten.native_dropout,
    aten._batch_norm_with_update_functional,
    aten.addmv,
    aten.dist,
    aten.cauchy,
    aten.geometric,
    aten.log_normal,
    aten.narrow_copy,
    aten.permute_copy,
    aten.unbind_copy,
    aten.view_copy,
    aten.logaddexp,
    aten.logaddexp2,
]
#: These lose what the backward pass needs.
UNWANTED = [aten._scaled_dot_product_flash_attention_for_cpu.default]


def try_in_turn(op: Any, own: list[Rewrite], last: Any) -> Callable[..., Any]:
    def decompose(*operands: Any, **options: Any) -> Any:
        if KEPT.get() is op:
            return NotImplemented
        for rewrite in own:
            if (result := rewrite(op, *operands, **options)) is not NotImplemented:
                return result
        return last(*operands, **options) if last else NotImplemented

    return decompose


@cache
def get_decompositions() -> dict[Any, Callable[..., Any]]:
    table = get_decomposition_table() | find_decompositions(FROM_PYTORCH)
    table |= {op: try_in_turn(op, own, table.get(op)) for op, own in REWRITES.items()}
    return {op: decompose for op, decompose in table.items() if op not in UNWANTED}


def set_layout(tensor: torch.Tensor, order: list[int]) -> torch.Tensor:
    return tensor.permute(order).contiguous().permute(invert(order))


def keep_attention_layouts(module: GraphModule) -> None:
    """A fused attention has other strides than the plain one, and a `view` may rely on them."""
    attention = torch.nn.functional.scaled_dot_product_attention
    for node in module.graph.find_nodes(op="call_function", target=attention):
        if order := find_order(node.meta["example_value"]):
            with module.graph.inserting_after(node):
                laid_out = module.graph.call_function(set_layout, (node, order))
            node.replace_all_uses_with(laid_out)
            laid_out.args = (node, order)
    module.recompile()
