"""Ops that are rewritten as simpler ones, before torch-mlir sees them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import torch
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

aten = torch.ops.aten
Table = dict[Any, Callable[..., Any]]


@cache
def get_decompositions() -> Table:
    return dict(get_decomposition_table())
