"""The benchmark's rounding to 8-bit floats, against exact arithmetic."""

import numpy as np
from float8_conversions import BYTES, operands
from oracle import FLOATS

from elements import from_numbers, to_numbers

numbers = [x for (x,) in operands("f64")]
for element in BYTES:
    got = to_numbers(from_numbers(np.array(numbers), element), element).tolist()
    assert repr(got) == repr([FLOATS[element].round(x) for x in numbers]), element
