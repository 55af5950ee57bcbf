"""A kernel as an op, so that `torch.compile` and autograd see its calls."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch.types import Number

from selvage.kernel import KERNELS, Kernel
from selvage.pytorch.sizes import get_expression, get_hint

#: Each dynamic size is tried at these multiples of its traced value.
PROBES = (3, 1009)


def list_outputs(kernel: Kernel, tensors: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    """Those that the kernel writes in place."""
    arrays = [argument for argument in kernel.arguments if argument.shape is not None]
    return [tensor for tensor, array in zip(tensors, arrays, strict=False) if array.is_written]


def run(
    key: str,
    tensors: Sequence[torch.Tensor],
    scalars: Sequence[Number],
    sizes: Sequence[int],
    device: torch.device,
) -> list[torch.Tensor]:
    """Gives the results, and then a changed copy of each argument that is written."""
    kernel = KERNELS[key]
    given, numbers = iter(tensors), iter(scalars)
    arguments: list[Any] = []
    for operand in kernel.arguments[: len(tensors) + len(scalars)]:
        if operand.shape is None:
            arguments.append(next(numbers))
            continue
        tensor = next(given).detach().resolve_conj().resolve_neg().contiguous()
        arguments.append(tensor.clone() if operand.is_written else tensor)
    outcome = kernel(*arguments, like=torch.empty(0, device=device))
    results = [outcome] if len(kernel.results) == 1 else list(outcome or ())
    if (actual := [size for result in results for size in result.shape]) != list(sizes):
        raise RuntimeError(
            f"{kernel.symbol} gave the sizes {actual}, but was traced as giving {list(sizes)}: "
            "compile the model with dynamic=False"
        )
    return results + list_outputs(kernel, [a for a in arguments if isinstance(a, torch.Tensor)])


def trace(
    key: str, tensors: Sequence[torch.Tensor], scalars: Any, sizes: Any, device: torch.device
) -> list[torch.Tensor]:
    kernel, left = KERNELS[key], iter(sizes)
    types = {tensor.dtype for tensor in tensors}
    results = []
    for result in kernel.results:
        unsigned = getattr(torch, "u" + result.dtype, None)
        dtype = unsigned if unsigned in types else getattr(torch, result.dtype)
        shape = [next(left) for _ in result.shape or ()]
        results.append(torch.empty(shape, dtype=dtype, device=device))
    return results + [each.new_empty(each.shape) for each in list_outputs(kernel, tensors)]


def refuse_gradient(
    key: str, gradients: Sequence[torch.Tensor], like: torch.Tensor
) -> torch.Tensor:
    """An op, so that it raises when the backward pass runs, and not when it is traced."""
    raise RuntimeError(
        "a kernel of Selvage has no gradient: call it in a torch.autograd.Function that gives one"
    )


def remember(ctx: Any, inputs: Any, output: Any) -> None:
    ctx.key, tensors, *ctx.others = inputs
    ctx.likes = [(each.shape, each.dtype, each.device) for each in tensors]


def differentiate(ctx: Any, gradients: list[torch.Tensor]) -> Any:
    refusals = [
        no_gradient(ctx.key, gradients, torch.empty(shape, dtype=dtype, device=device))
        for shape, dtype, device in ctx.likes
    ]
    return None, refusals, *([] if other == [] else None for other in ctx.others)


call = torch.library.custom_op("selvage::call", run, mutates_args=())
call.register_fake(trace)
call.register_autograd(differentiate, setup_context=remember)
no_gradient = torch.library.custom_op("selvage::no_gradient", refuse_gradient, mutates_args=())
no_gradient.register_fake(lambda key, gradients, like: torch.empty_like(like))


def infer_sizes(kernel: Kernel, arguments: Sequence[Any]) -> list[Any]:
    """The sizes of all results, in a row.

    A library gives only numbers. So a size that equals one of the arguments' at every probe is
    taken to be that one, which each call then checks. Any other makes the graph static.
    """
    given = [list(each.shape) if isinstance(each, torch.Tensor) else each for each in arguments]
    symbolic = [n for n in torch.utils._pytree.tree_leaves(given) if isinstance(n, torch.SymInt)]

    def ask(evaluate: Any) -> list[int]:
        values = torch.utils._pytree.tree_map_only(torch.SymInt, evaluate, given)
        values = [0.0 if isinstance(each, torch.SymFloat) else each for each in values]
        return [size for shape in kernel.result_shapes(*values) for size in shape]

    hints = {
        symbol: get_hint(size.node.shape_env.create_symintnode(symbol, hint=None))
        for size in symbolic
        for symbol in get_expression(size).free_symbols
    }

    def probe(symbols: list[Any], factor: int) -> tuple[list[int], list[int]]:
        point = hints | {symbol: hints[symbol] * factor for symbol in symbols}
        values = [int(get_expression(size).subs(point)) for size in symbolic]
        return values, ask(lambda size: int(get_expression(size).subs(point)))

    def probe_all() -> Iterator[tuple[list[int], list[int]]]:
        for symbol, hint in hints.items():
            for factor in PROBES:
                try:
                    yield probe([symbol], factor)
                except ValueError:
                    # The function needs some sizes to be equal.
                    yield probe([other for other in hints if hints[other] == hint], factor)

    traced = [*map(get_hint, symbolic)], ask(get_hint)
    try:
        inputs, outputs = zip(traced, *probe_all(), strict=True)
    except ValueError:
        return ask(int)
    known = dict(zip(zip(*inputs, strict=True), symbolic, strict=True))
    sizes = [
        seen[0] if len(set(seen)) == 1 else known.get(seen) for seen in zip(*outputs, strict=True)
    ]
    return ask(int) if any(size is None for size in sizes) else sizes


def call_as_op(key: str, like: torch.Tensor | None, *arguments: Any) -> Any:
    kernel = KERNELS[key]
    for number, (argument, operand) in enumerate(zip(arguments, kernel.arguments, strict=False)):
        if isinstance(argument, torch.Tensor) == (operand.shape is None):
            wanted = "a number" if operand.shape is None else "a tensor"
            raise TypeError(f"argument {number} must be {wanted}")
    tensors = [each for each in arguments if isinstance(each, torch.Tensor)]
    scalars = [each for each in arguments if not isinstance(each, torch.Tensor)]
    if like is None and not tensors:
        raise TypeError("a kernel that takes no tensor needs `like`, to know its device")
    device = (tensors[0] if like is None else like).device
    outputs = call(key, tensors, scalars, infer_sizes(kernel, arguments), device)
    results = outputs[: len(kernel.results)]
    for tensor, changed in zip(list_outputs(kernel, tensors), outputs[len(results) :], strict=True):
        tensor.copy_(changed)
    return results[0] if len(results) == 1 else tuple(results) or None


torch.compiler.allow_in_graph(call_as_op)
