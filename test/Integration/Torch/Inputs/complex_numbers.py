"""complex_numbers.py SOURCE FOLDER: compares each function with NumPy."""

import numpy
from runner import check, run

random = numpy.random.default_rng(1)


def draw(*shape, dtype="c8"):
    return (random.standard_normal(shape) + 1j * random.standard_normal(shape)).astype(dtype)


x, turns = draw(67, 5), draw(67, 5)
stored = numpy.asfortranarray(turns).astype(">c8")
check("rotate", [x.view("f4"), stored], [(x * turns).view("f4")])
assert "holds float32, but" in run("rotate", "cpu", [x.view("f4"), turns.real], 1).stderr

x, weights = draw(5, 3), numpy.arange(12, dtype="f4").view("c8").reshape(3, 2)
check("layer", [x], [x @ weights, x.sum(1) + numpy.complex64(1 - 2j)])

z, w = draw(37, dtype="c16"), draw(37, dtype="c16")
root = numpy.sqrt(z / w.conj())
check("functions", [z, w], [root, abs(root)])

z = numpy.arange(24, dtype="f4").view("c8").reshape(3, 4)
both = numpy.hstack([z.T, z.T[:, 1:]])
check("moves", [z, numpy.array(True)], [numpy.vstack([numpy.full((1, 5), 1 + 2j, "c8"), both])])
