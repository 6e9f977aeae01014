"""What a sheet may cross on a roll, and the coach's ranking of it, as text and JSON."""

import json
from collections.abc import Iterator, Sequence

from qwixx_tools.play.advice import Advice
from qwixx_tools.play.moves import Move, Roll, allowed, both_moves, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.reports.json_report import FORMAT, Json, spot_json
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.text import counted, table
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.moves import chance_text, cost_text, move_name, reason, verdict, way_name

_SHOWN = 5


def _verdict(move: Move, sheet: SheetInPlay) -> str:
    return verdict(load_locale("en", "handouts"), move, sheet)


def _name(move: Move, sheet: SheetInPlay) -> str:
    name = move_name(load_locale("en", "handouts"), move, sheet.edition)
    # Either of two dice may point at a side row.
    return f"{name} with the {move.die} die" if move.die and move.row not in COLORS else name


def moves_text(sheet: SheetInPlay, roll: Roll, over: bool) -> Iterator[str]:
    if over:
        yield "The game is over, so nothing may be crossed."
        return
    white, colored = white_moves(sheet, roll), colored_moves(sheet, roll)
    yield f"White sum {roll.white[0]} + {roll.white[1]} = {roll.white_sum}, for every player:"
    yield from _lines(white, sheet)
    if not roll.colored:
        return
    yield "\nThen one white and one colored die, for the roller:"
    yield from _lines(colored, sheet)
    if changes := list(_changes(sheet, roll)):
        yield "\nCrossing the white sum first changes that:"
        yield from changes
    none = "" if allowed(white + colored) else "None of these can be crossed. "
    yield f"\n{none}A roller who crosses nothing takes a penalty."


def _lines(moves: list[Move], sheet: SheetInPlay) -> list[str]:
    rows = [
        (f"  {_name(m, sheet)}", "no" if m.barred else "yes", _verdict(m, sheet)) for m in moves
    ]
    return table(list(dict.fromkeys(rows)), "<<<") or ["  The sheet has no such number."]


def _changes(sheet: SheetInPlay, roll: Roll) -> Iterator[str]:
    before, whites = colored_moves(sheet, roll), allowed(white_moves(sheet, roll))
    was_barred = {(move.spot, move.die) for move in before if move.barred}
    for first in whites:
        after, name = sheet.after(*first.spots), _name(first, sheet)
        if sum(other._replace(then=first.then) == first for other in whites) > 1:
            name += f" ({_verdict(first, sheet)})"
        if after.shows_the_end:
            yield f"  after {name}: the game is over"
            continue
        changed = dict.fromkeys(
            f"{_name(new, sheet)}: {'no, ' if new.barred else ''}{_verdict(new, after)}"
            for new in colored_moves(after, roll)
            if new not in before and not (new.barred and (new.spot, new.die) in was_barred)
        )
        if changed:
            yield f"  after {name}: {'; '.join(changed)}"


def moves_json(sheet: SheetInPlay, roll: Roll, over: bool, ranked: Sequence[Advice] | None) -> str:
    report = {
        "format": FORMAT,
        "game_over": over,
        "white_sum": roll.white_sum,
        "white": [] if over else [_json(move, sheet) for move in white_moves(sheet, roll)],
        "colored": [] if over else [_json(move, sheet) for move in colored_moves(sheet, roll)],
        "both": [
            [_json(one, sheet), _json(other, sheet.after(*one.spots))]
            for one, other in ([] if over else both_moves(sheet, roll))
        ],
    }
    if ranked is not None:
        report["advice"] = list(map(_advice_json, ranked))
    return json.dumps(report) + "\n"


def _json(move: Move, sheet: SheetInPlay) -> Json:
    usual = {
        key: getattr(move, key) for key in ("row", "number", "die", "skips", "locks", "barred")
    }
    special = {
        "second": move.second,
        "rule": move.rule,
        "first": move.first and spot_json(move.first),
        "then": list(map(spot_json, move.then)),
    }
    usual |= {"allowed": not move.barred, "message": _verdict(move, sheet)}
    return usual | {key: value for key, value in special.items() if value}


def advice_text(
    ranked: Sequence[Advice], name: str, rivals: Sequence[str], is_solitaire: bool, shows_all: bool
) -> Iterator[str]:
    say, has_chances = load_locale("en", "handouts"), ranked[0].win_chance is not None
    if has_chances:
        yield f"{name} against {say.format_field(rivals, 'and')}\n"
    has_equal = sum(advice.is_best for advice in ranked) > 1
    figures = ["Wins", "Total", "Cost"] if has_chances else ["Total", "Cost"]
    lines = [["", "Play", *figures, "Why"]]
    for place, advice in enumerate(ranked, 1):
        if place > _SHOWN and (advice.white or advice.colored) and not shows_all:
            continue
        chance = [] if advice.win_chance is None else [chance_text(advice.win_chance)]
        total, cost = f"{advice.expected_total:.1f}", cost_text(advice, say, has_equal)
        rank = f"{1 if advice.is_best else place}."
        cells = [way_name(advice, say), *chance, total, cost, reason(advice, say)]
        lines.append([rank, *(cell.replace("−", "-").replace("–", "-") for cell in cells)])
    yield from table(lines, "><" + ">" * len(figures) + "<")
    if hidden := len(ranked) - (len(lines) - 1):
        yield f"\n--all shows {counted(hidden, 'more play')}."
    if is_solitaire:
        yield "\nTotal is the exact average with the best play from here on."
    elif has_chances:
        yield "\nWins and Total are estimates for the end of the game, against good players."
    else:
        yield "\nTotal is an estimate. Add the others' sheets to play for the win."


def _advice_json(advice: Advice) -> Json:
    keys = ("white", "colored", "penalty", "expected_total", "win_chance", "cost", "is_best")
    words = reason(advice, load_locale("en", "handouts"))
    return {key: getattr(advice, key) for key in keys} | {"reason": words}
