"""Any game, legal or not, is the same game after a trip through each of our formats."""

import datetime
import random
from dataclasses import replace

import pytest

from qwixx_tools import load_edition, read_games, score_game
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.reporting import ReportOrder
from qwixx_tools.jobs.scoring import score
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.reports.csv_report import for_excel
from qwixx_tools.reports.json_report import json_report
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.finding import warning
from qwixx_tools.rules.sheet import NO_MARKS, Game, Marks, Sheet, sheet_with
from qwixx_tools.words.doubts import GAME_DOUBTS
from tests.helpers import COLORS, write

NAMES = ["Ann", "Zoë", "Total", "Jan", "=1+1", 'Bo "B" #2', "red: 5", "Lee, Ann; Jr", "12", "Game"]
FORMATS = {
    "games.txt": lambda games: "\n".join(map(game_transcript, games)),
    "games.json": lambda games: "".join(json_report(map(score_game, games))),
    "games.csv": lambda games: b"".join(
        for_excel(
            score([*map(score_game, games)], ReportOrder(), ReadOptions()).report("csv", None)
        )
    ),
}


def maybe(chance, value):
    return value if chance.random() < 0.4 else None


def any_sheet(chance, edition, player):
    kind = chance.choice(["boxes", "boxes", "counts", "points", "total"])
    total = maybe(chance, chance.randint(-20, 150))
    if kind == "total":
        return Sheet(edition, None, maybe(chance, 2), player, total or 0)
    if kind == "boxes" or edition.needs_boxes:
        spots = list(geometry_of(edition).spots)
        sheet = sheet_with(edition, chance.sample(spots, chance.randint(0, 25)), player)
        rows = dict(sheet.rows)
        if chance.random() < 0.3:
            stray = tuple(chance.choices(range(1, 15), k=4))
            rows["red"] = Marks(stray, written_points=maybe(chance, 10))
        unsure = tuple(chance.sample(spots, chance.choice([0, 0, 1, 3])))
        return replace(sheet, rows=rows, written_total=total, unsure=unsure)
    field = "crosses" if kind == "counts" else "points"
    rows = {c: Marks(lock=chance.random() < 0.2, **{field: chance.randint(0, 15)}) for c in COLORS}
    return Sheet(edition, rows, chance.randint(0, 5), player, total)


def any_game(chance):
    edition = load_edition(chance.choice([n for n in edition_names() if n != "shuffled"]))
    players = chance.sample([*NAMES, None], chance.randint(1, 4))
    code = chance.choice(list(GAME_DOUBTS))
    doubt = warning(code, **{key: chance.choice(NAMES) for key in GAME_DOUBTS[code]})
    return Game(
        tuple(any_sheet(chance, edition, player) for player in players),
        chance.choice(list(Rules)),
        maybe(chance, chance.choice(["Friday", "Total", "The #one, at last"])),
        maybe(chance, datetime.date(2026, 3, chance.randint(1, 28))),
        doubts=chance.choice([(), (doubt,), (doubt, doubt)]),
        missing=chance.choice([0, 0, 2]),
        id=maybe(chance, f"{chance.getrandbits(64):016x}"),
        event=maybe(chance, chance.choice(NAMES)),
        round=maybe(chance, chance.randint(1, 9)),
        table=maybe(chance, chance.choice(["1", "Foxes", "A, by the door"])),
    )


def facts(game):
    """A row with no cross is one that is left out, and an earned lock is one that is typed."""
    sheets, totals = [], []
    for scored in score_game(game).sheets:
        rows = {
            name: marks._replace(lock=marks.lock or bool(scored.rows[name].locked))
            for name, marks in (scored.sheet.rows or {}).items()
            if marks != NO_MARKS
        }
        sheets.append(replace(scored.sheet, rows=scored.sheet.rows and rows))
        totals.append(scored.total)
    doubts = game.doubts, game.missing, [sheet.unsure for sheet in sheets]
    return replace(game, sheets=sheets), game.id, doubts, totals


@pytest.mark.parametrize("file", FORMATS)
def test_a_game_reads_back_the_same(file):
    for seed in range(150):
        chance = random.Random(seed)
        games = [any_game(chance) for _ in range(chance.randint(1, 3))]
        again = read_games(write(file, FORMATS[file](games)))
        assert list(map(facts, again)) == list(map(facts, games)), seed


@pytest.mark.parametrize(
    ("name", "identity"),
    [
        ("Game 2, table 1", (None, 2, "1")),
        ("Freitag, Runde 3, Tisch B", ("Freitag", 3, "B")),
        ("Game 2", (None, 2, None)),
        ("6 March", (None, None, None)),
    ],
)
def test_an_old_name_says_where_its_game_was_played(name, identity):
    (game,) = read_games(write("a.txt", f'game: "{name}"\nplayer: Ann\nred: 2 3'))
    assert (game.event, game.round, game.table) == identity
