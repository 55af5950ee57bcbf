"""The speed suite: which file of kernels/ is run at which sizes.

Each file has dynamic sizes. Its static form is what upstream's canonicalizer makes of it
when it is called with static ones, so that the two cannot differ.
"""

import math
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Shape = tuple[int, ...]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FORMS = ("static", "dynamic")
SECTOR_BYTES = 32
ELEMENT_BYTES = {
    **{"i1": 1, "i8": 1, "i16": 2, "i32": 4, "i64": 8},
    **{"f16": 2, "bf16": 2, "f32": 4, "f64": 8, "f8E4M3FN": 1, "f8E5M2": 1},
}

# From a kernel's sizes to the shapes of its inputs, and then of its result.
SHAPES: dict[str, Callable[..., list[Shape]]] = {
    "add": lambda n: [(n,), (n,), (n,)],
    "argmax": lambda m, n: [(m, n), (m,)],
    "attention_f32": lambda heads, tokens: [(heads, tokens, 64)] * 4,
    "bias_gelu": lambda m, n: [(m, n), (n,), (m, n)],
    "causal_f16": lambda heads, tokens: [(heads, tokens, 64)] * 4,
    "col_cumsum": lambda m, n: [(m, n), (m, n)],
    "col_sum": lambda m, n: [(m, n), (n,)],
    "cumsum": lambda m, n: [(m, n), (m, n)],
    "embedding_bag": lambda m, n, count, bags: [(m, n), (count,), (bags + 1,), (bags, n)],
    "gemv": lambda m, n: [(m, n), (n,), (m,)],
    "index_add": lambda m, n, count: [(m, n), (count, 1), (count, 1, n), (m, n)],
    "layer_norm": lambda m, n: [(m, n), (n,), (n,), (m, n)],
    "matmul_f16": lambda m, n, k: [(m, k), (k, n), (m, n)],
    "matmul_f32": lambda m, n, k: [(m, k), (k, n), (m, n)],
    "packed_f16": lambda tokens, heads, count: [
        *[(tokens, heads, 64)] * 3,
        (count + 1,),
        (tokens, heads, 64),
    ],
    "rgb_add": lambda m, n: [(m, n, 3), (3,), (m, n, 3)],
    "rgb_planar": lambda m, n: [(m, n, 3), (3,), (3,), (3, m, n)],
    "rms_norm": lambda m, n: [(m, n), (n,), (m, n)],
    "row_max": lambda m, n: [(m, n), (m,)],
    "row_sum": lambda m, n: [(m, n), (m,)],
    "slice": lambda m, n: [(m, n), (m, n - 1)],
    "softmax": lambda m, n: [(m, n), (m, n)],
    "sort": lambda m, n: [(m, n), (m, n)],
    "top_10": lambda m, n: [(m, n), (m, 10)],
    "top_50": lambda m, n: [(m, n), (m, 50)],
    "total_sum": lambda n: [(n,), ()],
    "transpose": lambda m, n: [(m, n), (n, m)],
}


@dataclass(frozen=True)
class Tensor:
    shape: Shape
    element: str

    @property
    def bytes(self) -> int:
        return math.prod(self.shape) * ELEMENT_BYTES[self.element]

    @property
    def type(self) -> str:
        return f"tensor<{'x'.join([*map(str, self.shape), self.element])}>"


@dataclass(frozen=True)
class Kernel:
    name: str
    #: The name of its file, and of the function in it.
    computation: str
    sizes: Shape
    #: As ragged as `sizes`, and small enough for the emulator.
    small_sizes: Shape
    #: Where a quarter of the rows of `sizes` does not suit the CPU.
    cpu_sizes: Shape | None = None

    @property
    def path(self) -> Path:
        return HERE / "kernels" / f"{self.computation}.mlir"

    def tensors(self, sizes: Shape) -> list[Tensor]:
        """The inputs, and then the result."""
        shapes = SHAPES[self.computation](*sizes)
        return [
            Tensor(shape, kind.rpartition("x")[2])
            for shape, kind in zip(shapes, self._tensor_kinds(), strict=True)
        ]

    def input_flags(self, sizes: Shape) -> list[str]:
        """For `selvage run` and `selvage bench`."""
        return ["--input=" + "x".join(map(str, each.shape)) for each in self.tensors(sizes)[:-1]]

    def source(self, form: str, sizes: Shape) -> str:
        """A module whose one public function is the kernel."""
        text = self.path.read_text()
        if form == "dynamic":
            return text
        text = text.replace(f"func.func @{self.computation}", "func.func private @dynamic")
        return subprocess.check_output(
            ["selvage-opt", "--inline", "--canonicalize"],
            input=text + self._static_caller(sizes),
            text=True,
        )

    def _tensor_kinds(self) -> list[str]:
        """Such as `?x3xi8`, for each tensor of the function's signature."""
        signature = self.path.read_text().partition("func.func")[2].partition("{")[0]
        return re.findall(r"tensor<(.*?)>", signature)

    def _static_caller(self, sizes: Shape) -> str:
        *inputs, result = [each.type for each in self.tensors(sizes)]
        *taken, given = [f"tensor<{kind}>" for kind in self._tensor_kinds()]
        arguments = ", ".join(f"%in{i}: {kind}" for i, kind in enumerate(inputs))
        operands = ", ".join(f"%cast{i}" for i in range(len(inputs)))
        casts = "\n".join(
            f"%cast{i} = tensor.cast %in{i} : {static} to {dynamic}"
            for i, (static, dynamic) in enumerate(zip(inputs, taken, strict=True))
        )
        return f"""
            func.func @{self.computation}({arguments}) -> {result} {{
              {casts}
              %given = call @dynamic({operands}) : ({", ".join(taken)}) -> {given}
              %result = tensor.cast %given : {given} to {result}
              return %result : {result}
            }}"""


