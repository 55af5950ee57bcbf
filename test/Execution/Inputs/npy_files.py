"""Holds `selvage run` against NumPy's own reader and writer."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np

functions, folder = sys.argv[1], Path(sys.argv[2])
given, taken = folder / "given.npy", folder / "taken.npy"


def encode(values, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, values, version)
    return file.getvalue()


def run(function, contents):
    given.write_bytes(contents)
    taken.unlink(missing_ok=True)
    command = ["selvage", "run", functions, "--target=cpu", f"--function={function}"]
    command += [f"--input={given}", f"--output={taken}"]
    return subprocess.run(command, capture_output=True, text=True)


def expect_values(function, contents, expected):
    done = run(function, contents)
    assert done.returncode == 0, done.stderr
    found = np.load(taken)
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape), found
    assert found.tobytes() == expected.tobytes(), found


def expect_error(function, contents, message):
    done = run(function, contents)
    assert done.returncode == 1 and message in done.stderr, done.stderr
    assert done.stderr.startswith(f"{functions}:") and not taken.exists()


matrix = np.arange(6, dtype="f4").reshape(2, 3)
for form in (matrix, np.asfortranarray(matrix), matrix.astype(">f4")):
    expect_values("copy_f32", encode(form), matrix)
expect_values("copy_f32", encode(matrix, (3, 0)), matrix)
expect_values("copy_f32", encode(matrix[:0]), matrix[:0])

# bf16 has eight significant bits, and a tie goes to the even neighbour.
expect_values("copy_bf16", encode(np.float32([257, 259, -0.0])), np.float32([256, 260, -0.0]))
expect_values("copy_i1", encode(np.array([True, False])), np.array([True, False]))
pixels = np.uint8([[1, 128, 255], [4, 5, 6]])
expect_values("copy_pixels", encode(np.asfortranarray(pixels)), pixels.view("i1"))

whole = encode(matrix)
expect_error("copy_f32", encode(matrix.astype("f8")), "it holds float64, but f32")
expect_error("copy_f32", encode(matrix.astype("c8")), "it holds complex64, but f32")
expect_error("copy_f32", encode(matrix.astype("S4")), "neither bools, integers, floats nor")
expect_error("copy_f32", encode(matrix[0]), "its shape is 3, which does not fit")
expect_error("copy_pixels", encode(pixels.T), "needs a last dimension of 3")
expect_error("copy_f32", whole[:-1], "23 bytes of values are too few")
expect_error("copy_f32", whole + b"\0", "25 bytes of values are too many")
expect_error("copy_f32", whole[:20], "it ends in its header")
expect_error("copy_f32", b"", "it is not a .npy file")
expect_error("copy_f32", whole.replace(b"(2, 3)", b"(2,-3)"), "its header is not")
huge = whole.replace(b"(2, 3), }" + b" " * 18, b"(2, 3" + b"0" * 18 + b"), }")
expect_error("copy_f32", huge, "too few")
