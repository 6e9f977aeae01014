"""What training the two networks has in common."""

from collections.abc import Callable

import torch
from torch import nn

from qwixx_tools.photo.networks import file_of


def layer(before: int, after: int, window: int = 3, stride: int = 1, spread: int = 1) -> nn.Module:
    padding = (window - 1) // 2 * spread
    convolution = nn.Conv2d(before, after, window, stride, padding, spread, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def fit(network: nn.Module, next_loss: Callable[[], torch.Tensor], steps: int, rate: float) -> None:
    network.train()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, total_steps=steps, pct_start=0.1
    )
    recent = 0.0
    for step in range(1, steps + 1):
        loss = next_loss()
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 3)
        optimizer.step()
        schedule.step()
        recent += loss.item()
        if step % 500 == 0:
            print(
                f"{type(network).__name__} {step} of {steps}: loss {recent / 500:.4f}", flush=True
            )
            recent = 0
    network.eval()


def save(network: nn.Module, name: str, example: torch.Tensor, free: dict[int, str]) -> None:
    """`free` names the axes of its input that may have any length."""
    options = {"input_names": ["pixels"], "dynamic_axes": {"pixels": free}, "dynamo": False}
    torch.onnx.export(network.eval(), (example,), file_of(name), **options)
