"""What each arith and math op gives, in fractions and whole numbers. Nothing here is Selvage's."""

import math
import operator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

INF, NAN = math.inf, math.nan


class Format(NamedTuple):
    digits: int
    lowest: int  # The exponent of the least normal number.
    bits: int
    has_infinity: bool = True  # Otherwise the top exponent holds numbers, and one NaN.

    @property
    def largest(self):
        if not self.has_infinity:
            return math.ldexp(2 - 2.0 ** (2 - self.digits), 2 - self.lowest)
        return math.ldexp(2 - 2.0 ** (1 - self.digits), 1 - self.lowest)

    def ulp(self, x):
        exponent = math.frexp(x)[1] - 1 if x else self.lowest
        return math.ldexp(1, max(exponent, self.lowest) + 1 - self.digits)

    def round(self, x, mode="to_nearest_even"):
        beyond = INF if self.has_infinity else NAN
        if isinstance(x, float) and (x == 0 or not math.isfinite(x)):
            return math.copysign(beyond, x) if math.isinf(x) else x
        size, sign = abs(Fraction(x)), -1 if x < 0 else 1
        exponent = size.numerator.bit_length() - size.denominator.bit_length()
        exponent -= size < Fraction(2) ** exponent
        gap = Fraction(2) ** (max(exponent, self.lowest) + 1 - self.digits)
        steps, rest = divmod(size, gap)
        leans_out = {"upward": sign > 0, "downward": sign < 0, "toward_zero": False}.get(mode)
        if leans_out is None:
            steps += 2 * rest > gap or (
                2 * rest == gap and (mode == "to_nearest_away" or steps % 2)
            )
        else:
            steps += leans_out and rest > 0
        if steps * gap > self.largest:
            return sign * (self.largest if leans_out is False else beyond)
        return math.copysign(steps * gap, sign)


FLOATS = {
    "f8E4M3FN": Format(4, -6, 8, has_infinity=False),
    "f8E5M2": Format(3, -14, 8),
    "f16": Format(11, -14, 16),
    "bf16": Format(8, -126, 16),
    "f32": Format(24, -126, 32),
    "f64": Format(53, -1022, 64),
}
WIDTHS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64}


def wide(function, *operands):
    """In NumPy's widest float, which follows IEEE 754 where Python would raise."""
    with np.errstate(all="ignore"):
        return float(function(*map(np.longdouble, operands)))


def exact(function, *operands):
    """A fraction, or a float for what fractions lack: infinities, NaN and the sign of zero."""
    if all(map(math.isfinite, operands)):
        try:
            return function(*map(Fraction, operands)) or wide(function, *operands)
        except ZeroDivisionError:
            pass
    return wide(function, *operands)


def whole(function):
    return lambda x: math.copysign(function(Fraction(x)), x) if math.isfinite(x) else x


def sqrt(x):
    if not 0 < x < INF:
        return wide(np.sqrt, x)
    scale = 2**600
    return Fraction(math.isqrt(int(Fraction(x) * scale**2)), scale)


def extremum(pick, propagates):
    def apply(x, y):
        if math.isnan(x) or math.isnan(y):
            return NAN if propagates else y if math.isnan(x) else x
        if x == y == 0 and not propagates:
            return None
        return pick(x, y, key=lambda it: (it, math.copysign(1, it)))

    return apply


def power(x, y):
    # The C library's widest `pow` gives inf for -inf to the -2^63.
    return math.pow(x, y) if math.isinf(x) else wide(np.power, x, y)


def fpowi(x, n):
    size = wide(np.power, abs(x), n)
    return math.copysign(size, x) if n % 2 else size


def signed(n, width):
    return (n + 2 ** (width - 1)) % 2**width - 2 ** (width - 1)


def to_integer(x, width, is_signed):
    """Out of range, as docs/FastMath.md states it."""
    if not is_signed and width == 64 and 0 <= x < 2**64:
        return int(x)
    limit = 2**31 if width < 32 or (width == 32 and is_signed) else 2**63
    return int(x) if abs(x) < limit else -limit


def ipowi(x, n, width):
    if n >= 0:
        return pow(x, n, 2**width)
    return None if x == 0 else x ** (n % 2) if abs(x) == 1 else 0


# These are rounded once. None stands for a result that the op leaves open.
EXACT_UNARY = {
    "arith.negf": operator.neg,
    "math.absf": abs,
    "math.ceil": whole(math.ceil),
    "math.floor": whole(math.floor),
    "math.round": whole(lambda x: int(abs(x) + Fraction(1, 2))),
    "math.roundeven": whole(round),
    "math.sqrt": sqrt,
    "math.trunc": whole(int),
}
EXACT_BINARY = {
    "arith.addf": lambda x, y: exact(operator.add, x, y),
    "arith.subf": lambda x, y: exact(operator.sub, x, y),
    "arith.mulf": lambda x, y: exact(operator.mul, x, y),
    "arith.divf": lambda x, y: exact(operator.truediv, x, y),
    "arith.remf": lambda x, y: wide(np.fmod, x, y),
    "arith.maximumf": extremum(max, True),
    "arith.minimumf": extremum(min, True),
    "arith.maxnumf": extremum(max, False),
    "arith.minnumf": extremum(min, False),
    "math.copysign": lambda x, y: None if math.isnan(y) else math.copysign(x, y),
}
# These may be a few ulps off.
FUNCTIONS = {
    **{f.__name__: f for f in (np.cbrt, np.cos, np.cosh, np.exp, np.exp2, np.expm1, np.log)},
    **{f.__name__: f for f in (np.log10, np.log1p, np.log2, np.sin, np.sinh, np.tan, np.tanh)},
    **{f"a{f}": getattr(np, f"arc{f}") for f in ("cos", "cosh", "sin", "sinh", "tan", "tanh")},
    "erf": math.erf,
    "erfc": math.erfc,
    "rsqrt": lambda x: 1 / np.sqrt(x),
}
ORDERS = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}

# On signed operands, and on unsigned ones. The result wraps.
SIGNED = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    "maxsi": max,
    "minsi": min,
}
UNSIGNED = {"maxui": max, "minui": min}
SIGNED_DIVISIONS = {
    "divsi": lambda x, y: int(Fraction(x, y)),
    "remsi": lambda x, y: x - y * int(Fraction(x, y)),
    "ceildivsi": lambda x, y: -(-x // y),
    "floordivsi": operator.floordiv,
}
UNSIGNED_DIVISIONS = {
    "divui": operator.floordiv,
    "remui": operator.mod,
    "ceildivui": lambda x, y: -(-x // y),
}
