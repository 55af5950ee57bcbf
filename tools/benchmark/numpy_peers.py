"""The suite as a NumPy user would write it. Its results are the reference on the CPU."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf

Array = NDArray[Any]

EPSILON = 1e-5


def widen(x: Array) -> Array:
    return x.astype(np.float32)


def bias_gelu(x: Array, bias: Array, out: Array) -> None:
    z = widen(x) + widen(bias)
    out[...] = z * 0.5 * (1 + erf(z * 0.5**0.5))


def layer_norm(x: Array, weight: Array, bias: Array, out: Array) -> None:
    centred = widen(x)
    centred -= centred.mean(1, keepdims=True)
    centred /= np.sqrt(np.square(centred).mean(1, keepdims=True) + EPSILON)
    out[...] = centred * widen(weight) + widen(bias)


def rms_norm(x: Array, weight: Array, out: Array) -> None:
    wide = widen(x)
    wide /= np.sqrt(np.square(wide).mean(1, keepdims=True) + EPSILON)
    out[...] = wide * widen(weight)


def softmax(x: Array, out: Array) -> None:
    wide = widen(x)
    wide -= wide.max(1, keepdims=True)
    np.exp(wide, out=wide)
    out[...] = wide / wide.sum(1, keepdims=True)


def rgb_planar(image: Array, scale: Array, shift: Array, out: Array) -> None:
    for channel, plane in enumerate(out):
        plane[...] = image[..., channel].view(np.uint8) * scale[channel] + shift[channel]


#: Each takes the inputs, and then the array for the result.
COMPUTATIONS: dict[str, Callable[..., object]] = {
    "add": np.add,
    "argmax": lambda x, out: x.argmax(1, out=out),
    "bias_gelu": bias_gelu,
    "col_sum": lambda x, out: x.sum(0, out=out),
    "gemv": lambda a, x, out: np.copyto(out, widen(a) @ widen(x)),
    "layer_norm": layer_norm,
    "matmul_f32": np.matmul,
    "rgb_add": np.add,
    "rgb_planar": rgb_planar,
    "rms_norm": rms_norm,
    "row_max": lambda x, out: x.max(1, out=out),
    "row_sum": lambda x, out: x.sum(1, out=out),
    "slice": lambda x, out: np.copyto(out, x[:, 1:]),
    "softmax": softmax,
    "total_sum": lambda x, out: x.sum(out=out),
    "transpose": lambda x, out: np.copyto(out, x.T),
}
