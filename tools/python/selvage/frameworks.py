"""What a call needs of each array library. The launcher asks once for each type of array.

No framework is imported here: one whose array has arrived is loaded already.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

#: DLPack's codes.
TYPE_NAMES = {
    0: "int{}",
    1: "uint{}",
    2: "float{}",
    4: "bfloat{}",
    5: "complex{}",
    6: "bool",
    10: "float8_e4m3fn",
    12: "float8_e5m2",
}
#: The codes of the types that NumPy has only from ml_dtypes, and does not export.
FOREIGN_CODES = {"bfloat16": 4, "float8_e4m3fn": 10, "float8_e5m2": 12}


class NeedsDispatcher(Exception):
    """PyTorch must see this call, as an op."""


@dataclass(frozen=True)
class Framework:
    #: Given an array and whether it is written: what has `__dlpack__`, or a capsule.
    share: Callable[[Any, bool], Any]
    #: Given an array, a shape and a type's name: a new array on the same device.
    empty: Callable[[Any, tuple[int, ...], str], Any]
    #: The current stream of an array's GPU. Without one, a call waits for its kernels.
    get_stream: Callable[[Any], int | None] = lambda array: None
    is_mutable: bool = True


def name_type(code: int, bits: int) -> str:
    return TYPE_NAMES[code].format(bits)


@cache
def get_numpy_type(name: str) -> Any:
    import numpy

    if name not in FOREIGN_CODES:
        return numpy.dtype(name)
    import ml_dtypes

    return numpy.dtype(getattr(ml_dtypes, name))


def describe_numpy() -> Framework:
    import numpy

    def share(array: Any, is_written: bool) -> Any:
        if array is not None and array.dtype.isbuiltin == 2 and array.dtype.name in FOREIGN_CODES:
            return array.view(f"u{array.itemsize}"), FOREIGN_CODES[array.dtype.name]
        return array

    return Framework(share, lambda like, shape, name: numpy.empty(shape, get_numpy_type(name)))


def describe_torch(torch: Any, array: Any) -> Framework:
    is_plain = type(array).__torch_dispatch__ is torch.Tensor.__torch_dispatch__
    types = {str(each)[6:]: each for each in vars(torch).values() if type(each) is torch.dtype}

    def share(tensor: Any, is_written: bool) -> Any:
        if not is_plain or (tensor.requires_grad and torch.is_grad_enabled()):
            raise NeedsDispatcher
        # DLPack has no word for these two, so they would be dropped in silence.
        if tensor.is_neg() or tensor.is_conj():
            raise NeedsDispatcher
        if is_written:
            torch.autograd.graph.increment_version(tensor)
        return tensor

    return Framework(
        share,
        # PyTorch parses the sizes faster as a keyword.
        lambda like, shape, name: like.new_empty(size=shape, dtype=types[name]),
        lambda like: torch._C._cuda_getCurrentRawStream(like.device.index)
        if like.is_cuda
        else None,
    )


def describe_cupy(cupy: Any) -> Framework:
    def empty(like: Any, shape: tuple[int, ...], name: str) -> Any:
        with like.device:
            return cupy.empty(shape, get_numpy_type(name))

    return Framework(
        # The call is on the array's own stream, so it needs no ordering.
        lambda array, is_written: array.__dlpack__(stream=-1),
        empty,
        lambda like: cupy.cuda.get_current_stream(like.device.id).ptr,
    )


def describe_jax(jax: Any) -> Framework:
    def share(array: Any, is_written: bool) -> Any:
        if is_written:
            raise TypeError("the function writes an argument, but JAX's arrays are immutable")
        if isinstance(array, jax.core.Tracer):
            raise TypeError("a kernel cannot be traced by JAX: call it outside jax.jit")
        return array.block_until_ready()

    def empty(like: Any, shape: tuple[int, ...], name: str) -> Any:
        with jax.enable_x64(True):
            return jax.numpy.empty(shape, get_numpy_type(name), device=like.device)

    return Framework(share, empty, is_mutable=False)


def find_framework(array: Any) -> Framework:
    """With None, that of a function that takes no array."""
    if (torch := sys.modules.get("torch")) and isinstance(array, torch.Tensor):
        return describe_torch(torch, array)
    if (cupy := sys.modules.get("cupy")) and isinstance(array, cupy.ndarray):
        return describe_cupy(cupy)
    if (jax := sys.modules.get("jax")) and isinstance(array, jax.Array):
        return describe_jax(jax)
    if array is None or ((numpy := sys.modules.get("numpy")) and isinstance(array, numpy.ndarray)):
        return describe_numpy()
    raise TypeError(
        f"expected an array of PyTorch, NumPy, JAX or CuPy, but got {type(array).__name__}"
    )
