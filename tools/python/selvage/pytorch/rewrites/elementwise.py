"""Elementwise ops, where torch-mlir mistakes zeros, NaN or large values."""

import math
from typing import Any

import torch
from torch import Tensor

from selvage.pytorch.rewrites.table import HALVES, keep, rewrites

aten = torch.ops.aten


@rewrites(aten.reciprocal.default)
def reciprocal(op: Any, x: Tensor) -> Any:
    """torch-mlir asserts that no element is zero."""
    return torch.ones_like(x) / x


@rewrites(aten.eq.Tensor)
def equal(op: Any, a: Tensor, b: Any) -> Any:
    """torch-mlir folds `x == x`, which is how `isfinite` finds NaN."""
    return (a != b).logical_not() if a.is_floating_point() else NotImplemented


@rewrites(aten.maximum.default, aten.minimum.default, aten.clamp.default)
def pass_nan(op: Any, x: Tensor, *others: Any) -> Any:
    if not x.is_floating_point():
        return NotImplemented
    return torch.where(x != x, x, keep(op, x, *others))


@rewrites(aten.fmax.default, aten.fmin.default)
def ignore_nan(op: Any, a: Tensor, b: Tensor) -> Any:
    a, b = promote(a, b)
    return torch.where((a > b if op is aten.fmax.default else a < b) | (b != b), a, b)


@rewrites(aten.polar.default)
def polar(op: Any, length: Tensor, angle: Tensor) -> Any:
    """torch-mlir does not broadcast these."""
    return keep(op, *torch.broadcast_tensors(length, angle))


@rewrites(aten.add.Tensor, aten.sub.Tensor, aten.mul.Tensor, aten.div.Tensor)
def start_with_tensor(op: Any, a: Any, b: Any, **options: Any) -> Any:
    """A dynamic size may stand where the first tensor should."""
    if isinstance(a, Tensor) or not isinstance(b, Tensor):
        return NotImplemented
    return op(promote(a, b)[0], b, **options)


@rewrites(aten.hardtanh.default)
def hardtanh(op: Any, x: Tensor, low: Any = -1, high: Any = 1) -> Any:
    return x.clamp(low, high) if x.is_floating_point() else NotImplemented


@rewrites(aten.clamp.Tensor)
def clamp(op: Any, x: Tensor, low: Tensor | None = None, high: Tensor | None = None) -> Any:
    x = x if low is None else torch.maximum(x, low)
    return x if high is None else torch.minimum(x, high)


@rewrites(aten.pow.Tensor_Scalar)
def power(op: Any, x: Tensor, exponent: Any) -> Any:
    """As PyTorch does these."""
    if isinstance(exponent, float) and abs(exponent) == 0.5:
        return x.sqrt() if exponent > 0 else x.rsqrt()
    if isinstance(exponent, int) and exponent in (2, 3) and x.dtype not in (torch.bool, *HALVES):
        return math.prod([x] * (exponent - 1), start=x)
    return NotImplemented


@rewrites(aten.gelu.default)
def gelu(op: Any, x: Tensor, *, approximate: str = "none") -> Any:
    """torch-mlir has only four digits of the tanh form's factor."""
    if approximate != "tanh":
        return NotImplemented
    wide = x.to(torch.promote_types(x.dtype, torch.float32))
    inner = math.sqrt(2 / math.pi) * (wide + 0.044715 * wide * wide * wide)
    return (0.5 * wide * (1 + inner.tanh())).to(x.dtype)


def promote(a: Any, b: Any) -> tuple[Tensor, Tensor]:
    dtype, like = torch.result_type(a, b), a if isinstance(a, Tensor) else b

    def convert(x: Any) -> Tensor:
        return x.to(dtype) if isinstance(x, Tensor) else like.new_full((), x, dtype=dtype)

    return convert(a), convert(b)


@rewrites(aten.floor_divide.default, aten.div.Tensor_mode, aten.div.Scalar_mode)
@rewrites(aten.remainder.Tensor, aten.remainder.Scalar, aten.fmod.Tensor, aten.fmod.Scalar)
def divide_integers(op: Any, a: Any, b: Any, *, rounding_mode: str | None = "floor") -> Any:
    """The processor traps on a divisor of 0, and may on -1. torch-mlir divides only with a sign."""
    dtype = torch.result_type(a, b)
    if dtype.is_floating_point or dtype.is_complex or rounding_mode is None:
        return NotImplemented
    may_be_zero = not isinstance(b, int) or b == 0
    a, b = promote(a, b)
    if may_be_zero:
        aten._assert_async.msg((b == 0).any().logical_not(), "ZeroDivisionError")
    if dtype == torch.uint8:
        a, b = a.short(), b.short()
    harmless = torch.where((b == 0) | (b == -1), 1, b)
    if op.overloadpacket in (aten.fmod, aten.remainder):
        return keep(op.overloadpacket.Tensor, a, harmless).to(dtype)
    quotient = keep(aten.div.Tensor_mode, a, harmless, rounding_mode=rounding_mode)
    return torch.where(b == -1, a * -1, quotient).to(dtype)


@rewrites(aten.fmod.Tensor, aten.fmod.Scalar)
def fmod(op: Any, a: Tensor, b: Any) -> Any:
    """torch-mlir's `remainder` is exact, but this it takes from a rounded quotient."""
    a, b = promote(a, b)
    rest = a.abs().remainder(b.abs())
    return torch.where(a < 0, -rest, rest)


@rewrites(aten.floor_divide.default, aten.div.Tensor_mode, aten.div.Scalar_mode)
def floor_divide(op: Any, a: Tensor, b: Any, *, rounding_mode: str | None = "floor") -> Any:
    """1 // 0.1 is 9, although the quotient rounds to 10."""
    if rounding_mode != "floor" or not torch.result_type(a, b).is_floating_point:
        return NotImplemented
    a, b = promote(a, b)
    rest = a.fmod(b)
    is_rounded_up = (rest != 0) & ((rest < 0) != (b < 0))
    return torch.where(b == 0, a / b, ((a - rest) / b).round() - is_rounded_up.to(a.dtype))
