"""What training the two networks has in common."""

from collections.abc import Callable

import torch
from torch import nn

from qwixx_tools.photo.networks import file_of

_DECAY = 0.05
_FEW_INPUTS = 100


def layer(before: int, after: int, window: int = 3, stride: int = 1, spread: int = 1) -> nn.Module:
    padding = (window - 1) // 2 * spread
    convolution = nn.Conv2d(before, after, window, stride, padding, spread, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Muon(torch.optim.Optimizer):
    """Momentum, evened out over a layer's directions. It learns in fewer steps than Adam does."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__([{"params": weights}], {"lr": 0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.05)
            way = weight.grad.lerp(momentum, 0.95).flatten(1).bfloat16()
            way /= way.norm() + 1e-7
            for _ in range(5):  # Newton and Schulz's iteration
                square = way @ way.T
                way = 3.4445 * way + (2.0315 * square @ square - 4.775 * square) @ way
            weight.mul_(1 - group["lr"] * _DECAY)
            weight.sub_(way.view(weight.shape), alpha=group["lr"] * 0.2 * way.shape[1] ** 0.5)


def fit(network: nn.Module, next_loss: Callable[[], torch.Tensor], steps: int, rate: float) -> None:
    network.train()
    inner = [w for w in network.parameters() if w.dim() > 1 and w[0].numel() > _FEW_INPUTS]
    outer = [w for w in network.parameters() if w.dim() == 1 or w[0].numel() <= _FEW_INPUTS]
    optimizers = torch.optim.AdamW(outer, weight_decay=_DECAY, fused=True), _Muon(inner)
    recent = 0.0
    for step in range(1, steps + 1):
        loss = next_loss()
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 3)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = rate * min(20 * step / steps, 1.001 - step / steps)
            optimizer.step()
        recent += loss.item()
        if step % 500 == 0:
            print(
                f"{type(network).__name__} {step} of {steps}: loss {recent / 500:.4f}", flush=True
            )
            recent = 0
    network.eval()


def in_half_precision() -> torch.autocast:
    """Twice as quick on a processor that has it."""
    return torch.autocast("cpu", torch.bfloat16)


def save(network: nn.Module, name: str, example: torch.Tensor, free: dict[int, str]) -> None:
    """`free` names the axes of its input that may have any length."""
    options = {"input_names": ["pixels"], "dynamic_axes": {"pixels": free}, "dynamo": False}
    torch.onnx.export(network.eval(), (example,), file_of(name), **options)
