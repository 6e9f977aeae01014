"""Writing transcripts: a game as it would be typed, and a blank to fill in."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from qwixx_tools import bundled
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import Game, Marks
from qwixx_tools.text import visible
from qwixx_tools.words.doubts import MISSING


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


def game_transcript(game: Game, comments: Sequence[str] = ()) -> str:
    """A game that states all its own settings, with a comment for each sheet that has one."""
    lines = [f"game: {_name(game.name)}", *([f"date: {game.date}"] if game.date else [])]
    lines.append(f"rules: {game.rules}")
    lines += [f"# {MISSING} {game.missing}"] * bool(game.missing)
    for sheet, comment in zip_longest(game.sheets, comments):
        lines += ["", f"player: {_name(sheet.player)}"]
        lines.append(f"edition: {sheet.edition.file or sheet.edition.name}")
        lines += [f"# {comment}"] if comment else []
        for name in sheet.edition.rows:
            if name in (sheet.rows or {}):
                lines.append(f"{name}: {marks_text((sheet.rows or {})[name])}")
        lines += [f"penalties: {sheet.penalties}"] * (sheet.penalties is not None)
        lines += [f"total: {sheet.written_total}"] * (sheet.written_total is not None)
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _name(name: str | None) -> str:
    """In quotes where it could pass for a comment or for more keys."""
    text = visible(name or "")
    return (
        text
        if re.fullmatch(r"(?:[^\W_][\w'.-]*(?: [^\W\d_]{2,}| [0-9]+)?)?", text)
        else f'"{text}"'
    )


def example_transcript() -> str:
    return bundled.text_of("transcripts", "example.txt")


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
