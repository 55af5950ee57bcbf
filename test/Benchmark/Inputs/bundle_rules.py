"""What a bundle tolerates, and what it drops when it is full: bundle_rules.py BUNDLE."""

import sys
from pathlib import Path

import numpy as np

from bundle import fit, measure
from cases import Manifest
from tolerance import find_wrong, get_tolerances

for ptx, tolerance in {
    b"fma.rn.f32; mul.rn.f32; mul.lo.s32; mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32": None,
    b"ex2.approx.ftz.f32": 1e-4,
    b"mul.f32": 1e-4,
    b"mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32": 1e-4,
    b"ex2.approx.ftz.f32; cvt.rn.f16.f32": 2e-3,
}.items():
    assert get_tolerances(ptx, "cuda", ["f32", "i32"]).get("f32") == tolerance, ptx

expected = np.float32([1, 1, 1, np.nan, np.inf, 0, 1e30])
got = np.float32([1.0001, 1.001, np.nan, -np.nan, 3e38, -0.0, 1e30])
assert find_wrong(got, expected, "f32", 0).tolist() == [1, 1, 1, 0, 1, 1, 0]
assert find_wrong(got, expected, "f32", 1e-4).tolist() == [0, 1, 1, 0, 1, 0, 0]

folder = Path(sys.argv[1])
most = measure(folder) - 4096
fit(Manifest.read(folder), folder, most)
manifest = Manifest.read(folder)
assert measure(folder) <= most and manifest.cases
assert "the bundle is full" in manifest.left_out.values()
