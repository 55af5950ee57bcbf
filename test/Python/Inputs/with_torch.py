"""`torch.compile(..., backend="selvage")`, and kernels on PyTorch's tensors."""

import copy
import unittest
import warnings
from pathlib import Path

import torch
from torch import nn
from torch._dynamo.testing import CompileCounterWithBackend
from torch.nn import functional
from torch.testing import assert_close

import selvage
from selvage.pytorch import FallbackWarning

KERNELS = Path(__file__).resolve().parents[2] / "Runtime/Inputs/kernels.mlir"


def compiled(function, backend="selvage", **options):
    return torch.compile(function, backend=backend, fullgraph=True, **options)


class Transformer(nn.Module):
    def __init__(self):
        super().__init__()
        self.words, self.places = nn.Embedding(19, 8), nn.Embedding(64, 8)
        self.norm, self.qkv, self.out = nn.LayerNorm(8), nn.Linear(8, 24), nn.Linear(8, 19)

    def forward(self, tokens):
        batch, length = tokens.shape
        x = self.words(tokens) + self.places(torch.arange(length))
        parts = self.qkv(self.norm(x)).split(8, -1)
        heads = [part.view(batch, length, 2, 4).transpose(1, 2) for part in parts]
        mixed = functional.scaled_dot_product_attention(*heads, is_causal=True)
        return self.out(functional.gelu(x + mixed.transpose(1, 2).view(batch, length, 8)))


class Case(unittest.TestCase):
    """An op that is left to PyTorch fails a test."""

    def setUp(self):
        torch.manual_seed(0)
        torch.compiler.reset()
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error", FallbackWarning)

    def check(self, function, *inputs, **options):
        """The results, their strides, and the inputs afterwards."""
        mine, eagers = copy.deepcopy(inputs), copy.deepcopy(inputs)
        results = compiled(function, **options)(*mine)
        assert_close(results, function(*eagers), check_stride=True, equal_nan=True)
        assert_close(mine, eagers, equal_nan=True)
        return mine, results


class Models(Case):
    def test_fifty_lengths_compile_once(self):
        model, backend = Transformer().eval(), CompileCounterWithBackend("selvage")
        run = compiled(model, backend)
        for length in range(5, 55):
            tokens = torch.randint(19, (1, length))
            torch._dynamo.mark_dynamic(tokens, 1)
            with torch.no_grad():
                assert_close(run(tokens), model(tokens))
        self.assertEqual(backend.frame_count, 1)

    def test_gradients_of_a_training_step(self):
        model, tokens = Transformer(), torch.randint(19, (2, 8))

        def find_loss(tokens):
            return functional.cross_entropy(model(tokens[:, :-1]).mT, tokens[:, 1:])

        weights = list(model.parameters())
        mine = torch.autograd.grad(compiled(find_loss)(tokens), weights)
        assert_close(mine, torch.autograd.grad(find_loss(tokens), weights))

    def test_gpu_kernels_in_the_emulator(self):
        self.check(lambda x: x.t().softmax(1), torch.randn(5, 7), options={"emulate": True})


class LikeEager(Case):
    def test_strided_inputs(self):
        def mix(image, sparse, wide):
            return image * 2, sparse + wide, image.sum(1)

        image = torch.randn(2, 3, 4, 5).to(memory_format=torch.channels_last)
        self.check(mix, image, torch.randn(4, 11)[1:, 1::2], torch.randn(5).expand(3, 5))

    def test_misaligned_input(self):
        x = torch.frombuffer(bytearray(21), dtype=torch.float32, offset=1).fill_(2)
        assert_close(compiled(torch.square)(x), torch.full([5], 4.0))

    def test_mutations_and_aliases(self):
        def change(x, y):
            x[:, 1:].mul_(y[:, 1:])
            z = x + 1
            return x.t(), z, z[1:, ::2], y

        (x, y), (flipped, z, part, same) = self.check(change, torch.randn(3, 5), torch.randn(3, 5))
        self.assertEqual(flipped.data_ptr(), x.data_ptr())
        self.assertEqual(part.data_ptr(), z[1].data_ptr())
        self.assertIs(same, y)

    def test_types_and_empty_tensors(self):
        def convert(x, byte, half, none):
            return x.abs().to(torch.uint8), byte > 100, byte.to(torch.int8), half.sum(), none + 1

        byte, half = torch.tensor([3, 200], dtype=torch.uint8), torch.ones(999).bfloat16()
        self.check(convert, 9 * torch.randn(5), byte, half, torch.ones(0, 3))

    def test_rotary_embedding(self):
        def rotate(x, turns):
            return torch.view_as_real(torch.view_as_complex(x.view(9, 8, 2)) * turns).flatten(1)

        self.check(rotate, torch.randn(9, 16), torch.randn(9, 8, dtype=torch.complex64))

    def test_manual_seed_repeats_dropout(self):
        run, x = compiled(lambda x: functional.dropout(x, 0.25)), torch.ones(4000).requires_grad_()
        torch.manual_seed(1)
        first, second = run(x), run(x)
        torch.manual_seed(1)
        self.assertTrue(torch.equal(run(x), first))
        self.assertFalse(torch.equal(second, first))
        self.assertAlmostEqual((first == 0).float().mean().item(), 0.25, delta=0.03)
        assert_close(torch.autograd.grad(first.sum(), x)[0], first)

    def test_one_warning_lists_the_ops_left_to_pytorch(self):
        def solve(x):
            return torch.linalg.matrix_exp(x * 2).flip(0) + torch.special.i0e(x + 1)

        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            self.check(solve, torch.randn(3, 3))
        (warning,) = [each.message for each in caught if each.category is FallbackWarning]
        ops = ["aten.linalg_matrix_exp.default", "aten.special_i0e.default"]
        self.assertEqual(sorted(warning.reasons), ops)

    def test_division_by_zero_raises(self):
        with self.assertRaisesRegex(RuntimeError, "ZeroDivisionError"):
            compiled(torch.floor_divide)(torch.tensor([4, 5]), torch.tensor([2, 0]))

    def test_unknown_option(self):
        with self.assertRaisesRegex(Exception, r"but got \['fast'\]"):
            compiled(torch.sin, options={"fast": True})(torch.ones(2))


class Kernels(Case):
    @classmethod
    def setUpClass(cls):
        cls.add = selvage.compile(KERNELS, function="add", schedule="rows")

    def test_inside_a_model_of_any_size(self):
        add, backend = self.add, CompileCounterWithBackend("selvage")
        run = compiled(lambda x: add(x.sin(), x).t() * 2, backend, dynamic=True)
        for shape in ((3, 5), (7, 2), (4, 9)):
            x = torch.randn(shape)
            assert_close(run(x), (x.sin() + x).t() * 2)
        self.assertEqual(backend.frame_count, 1)

    def test_writing_inside_a_model(self):
        write = selvage.compile(KERNELS, function="copy", schedule="none")
        x, y = torch.randn(3, 5), torch.zeros(5, 3)
        compiled(lambda x, y: write(x, y.t()))(x, y)
        assert_close(y.t(), x)

    def test_lazy_negation_is_applied(self):
        x = torch.randn(3, 5)
        assert_close(self.add(x, x._neg_view()), torch.zeros(3, 5))

    def test_no_gradient_is_lost_in_silence(self):
        add, x = self.add, torch.randn(3, 5, requires_grad=True)
        for run in (add, compiled(lambda a, b: add(a, b))):
            total = run(x, x)
            assert_close(total, 2 * x)
            with self.assertRaisesRegex(RuntimeError, "has no gradient"):
                total.backward(x)


unittest.main()
