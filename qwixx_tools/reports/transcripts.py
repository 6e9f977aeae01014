"""Writing transcripts: a game as it would be typed, and a blank to fill in."""

import re
from collections.abc import Iterator
from pathlib import Path

from qwixx_tools import bundled
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import Game, Marks, Sheet
from qwixx_tools.text import visible
from qwixx_tools.words.doubts import DOUBT, MISSING, UNSURE, doubts_text, spots_text


def marks_text(marks: Marks) -> str:
    if marks.points is not None:
        words = [f"{marks.points} points"]
    elif marks.crosses is not None:
        words = [f"{marks.crosses}x"]
    else:
        # A lone 0 would read as an empty row.
        words = ["00"] if marks.numbers == (0,) else [str(number) for number in marks.numbers]
    words += (f"small-{number}" for number in marks.lone_seconds)
    if marks.lock:
        words.append("lock")
    text = " ".join(words) or "none"
    return text if marks.written_points is None else f"{text} = {marks.written_points}"


def game_transcript(game: Game, folder: Path | None = None) -> str:
    """A game that states all its own settings. `folder` is where the transcript will lie."""
    facts = {"date": game.date, "rules": game.rules, "round": game.round}
    names = {"event": game.event, "table": game.table, "id": game.id}
    lines = [f"game: {_name(game.name)}"]
    lines += (f"{key}: {value}" for key, value in facts.items() if value is not None)
    lines += (f"{key}: {_name(value)}" for key, value in names.items() if value)
    if game.missing:
        lines.append(f"# {MISSING} {game.missing}")
    lines += (f"# {DOUBT} {doubts_text([doubt])}" for doubt in game.doubts)
    for sheet in game.sheets:
        lines += ["", *_sheet_lines(sheet, folder)]
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _edition(edition: Edition, folder: Path | None) -> str:
    """A template in the folder is named from there, so that the folder can move."""
    if edition.file and folder and Path(edition.file).is_relative_to(folder.resolve()):
        return Path(edition.file).relative_to(folder.resolve()).as_posix()
    return edition.file or edition.name


def _sheet_lines(sheet: Sheet, folder: Path | None) -> Iterator[str]:
    yield f"player: {_name(sheet.player)}"
    yield f"edition: {_edition(sheet.edition, folder)}"
    if sheet.unsure:
        yield f"# {UNSURE} {spots_text(sheet.unsure)}. Check the paper, and delete this line."
    rows = sheet.rows or {}
    yield from (f"{name}: {marks_text(rows[name])}" for name in sheet.edition.rows if name in rows)
    if sheet.penalties is not None:
        yield f"penalties: {sheet.penalties}"
    if sheet.written_total is not None:
        yield f"total: {sheet.written_total}"


def _name(name: str | None) -> str:
    """In quotes where it could pass for a comment or for more keys."""
    text = visible(name or "")
    is_plain = re.fullmatch(r"(?:[^\W_][\w'.-]*(?: [^\W\d_]{2,}| [0-9]+)?)?", text)
    return text if is_plain else f'"{text}"'


def blank_transcript(edition: Edition) -> str:
    """The bundled blank, with this edition's name, rows and hints."""
    hints = list(edition.face.typing_hints)
    if edition.mixes_colors:
        hints.append("A row is named by the color of its lock.")
    lines = []
    for line in bundled.text_of("transcripts", "blank.txt").splitlines():
        key = line.partition(":")[0]
        if key == "game":
            lines += [*(f"# {hint}" for hint in hints), line]
        elif key == "edition":
            lines.append(f"edition: {edition.name}")
        elif key == COLORS[0]:
            lines += [f"{name}:" for name in edition.rows]
        elif key not in COLORS:
            lines.append(line)
    return "\n".join(lines) + "\n"
