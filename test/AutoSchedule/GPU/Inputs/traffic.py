"""Runs kernels under the automatic schedule, checked and proved, and prints their traffic.

    traffic.py FILE KERNEL TYPE AXES KEPT FORM SIZES... [-- FLAGS]

`total f16 ijk ik static 3x50x7` sums along the middle axis. A dynamic FORM is one
function that runs at each of the SIZES.
"""

import json
import math
import subprocess
import sys
from pathlib import Path

import kernels

LEAST_WIDE = 0.9
MOST_SECTORS = 1.25


def run(path, kernel, flags):
    command = ["selvage", "run", path, "--target=emulator", "--check", "--require-proof"]
    for t in kernel.arguments:
        command += ["--input", "x".join(str(kernel.sizes[axis]) for axis in t.axes)]
    return json.loads(subprocess.check_output([*command, "--stats=-", *flags]))


def describe(kernel, results, stats):
    moved = [
        (int(width), int(width) * count)
        for key in ("global_loads", "global_stores")
        for width, count in stats[key].items()
    ]
    wide = sum(size for width, size in moved if width == 16) / max(sum(s for _, s in moved), 1)

    def count_sectors(t):
        return math.prod(kernel.sizes[axis] for axis in t.axes) * kernels.BYTES[t.element] / 32

    # A weight stays in the cache, but is counted in each block that reads it.
    table = kernel.arguments[0]
    least = sum(map(count_sectors, results)) + len(kernel.arguments) * count_sectors(table)
    sectors = stats["sectors_touched"] / max(least, 1)
    return (
        f"launches {stats['launches']}, {'wide' if wide >= LEAST_WIDE else 'narrow'},"
        f" {'dense' if sectors <= MOST_SECTORS else 'sparse'}"
        f" ({wide:.1%} in words, {sectors:.2f} times the sectors,"
        f" {stats['bank_conflicts']} bank conflicts)"
    )


def main(path, name, element, axes, kept, form, *rest):
    shapes = rest[: rest.index("--")] if "--" in rest else rest
    for shape in shapes:
        sizes = dict(zip(axes, map(int, shape.split("x")), strict=True))
        kernel = kernels.Kernel(sizes, element, form == "dynamic")
        results = getattr(kernels, name)(kernel, kernel.argument(axes), kept.strip("-"))
        Path(path).write_text(kernel.text(results))
        stats = run(path, kernel, rest[len(shapes) + 1 :])
        print(f"{name} {shape}: {describe(kernel, results, stats)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
