"""Some nodes of a graph, as a function of their own and then as a call of its kernel.

A kernel takes and gives contiguous tensors. One that is only permuted, as with channels last,
crosses in its physical order, and the kernel does the permutation:

    outside   x.permute(0, 2, 3, 1)                                     y.permute(0, 3, 1, 2)
    inside                          permute(0, 3, 1, 2) -> ops -> permute(0, 2, 3, 1)

So it is not copied, and each result has the strides that eager PyTorch gives it.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch.fx import Graph, Node

from selvage.kernel import Kernel
from selvage.pytorch.sizes import build_size, find_order, get_expression, invert
from selvage.pytorch.support import get_tensors

aten = torch.ops.aten
RESHAPES = (aten.view.default, aten._unsafe_view.default)
#: The most that a number may be which sizes are made of.
MAX_SIZE = 2**40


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
        #: By their expressions: where sizes stand among the tensors, and as numbers.
        self._dimensions: dict[Any, tuple[Node, int]] = {}
        self._numbers: dict[Any, Node] = {}

        own = set(nodes)
        used = dict.fromkeys(each for node in nodes for each in node.all_input_nodes)
        foreign = [node for node in used if node not in own]
        # Tensors first, so that sizes can be read from them.
        for node in sorted(foreign, key=lambda n: not isinstance(n.meta["val"], torch.Tensor)):
            self._copies[node] = self._import(node)
        self._state_sizes()
        for node in nodes:
            self._copies[node] = self._copy(node)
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

    def _build_size(self, size: Any) -> Any:
        """From the sizes of the arguments. None where they do not give it."""

        def find(expression: Any) -> Node | None:
            place = self._dimensions.get(expression)
            return (
                self._add(size, aten.sym_size.int, *place)
                if place
                else self._numbers.get(expression)
            )

        return build_size(get_expression(size), find, partial(self._add, size))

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
        if not isinstance(value, torch.SymInt):
            return self._add_argument(node, value)
        # The compiler knows more of a size that it reads from a tensor than of a number.
        if (size := self._build_size(value)) is None:
            size = self._numbers[get_expression(value)] = self._add_argument(node, value)
        return size

    def _assert(self, relation: Callable[[Any, Any], Any], size: Any, other: Any) -> None:
        holds = self._add(True, relation, size, other)
        self._add(None, aten._assert_scalar.default, holds, "sizes must be as they were traced")

    def _state_sizes(self) -> None:
        """Dynamo guards on all this. Without it, the compiler would take all sizes as unrelated."""
        for argument in self.graph.find_nodes(op="placeholder"):
            for d, size in enumerate(getattr(argument.meta["val"], "shape", ())):
                if not isinstance(size, torch.SymInt):
                    continue
                expression = get_expression(size)
                first = self._dimensions.pop(expression)
                other = self._build_size(size)
                self._dimensions[expression] = first
                own = self._add(size, aten.sym_size.int, argument, d)
                if other is not None or first != (argument, d):
                    self._assert(
                        aten.eq.int, own, self._build_size(size) if other is None else other
                    )
                elif size.node.shape_env.bound_sympy(expression).lower >= 1:
                    self._assert(aten.ge.int, own, 1)
        shapes = [size for node in self.nodes for each in get_tensors(node) for size in each.shape]
        sums = [each for each in map(get_expression, shapes) if each.is_polynomial()]
        for expression, number in self._numbers.items():
            if any(expression.free_symbols & each.free_symbols for each in sums):
                self._assert(aten.ge.int, number, -MAX_SIZE)
                self._assert(aten.le.int, number, MAX_SIZE)

    def _copy(self, node: Node) -> Node:
        """A view states the size that it left as -1, which torch-mlir would find by a division."""
        value, sizes = node.meta["val"], None
        if node.target in RESHAPES and -1 in node.args[1]:
            sizes = [self._build_size(size) for size in value.shape]
        copy = self.graph.node_copy(node, self._copies.__getitem__)
        copy.meta = {"val": value}
        # PyTorch writes this after its decompositions, for the arithmetic of dynamic numbers.
        if copy.target is aten.true_divide.Tensor:
            copy.target = aten.div.Tensor
        if sizes and None not in sizes:
            copy.update_arg(1, sizes)
        return copy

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
