"""What the training of both networks has in common."""

import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from companion.learning.ocr import Image
from companion.learning.windows import as_input

Pair = int | tuple[int, int]


def layer(
    before: int, after: int, kernel: Pair, stride: Pair = 1, padding: Pair = 0
) -> list[nn.Module]:
    convolution = nn.Conv2d(before, after, kernel, stride, padding, bias=False)
    return [convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]


def tensor(pictures: Image) -> torch.Tensor:
    return torch.from_numpy(as_input(pictures))


def train(network: nn.Module, loss: Callable[[], torch.Tensor], steps: int) -> None:
    """Lessens the loss, which is that of a new batch at each call."""
    torch.set_flush_denormal(True)
    network.to(memory_format=torch.channels_last).train()
    inner = [each for each in network.parameters() if each.ndim == 4 and min(each.shape[:2]) > 12]
    others = [each for each in network.parameters() if all(each is not one for one in inner)]
    adam, speeds = torch.optim.Adam(others), [torch.zeros_like(each) for each in inner]
    losses = []
    for step in range(steps):
        rate = min((step + 1) / 50, 1, 1.2 * (1 - step / steps))
        adam.param_groups[0]["lr"] = 3e-3 * rate
        network.zero_grad()
        (now := loss()).backward()
        adam.step()
        with torch.no_grad():
            for weights, speed in zip(inner, speeds, strict=True):
                speed.lerp_(weights.grad, 0.07)
                change = _orthogonal(weights.grad.lerp(speed, 0.93))
                weights.mul_(1 - 3e-4 * rate).sub_(change, alpha=0.012 * rate)
        losses.append(now.item())
        if (step + 1) % 200 == 0:
            print(f"  Step {step + 1} of {steps}: loss {np.mean(losses[-200:]):.3f}", flush=True)


def _orthogonal(gradient: torch.Tensor) -> torch.Tensor:
    # Keller Jordan's Muon: a step of the same length in every direction, by Newton and Schulz.
    flat = gradient.flatten(1) / (gradient.norm() + 1e-9)
    for _ in range(4):
        square = flat @ flat.T
        flat = 3.4445 * flat + (2.0315 * square @ square - 4.775 * square) @ flat
    return flat.reshape(gradient.shape)


def export(network: nn.Module, size: tuple[int, int], file: Path) -> None:
    """Writes it for ONNX Runtime, with its weights in half the room."""
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 4, size[1], size[0]),),
        written := io.BytesIO(),
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(written.getvalue())
    for weights in model.graph.initializer:
        name, values = weights.name, numpy_helper.to_array(weights)
        weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"half {name}"))
        cast = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, cast)
    onnx.save(model, file)
