"""Calls a library at three sizes, and then wrongly.

pip install apache-tvm-ffi numpy
selvage compile softmax.mlir --target cpu --emit shared
python3 main.py
"""

import numpy as np
import tvm_ffi

softmax = tvm_ffi.load_module("./softmax.so").softmax

for shape in [(1, 2), (7, 3), (40, 101)]:
    x = np.random.default_rng(0).standard_normal(shape, dtype=np.float32)
    y = np.empty_like(x)
    softmax(x, y)
    np.testing.assert_allclose(y, np.exp(x) / np.exp(x).sum(1, keepdims=True), rtol=1e-5)
    print(shape, "is right")

for wrong in [x.astype(np.float64), x[:5], np.asfortranarray(x)]:
    try:
        softmax(wrong, y)
    except ValueError as error:
        print("refused:", error)
