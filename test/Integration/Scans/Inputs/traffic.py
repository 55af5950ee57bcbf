"""Holds the emulator's counts of cumulative sums to their targets: traffic.py SUITE."""

import json
import subprocess
import sys

sys.path.append(sys.argv[1])
from suite import SECTOR_BYTES, Kernel

for rows, columns, axis in (3, 4099, 1), (1, 70001, 1), (1001, 17, 1), (37, 515, 0), (9001, 3, 0):
    sizes = rows, columns
    source = Kernel("", "cumsum" if axis else "col_cumsum", sizes, sizes).source("static", sizes)
    command = ["selvage", "run", "-", "--check", "--require-proof", "--stats=-"]
    stats = json.loads(subprocess.check_output(command, input=source, text=True))
    moved = [
        (int(width), int(width) * count)
        for key in ("global_loads", "global_stores")
        for width, count in stats[key].items()
    ]
    wide = sum(size for width, size in moved if width == 16) / sum(size for _, size in moved)
    traffic = stats["sectors_touched"] * SECTOR_BYTES / (rows * columns * 8)
    print(f"{rows}x{columns} along {axis}: {stats['launches']} launches, {wide:.3f}, {traffic:.3f}")
    assert wide >= 0.9
    assert traffic <= (1.6 if stats["launches"] > 1 else 1.1)
