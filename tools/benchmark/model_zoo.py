"""Published models, by name, and their exports for Selvage and ONNX Runtime."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

NAMES = (
    "timm/resnet18.a1_in1k",
    "sentence-transformers/all-MiniLM-L6-v2",
    "distilbert/distilgpt2",
    "google/vit-base-patch16-224",
)
TOKENS, MOST_TOKENS = 77, 512
IMAGE = (3, 224, 224)


class OneTensor(torch.nn.Module):  # type: ignore[misc]
    """A model of `transformers`, as a function from a tensor to its last hidden state."""

    def __init__(self, inner: Any) -> None:
        super().__init__()
        self.inner = inner
        self.is_decoder = any(getattr(layer, "is_causal", False) for layer in inner.modules())
        inner.config.use_cache = False
        # torch-mlir looks for each buffer in the state dict.
        for layer in inner.modules():
            layer._non_persistent_buffers_set = set()

    def forward(self, batch: torch.Tensor) -> torch.Tensor:
        masks = {} if batch.is_floating_point() else {"attention_mask": torch.ones_like(batch)}
        return self.inner(batch, **masks).last_hidden_state


@dataclass(frozen=True)
class Model:
    name: str
    module: torch.nn.Module
    #: Of a model that reads text.
    vocabulary: int | None

    @staticmethod
    def load(name: str) -> "Model":
        if name.startswith("timm/"):
            import timm

            return Model(name, timm.create_model("hf_hub:" + name, pretrained=True).eval(), None)
        import transformers

        inner = transformers.AutoModel.from_pretrained(name, dtype=torch.float32)
        return Model(name, OneTensor(inner).eval(), getattr(inner.config, "vocab_size", None))

    def make_input(self, batch: int) -> torch.Tensor:
        seeded = torch.Generator().manual_seed(batch)
        if self.vocabulary is None:
            return torch.randn((batch, *IMAGE), generator=seeded)
        return torch.randint(self.vocabulary, (batch, TOKENS), generator=seeded)

    def write_linalg(self, path: Path, example: torch.Tensor, most_tokens: int | None) -> None:
        """With `most_tokens`, the length of the text is dynamic."""
        from torch_mlir import fx

        module = copy.deepcopy(self.module)
        # In a batch, torch-mlir's expansion of fused attention leaves strides that GPT-2 refuses.
        if isinstance(module, OneTensor) and module.is_decoder and len(example) > 1:
            module.inner.set_attn_implementation("eager")
        length = torch.export.Dim("length", min=2, max=most_tokens)
        linalg = fx.export_and_import(
            module,
            example,
            func_name="model",
            output_type="linalg-on-tensors",
            dynamic_shapes=[{1: length}] if most_tokens else None,
        )
        with path.open("w") as text:
            linalg.operation.print(file=text)

    def write_onnx(self, path: Path, example: torch.Tensor) -> None:
        torch.onnx.export(
            self.module, (example,), path, input_names=["input"], external_data=False, verbose=False
        )
