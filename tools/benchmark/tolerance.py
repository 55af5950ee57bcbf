"""How far a result may be from the stored one.

The compiler decides each fusion of a multiply and an add before the emulator sees a kernel. So
a GPU must give the emulator's bits, but where the PTX has an instruction that NVIDIA leaves open.
"""

import re

import numpy as np

from elements import Array, is_float, to_numbers

#: Relative to each value, plus as much relative to a typical one.
TOLERANCES = {"f64": 1e-12, "f32": 1e-4, "f16": 2e-3, "bf16": 1.6e-2}
TOLERANCES |= {"f8E4M3FN": 0.25, "f8E5M2": 0.5}
#: A value that is subnormal has one rounding that is more than the tolerance.
LEAST = {"f64": 2.0**-1022, "f32": 2.0**-126, "f16": 2.0**-24, "bf16": 2.0**-126}
LEAST |= {"f8E4M3FN": 2.0**-9, "f8E5M2": 2.0**-16}

#: Approximations, tensor cores on floats, and a multiply that `ptxas` is free to fuse.
INEXACT = re.compile(rb"\.approx\.|\bdiv\.full\.|\bmma\.sync\S*\.f32|\bmul(\.ftz)?\.b?f\d\d")
#: An instruction that rounds to a type, and so can turn a last bit into one of its own.
ROUNDING = re.compile(rb"\b(?:cvt\.rn|(?:add|sub|mul|fma|div)(?:\.rn)?)(?:\.ftz)?\.(b?f\d\d)")


def get_tolerances(library: bytes, target: str, outputs: list[str]) -> dict[str, float]:
    """For each float type among the outputs, or for none where all must be identical."""
    if target == "cuda" and not INEXACT.search(library):
        return {}
    rounded = [TOLERANCES[element.decode()] for element in ROUNDING.findall(library)]
    if b"tanh.approx" in library:
        rounded.append(TOLERANCES["f16"])  # It has as few bits.
    return {each: max([TOLERANCES[each], *rounded]) for each in outputs if is_float(each)}


def find_wrong(got: Array, expected: Array, element: str, tolerance: float) -> Array:
    """Whether each value is wrong. Any NaN equals any other."""
    bits = f"u{got.itemsize}"
    wrong = np.asarray(got.view(bits) != expected.view(bits))
    if not is_float(element) or not wrong.any():
        return wrong
    with np.errstate(all="ignore"):
        own, wanted = (to_numbers(each, element).astype(float) for each in (got, expected))
        wrong &= ~(np.isnan(own) & np.isnan(wanted))
        if tolerance:
            finite = np.isfinite(wanted)
            # The median, since one huge value would excuse all the others.
            magnitudes = np.abs(wanted[finite & (wanted != 0)])
            scale = np.median(magnitudes) if magnitudes.size else 0
            room = np.maximum(tolerance * (np.abs(wanted) + scale), LEAST[element])
            wrong &= ~(finite & (np.abs(own - wanted) <= room))
    return wrong
