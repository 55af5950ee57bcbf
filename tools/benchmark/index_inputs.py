"""The inputs of the suite that cannot be any random numbers: indices, and sorted offsets."""

import numpy as np
from numpy.typing import NDArray

from suite import Kernel, Shape


def draw_index_inputs(kernel: Kernel, sizes: Shape) -> dict[int, NDArray[np.int64]]:
    """By their positions among the inputs."""
    random = np.random.default_rng(0)

    def draw_offsets(length: int, parts: int) -> NDArray[np.int64]:
        return np.sort([0, *random.integers(0, length, parts - 1), length])

    if kernel.computation == "embedding_bag":
        rows, _, count, bags = sizes
        offsets = draw_offsets(count, bags)
        return {1: random.integers(0, rows, count), 2: offsets}
    if kernel.computation == "packed_f16":
        tokens, _, count = sizes
        return {3: draw_offsets(tokens, count)}
    if kernel.computation == "index_add":
        rows, _, count = sizes
        return {1: random.integers(0, rows, (count, 1))}
    return {}


def save_index_inputs(kernel: Kernel, sizes: Shape, folder: str) -> dict[int, str]:
    """The same, as the paths of new .npy files."""
    paths = {}
    for position, values in draw_index_inputs(kernel, sizes).items():
        paths[position] = f"{folder}/{position}.npy"
        np.save(paths[position], values)
    return paths
