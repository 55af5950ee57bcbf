"""Some nodes of a graph, as a function of their own and then as a call of its kernel.

A kernel takes and gives contiguous tensors. One that is only permuted, as with channels last,
crosses in its physical order, and the kernel does the permutation:

    outside   x.permute(0, 2, 3, 1)                                     y.permute(0, 3, 1, 2)
    inside                          permute(0, 3, 1, 2) -> ops -> permute(0, 2, 3, 1)

So it is not copied, and each result has the strides that eager PyTorch gives it.
"""

import operator
from collections.abc import Callable
from typing import Any

import torch
from torch.fx import Graph, Node

from selvage.kernel import Kernel
from selvage.pytorch.sizes import build_size, find_order, get_expression, invert

aten = torch.ops.aten


def get_permutation(node: Node) -> list[int] | None:
    """None where a tensor crosses as it is, or after a copy."""
    value = node.meta.get("val")
    order = find_order(value) if isinstance(value, torch.Tensor) else None
    return order if order and order != sorted(order) else None


class Region:
    def __init__(
        self, nodes: list[Node], outputs: list[Node], device: torch.device, level: int
    ) -> None:
        """`nodes` are in the order of their graph."""
        self.nodes, self.outputs, self.device, self.level = nodes, outputs, device, level
        self.kernel: Kernel | None = None
        self.graph = Graph()
        #: Nodes of the whole graph, one for each argument.
        self.inputs: list[Node] = []
        self._copies: dict[Node, Any] = {}
        self._dimensions: dict[Any, tuple[Node, int]] = {}

        own = set(nodes)
        used = dict.fromkeys(each for node in nodes for each in node.all_input_nodes)
        foreign = [node for node in used if node not in own]
        # Tensors first, so that sizes can be read from them.
        for node in sorted(foreign, key=lambda n: not isinstance(n.meta["val"], torch.Tensor)):
            self._copies[node] = self._import(node)
        for node in nodes:
            self._copies[node] = self.graph.node_copy(node, self._copies.__getitem__)
            self._copies[node].meta = {"val": node.meta["val"]}
        self.graph.output([self._permute(self._copies[n], get_permutation(n)) for n in outputs])

    def _add(self, value: Any, function: Callable[..., Any], *operands: Any) -> Node:
        node = self.graph.call_function(function, operands)
        node.meta["val"] = value
        return node

    def _permute(self, node: Node, order: list[int] | None) -> Node:
        if order is None:
            return node
        return self._add(node.meta["val"].permute(order), aten.permute.default, node, order)

    def _add_argument(self, node: Node, value: Any) -> Node:
        self.inputs.append(node)
        argument = self.graph.placeholder(node.name)
        argument.meta["val"] = value
        return argument

    def _import(self, node: Node) -> Any:
        value = node.meta["val"]
        if isinstance(value, torch.Tensor):
            order = get_permutation(node)
            argument = self._add_argument(node, value.permute(order) if order else value)
            for d, size in enumerate(argument.meta["val"].shape):
                self._dimensions.setdefault(get_expression(size), (argument, d))
            return self._permute(argument, order and invert(order))
        if isinstance(value, int | float):
            return value

        def find(expression: Any) -> Node | None:
            place = self._dimensions.get(expression)
            return place and self._add(value, aten.sym_size.int, *place)

        def add(function: Callable[..., Any], *operands: Any) -> Node:
            return self._add(value, function, *operands)

        # The compiler knows more of a size that it reads from a tensor than of a number.
        size = build_size(value.node.expr, find, add) if isinstance(value, torch.SymInt) else None
        return self._add_argument(node, value) if size is None else size

    def find_source(self, position: int | None) -> Node | None:
        """The node of the whole graph that gave the one at this position here."""
        if position is None:
            return None
        copy = list(self.graph.nodes)[position]
        source = next((node for node in self.nodes if self._copies[node] is copy), None)
        if source is not None and source.target is operator.getitem:
            return source.all_input_nodes[0]
        return source

    def add_call(self, graph: Graph, get: Callable[[Node], Node]) -> dict[Node, Node]:
        """Writes the call, and gives the node that now stands for each output."""
        arguments = []
        for node in self.inputs:
            argument = get(node)
            if order := get_permutation(node):
                argument = graph.call_method("permute", (argument, order))
            if isinstance(node.meta["val"], torch.Tensor):
                argument = graph.call_function(make_readable, (argument,))
            arguments.append(argument)
        assert self.kernel
        is_random = len(self.kernel.arguments) > len(arguments)
        call = graph.call_function(bind(self.kernel, self.device, is_random), tuple(arguments))

        results = {}
        for number, node in enumerate(self.outputs):
            result = call
            if len(self.outputs) > 1:
                result = graph.call_function(operator.getitem, (call, number))
            dtype = node.meta["val"].dtype
            if dtype in (torch.int8, torch.uint8):
                result = graph.call_function(set_sign, (result, dtype))
            if order := get_permutation(node):
                result = graph.call_method("permute", (result, invert(order)))
            results[node] = result
        return results


def make_readable(tensor: torch.Tensor) -> torch.Tensor:
    """Weights that are mapped from a file may start at any byte."""
    tensor = tensor.contiguous()
    return tensor.clone() if tensor.data_ptr() % tensor.itemsize else tensor


def set_sign(tensor: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    """MLIR's integers have none."""
    return tensor if tensor.dtype == dtype else tensor.view(dtype)


def bind(kernel: Kernel, device: torch.device, is_random: bool) -> Callable[..., Any]:
    """A seed is drawn from PyTorch's generator, so `torch.manual_seed` decides it."""
    with torch._subclasses.fake_tensor.unset_fake_temporarily():
        like = torch.empty(0, device=device)

    def run_kernel(*arguments: Any) -> Any:
        if is_random:
            arguments += (torch.randint(-(2**63), 2**63 - 1, (), device=device),)
        return kernel(*arguments, like=like)

    return run_kernel
