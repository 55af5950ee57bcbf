"""Cuts a functional graph into regions that are compiled, and ops that PyTorch runs.

A node's level is the number of regions that must run before its own. An op of PyTorch runs
after the region of its level, so what is independent of it stays in one region:

    a = x + 1      level 0   region 0
    b = eig(a)     level 0   PyTorch
    c = a * 2      level 0   region 0
    d = b + c      level 1   region 1

A view belongs to no region. Each region that reads it has a copy, and PyTorch makes it again for
any other reader, so that it aliases what it would in eager.
"""

import operator
from collections import defaultdict
from typing import Any

import torch
from torch.fx import Graph, Node
from torch.fx.node import map_arg

from selvage.pytorch.lowering import Refusal
from selvage.pytorch.region import Region
from selvage.pytorch.support import find_obstacle, get_tensors, is_view, needs_no_kernel


def describe_call(node: Node) -> str:
    """Calls with the same description fail alike."""

    def describe(operand: Node) -> Any:
        value = operand.meta.get("val")
        return (value.shape, value.dtype) if isinstance(value, torch.Tensor) else value

    return f"{node.target} {map_arg((node.args, node.kwargs), describe)}"


class Partition:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        #: Why PyTorch runs an op. It is empty where that is no loss.
        self._outside: dict[Node, str] = {}
        #: Neither these nor later nodes share a region with an earlier one.
        self._cuts: set[Node] = set()
        self._levels: dict[Node, int] = {}
        for node in graph.nodes:
            if node.target is operator.getitem and get_tensors(node):
                continue
            if needs_no_kernel(node):
                self._outside[node] = ""
            elif obstacle := find_obstacle(node):
                self._outside[node] = "" if is_view(node) else obstacle

    def _is_inside(self, node: Node) -> bool:
        if node not in self._outside and node.target is operator.getitem:
            return self._is_inside(node.all_input_nodes[0])
        return node not in self._outside

    def _is_computed(self, node: Node) -> bool:
        return self._is_inside(node) and not is_view(node)

    def _assign_levels(self) -> None:
        #: The first level whose region can read a node.
        ready: dict[Node, int] = {}
        floor = highest = last_effect = 0
        for node in self.graph.nodes:
            operands = node.all_input_nodes
            if node in self._cuts:
                floor = highest + 1
            level = max((self._levels[operand] for operand in operands), default=-1)
            if self._is_computed(node):
                level = ready[node] = max([floor, *(ready[operand] for operand in operands)])
                highest = max(highest, level)
            elif self._is_inside(node):
                ready[node] = max(ready[operand] for operand in operands)
            else:
                # Random ops and assertions keep their order.
                if node.op == "call_function" and node.is_impure():
                    level = last_effect = max(level, last_effect)
                ready[node] = level + 1
            self._levels[node] = level

    def find_regions(self) -> list[Region]:
        self._assign_levels()
        members: dict[tuple[int, torch.device], set[Node]] = defaultdict(set)
        readers: dict[Node, set[Any]] = defaultdict(set)
        for node in reversed(self.graph.nodes):
            # A region's key, or None for PyTorch.
            places: set[Any] = readers[node] if self._is_inside(node) else {None}
            if self._is_computed(node):
                places = {(self._levels[node], get_tensors(node)[0].device)}
            for place in places - {None}:
                members[place].add(node)
            for operand in node.all_input_nodes:
                readers[operand] |= places
        regions = []
        for key in sorted(members, key=lambda key: key[0]):
            nodes = [node for node in self.graph.nodes if node in members[key]]
            outputs = [node for node in nodes if not is_view(node) and readers[node] - {key}]
            regions.append(Region(nodes, outputs, device=key[1], level=key[0]))
        return regions

    def avoid(self, region: Region, refusal: Refusal) -> None:
        """Makes sure that this region is not found again."""
        ops = [node for node in region.nodes if node.target is not operator.getitem]
        computed = [node for node in ops if not is_view(node)]
        culprit = region.find_source(refusal.position)
        if culprit is None and len(computed) > 1:
            self._cuts.add(computed[len(computed) // 2])
            return
        # A lone op's views come before it, and so are tried first.
        culprit = culprit or ops[0]
        description = describe_call(culprit)
        for node in self.graph.find_nodes(op="call_function", target=culprit.target):
            if node not in self._outside and describe_call(node) == description:
                self._outside[node] = "" if is_view(node) else str(refusal)

    def list_fallbacks(self) -> dict[str, str]:
        return {str(node.target): reason for node, reason in self._outside.items() if reason}

    def join(self, regions: list[Region]) -> Graph:
        """The graph that calls the regions' kernels, and runs all else in PyTorch."""
        graph = Graph()
        copies: dict[Node, Node] = {}

        def get(node: Node) -> Node:
            if node not in copies:
                copies[node] = graph.node_copy(node, get)
            return copies[node]

        *body, output = self.graph.nodes
        by_level = defaultdict(list)
        for node in body:
            if not self._is_inside(node):
                by_level[self._levels[node]].append(node)
        for level in range(-1, max(self._levels.values()) + 1):
            for region in regions:
                if region.level == level:
                    copies.update(region.add_call(graph, get))
            for node in by_level[level]:
                get(node)
        get(output)
        return graph
