"""What a sheet may cross on a roll, as text and JSON."""

import json
from collections.abc import Collection, Iterator

from qwixx_tools.formats.reports.json_report import FORMAT
from qwixx_tools.formats.reports.terminal import table
from qwixx_tools.formats.templates.locales import load_locale
from qwixx_tools.rules.moves import Hand, Move, Roll, allowed, is_over
from qwixx_tools.teaching.phrases import box_name, verdict


def _verdict(move: Move, hand: Hand) -> str:
    return verdict(load_locale("en", "handouts"), move, hand)


def moves_text(hand: Hand, roll: Roll, closed: Collection[str]) -> Iterator[str]:
    if is_over([hand], closed):
        yield "The game is over, so nothing may be crossed."
        return
    white, colored = hand.white_moves(roll, closed), hand.colored_moves(roll, closed)
    yield f"White sum {roll.white[0]} + {roll.white[1]} = {roll.white_sum}, for every player:"
    yield from _lines(white, hand)
    if not roll.colored:
        return
    yield "\nThen one white and one colored die, for the roller:"
    yield from _lines(colored, hand)
    if changes := list(_changes(hand, roll, closed)):
        yield "\nCrossing the white sum first changes that:"
        yield from changes
    if allowed(white + colored):
        yield "\nA roller who crosses nothing takes a penalty."
    else:
        yield "\nNone of these can be crossed. A roller who crosses nothing takes a penalty."


def _lines(moves: list[Move], hand: Hand) -> list[str]:
    rows = [(f"  {_name(m, hand)}", "no" if m.barred else "yes", _verdict(m, hand)) for m in moves]
    return table(rows, "<<<")


def _name(move: Move, hand: Hand) -> str:
    return box_name(load_locale("en", "handouts"), move, hand)


def _changes(hand: Hand, roll: Roll, closed: Collection[str]) -> Iterator[str]:
    before = hand.colored_moves(roll, closed)
    for first in allowed(hand.white_moves(roll, closed)):
        after = hand.after(first)
        changed = [
            f"{_name(new, hand)}: {'no, ' * bool(new.barred)}{_verdict(new, after)}"
            for old, new in zip(before, after.colored_moves(roll, closed), strict=True)
            if old != new and not (old.barred and new.barred)
        ]
        if is_over([after], closed):
            yield f"  after {_name(first, hand)}, the game is over"
        elif changed:
            yield f"  after {_name(first, hand)}, {'; '.join(changed)}"


def moves_json(hand: Hand, roll: Roll, closed: Collection[str]) -> str:
    def described(move: Move, of: Hand = hand) -> dict[str, object]:
        return {**move._asdict(), "allowed": not move.barred, "message": _verdict(move, of)}

    over = is_over([hand], closed)
    both = [] if over else hand.both_moves(roll, closed)
    report = {
        "format": FORMAT,
        "game_over": over,
        "white_sum": roll.white_sum,
        "white": [] if over else [described(move) for move in hand.white_moves(roll, closed)],
        "colored": [] if over else [described(move) for move in hand.colored_moves(roll, closed)],
        "both": [[described(one), described(other, hand.after(one))] for one, other in both],
    }
    return json.dumps(report) + "\n"
