"""Ops on values that PyTorch's own samples lack: NaN, infinities, ties and wide integers."""

import sys
import warnings

import torch
from torch.nn import functional as F

from selvage.pytorch import FallbackWarning

NAN, INF = float("nan"), float("inf")
REALS = torch.tensor([NAN, -INF, -90, -2.5, -1, -0.0, 0, 1e-6, 0.5, 1, 1.5, 2.5, 3, 30, 100, INF])
WHOLES = torch.tensor([-(2**40) - 1, -7, -2, -1, 1, 2, 3, 2**40 + 1])
BYTES = torch.tensor([1, 2, 3, 100, 127, 128, 200, 255], dtype=torch.uint8)


def call_each(names, *operands):
    return {
        name: (getattr(torch, name, None) or getattr(F, name))(*operands) for name in names.split()
    }


def pair_up(values):
    return values.repeat_interleave(len(values)), values.repeat(len(values))


def on_reals(x):
    return call_each(
        "relu relu6 hardtanh hardswish hardsigmoid leaky_relu elu selu silu mish softplus"
        " softshrink sigmoid tanh sinh cosh asinh acosh atanh expm1 log1p erf sign round trunc"
        " logsigmoid frac reciprocal rsqrt logit isinf isfinite nan_to_num logical_not",
        x,
    ) | {
        "clamp": x.clamp(-1, 2),
        "bool": x.bool(),
        "squared": x**2,
        "root": x**0.5,
        "power of two": 2**x,
        "gelu": F.gelu(x, approximate="tanh"),
    }


def on_real_pairs(a, b):
    return call_each(
        "maximum minimum fmax fmin clamp_min clamp_max eq ne lt le gt ge pow atan2 fmod remainder"
        " floor_divide logaddexp xlogy isclose logical_and",
        a,
        b,
    )


def on_real_rows(a, b):
    rows = torch.stack([a, b, b], 1)
    return call_each(
        "amax amin argmax argmin max min any all logsumexp softmax cumsum", rows, 1
    ) | {
        "sort": rows.sort(stable=True, descending=True),
        "topk": rows.topk(2).values,
        "pool": F.max_pool2d(rows[None], (1, 3), return_indices=True),
    }


def on_integers(a, b):
    return call_each(
        "add sub mul div floor_divide remainder fmod maximum lt ge bitwise_and bitwise_xor", a, b
    ) | {
        "trunc": torch.div(a, b, rounding_mode="trunc"),
        "halved": a // 2,
        "modulo": a % 3,
        "shifted": a >> 1,
        "squared": a**2,
        "clamp": a.clamp(2, 120),
        "above": a > 2.5,
        "abs": a.abs(),
        "relu": a.relu(),
        "sum": a.sum(),
        "cumsum": a.cumsum(0),
        "max": a.max(0),
        "sort": a.sort().values,
        "double": a.double(),
    }


warnings.simplefilter("error", FallbackWarning)
faults = 0
for function, inputs in (
    (on_reals, [REALS]),
    (on_real_pairs, pair_up(REALS)),
    (on_real_rows, pair_up(REALS)),
    (on_integers, pair_up(WHOLES)),
    (on_integers, pair_up(BYTES)),
):
    results = torch.compile(function, backend="selvage", fullgraph=True, dynamic=False)(*inputs)
    for name, expected in function(*inputs).items():
        try:
            torch.testing.assert_close(results[name], expected, equal_nan=True)
        except AssertionError as error:
            faults += 1
            print(f"{name} of {inputs[0].dtype}:", *str(error).split())
sys.exit(faults)
