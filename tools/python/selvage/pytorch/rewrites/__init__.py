"""Ops that torch-mlir lacks or gets wrong, in terms of others that it gets right."""

from selvage.pytorch.rewrites import bytewise, elementwise, indexing, pooling, reductions
from selvage.pytorch.rewrites.table import KEPT, REWRITES, Rewrite

__all__ = [
    "KEPT",
    "REWRITES",
    "Rewrite",
    "bytewise",
    "elementwise",
    "indexing",
    "pooling",
    "reductions",
]
