"""Calls that torch-mlir accepts, and lowers to other values than PyTorch gives."""

from torch.fx import Node


def find_fault(node: Node) -> str | None:
    return None
