"""One entry of a function's signature."""

from typing import NamedTuple


class Operand(NamedTuple):
    #: As NumPy and PyTorch name it, such as "float32".
    dtype: str
    #: None for a scalar. A size that is dynamic is None too.
    shape: tuple[int | None, ...] | None
    is_written: bool
