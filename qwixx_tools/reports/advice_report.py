"""The coach's ranking, as text and JSON."""

from collections.abc import Iterator, Sequence

from qwixx_tools.play.advice import Advice
from qwixx_tools.reports.json_report import Json
from qwixx_tools.text import counted, table
from qwixx_tools.words.advice import chance_text, cost_text, reason, way_name
from qwixx_tools.words.locales import load_locale

_SHOWN = 5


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


def advice_json(advice: Advice) -> Json:
    keys = ("white", "colored", "penalty", "expected_total", "win_chance", "cost", "is_best")
    words = reason(advice, load_locale("en", "handouts"))
    return {key: getattr(advice, key) for key in keys} | {"reason": words}
