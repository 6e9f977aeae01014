"""What the product does, as plain data: written once by a release, and compared ever after."""

import csv
import json
import re
from pathlib import Path

from qwixx_tools import load_edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.teaching.blocks import Rows, Setting
from qwixx_tools.teaching.exercises import make_exercises
from qwixx_tools.teaching.pupils import Pupil
from qwixx_tools.teaching.unit.unit import Unit
from qwixx_tools.teaching.worksheet import Worksheet
from qwixx_tools.words.locales import load_locale
from tests.helpers import run

# These must stay, but may come to say something else.
FREE = {"message", "words", "outcome", "working", "reminders", "edition_file"}
# Wrong results that have been corrected: 0.1.0 let a player put off a free cross.
CORRECTED = [("open", "forced-first")]
# A box's spoken name ends with what is drawn in it.
REDRAWN = {"circle": "moon", "diamond": "bolt", "square": "heart", "octagon": "plus"}
# It also passed over the edition that these files state.
MISREAD = ("colgame-edition.csv", "log-version-column.csv")


def write_lines(path, records):
    lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def differences(frozen, now, free=FREE, place=""):
    """Where `now` has lost or changed something. It may have gained keys."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        if frozen.get("legal") is False and "marked_total" in now:
            frozen, now = as_written(frozen), as_written(now)
        for key, value in frozen.items():
            if key not in now:
                yield f"{place}.{key} is gone"
            elif key not in free or type(value) is not type(now[key]):
                yield from differences(value, now[key], free, f"{place}.{key}")
    elif isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        for index, pair in enumerate(zip(frozen, now, strict=True)):
            yield from differences(*pair, free, f"{place}[{index}]")
    elif place.endswith(".name") and isinstance(frozen, str) and ".spots[" in place:
        box, comma, symbol = frozen.rpartition(", ")
        yield from differences(box + comma + REDRAWN.get(symbol, symbol), now, free, f"{place} ")
    elif frozen != now and (frozen, now) not in CORRECTED:
        yield f"{place} was {frozen!r} and is {now!r}"


def as_written(sheet):
    """An illegal sheet is scored without its void crosses, but still holds all that it held."""
    marked = {name: row["marked"] for name, row in sheet["rows"].items()}
    facts = {key: sheet[key] for key in ("player", "edition", "penalties", "written_total")}
    return facts | {"marked": marked, "total": sheet.get("marked_total", sheet["total"])}


def legal_games_of(table):
    """The lines of a CSV report, but for games whose totals and ranks void crosses may change."""
    lines = list(csv.DictReader(table.splitlines()))
    illegal = {line["game_number"] for line in lines if line.get("legal") == "false"}
    return [line for line in lines if line.get("game_number") not in illegal]


def outcome_of(command):
    result = run(command)
    # Reports name a user's template by its full path.
    text = result.stdout_bytes.decode().replace(str(Path.cwd()), ".")
    if command.endswith("json") and text:
        return {"exit": result.exit_code, "json": json.loads(text)}
    return {"exit": result.exit_code, "text": text}


def send(phone, path, body):
    answer = phone.request("GET" if body is None else "POST", f"/api/{path}", json=body)
    kind = answer.headers["content-type"]
    return answer.status_code, answer.json() if kind == "application/json" else kind


def _marks(sheet):
    rows = {name: [*marks.numbers, *["lock"] * marks.lock] for name, marks in sheet.rows.items()}
    return {"player": sheet.player, "rows": rows, "penalties": sheet.penalties}


def _figures(task):
    """Its numbers and its pictured crosses, whatever its words."""
    texts = [*(getattr(block, "text", "") for block in task.question), *task.answer]
    sheets = (block.sheet for block in task.picture if isinstance(block, Rows))
    crosses = [row.crossed for sheet in sheets for row in sheet.progress]
    return [sorted(map(int, re.findall("[0-9]+", " ".join(texts)))), crosses]


def tasks_of(what, edition, level, seed):
    """Of a topic's worksheet, or of the unit."""
    say = load_locale("en", "handouts", "lessons")
    setting = Setting(say, load_edition(edition), Rules.OFFICIAL, seed)
    if what == "unit":
        unit = Unit(setting, [Pupil("Ann", level, "1")])
        tasks = [task for pages in unit.pages for page in pages[level] for task in page.tasks]
        found = [*map(_figures, tasks), [turn.roll for turn in unit.lessons[2].turns]]
    else:
        found = list(map(_figures, Worksheet(setting, level, 0, what).tasks))
    return json.loads(json.dumps(found))


def exercises_of(edition, rules, level, seed, version):
    seed = f"{seed}:{level}:{version}"
    score, mistake, choice, game, chance = make_exercises(
        load_edition(edition), Rules(rules), level, seed
    )
    exercises = {
        "score": [_marks(score.sheet), score.total],
        "mistake": [mistake.kind, _marks(mistake.sheet), mistake.row, mistake.sums],
        "choice": {
            "sheet": _marks(choice.sheet.sheet()),
            "roll": choice.roll,
            "closed": sorted(choice.sheet.closed),
            "moves": [
                [move.row, move.number, move.die, move.skips, move.locks, move.barred]
                for move in choice.white + choice.colored
            ],
        },
        "game": [[_marks(sheet.sheet), sheet.total] for sheet in game.sheets],
        "chance": chance,
    }
    return json.loads(json.dumps(exercises))
