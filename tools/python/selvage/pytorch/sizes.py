"""Symbolic sizes and strides. Nothing here guards on a size, which would cost a recompile."""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import sympy
import torch
from torch._dynamo.source import TensorPropertySource
from torch.fx import Graph, Node, Proxy
from torch.fx.proxy import GraphAppendingTracer
from torch.utils._pytree import tree_leaves
from torch.utils._sympy.functions import FloorDiv
from torch.utils._sympy.interp import sympy_interp
from torch.utils._sympy.reference import PythonReferenceAnalysis

aten = torch.ops.aten
QUERIES = (aten.sym_size.int, aten.sym_numel.default, aten.sym_stride.int)


def get_expression(size: Any) -> Any:
    return size.node.expr if isinstance(size, torch.SymInt) else sympy.Integer(size)


def get_hint(size: Any) -> int:
    """Its value in the traced call. One that depends on data is taken to be large."""
    if not isinstance(size, torch.SymInt):
        return int(size)
    if size.node.hint is not None:
        return int(size.node.hint)
    return int(size.node.expr.subs(dict.fromkeys(size.node.expr.free_symbols, 1024)))


def find_order(tensor: torch.Tensor) -> list[int] | None:
    """The permutation that makes `tensor` contiguous, if any: 0, 2, 3, 1 for channels last."""
    sizes, strides = [*map(get_hint, tensor.shape)], [*map(get_hint, tensor.stride())]
    order = list(range(tensor.ndim))
    if 0 in sizes:
        return order
    long = [d for d in order if sizes[d] > 1]
    for place, d in zip(long, sorted(long, key=lambda d: -strides[d]), strict=True):
        order[place] = d
    dense = 1
    for d in reversed(order):
        if sizes[d] > 1 and strides[d] != dense:
            return None
        dense *= sizes[d]
    return order


def invert(order: list[int]) -> list[int]:
    return [order.index(d) for d in range(len(order))]


def fix_number(number: Any) -> Any:
    """A plain number as a constant. One that follows from a size stays dynamic."""
    if not isinstance(number, torch.SymInt) or number.node.hint is None:
        return number
    sources = number.node.shape_env.var_to_sources
    origins = [origin for each in number.node.expr.free_symbols for origin in sources[each]]
    is_size = any(isinstance(origin, TensorPropertySource) for origin in origins)
    return number if is_size else int(number)


def fix_divisors(graph: Graph) -> None:
    """Makes a constant of a plain number that divides a size, as a count of heads does.

    With `dynamic=True` it is a symbol, and no proof follows an index through such a reshape.
    """

    def list_sizes(nodes: Iterable[Node]) -> list[Any]:
        values = tree_leaves([node.meta.get("val") for node in nodes])
        return [get_expression(size) for each in values for size in getattr(each, "shape", ())]

    inputs = graph.find_nodes(op="placeholder")
    quotients = set().union(*(size.atoms(FloorDiv) for size in list_sizes(graph.nodes)))
    divisors = set().union(*(quotient.args[1].free_symbols for quotient in quotients))
    divisors = divisors.difference(*(size.free_symbols for size in list_sizes(inputs)))
    for number in (node.meta.get("val") for node in inputs):
        size = number.node if isinstance(number, torch.SymInt) else None
        # A backward graph comes too late for a guard.
        if size and size.expr in divisors and size.hint is not None and not size.shape_env.frozen:
            size.guard_int("", 0)


def detach_sizes(graph: Graph) -> None:
    """Computes sizes from the graph's inputs, so that asking for one keeps no tensor alive."""
    tracer = GraphAppendingTracer(graph)
    inputs = graph.find_nodes(op="placeholder")
    queries = [node for node in graph.nodes if node.target in QUERIES]
    symbols = {
        node.meta["val"].node.expr: Proxy(node, tracer)
        for node in inputs
        if isinstance(node.meta.get("val"), torch.SymInt)
    }
    for query in queries:
        expression = get_expression(query.meta["val"])
        if query.args[0] in inputs or not expression.free_symbols <= symbols.keys():
            continue
        with graph.inserting_before(query):
            size = sympy_interp(PythonReferenceAnalysis, symbols, expression)
            node = graph.call_function(int, (size.node if isinstance(size, Proxy) else size,))
        node.meta["val"] = query.meta["val"]
        query.replace_all_uses_with(node)
        graph.erase_node(query)


def build_size(expression: Any, find: Callable[[Any], Any], add: Callable[..., Node]) -> Any:
    """Writes `2 * s0 + 1` as ops on the sizes that `find` knows. None where it cannot."""
    if isinstance(expression, sympy.Integer):
        return int(expression)
    if (known := find(expression)) is not None:
        return known
    operands = expression.args
    if isinstance(expression, sympy.Pow) and operands[1].is_Integer and operands[1] > 0:
        function, operands = operator.mul, [operands[0]] * int(operands[1])
    elif isinstance(expression, FloorDiv):
        exact = sympy.cancel(operands[0] / operands[1])
        if sympy.fraction(sympy.together(exact))[1] == 1:
            return build_size(exact, find, add)
        function = operator.floordiv
    elif isinstance(expression, sympy.Add | sympy.Mul):
        function = operator.add if expression.is_Add else operator.mul
    else:
        return None
    parts = [build_size(operand, find, add) for operand in operands]
    return None if None in parts else reduce(lambda a, b: add(function, a, b), parts)
