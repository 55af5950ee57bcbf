"""Writes the small models beside this file, each with an input and PyTorch's result.

They have the architectures of the published ones that `tools/benchmark models` takes, odd sizes
and seeded weights. The tests need no PyTorch; this script needs that command's packages.
"""

import sys
from pathlib import Path

import numpy
import timm.models.resnet
import torch
import transformers

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[2] / "tools" / "benchmark"))
from model_zoo import Model, OneTensor  # noqa: E402

VOCABULARY = 37
LAYERS = {"hidden_size": 24, "num_attention_heads": 3, "intermediate_size": 40}


def resnet():
    block = timm.models.resnet.BasicBlock
    net = timm.models.resnet.ResNet(block, (1, 1, 1, 1), channels=(8, 8, 8, 12), num_classes=7)
    net.conv1 = torch.nn.Conv2d(3, 6, 7, stride=2, padding=3, bias=False)
    net.bn1 = torch.nn.BatchNorm2d(6)
    narrow = timm.models.resnet.downsample_conv(6, 12, 1, stride=2)
    net.layer1 = torch.nn.Sequential(block(6, 6))
    net.layer2 = torch.nn.Sequential(block(6, 12, stride=2, downsample=narrow))
    net.layer3 = net.layer4 = torch.nn.Identity()
    return net, torch.randn(2, 3, 37, 37)


def bert():
    config = transformers.BertConfig(vocab_size=VOCABULARY, num_hidden_layers=2, **LAYERS)
    config.max_position_embeddings = 40
    inner = transformers.BertModel(config, add_pooling_layer=False)
    return OneTensor(inner), torch.randint(VOCABULARY, (1, 13))


def gpt2():
    config = transformers.GPT2Config(
        vocab_size=VOCABULARY, n_positions=40, n_embd=18, n_head=3, n_layer=1
    )
    return OneTensor(transformers.GPT2Model(config)), torch.randint(VOCABULARY, (1, 13))


def vit():
    config = transformers.ViTConfig(image_size=20, patch_size=4, num_hidden_layers=1, **LAYERS)
    inner = transformers.ViTModel(config, add_pooling_layer=False)
    return OneTensor(inner), torch.randn(2, 3, 20, 20)


def export(make, name, is_dynamic=False):
    torch.manual_seed(1)
    module, example = make()
    # Fresh norms and biases are ones and zeros, which would hide a wrong index.
    for tensor in module.eval().state_dict().values():
        if tensor.is_floating_point() and tensor.numel() > 1:
            tensor += 0.2 * torch.randn_like(tensor)
    model = Model(name, module, VOCABULARY)
    model.write_linalg(HERE / f"{name}.mlir", example, 40 if is_dynamic else None)
    with torch.no_grad():
        numpy.savez(HERE / f"{name}.npz", input=example.numpy(), result=module(example).numpy())


export(resnet, "resnet")
export(bert, "bert")
export(gpt2, "gpt2")
export(gpt2, "gpt2-dynamic", is_dynamic=True)
export(vit, "vit")
