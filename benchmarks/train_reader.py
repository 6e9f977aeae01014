"""Train the photo reader's network, on generated marks only.

    pip install torch
    python -m benchmarks.train_reader

It takes about a quarter of an hour on two cores. The seeds here are never used for measuring.
"""

import sys
from multiprocessing import Pool
from pathlib import Path
from tempfile import gettempdir

import cv2
import numpy as np

from benchmarks.simulation.camera import photograph
from benchmarks.simulation.hand import KINDS, PER_MM, Hand, pick_crosses
from benchmarks.simulation.printer import OWN_THEMES, on_paper, printed, theme_named
from benchmarks.simulation.scenes import SKIN
from qwixx_tools import load_edition
from qwixx_tools.catalog.edition_numbers import number_of
from qwixx_tools.layout.markers import Code, look_of
from qwixx_tools.photo.blanks import blank_for
from qwixx_tools.photo.locating import Marker
from qwixx_tools.photo.network import LAYERS, WEIGHTS
from qwixx_tools.photo.patches import CHANNELS, cut_patches
from qwixx_tools.photo.straightening import straighten
from qwixx_tools.rules.ruleset import Rules

BATCHES, SHEETS_A_BATCH = 150, 20
EPOCHS = 9

_SEED = 1_000_000
_UNIT = 50  # patches are kept as bytes, in fiftieths
_THEMES = (
    ("color",) * 4
    + ("mono",) * 5
    + ("low-ink",) * 2
    + ("large-print",)
    + OWN_THEMES[::2]
    + ("plain",)
)
_EDITIONS = ("classic", "mixed-colors", "big-points", "longo", "steps-b", "chains-c", "classic")
_EDITIONS += ("bonus-a", "bonus-b", "double-a", "double-b", "x-change", "shuffled-both-11")
_CACHE = Path(gettempdir()) / "qwixx-training.npz"


def sheet_examples(edition: str, theme_name: str, chance: np.random.Generator) -> list[np.ndarray]:
    """One sheet through the printer, the hand, the camera and the reader's own straightening."""
    page, theme = printed(edition, theme_name, "en", False), theme_named(theme_name)
    (place,) = page.places
    paper = on_paper(page.pixels, chance, gray=chance.random() < 0.06)
    crossed = pick_crosses(list(place.boxes), chance)
    if chance.random() < 0.08:  # nearly empty, so that the usual ink cannot be told
        crossed = {spot for spot in sorted(crossed) if chance.random() < 0.07}
    hand = Hand(paper, chance, str(chance.choice([*KINDS, "cross", "slash"])), ())
    hand.size = chance.uniform(0.45, 1.1)
    hand.fill(place.boxes, crossed, erased=0.05, varied=chance.random() < 0.15)
    hidden = _hide_something(paper, list(place.boxes.values()), chance)

    # The large geometry is printed, and so seen, half as large again.
    detail = (
        np.exp(chance.uniform(np.log(2.9), np.log(6.5)))
        * 9
        / next(iter(place.boxes.values())).width
    )
    framed = cv2.copyMakeBorder(paper, *[24] * 4, cv2.BORDER_REPLICATE)
    shot = photograph(framed, PER_MM, chance, None, max(detail, 2.9), (0.5, 1.35))
    code = Code(1, theme.geometry, Rules.OFFICIAL, look_of(theme), number_of(load_edition(edition)))
    markers = []
    for number, (x, y, side, _) in zip(code.ids, place.markers, strict=True):
        points = np.float32([(x, y), (x + side, y), (x + side, y + side), (x, y + side)])
        markers.append(Marker(number, shot.seen_at(points * PER_MM + 24).astype(np.float32)))
    blank = blank_for(code, None)
    patches = cut_patches(straighten(shot.pixels, markers, blank).pixels, blank).boxes
    labels = [(spot in crossed, share) for spot, share in zip(place.boxes, hidden, strict=True)]
    return [np.round(patches * _UNIT).clip(-127, 127).astype(np.int8), np.float32(labels)]


