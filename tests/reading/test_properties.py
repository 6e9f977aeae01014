"""Known games, laid out at random in every plain form."""

import csv
import datetime
import io
import random

import pytest

from qwixx_tools import InputError
from tests.helpers import COLORS, totals, triangle, write

NAMES = ["Jan", "May", "Max", "Min", "Ann", "Bo", "Olivia", "José", "Mei Lin", "April", "Oma"]
WORDS = [
    ("Date", "Game", "Player", "Score", "Total", "Notes"),
    ("Datum", "Spiel", "Name", "Punkte", "Summe", "Bemerkung"),
    ("Datum", "Ronde", "Speler", "Punten", "Totaal", "Opmerking"),
    ("Date", "Partie", "Joueur", "Points", "Total", "Remarque"),
    ("Fecha", "Partida", "Jugador", "Puntos", "Total", "Notas"),
]
STRAY_HEADERS = ["Minutes", "Dauer", "Diff", "Kitty", "Fee", "Place", "Wins", "Best", ""]
STRAY_LABELS = ["Best", "Wins", "Average", "Handicap", "Siege", "Bonus", "Kitty"]
FILES = 400


def known_games(chance):
    names = chance.sample(NAMES, chance.randint(2, 5))
    games = []
    for _ in range(chance.randint(1, 6)):
        away = chance.choice(names) if games and len(names) > 2 and chance.random() < 0.3 else None
        games.append({name: chance.randint(15, 120) for name in names if name != away})
    return names, games


def labels(chance, words, count):
    if chance.random() < 0.5:
        return words[1], [str(number + 1) for number in range(count)]
    spelling = chance.choice(["%Y-%m-%d", "%d.%m.%Y", "%d %B %Y"])
    days = (datetime.date(2026, 3, 6) + datetime.timedelta(7 * n) for n in range(count))
    return words[0], [day.strftime(spelling) for day in days]


def line_a_sheet(chance, words, names, games):
    header, texts = labels(chance, words, len(games))
    is_given_once = chance.random() < 0.3
    rows = [[header, words[2], words[3]]]
    for text, game in zip(texts, games, strict=True):
        for seat, (name, total) in enumerate(game.items()):
            rows.append(["" if seat and is_given_once else text, name, total])
    return rows


def block_a_game(chance, words, names, games):
    rows = [[words[2], words[3]]]
    for game in games:
        rows += [*map(list, game.items()), ["", ""]]
    return rows


def column_a_player(chance, words, names, games):
    header, texts = labels(chance, words, len(games))
    away = chance.choice(["", "-"])
    rows = [[header, *names]]
    for text, game in zip(texts, games, strict=True):
        rows.append([text, *(game.get(name, away) for name in names)])
    if len(games) > 1 and chance.random() < 0.3:
        rows.append([words[4], *(sum(game.get(name, 0) for game in games) for name in names)])
    return rows


def column_a_game(chance, words, names, games):
    rows = [[words[2], *(f"{words[1]} {n + 1}" for n in range(len(games)))]]
    rows += ([name, *(game.get(name, "") for game in games)] for name in names)
    if len(games) > 1 and chance.random() < 0.3:
        rows = [[*rows[0], words[4]], *([*row, sum(filter(None, row[1:]))] for row in rows[1:])]
    return rows


def line_a_game(chance, words, names, games):
    header, texts = labels(chance, words, len(games))
    rows = [[header, *(f"{word} {n + 1}" for n in range(len(names)) for word in words[2:4])]]
    for text, game in zip(texts, games, strict=True):
        cells = [cell for pair in game.items() for cell in pair]
        rows.append([text, *cells, *[""] * (2 * len(names) - len(cells))])
    return rows


def column_a_sheet(chance, words, names, games):
    """The foot of a pad. Its points are drawn first, so the games are written over."""
    rows = {name: [triangle(chance.randint(3, 9)) for _ in COLORS] for name in names}
    penalties = {name: -5 * chance.randint(0, 3) for name in names}
    games[:] = [{name: sum(rows[name]) + penalties[name] for name in names}]
    lines = [[color, *(rows[name][n] for name in names)] for n, color in enumerate(COLORS)]
    return [
        ["", *names],
        *lines,
        ["Penalties", *penalties.values()],
        [words[4], *games[0].values()],
    ]


def transcript(chance, words, names, games):
    between, line = chance.choice(["\n", ", "]), chance.choice(["{} {}", "{}: {}", "{} = {}"])
    return "\n".join(
        f"{words[1]} {number}\n{between.join(line.format(*pair) for pair in game.items())}\n"
        for number, game in enumerate(games, 1)
    )


TABLES = [line_a_sheet, block_a_game, column_a_player, column_a_game, line_a_game]


def saved(chance, content):
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    if isinstance(content, str):
        return write("games.txt", content.encode(encoding))
    text = io.StringIO()
    title = [["Qwixx at the lake"], []] if chance.random() < 0.3 else []
    csv.writer(text, delimiter=chance.choice(",;\t")).writerows([*title, *content])
    return write("games.csv", text.getvalue().encode(encoding))


def unaided(path):
    try:
        return totals(path)
    except InputError as error:
        if not error.preview:
            raise
        return None


@pytest.mark.parametrize("form", [*TABLES, column_a_sheet, transcript])
def test_plain_files_need_no_question(form):
    asked = 0
    for seed in range(FILES):
        chance = random.Random(seed)
        words, (names, games) = chance.choice(WORDS), known_games(chance)
        content = form(chance, words, names, games)
        if form in TABLES and chance.random() < 0.3:
            header, *rows = content
            content = [[*header, words[5]], *([*row, "fun"] if any(row) else row for row in rows)]
        found = unaided(saved(chance, content))
        assert found in (games, None), content
        asked += found is None
    assert asked <= 0.02 * FILES


@pytest.mark.parametrize("form", [*TABLES, transcript])
def test_stray_numbers_give_the_games_or_a_question(form):
    for seed in range(FILES // 2):
        chance = random.Random(seed)
        words, (names, games) = chance.choice(WORDS), known_games(chance)
        content = form(chance, words, names, games)
        label, most = chance.choice(STRAY_LABELS), chance.choice([3, 120])
        if form is transcript:
            content += f"{label} {chance.randint(1, most)}\n"
        elif chance.random() < 0.5:
            at, header = chance.randint(1, len(content[0])), chance.choice(STRAY_HEADERS)
            for row in content:
                row.insert(at, header if row is content[0] else chance.randint(1, most))
        else:
            content.append([label, *(chance.randint(1, most) for _ in content[0][1:])])
        assert unaided(saved(chance, content)) in (games, None), content
