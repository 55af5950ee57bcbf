"""Converts every value of each 8-bit float, every tie between two, and each tie's neighbours.

float8_conversions.py FOLDER [FLAGS...] passes the flags on to `selvage run`.
"""

import sys
from pathlib import Path

from oracle import FLOATS, INF, NAN
from special_values import compare_ops, conversions

BYTES = [name for name, form in FLOATS.items() if form.bits == 8]


def finite_sizes(form):
    size = 0.0
    while size <= form.largest:
        yield size
        size += form.ulp(size)


def operands(t):
    own = FLOATS[t]
    sizes = {*finite_sizes(own), own.round(INF)} if t in BYTES else {own.largest, own.ulp(0), INF}
    for narrow in (FLOATS[name] for name in BYTES if t not in BYTES):
        for size in finite_sizes(narrow):
            for edge in (size, size + narrow.ulp(size) / 2, size + narrow.ulp(size)):
                sizes |= {own.round(edge + k * own.ulp(edge)) for k in (-1, 0, 1)}
    return [(sign * size,) for size in [*sorted(sizes), NAN] for sign in (1, -1)]


def main(folder, *flags):
    Path(folder).mkdir(exist_ok=True)
    faults = []
    for t in FLOATS:
        ops = [op for op in conversions(t) if t in BYTES or op.type in BYTES]
        faults += compare_ops(t, {"x": t}, operands(t), ops, Path(folder), flags)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
