"""Calls that torch-mlir accepts, and lowers to other values than PyTorch gives."""

import torch
from torch.fx import Node

aten = torch.ops.aten
FAULTS = {
    aten._embedding_bag: "it takes every bag for a plain sum",
    aten._embedding_bag_forward_only: "it takes every bag for a plain sum",
    aten.logcumsumexp: "it overflows",
}


def find_fault(node: Node) -> str | None:
    fault = FAULTS.get(getattr(node.target, "overloadpacket", None))
    return fault and f"torch-mlir lowers it wrongly: {fault}"
