import contextlib
import datetime
import io
import random
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st

from qwixx_tools import InputError, load_edition, read_games, score_game
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.catalog.themes import load_theme
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reports.csv_report import csv_report
from qwixx_tools.reports.json_report import game_json, json_report
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.reports.text_report import score_report
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Marks, Sheet
from tests.effort import how_many
from tests.helpers import ROOT, read_players, write
from tests.reading.test_tables import HEADER, ROWS, ods, xlsx

NAMES = st.sampled_from(
    [
        "#N/A",
        "B",
        None,
        "Ann",
        "Zoë",
        "=1+1",
        "-",
        "@a",
        "'=x",
        'a "b", c',
        "Total",
        "red",
        "# 1",
        "李",
        "7",
    ]
)


@st.composite
def sheets(draw):
    edition = load_edition(draw(st.sampled_from([*edition_names(), "shuffled-both-3"])))
    name, total = draw(NAMES), draw(st.none() | st.integers(-30, 300))
    if total is not None and draw(st.integers(0, 4)) == 0:
        return Sheet(edition, None, draw(st.none() | st.integers(0, 5)), name, total)
    exact = any(special.needs_boxes for special in edition.specials) or draw(st.booleans())
    rows = {}
    for row in edition.rows.values():
        numbers = st.lists(st.integers(0, 17), max_size=9)
        kinds = [numbers.map(lambda marked: Marks(tuple(marked)))]
        if not exact:
            kinds.append(st.integers(0, 24).map(lambda count: Marks(crosses=count)))
        if not exact and row.has_lock:
            kinds.append(st.integers(0, 140).map(lambda points: Marks(points=points)))
        marks = draw(st.one_of(kinds))._replace(lock=draw(st.booleans()))
        if row.has_lock or (draw(st.booleans()) and not (row.counts_for and marks == Marks())):
            rows[row.name] = marks
    return Sheet(edition, rows, draw(st.integers(0, 5)), name, total)


GAMES = st.lists(
    st.builds(
        Game,
        st.lists(sheets(), min_size=1, max_size=3).map(tuple),
        st.sampled_from(Rules),
        NAMES,
        st.none() | st.dates(datetime.date(2000, 1, 1)),
    ),
    min_size=1,
    max_size=2,
)


def without_places(value):
    if isinstance(value, dict):
        return {k: without_places(v) for k, v in value.items() if k not in ("file", "line")}
    return [without_places(item) for item in value] if isinstance(value, list) else value


@given(GAMES)
def test_reports_read_back_as_the_same_sheets(games):
    results = [score_game(game) for game in games]
    read = read_games(write("report.csv", "".join(csv_report(results))))
    assert (read, [game for game in read if game.doubts]) == (games, [])
    # JSON does not say whether an earned lock was typed, so its sheets are compared as scored.
    again = map(score_game, read_games(write("report.json", "".join(json_report(results)))))
    assert without_places(list(map(game_json, again))) == list(map(game_json, results))


def survives(reader, data, name):
    """Anything but our own error fails the test."""
    with contextlib.suppress(InputError):
        reader(write(name, data))


def referee(path):
    results = [score_game(game) for game in read_games(path)]
    assert "\x1b" not in "".join(score_report(results, Terminal()))
    assert "\x1b" not in "".join([*json_report(results), *csv_report(results)])


def damaged(sample):
    """A real file with a few stretches replaced."""
    pieces = st.binary(max_size=4) | st.sampled_from(
        [b'"', b",", b"\n", b":", b"[", b"-", b"9" * 30, b"x", b"\x1b", b"\xc2\xb2", b"true", b"."]
    )
    edits = st.lists(st.tuples(st.integers(0, len(sample)), st.integers(0, 6), pieces), max_size=4)

    def apply(changes):
        data = sample
        for start, length, piece in changes:
            data = data[:start] + piece + data[start + length :]
        return data

    return edits.map(apply)


EXAMPLE = ROOT / "templates/transcripts/example.txt"
REPORT = "".join(json_report(map(score_game, read_games(EXAMPLE)))).encode()
TABLE = "\n".join(",".join(row) for row in (HEADER, *ROWS)).encode()
TEMPLATES = [path.read_bytes() for path in sorted((ROOT / "templates/editions").glob("*.toml"))]


@settings(max_examples=how_many(100, 400))
@given(st.binary() | st.one_of(map(damaged, [EXAMPLE.read_bytes(), REPORT, TABLE])))
def test_no_bytes_break_a_reader_of_games(data):
    for name in ("any.txt", "any.csv"):
        survives(referee, data, name)
        survives(lambda path: read_players(path, ReadOptions()), data, name)


def test_no_damage_breaks_the_workbook_reader():
    chance = random.Random(1)
    for save in (xlsx, ods):
        with zipfile.ZipFile(save([HEADER, *ROWS])) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        for _ in range(100):
            victim, buffer = chance.choice(sorted(parts)), io.BytesIO()
            with zipfile.ZipFile(buffer, "w") as archive:
                for name, part in parts.items():
                    at = chance.randrange(len(part))
                    slip = chance.choice([b"9", b"999999", b"<", b"", b"Z"])
                    archive.writestr(
                        name, part[:at] + slip + part[at + 1 :] if name == victim else part
                    )
            whole = buffer.getvalue()
            survives(referee, whole, "any.xlsx")
            survives(referee, whole[: chance.randrange(len(whole))], "any.xlsx")


@settings(max_examples=how_many(100, 300))
@given(st.one_of(map(damaged, [*TEMPLATES, (ROOT / "templates/themes/color.toml").read_bytes()])))
def test_no_bytes_break_a_reader_of_templates(data):
    survives(load_edition, data, "own.toml")
    survives(load_theme, data, "own.toml")
