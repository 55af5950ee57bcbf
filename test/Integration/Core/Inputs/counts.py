"""Saves each number as a tensor<i32> in PREFIX.NUMBER.npy: counts.py PREFIX NUMBER..."""

import sys

import numpy as np

for number in sys.argv[2:]:
    np.save(f"{sys.argv[1]}.{number}.npy", np.int32(number))
