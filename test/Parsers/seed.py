"""Writes libFuzzer's first inputs: seed.py syntax|npy FOLDER."""

import re
import sys
from pathlib import Path

import numpy as np

kind, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)

if kind == "npy":
    for dtype in ["?", "<i2", ">u2", "<f4", ">f8", "i1"]:
        for shape in [(), (0, 3), (2, 2, 3)]:
            for order in "CF":
                array = np.ones(shape, dtype, order)
                np.save(folder / f"{array.dtype.name}-{len(shape)}-{order}.npy", array)
else:
    # Each function and schedule of the dialects' tests that has no other dialect.
    for path in (Path(__file__).parents[1] / "Dialect").rglob("*.mlir"):
        text = re.sub(r"\s*//.*", "", path.read_text())
        ops = re.findall(r"^(?:func\.func|sched\.schedule) .*?^}", text, re.S | re.M)
        for number, op in enumerate(ops):
            if not re.search(r"\b(linalg|tensor|memref|gpu|vector|math|scf)\.", op):
                target = re.search(r" for (@\w+)", op)
                head = f"func.func {target[1]}() {{ return }}\n" if target else ""
                (folder / f"{path.stem}-{number}.mlir").write_text(head + op)
