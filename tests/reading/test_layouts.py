"""Known games, laid out in every shape among sums and strays, come back or bring a question."""

from random import Random
from statistics import fmean

import pytest

from qwixx_tools import InputError, read_games, score_game
from tests.effort import how_many
from tests.helpers import COLORS, triangle, write

PLAIN = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kai", "Lea"]
AWKWARD = ["Ronda", "Max", "May", "Red", "Summer", "Pen", "Nada", "Date", "Mary Ann", "Zoë", "Min"]
LABELS = ["Total", "Sum", "", "Altogether", "Σ", "All of us", "Zusammen", "Whole night", "Ø"]
RULES = [sum, sum, max, lambda values: round(fmean(values), 1)]


def sheet(chance):
    counts, penalties = [chance.randint(2, 8) for _ in COLORS], chance.randint(0, 3)
    return [*counts, penalties, sum(map(triangle, counts)) - 5 * penalties]


class Evening:
    def __init__(self, seed):
        self.chance = chance = Random(seed)
        count = chance.randint(2, 5)
        self.names = [*chance.sample(PLAIN, count - 1), chance.choice(AWKWARD)]
        chance.shuffle(self.names)
        self.sheets = [{n: sheet(chance) for n in self.names} for _ in range(chance.randint(2, 5))]
        if count > 2 and self.maybe():
            del chance.choice(self.sheets)[chance.choice(self.names)]
        self.games = [{name: row[-1] for name, row in game.items()} for game in self.sheets]
        self.absent = chance.choice(["", "-", "ill"])
        self.label = chance.choice(["{}", "Game {}", "2026-03-{:02}"]).format
        self.rule, self.word = chance.choice(RULES), chance.choice(LABELS)

    def maybe(self):
        return self.chance.random() < 0.5

    def column(self, name):
        return [game[name] for game in self.games if name in game]

    def with_a_stray(self, rows):
        header, make = self.chance.choice(
            [
                ("Notes", lambda n: self.chance.choice(["", "fun", "close one"])),
                ("Season", lambda n: 2026),
                ("Lfd", lambda n: n),
                ("Minutes", lambda n: self.chance.randint(12, 40)),
            ]
        )
        if self.maybe():
            return rows
        return [[*row, make(n) if n else header] if row else row for n, row in enumerate(rows)]

    def line_a_sheet(self):
        rows, once = (
            [["Game", self.chance.choice(["Player", "Student", "Who"]), "Score"]],
            self.maybe(),
        )
        sums = self.maybe() and self.rule is sum
        for n, game in enumerate(self.games, 1):
            for seat, name in enumerate(self.names):
                rows.append(
                    ["" if once and seat else self.label(n), name, game.get(name, self.absent)]
                )
            rows += [["", self.word, sum(game.values())]] * sums
        return self.with_a_stray(rows)

    def by_player(self):
        rows, once = [["Player", "Game", "Total"]], self.maybe()
        for name in self.names:
            for n, game in enumerate(self.games, 1):
                rows.append(
                    ["" if once and n > 1 else name, self.label(n), game.get(name, self.absent)]
                )
        return rows

    def rows_in_lines(self):
        rows = [["Game", "Name", *COLORS, "Penalties", "Total"]]
        for n, game in enumerate(self.sheets, 1):
            rows += [[n, name, *game.get(name, [self.absent] * 6)] for name in self.names]
        return self.with_a_stray(rows)

    def column_a_sheet(self):
        rows = []
        for n, game in enumerate(self.sheets, 1):
            rows += [[f"Game {n}", *game]]
            keys = enumerate([*COLORS, "Penalties", "Total"])
            rows += [*([key, *(row[i] for row in game.values())] for i, key in keys), []]
        return rows

    def column_a_player(self):
        rows = [[self.chance.choice(["Game", "When", "#"]), *self.names]]
        for n, game in enumerate(self.games, 1):
            rows.append([self.label(n), *(game.get(name, self.absent) for name in self.names)])
        if self.maybe():
            rule = self.chance.choice(RULES)
            cells = [self.chance.choice(LABELS), *(rule(list(g.values())) for g in self.games)]
            rows = [[*row, cell] for row, cell in zip(rows, cells, strict=True)]
        rows = self.with_a_stray(rows)
        return rows + [[self.word, *(self.rule(self.column(n)) for n in self.names)]] * self.maybe()

    def column_a_game(self):
        rows = [["Name", "Age", *(f"Round {n + 1}" for n in range(len(self.games))), self.word]]
        for name in self.names:
            totals = (game.get(name, self.absent) for game in self.games)
            rows.append([name, self.chance.randint(8, 80), *totals, self.rule(self.column(name))])
        last = [self.chance.choice(LABELS), "", *(sum(game.values()) for game in self.games)]
        return rows + [last] * self.maybe()

    def line_a_game(self):
        seats = range(1, len(self.names) + 1)
        rows = [["Game", *(f"{word} {n}" for n in seats for word in ("Player", "Score"))]]
        return rows + [[n, *sum(game.items(), ())] for n, game in enumerate(self.games, 1)]

    def typed(self):
        form = self.chance.choice(["{} {}", "{}: {}", "{}: total {}", "{} - {} points", "1. {} {}"])
        lines, one_line, sums = [], self.maybe() and "1." not in form, self.maybe()
        for n, game in enumerate(self.games, 1):
            entries = [form.format(*entry) for entry in game.items()]
            if one_line:
                lines.append(f"Game {n}: {', '.join(entries)}")
            else:
                lines += [f"Game {n}", *entries, *[f"Together {sum(game.values())}"] * sums, ""]
        return [[line] for line in lines]


SHAPES = ["line_a_sheet", "by_player", "rows_in_lines", "column_a_sheet", "column_a_player"]
SHAPES += ["column_a_game", "line_a_game", "typed"]
SEEDS = how_many(25, 150)


def outcome(shape, seed):
    evening = Evening(f"{shape} {seed}")
    text = "\n".join(";".join(map(str, row)) for row in getattr(evening, shape)())
    try:
        games = read_games(write("games.txt" if shape == "typed" else "games.csv", text))
    except InputError as error:
        return "asked" if error.found.remedies else f"refused: {error}\n{text}"
    results = [score_game(game) for game in games]
    if any(game.doubts for game in games):
        return "asked"
    read = [sorted((sheet.name, sheet.total) for sheet in result.sheets) for result in results]
    is_right = sorted(read) == sorted(sorted(game.items()) for game in evening.games)
    return "right" if is_right else f"wrong: {read}\n{text}"


@pytest.mark.parametrize("shape", SHAPES)
def test_the_games_or_a_question(shape):
    outcomes = [outcome(shape, seed) for seed in range(SEEDS)]
    assert [found for found in outcomes if found not in ("right", "asked")] == []
    assert outcomes.count("right") > 0.85 * SEEDS
