"""seed.py SOURCE FOLDER: compares the random numbers, and the seed, with Python's own integers."""

import numpy
from runner import check


def as_i64(value):
    return numpy.array(value % 2**64, "u8").view("i8")


def advance(seed):
    return (seed * 6364136223846793005 + 1442695040888963407) % 2**64


def drop(x, seed):
    keeps = [(i + 1) * seed % 2**64 < 2**63 for i in range(x.size)]
    return x * numpy.array(keeps, "f4")


x = numpy.arange(1, 1002, dtype="f4")
check("dropout", [x], [drop(drop(x, advance(0)), advance(advance(0)))])
for seed, values in ((7, x), (2**64 - 3, x[:0])):
    first, second = advance(seed), advance(advance(seed))
    check("dropout", [values, as_i64(seed)], [drop(drop(values, first), second), as_i64(second)])
check("count", [], [numpy.full(2, 1.5, "f4"), numpy.array([2.5, 3.5], "f4")])
