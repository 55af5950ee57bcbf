"""Which ops are offered to torch-mlir. It and Selvage may still refuse one."""

import operator
from typing import Any

import torch
from torch.fx import Node
from torch.utils._pytree import tree_leaves

from selvage.pytorch.faults import find_fault
from selvage.pytorch.sizes import find_order, get_hint

aten = torch.ops.aten
TYPES = {
    *(torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64),
    *(torch.float8_e4m3fn, torch.float8_e5m2, torch.float16, torch.bfloat16),
    *(torch.float32, torch.float64, torch.complex64, torch.complex128),
}
#: They read a tensor's storage, and not its elements.
ON_STORAGE = (aten.as_strided, aten.as_strided_copy, aten.as_strided_scatter, aten._reshape_alias)
ALLOCATIONS = (aten.empty, aten.empty_strided, aten.empty_permuted, aten.new_empty_strided)


def get_packet(node: Node) -> Any:
    return getattr(node.target, "overloadpacket", None)


def get_tensors(node: Node) -> list[torch.Tensor]:
    return [each for each in tree_leaves(node.meta.get("val")) if isinstance(each, torch.Tensor)]


def is_view(node: Node) -> bool:
    if node.target is operator.getitem:
        return is_view(node.all_input_nodes[0])
    return getattr(node.target, "is_view", False) or get_packet(node) is aten._unsafe_view


def is_empty(tensor: torch.Tensor) -> bool:
    return any(isinstance(size, int) and size == 0 for size in tensor.shape)


def needs_no_kernel(node: Node) -> bool:
    """Inputs, sizes, assertions, allocations, empty results, and calls of kernels."""
    return (
        node.op != "call_function"
        or all(map(is_empty, get_tensors(node)))
        or get_packet(node) in ALLOCATIONS
        or getattr(node.target, "namespace", None) == "selvage"
    )


def is_storage_read(node: Node) -> bool:
    return any(
        get_packet(user) in ON_STORAGE or (is_view(user) and is_storage_read(user))
        for user in node.users
    )


def find_obstacle(node: Node) -> str | None:
    if getattr(node.target, "namespace", None) not in ("aten", "prims"):
        return "it is no op of ATen"
    if get_packet(node) in ON_STORAGE:
        return "it depends on where its operand lies in memory"
    if node.meta.get("unbacked_bindings"):
        return "the size of its result depends on data"
    results = get_tensors(node)
    tensors = results + [each for operand in node.all_input_nodes for each in get_tensors(operand)]
    for tensor in tensors:
        if tensor.layout != torch.strided:
            return "a tensor is sparse"
        if tensor.dtype not in TYPES:
            return f"Selvage has no {tensor.dtype}"
        if tensor.device.type not in ("cpu", "cuda"):
            return f"Selvage has no device {tensor.device.type}"
        if tensor.device != tensors[0].device:
            return "its tensors are on several devices"
    if any(isinstance(each.meta.get("val"), torch.Generator) for each in node.all_input_nodes):
        return "it has a generator of its own"
    has_gaps = any(find_order(each) is None or get_hint(each.storage_offset()) for each in results)
    if has_gaps and not is_view(node) and is_storage_read(node):
        return "another op depends on where its result lies in memory"
    return find_fault(node)
