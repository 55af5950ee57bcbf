"""Where rewrites are registered."""

from collections import defaultdict
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import torch

HALVES = (torch.float16, torch.bfloat16)

#: Takes the op and its operands. It returns NotImplemented to leave the call to the next one.
Rewrite = Callable[..., Any]
REWRITES: dict[Any, list[Rewrite]] = defaultdict(list)
KEPT: ContextVar[Any] = ContextVar("KEPT", default=None)


def rewrites(*ops: Any) -> Callable[[Rewrite], Rewrite]:
    def register(rewrite: Rewrite) -> Rewrite:
        for op in ops:
            REWRITES[op].append(rewrite)
        return rewrite

    return register


def keep(op: Any, *operands: Any, **options: Any) -> Any:
    """Calls an op as it is, from a rewrite that would otherwise take it again."""
    token = KEPT.set(op)
    try:
        return op(*operands, **options)
    finally:
        KEPT.reset(token)
