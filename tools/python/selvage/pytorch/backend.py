"""`torch.compile(model, backend="selvage")`.

    Dynamo's graph --AOTAutograd--> functional graphs of ATen ops, forward and backward
                   --partition--> regions --torch-mlir--> linalg --Selvage--> kernels

AOTAutograd applies mutations and rebuilds aliases around the functional graphs.
"""

import logging
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

import torch
from functorch.compile import make_boxed_func, min_cut_rematerialization_partition
from torch._dynamo.backends.common import aot_autograd
from torch.fx import GraphModule
from torch.nn.attention import SDPBackend, sdpa_kernel

from selvage.kernel import Kernel, Target, build_kernel
from selvage.programs import CompileError
from selvage.pytorch import FallbackWarning
from selvage.pytorch.decompositions import get_decompositions, keep_attention_layouts
from selvage.pytorch.lowering import Refusal, import_graph, lower_to_linalg, read_refusal
from selvage.pytorch.partition import Partition
from selvage.pytorch.region import Region
from selvage.pytorch.sizes import detach_sizes, fix_divisors

log = logging.getLogger("selvage")


@dataclass(frozen=True)
class Options:
    fast_math: bool = False
    #: Runs a model of CPU tensors as GPU kernels, in the emulator.
    emulate: bool = False


def build(text: str, device: torch.device, options: Options) -> Kernel:
    target: Target = "emulator" if options.emulate else "cpu"
    arch = None
    if device.type == "cuda":
        target, arch = "cuda", "sm_{}{}".format(*torch.cuda.get_device_capability(device))
    linalg = lower_to_linalg(text)
    log.debug("compiling %s", linalg)
    try:
        kernel, messages = build_kernel(linalg, target, arch=arch, fast_math=options.fast_math)
    except CompileError as error:
        raise read_refusal("Selvage", str(error)) from error
    for message in messages:
        log.warning("%s", message)
    return kernel


def compile_functional(module: GraphModule, inputs: Sequence[Any], options: Options) -> Any:
    """Each refusal takes an op out or cuts a region in two, so this ends."""
    module.graph.eliminate_dead_code()
    fix_divisors(module.graph)
    detach_sizes(module.graph)
    partition = Partition(module.graph)
    kernels: dict[tuple[str, torch.device], Kernel] = {}

    def try_to_compile(region: Region) -> bool:
        try:
            key = (import_graph(region.graph), region.device)
            if key not in kernels:
                kernels[key] = build(*key, options)
            region.kernel = kernels[key]
        except Refusal as refusal:
            log.info("%s", refusal)
            partition.avoid(region, refusal)
            return False
        return True

    regions = partition.find_regions()
    while not all(map(try_to_compile, regions)):
        regions = partition.find_regions()
    if reasons := partition.list_fallbacks():
        warnings.warn(FallbackWarning(reasons), stacklevel=1)
    return make_boxed_func(GraphModule(module, partition.join(regions)).forward)


def compile_graph(
    module: GraphModule,
    inputs: Sequence[Any],
    options: dict[str, Any] | None = None,
    mode: str | None = None,
) -> Callable[..., Any]:
    """The entry point. `options` are those of `torch.compile`."""
    known = [field.name for field in fields(Options)]
    if unknown := sorted(set(options or ()) - set(known)):
        raise ValueError(f"Selvage has the options {known}, but got {unknown}")
    if mode not in (None, "default"):
        raise ValueError(f"Selvage has no modes, but got {mode!r}")
    trace = aot_autograd(
        fw_compiler=partial(compile_functional, options=Options(**options or {})),
        decompositions=get_decompositions(),
        partition_fn=min_cut_rematerialization_partition,
    )
    # As products and a softmax, attention has a gradient that can be compiled too.
    keep_attention_layouts(module)
    with sdpa_kernel(SDPBackend.MATH):
        compiled: Callable[..., Any] = trace(module, inputs)
    return compiled
