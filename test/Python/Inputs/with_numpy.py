"""`selvage.compile` on NumPy's arrays."""

import ctypes
import unittest
from functools import cache
from pathlib import Path

import ml_dtypes
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import selvage

TESTS = Path(__file__).resolve().parents[2]
KERNELS = TESTS / "Runtime/Inputs/kernels.mlir"
MATRIX = np.arange(15, dtype=np.float32).reshape(3, 5) / 8
# No C program could have a function of this name.
PAIR = """
func.func @"sum.and.square"(%x: tensor<?xbf16>) -> (tensor<?xbf16>, tensor<?xbf16>) {
  %sum = arith.addf %x, %x : tensor<?xbf16>
  %square = arith.mulf %x, %x : tensor<?xbf16>
  return %sum, %square : tensor<?xbf16>, tensor<?xbf16>
}"""
COUNTER = """
ml_program.global private mutable @count(dense<5> : tensor<i64>) : tensor<i64>
func.func @main() -> tensor<i64> {
  %old = ml_program.global_load @count : tensor<i64>
  %new = arith.addi %old, %old : tensor<i64>
  ml_program.global_store @count = %new : tensor<i64>
  return %new : tensor<i64>
}"""


@cache
def get(function, target="cpu", schedule="none"):
    return selvage.compile(KERNELS, target, schedule, function=function)


class Calls(unittest.TestCase):
    def test_dynamic_and_empty_sizes(self):
        for matrix in (MATRIX, MATRIX[1:], MATRIX[:0]):
            assert_array_equal(get("add")(matrix, matrix), 2 * matrix, strict=True)

    def test_read_only_input(self):
        frozen = MATRIX.copy()
        frozen.flags.writeable = False
        assert_array_equal(get("add")(frozen, frozen), 2 * MATRIX)
        with self.assertRaisesRegex(TypeError, "argument 1 must be a writable array"):
            get("copy")(MATRIX, frozen)

    def test_workspace(self):
        assert_allclose(get("sum_exp")(MATRIX), np.exp(MATRIX).sum(1), rtol=1e-6)

    def test_strided_memrefs_are_written_in_place(self):
        for target in ("cpu", "emulator"):
            wide = np.zeros((5, 6), np.float32)
            self.assertIsNone(get("copy", target)(MATRIX.T, wide[:, ::2]))
            assert_array_equal(wide[:, ::2], MATRIX.T)
            assert_array_equal(wide[:, 1::2], 0)

    def test_scalars(self):
        mask = np.array([True, False, True, False])
        for target in ("cpu", "emulator"):
            chosen = get("choose", target)(mask, True, 1.5, np.float32(0.5), 1, np.int64(-7))
            assert_array_equal(chosen, [0.75, -7, 0.75, -7])

    def test_results_take_their_sign_from_the_arguments(self):
        for dtype, by in ((np.uint8, 200), (np.int8, -56)):
            pixels = np.full((2, 3), 1, dtype)
            assert_array_equal(get("brighten")(pixels, by), pixels + dtype(by), strict=True)

    def test_several_results_of_a_foreign_type(self):
        x = np.array([1.5, -3], ml_dtypes.bfloat16)
        for target in ("cpu", "emulator"):
            doubled, squared = selvage.compile(PAIR, target)(x)
            self.assertEqual((doubled.tolist(), squared.tolist()), ([3, -6], [2.25, 9]))
            self.assertEqual(doubled.dtype, x.dtype)

    def test_state_is_kept_or_passed(self):
        double = selvage.compile(COUNTER)
        self.assertEqual([double(), double(), double(np.array(1)), double()], [10, 20, 2, 40])

    def test_bad_calls(self):
        add, pixels = get("add"), np.zeros((1, 3), np.uint8)
        for error, message, kernel, *arguments in (
            (TypeError, "expected 2 arguments, but got 1", add, MATRIX),
            (TypeError, "but got list", add, MATRIX, [[1.0]]),
            (TypeError, "argument 1 must be an array", add, MATRIX, MATRIX.astype(">f4")),
            (TypeError, "argument 1 must be an array", add, MATRIX, None),
            (TypeError, "argument 1 must be an integer", get("brighten"), pixels, 1.5),
            (TypeError, "argument 1 must be an integer", get("brighten"), pixels, 2**70),
            (ValueError, "256, which does not fit i8", get("brighten"), pixels, 256),
            (ValueError, "has type float64", add, MATRIX, MATRIX.astype(float)),
            (ValueError, "to be contiguous", add, MATRIX.T, MATRIX.T),
            (ValueError, r"kernels.mlir:\d+:\d+: ", add, MATRIX, MATRIX[1:]),
        ):
            with self.subTest(message), self.assertRaisesRegex(error, message):
                kernel(*arguments)


class Compiling(unittest.TestCase):
    def test_signature(self):
        self.assertEqual(
            get("brighten").arguments, (("int8", (None, 3), False), ("int8", None, False))
        )
        self.assertEqual(get("sum_exp").result_shapes((7, 9)), [(7,)])

    def test_errors_name_the_place(self):
        Path("wrong.mlir").write_text(PAIR.replace("mulf", "muli"))
        with self.assertRaisesRegex(selvage.CompileError, r"^/.*/wrong.mlir:4:13: error: "):
            selvage.compile(Path("wrong.mlir").resolve())
        with self.assertRaisesRegex(selvage.CompileError, "^<schedule>:2:.*'D'"):
            get("add", schedule='sched.schedule @s for @add {\n%d = sched.stage "D" }')
        with self.assertRaises(FileNotFoundError):
            selvage.compile("absent.mlir")
        with self.assertRaisesRegex(ValueError, "must be 'cpu', 'cuda' or 'emulator'"):
            selvage.compile(PAIR, "gpu")

    def test_schedule_explain_and_save(self):
        first = get("add", schedule="rows")
        self.assertIn("sched.parallel", first.schedule)
        again = get("add", schedule=first.schedule)
        assert_array_equal(again(MATRIX, MATRIX), 2 * MATRIX)
        self.assertIn("parallel", again.explain("--all"))
        again.save("saved.so")
        self.assertTrue(hasattr(ctypes.CDLL("./saved.so"), "add_result_shapes"))
        self.assertIn("int32_t add(", Path("saved.h").read_text())
        Path("mine.h").write_text("int mine;")
        self.assertRaises(FileExistsError, again.save, "mine.so")


unittest.main()
