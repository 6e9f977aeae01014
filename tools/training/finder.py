"""The finder marks the middle of each box, with its kind, its size and the way its row runs."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from qwixx_tools.photo.finder import CLOSE_PITCH, KINDS, STRIDE, layers
from tools.training.examples import CROP, Crop
from tools.training.fitting import fit, in_half_precision, layer, save

STEPS, BATCH = 26_000, 16

_CELLS = CROP // STRIDE
_MEASURES = 7  # x, y, the cosine and sine of twice the row's angle, pitch, width and height


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(layer(3, 16, 4, 2), layer(16, 24, 4, 2), layer(24, 24))
        self.wide = nn.Sequential(
            *(layer(24, 48, 4, 2), layer(48, 48), layer(48, 48, spread=2), layer(48, 48, spread=3)),
            *(nn.Conv2d(48, 24, 1), nn.Upsample(scale_factor=2)),
        )
        self.answer = nn.Sequential(layer(24, 32), nn.Conv2d(32, len(KINDS) + _MEASURES, 1))
        self.answer[1].bias.data[: len(KINDS)] = -4

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        near = self.near(pixels)
        return self.answer(near + self.wide(near))


def _wanted(crop: Crop) -> np.ndarray:
    """A peak for each kind, the measures, and last how much each cell's answer counts."""
    wanted = np.zeros((len(KINDS) + _MEASURES + 1, _CELLS, _CELLS), np.float32)
    wanted[-1] = 1
    if not len(crop.boxes):
        return wanted
    kinds, x, y, across, down, width, height, hidden = crop.boxes.T
    cells = np.arange(_CELLS, dtype=np.float32) + 0.5
    off_x, off_y = ((values[:, None] + 0.5) / STRIDE - cells for values in (x, y))
    distances = off_y[:, :, None] ** 2 + off_x[:, None] ** 2
    nearest, rows, columns = distances.argmin(0), *np.indices((_CELLS, _CELLS))
    peaks = np.exp(-distances.min(0) / (2 * 0.7**2)) * (hidden < 0.7)[nearest]
    wanted[kinds.astype(int)[nearest], rows, columns] = peaks
    angle, pitch = 2 * np.arctan2(down, across), np.hypot(across, down)
    measures = np.r_[
        [np.cos(angle), np.sin(angle)], np.log(np.array([pitch, width, height]) / CLOSE_PITCH)
    ]
    wanted[len(KINDS) : -1] = [off_x[nearest, columns], off_y[nearest, rows], *measures[:, nearest]]
    # A half-hidden box teaches nothing, nor a small one from afar.
    is_unfair = (np.abs(hidden - 0.5) < 0.2) | (width < 6)
    wanted[-1] = ~(is_unfair[nearest] & (distances.min(0) < 4))
    return wanted


def train(crops: Sequence[Crop]) -> None:
    torch.manual_seed(1)
    network, chance = Finder().to(memory_format=torch.channels_last), np.random.default_rng(1)
    rarity = torch.tensor([1, 2, 4, 1.5])[:, None, None]
    precision = torch.tensor([0.7, 0.7, 0.7, 0.7, 2, 2, 2])[:, None, None]

    def next_loss() -> torch.Tensor:
        batch = [crops[n] for n in chance.integers(len(crops), size=BATCH)]
        shown = torch.from_numpy(np.stack([layers(crop.pixels) for crop in batch]))
        wanted = torch.from_numpy(np.stack(list(map(_wanted, batch))))
        peaks, measures, counts = wanted.split([len(KINDS), _MEASURES, 1], 1)
        with in_half_precision():
            answer = network(shown.contiguous(memory_format=torch.channels_last))
        odds, found = answer.float().split([len(KINDS), _MEASURES], 1)
        misses = functional.binary_cross_entropy_with_logits(odds, peaks, reduction="none")
        # Most of a picture is plainly no box.
        misses = misses * (odds.sigmoid() - peaks).abs() * rarity * 3
        near = (peaks * rarity).sum(1, keepdim=True) * (peaks.sum(1, keepdim=True) > 0.3)
        slips = functional.smooth_l1_loss(found, measures, reduction="none", beta=0.05) * precision
        return ((misses * counts).sum() + (slips * near * counts).sum()) / (100 * BATCH)

    fit(network, next_loss, STEPS, 6e-3)
    save(network, "finder", torch.zeros(1, 3, CROP, CROP), {2: "height", 3: "width"})
