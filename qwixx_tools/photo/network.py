"""A small convolutional network that judges a box. benchmarks/train_reader.py makes its weights."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from qwixx_tools.photo.arrays import Pixels

WEIGHTS = Path(__file__).with_name("weights.npz")

# Channels, window, stride and padding. The two outputs are "crossed" and "hidden".
LAYERS = ((12, 4, 2, 1), (24, 3, 1, 1), (32, 4, 2, 1), (40, 4, 2, 1), (48, 5, 1, 0), (2, 1, 1, 0))


@cache
def _weights() -> list[tuple[Pixels, Pixels]]:
    with np.load(WEIGHTS) as stored:
        return [
            (stored[f"weights{n}"].astype(np.float32), stored[f"bias{n}"].astype(np.float32))
            for n in range(len(LAYERS))
        ]


def judge(patches: Pixels) -> Pixels:
    """For each box, the chances that it is crossed and that something hides it."""
    values = patches
    for n, ((_, window, stride, pad), (weights, bias)) in enumerate(
        zip(LAYERS, _weights(), strict=True)
    ):
        padded = np.pad(
            np.maximum(values, 0) if n else values, [(0, 0), (pad, pad), (pad, pad), (0, 0)]
        )
        views = sliding_window_view(padded, (window, window), (1, 2))[:, ::stride, ::stride]
        columns = views.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(weights))
        values = (columns @ weights + bias).reshape(*views.shape[:3], -1)
    return np.asarray(1 / (1 + np.exp(-np.clip(values[:, 0, 0], -30, 30))))