ROUND = [
    Kernel("add", "add", (2**26,), (2**16,)),
    Kernel("bias_gelu", "bias_gelu", (16384, 8192), (16, 8192)),
    Kernel("row_sum", "row_sum", (16384, 8192), (16, 8192)),
    Kernel("total_sum", "total_sum", (2**27,), (2**18,)),
    Kernel("softmax", "softmax", (32768, 4096), (16, 4096)),
    Kernel("rms_norm", "rms_norm", (32768, 4096), (16, 4096)),
    Kernel("transpose", "transpose", (16384, 8192), (512, 256)),
    Kernel("gemv", "gemv", (16384, 16384), (16, 16384)),
]
RAGGED = [
    Kernel("slice_odd", "slice", (16384, 8193), (16, 8193)),
    Kernel("bias_gelu_odd", "bias_gelu", (16384, 8191), (16, 8191)),
    Kernel("rgb_add", "rgb_add", (8191, 8191), (127, 511)),
    Kernel("rgb_planar", "rgb_planar", (8191, 8191), (127, 511)),
    Kernel("row_sum_odd", "row_sum", (16383, 8191), (15, 8191)),
    Kernel("row_max_17", "row_max", (8000009, 17), (8009, 17)),
    Kernel("col_sum_odd", "col_sum", (32771, 4099), (131, 4099)),
    Kernel("argmax_odd", "argmax", (4096, 50257), (8, 50257)),
    Kernel("softmax_odd", "softmax", (4096, 50257), (8, 50257)),
    Kernel("layer_norm_odd", "layer_norm", (32768, 4099), (16, 4099)),
    Kernel("transpose_odd", "transpose", (16383, 8191), (1023, 511)),
    Kernel("gemv_odd", "gemv", (16383, 16381), (15, 16381)),
]
MATMULS = [
    Kernel("matmul_f32", "matmul_f32", (4096, 4096, 4096), (128, 128, 64)),
    Kernel("matmul_f32_odd", "matmul_f32", (4095, 4097, 4093), (127, 129, 61)),
    Kernel("matmul_f16", "matmul_f16", (4096, 4096, 4096), (128, 128, 64)),
    Kernel("matmul_f16_odd", "matmul_f16", (4095, 4097, 4093), (127, 129, 61)),
]
ATTENTION = [
    Kernel("attention_f32", "attention_f32", (64, 2048), (1, 128), (8, 1024)),
    Kernel("attention_f32_odd", "attention_f32", (768, 197), (1, 97), (48, 197)),
    Kernel("causal_f16", "causal_f16", (128, 4096), (1, 128), (8, 1024)),
    Kernel("causal_f16_odd", "causal_f16", (128, 3001), (1, 97), (8, 1001)),
    Kernel("packed_f16", "packed_f16", (65537, 16, 131), (97, 1, 3), (4099, 8, 23)),
]
SORTS = [
    Kernel("sort", "sort", (4096, 1000), (3, 1000)),
    Kernel("sort_long", "sort", (1, 10**6), (1, 5003)),
    Kernel("top_10", "top_10", (16384, 1000), (3, 1000)),
    Kernel("top_50", "top_50", (256, 50257), (2, 5003)),
    Kernel("top_50_long", "top_50", (1, 10**6), (1, 20011)),
]
#: Those that an algorithm computes. Their peer on the CPU is PyTorch.
IRREGULAR = [
    *ATTENTION,
    Kernel("cumsum_odd", "cumsum", (16383, 4099), (3, 4099)),
    Kernel("cumsum_long", "cumsum", (1, 2**26 + 3), (1, 2**16 + 3), (1, 2**24 + 3)),
    Kernel("col_cumsum_odd", "col_cumsum", (16383, 4099), (67, 1027)),
    *SORTS,
    Kernel("index_add", "index_add", (2**18, 256, 2**16), (1024, 256, 256), (2**15, 256, 2**14)),
    Kernel(
        "embedding_bag",
        "embedding_bag",
        (2**20, 128, 2**20, 2**15),
        (1024, 128, 1024, 32),
        (2**18, 128, 2**18, 2**13),
    ),
    Kernel(
        "embedding_bag_odd",
        "embedding_bag",
        (2000003, 67, 2000003, 100003),
        (997, 67, 997, 53),
        (100003, 67, 200003, 10007),
    ),
]
KERNELS = {kernel.name: kernel for kernel in ROUND + RAGGED + MATMULS + IRREGULAR}
