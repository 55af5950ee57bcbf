"""Calls that torch-mlir accepts, and lowers to other values than PyTorch gives."""

import torch
from torch.fx import Node

aten = torch.ops.aten
FAULTS = {
    aten._embedding_bag: "what the gradient needs of it is left out",
    aten.logcumsumexp: "it gives infinities",
}
#: These are blind to a byte's sign, or heed it.
RIGHT_ON_BYTES = {
    *(aten._to_copy, torch.ops.prims.convert_element_type, aten.clone, aten.copy, aten.cat),
    *(aten.index, aten.index_select, aten.gather, aten.flip, aten.repeat, aten.constant_pad_nd),
    *(aten.slice_scatter, aten.select_scatter, aten.full_like, aten._unsafe_view),
    *(aten.bitwise_and, aten.bitwise_or, aten.bitwise_xor, aten.bitwise_not),
}


def find_fault(node: Node) -> str | None:
    op = getattr(node.target, "overloadpacket", None)
    fault = FAULTS.get(op)
    types = [getattr(operand.meta.get("val"), "dtype", None) for operand in node.all_input_nodes]
    if torch.uint8 in types and op not in RIGHT_ON_BYTES and not node.target.is_view:
        fault = "it may take bytes for signed"
    return fault and f"torch-mlir lowers it wrongly: {fault}"
