"""Ops that torch-mlir lacks or gets wrong, in terms of others that it gets right."""

from selvage.pytorch.rewrites import (
    bytewise,
    convolution,
    elementwise,
    indexing,
    pooling,
    reductions,
    sampling,
)
from selvage.pytorch.rewrites.table import KEPT, REWRITES, Rewrite

__all__ = [
    "KEPT",
    "REWRITES",
    "Rewrite",
    "bytewise",
    "convolution",
    "elementwise",
    "indexing",
    "pooling",
    "reductions",
    "sampling",
]