def _hide_something(paper: np.ndarray, boxes: list, chance: np.random.Generator) -> list[float]:
    """Sometimes a finger, a die or glare lies on the sheet. Gives how much of each box it hides."""
    cover = np.zeros(paper.shape[:2], np.uint8)
    if chance.random() < 0.3:
        center = np.multiply(boxes[chance.integers(len(boxes))].center, PER_MM) + chance.normal(
            0, 30, 2
        )
        axes = tuple(int(value) for value in chance.uniform(5, 15, 2) * PER_MM)
        cv2.ellipse(cover, tuple(center.astype(int)), axes, chance.uniform(0, 180), 0, 360, 1, -1)
        colors = (
            np.multiply(SKIN, chance.uniform(0.4, 1.1)),
            (250,) * 3,
            chance.uniform(0, 255, 3),
        )
        paper[cover > 0] = colors[chance.integers(3)]
    pixels = (np.multiply(box, PER_MM).astype(int) for box in boxes)
    return [cover[y : y + height, x : x + width].mean() for x, y, width, height in pixels]


def batch_examples(batch: int) -> list[np.ndarray]:
    cv2.setNumThreads(1)
    chance = np.random.default_rng(_SEED + batch)
    edition, theme = _EDITIONS[batch % len(_EDITIONS)], _THEMES[batch % len(_THEMES)]
    sheets = [sheet_examples(edition, theme, chance) for _ in range(SHEETS_A_BATCH)]
    return [np.concatenate(part) for part in zip(*sheets, strict=True)]


def examples() -> list[np.ndarray]:
    with Pool() as pool:
        batches = pool.map(batch_examples, range(BATCHES), 1)
    return [np.concatenate(part) for part in zip(*batches, strict=True)]


def train(patches: np.ndarray, labels: np.ndarray) -> dict[str, np.ndarray]:
    import torch
    from torch import nn

    torch.manual_seed(_SEED)
    modules, channels = [], CHANNELS
    for out, window, stride, pad in LAYERS:
        modules += [nn.Conv2d(channels, out, window, stride, pad), nn.BatchNorm2d(out), nn.ReLU()]
        channels = out
    network = nn.Sequential(*modules[:-2]).to(memory_format=torch.channels_last)
    inputs, truth = torch.from_numpy(patches), torch.from_numpy(labels)
    targets = torch.stack([truth[:, 0], (truth[:, 1] > 0.35).float()], 1)
    # A half-hidden box teaches nothing about its mark, nor a grazed one about being hidden.
    counts = torch.stack([truth[:, 1] < 0.35, (truth[:, 1] - 0.35).abs() > 0.15], 1).float()

    size, steps = 192, len(inputs) // 192
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, total_steps=EPOCHS * steps)
    for epoch in range(EPOCHS):
        total = 0.0
        for batch in torch.randperm(len(inputs))[: steps * size].split(size):
            flips = [axis for axis in (1, 2) if torch.rand(()) < 0.5]
            shown = inputs[batch].flip(flips).permute(0, 3, 1, 2).float() / _UNIT
            loss = nn.functional.binary_cross_entropy_with_logits(
                network(shown)[:, :, 0, 0], targets[batch], counts[batch]
            )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / steps:.5f}", flush=True)

    network.eval()
    weights = {}
    for n in range(len(LAYERS)):
        layer = network[3 * n]
        if n + 1 < len(LAYERS):
            layer = nn.utils.fuse_conv_bn_eval(layer, network[3 * n + 1])
        weights[f"weights{n}"] = (
            layer.weight.detach().permute(2, 3, 1, 0).flatten(0, 2).half().numpy()
        )
        weights[f"bias{n}"] = layer.bias.detach().half().numpy()
    return weights


if __name__ == "__main__":
    if "--reuse-examples" not in sys.argv:
        np.savez(_CACHE, *examples())
    with np.load(_CACHE) as stored:
        np.savez_compressed(WEIGHTS, **train(*stored.values()))
