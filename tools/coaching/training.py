"""The coach learns by playing against the yardstick: each guess is moved toward the later ones.

    pip install torch
    OPENBLAS_NUM_THREADS=1 python -m tools.coaching.training

It takes about an hour on two cores. Its seeds, from 2**40 up, are never used for measuring.
"""

from collections.abc import Sequence
from multiprocessing import Pool

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from qwixx_tools.coach.outlook import POINTS, Kind, network_file, outlook
from qwixx_tools.coach.rows import RowModel, model_for
from qwixx_tools.coach.ways import DiceArrays, Tables, ways_to_play
from qwixx_tools.rules.basics import Rules
from tools.coaching.games import Turn, leads, play, seen_by_coach, yardstick_player

# Under the official rules, and then going on from there under the casual ones.
_LESSONS = {"duel": (2200, 300), "table": (800, 200)}
_GAMES, _BATCH = 1024, 1024  # games in a lesson, and positions in a step
_PLAYERS = {"duel": (2,), "table": (3, 4, 5)}
_LATER = 0.3  # how much a guess learns from those after the next
_EXPLORING = 0.15


class _Lesson:
    """Some games, and what can be learned from them."""

    def __init__(
        self, kind: Kind, weights: Sequence[np.ndarray], chance: np.random.Generator
    ) -> None:
        self.kind, self.weights, self.chance, self.turns = kind, weights, chance, []
        # Some games open carelessly, so that it knows the positions that people get into.
        self.careless, self.others_careless = (
            chance.integers(1, 14, _GAMES) * (chance.random(_GAMES) < 0.15) for _ in range(2)
        )

    def other(self, turn: Turn) -> np.ndarray:
        is_careless = (turn.number < self.others_careless[turn.games])[turn.ways.table]
        return yardstick_player(turn) + is_careless * self.chance.normal(0, 0.22, len(is_careless))

    def pupil(self, turn: Turn) -> np.ndarray:
        ways, chance = turn.ways, self.chance
        seen = seen_by_coach(turn, self.kind, self.weights)
        worth = seen.worth
        best = ways.best(worth)
        tries, spread = chance.random(len(best)) < _EXPLORING, np.full(len(best), 0.2)
        if not turn.is_second_look:
            tries |= turn.number < self.careless[turn.games]
            spread = np.where(chance.random(len(best)) < 0.3, 0.3, 0.04)
        spread *= tries
        worth = worth + spread[ways.table] * chance.normal(size=len(worth))
        chosen = ways.best(worth)
        guess = np.stack([values[best] for values in seen[:3]], 1)
        goes_on = seen.goes_on[chosen]
        # What follows while the others are still careless says nothing about a position.
        goes_on = goes_on & (turn.number >= self.others_careless[turn.games])
        inputs = seen.inputs[(np.cumsum(seen.goes_on) - 1)[chosen[goes_on]]]
        so_far = np.c_[np.zeros(len(best)), seen.total_now[chosen], seen.lead_now[chosen]][goes_on]
        # The roller chooses again, so the first look is not what comes to pass.
        is_learned = turn.is_second_look or turn.dice.colored is None
        learned = (inputs, so_far) if is_learned else (inputs[:0], so_far[:0])
        self.turns.append((turn.games, guess, best == chosen, goes_on & is_learned, *learned))
        return worth

    def examples(self, model: RowModel, ends: Tables) -> tuple[np.ndarray, np.ndarray]:
        lead = leads(model, ends)
        later = np.c_[(np.sign(lead) + 1) / 2, model.totals(ends.rows, ends.penalties)[:, 0], lead]
        inputs, targets = [], []
        for games, guess, was_best, learned, shown, so_far in reversed(self.turns):
            inputs.append(shown)
            targets.append((later[games[learned]] - so_far) / (1, POINTS, POINTS))
            trust = _LATER * was_best[:, None]
            later[games] = (1 - trust) * guess + trust * later[games]
        return np.concatenate(inputs), np.concatenate(targets).astype(np.float32)


def train(
    model: RowModel, kind: Kind, lessons: int, start: Sequence[np.ndarray] = (), rate: float = 3e-3
) -> list[np.ndarray]:
    """`start` is a network of the same kind to go on from."""
    torch.manual_seed(1)
    chance = np.random.default_rng(1)
    network = nn.Sequential(
        nn.Linear(_inputs_of(model, kind), 256),
        nn.ReLU(),
        nn.Linear(256, 96),
        nn.ReLU(),
        nn.Linear(96, 3),
    )
    for parameter, values in zip(network.parameters(), start, strict=False):
        parameter.data = torch.tensor(values.T.copy())
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.002, fused=True)
    wins = []
    for number in range(lessons):
        optimizer.param_groups[0]["lr"] = rate * min(
            (1 - number / lessons) ** 1.5 + 0.004, (number + 1) / 20
        )
        lesson, players = _Lesson(kind, _weights(network), chance), chance.choice(_PLAYERS[kind])
        seats = [lesson.pupil, *[lesson.other] * (players - 1)]
        ends = play(model, seats, _GAMES, chance.integers(2**40, 2**41), chance.integers(players))
        inputs, targets = map(torch.from_numpy, lesson.examples(model, ends))
        for batch in torch.randperm(len(inputs)).chunk(len(inputs) // _BATCH):
            answer, wanted = network(inputs[batch]), targets[batch]
            of_winning = functional.binary_cross_entropy_with_logits(answer[:, 0], wanted[:, 0])
            of_total, of_lead = ((answer[:, 1:] - wanted[:, 1:]) ** 2).mean(0)
            optimizer.zero_grad()
            (of_winning + (of_total + of_lead) / 3).backward()
            optimizer.step()
        wins.append((leads(model, ends) > 0).mean())
        if number % 100 == 99:
            print(
                f"{model.rules} {kind} {number + 1} of {lessons}: won {np.mean(wins[-100:]):.1%}",
                flush=True,
            )
    return _weights(network)


def _weights(network: nn.Module) -> list[np.ndarray]:
    return [parameter.detach().numpy().T.copy() for parameter in network.parameters()]


def _inputs_of(model: RowModel, kind: Kind) -> int:
    players = _PLAYERS[kind][0]
    tables = Tables(
        np.zeros((1, players, 4), int), np.zeros((1, players), int), np.zeros((1, 4), bool)
    )
    dice = DiceArrays(np.ones((1, 2), int), None)
    return outlook(model, tables, dice, ways_to_play(model, tables, dice), kind, ()).inputs.shape[1]


def _train_and_keep(kind: Kind) -> None:
    torch.set_num_threads(1)
    network: list[np.ndarray] = []
    for model, lessons in zip(map(model_for, Rules), _LESSONS[kind], strict=True):
        network = train(model, kind, lessons, network, 1.5e-3 if network else 3e-3)
        np.savez(network_file(model, kind), *network)


if __name__ == "__main__":
    with Pool(2) as pool:
        pool.map(_train_and_keep, _LESSONS, 1)
