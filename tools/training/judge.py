"""The judge looks at each box alone, and then compares it with the others of its sheet."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from qwixx_tools.photo.judge import NUMBERS, SIDE, layers
from qwixx_tools.rules.basics import COLORS
from tools.training.examples import Boxes
from tools.training.fitting import fit, in_half_precision, layer, save

STEPS, BATCH = 45_000, 128

_TRAITS = 96
_HELD_BACK = 5  # one sheet in so many, so that comparing is learned from honest first looks


class FirstLook(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.traits = nn.Sequential(
            *(layer(6, 32, 4, 2), layer(32, 64, 3, 2), layer(64, 64)),
            *(layer(64, 64, 3, 2), layer(64, 64)),
            *(nn.Flatten(), nn.Linear(64 * 25, _TRAITS), nn.BatchNorm1d(_TRAITS), nn.ReLU()),
        )
        # Crossed, and the same if it is known to have a sign; hidden; whether it has a sign; the
        # number and the color; whether it has a mark, and how dark.
        self.answer = nn.Linear(_TRAITS, 4 + NUMBERS + len(COLORS) + 2)

    def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        traits = self.traits(pixels)
        return traits, self.answer(traits)


class Comparison(nn.Module):
    """Corrects the odds of a cross, by how this player's other marks look."""

    def __init__(self) -> None:
        super().__init__()
        self.usual = nn.Linear(_TRAITS, 12)
        self.correction = nn.Sequential(
            nn.Linear(10 + 3 * 12, 32), nn.ReLU(), nn.Linear(32, 32), nn.ReLU(), nn.Linear(32, 2)
        )

    def forward(self, traits: torch.Tensor, answer: torch.Tensor) -> torch.Tensor:
        odds, darkness, own = answer[:, :1], answer[:, -1:], self.usual(traits) / 3
        crossed, ones = odds.sigmoid(), odds * 0 + 1
        share = crossed.mean(0, keepdim=True)

        def of_marks(values: torch.Tensor) -> torch.Tensor:
            return ones * ((values * crossed).mean(0, keepdim=True) / (share + 0.01))

        usual = of_marks(darkness)
        spread = of_marks((darkness - usual).abs())
        facts = [
            answer[:, :4] / 5,
            answer[:, -2:-1] / 5,
            darkness,
            (darkness - usual) * 2,
        ]
        facts += [
            spread * 3,
            ones * share,
            of_marks(odds / 8),
            own,
            of_marks(own),
            ones * own.mean(0, keepdim=True),
        ]
        return answer[:, :2] + 2 * self.correction(torch.cat(facts, 1))


class Judge(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first_look, self.comparison = FirstLook(), Comparison()

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        traits, answer = self.first_look(pixels)
        return torch.cat([self.comparison(traits, answer), answer[:, 2:-2]], 1)


def _shown(patches: np.ndarray, light: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(layers(patches, light)).contiguous(memory_format=torch.channels_last)


def _surprise(odds: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    return functional.binary_cross_entropy_with_logits(odds, truth.float(), reduction="none")


def train_first_look(network: FirstLook, sheets: Sequence[Boxes]) -> None:
    patches, light, labels = (np.concatenate(part) for part in zip(*sheets, strict=True))
    chance, trouble = np.random.default_rng(1), np.full(len(labels), 0.3, np.float32)

    def next_loss() -> torch.Tensor:
        # Nearly every box is easy, so those that were not come up more often.
        some = chance.integers(len(labels), size=40 * BATCH)
        weights = 0.02 + np.minimum(trouble[some], 0.3).astype(float)
        batch = chance.choice(some, BATCH, replace=False, p=weights / weights.sum())
        crossed, hidden, strength, special, number, color = torch.from_numpy(labels[batch]).T
        # Moved a little, so that no picture is learned by heart.
        down, across = chance.integers(3, size=2)
        moved = np.pad(patches[batch], [(0, 0), (1, 1), (1, 1), (0, 0)], "edge")
        lamp = np.float32(chance.normal(1, 0.025, (BATCH, 1, 3)))
        with in_half_precision():
            _, answer = network(
                _shown(moved[:, down : down + SIDE, across : across + SIDE], light[batch] * lamp)
            )
        answer = answer.float()
        numbers, colors = answer[:, 4:-2].split([NUMBERS, len(COLORS)], 1)
        # A half-hidden box teaches nothing about its mark, nor a grazed one about being hidden.
        in_view = hidden < 0.35
        # Only its sheet can tell that a cross was erased, so taking it for one is a small slip.
        of_mark = _surprise(answer[:, 0], crossed) + _surprise(answer[:, 1], crossed) * special / 2
        of_mark = of_mark * in_view * torch.where(strength * (1 - crossed) > 0, 0.12, 1)
        of_cover = _surprise(answer[:, 2], ~in_view) * ((hidden - 0.35).abs() > 0.1)
        of_sign = _surprise(answer[:, 3], special) * in_view
        of_ink = _surprise(answer[:, -2], strength > 0) / 4
        of_ink += (answer[:, -1] - (strength + 0.01).log() - 1).abs() * (strength > 0) / 3
        of_print = functional.cross_entropy(numbers, number.long(), reduction="none")
        of_print += (
            functional.cross_entropy(colors, color.long(), ignore_index=-1, reduction="none") / 2
        )
        of_box = of_mark + of_cover / 2 + of_sign / 3
        trouble[batch] = of_box.detach().numpy()
        return (of_box + (of_ink + of_print / 6) * in_view).mean()

    fit(network.to(memory_format=torch.channels_last), next_loss, STEPS, 6e-3)


def train_comparison(network: Judge, sheets: Sequence[Boxes]) -> None:
    with torch.no_grad():
        looks = [network.first_look(_shown(sheet.patches, sheet.light)) for sheet in sheets]
    chance = np.random.default_rng(1)

    def loss_on(n: int) -> torch.Tensor:
        crossed, hidden, _, special = torch.from_numpy(sheets[n].labels).T[:4]
        odds, over_sign = network.comparison(*looks[n]).T
        misses = _surprise(odds, crossed) + _surprise(over_sign, crossed) * special
        return (misses * (hidden < 0.35)).sum()

    fit(
        network.comparison,
        lambda: sum(map(loss_on, chance.integers(len(sheets), size=16))) / 16,
        3000,
        3e-3,
    )


def train(sheets: Sequence[Boxes]) -> None:
    torch.manual_seed(1)
    network = Judge()
    train_first_look(
        network.first_look, [sheet for n, sheet in enumerate(sheets) if n % _HELD_BACK]
    )
    train_comparison(network, sheets[::_HELD_BACK])
    save(network, "judge", torch.zeros(52, 6, SIDE, SIDE), {0: "boxes"})
