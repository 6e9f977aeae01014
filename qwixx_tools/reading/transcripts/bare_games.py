"""Games of names and totals with no keys to part them, and perhaps with sums among them."""

from collections import Counter
from statistics import fmean

from qwixx_tools.reading.derived import Evidence, Numbers, by_arithmetic
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.labels import says_summary
from qwixx_tools.reading.plans import Part, Plan, doubt_about
from qwixx_tools.reading.seating import games_in, player_of
from qwixx_tools.reading.values import parse_integer

_LONGEST_RUN = 60


def part_games(plan: Plan, hints: Hints) -> None:
    plan.is_inferred = True
    times = Counter(player_of(sheet) for game in plan.games for sheet in game.sheets)
    for game in plan.games:
        _drop_sums(game, times, plan, hints)
    plan.games = [
        part
        for game in plan.games
        if game.sheets
        for part in games_in(
            game, hints, is_labeled=bool(game.values.get("game")) and not game.stands_apart
        )
    ]
    for game in plan.games:
        _doubt_stragglers(game, times, hints)
        _doubt_the_last(game, times, hints)
    if any(game.sheets[1:] for game in plan.games):
        for game in plan.games:
            _doubt_a_loner(game, times, hints)


def _doubt_stragglers(game: Draft, times: Counter[str], hints: Hints) -> None:
    """Under a game's unbroken list and an empty line, "Raffle 14" need be no player."""
    gap = next((n for n, sheet in enumerate(game.sheets) if n and sheet.after_gap), 0)
    rest = game.sheets[gap:]
    are_new = all(times[player_of(sheet)] == 1 and len(sheet.lines) == 2 for sheet in rest)
    if gap > 1 and are_new and not game.doubts and not hints.shape:
        lines = sorted({sheet.line or 0 for sheet in rest})
        place = f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]}-{lines[-1]}"
        if not hints.keeps(None, f"line {lines[0]}"):
            named = f'{place} "{rest[0].values.get("player", "")}"'
            game.doubts += (doubt_about(named, hints.item(place), "more players of this game"),)


def _doubt_the_last(game: Draft, times: Counter[str], hints: Hints) -> None:
    """Under the regulars, a word that comes once and with far less may be money."""
    *regulars, once = game.sheets
    if game.doubts or not regulars[1:] or times[player_of(once)] > 1:
        return
    totals = [total for sheet in game.sheets if isinstance(total := _total(sheet), int)]
    is_ranked = len(totals) > 3 and totals == sorted(totals, reverse=True)
    if len(totals) < len(game.sheets) or is_ranked or once.line == regulars[-1].line:
        return
    are_regulars, place = all(times[player_of(one)] > 1 for one in regulars), f"line {once.line}"
    if are_regulars and 2 * totals[-1] < fmean(totals[:-1]) and not hints.keeps(None, place):
        named = f'{place} "{once.values.get("player", "")}"'
        game.doubts += (doubt_about(named, hints.item(place), "a player's total"),)


def _doubt_a_loner(game: Draft, times: Counter[str], hints: Hints) -> None:
    """Beside real games, "Present: 8" is nobody playing alone."""
    sheet, place = game.sheets[0], f"line {game.sheets[0].line}"
    is_alone = not game.sheets[1:] and times[player_of(sheet)] == 1 and len(sheet.lines) == 2
    if is_alone and _total(sheet) is not None and not game.doubts and not hints.keeps(None, place):
        named = f'{place} "{sheet.values.get("player", "")}"'
        game.doubts += (doubt_about(named, hints.item(place), "a game of one player"),)


def _total(sheet: Draft) -> object:
    return sheet.typed.get("total", parse_integer(sheet.values.get("total", "")))


def _drop_sums(game: Draft, times: Counter[str], plan: Plan, hints: Hints) -> None:
    kept, run = [], list[Numbers]()
    for sheet, following in zip(game.sheets, [*game.sheets[1:], None], strict=True):
        total = _total(sheet)
        name, place = sheet.values.get("player", ""), f"line {sheet.line}"
        case = Evidence()
        if isinstance(total, int) and len(sheet.lines) == 2 and not hints.keeps(None, place, name):
            bits = says_summary(name)
            bits -= 8 * (times[player_of(sheet)] > 1 and bits <= 8)
            is_last = following is None or following.after_gap
            found = by_arithmetic({0: total}, [run[-_LONGEST_RUN:]] * bool(run[1:]))
            case = max(case, found).plus(
                bits - 4 * (not is_last and bits <= 0), "labeled as a summary"
            )
            # Whoever types "Cy: total" most likely means a player.
            if "total" in sheet.values and bits <= 0 and case.in_doubt:
                case = case._replace(bits=min(case.bits, 0))
        if case.in_doubt:
            taken_for = None if case.holds else "a player's total"
            game.doubts += (doubt_about(f'{place} "{name}"', hints.item(place), taken_for),)
        if case.holds:
            part = Part(place, name, "sum of others", case.why)
            plan.left_out.append(part)
            plan.listers.append([part].copy)
            continue
        kept.append(sheet)
        run = [] if sheet.after_gap else run
        run += [{0: total}] if isinstance(total, int) else []
    game.sheets = kept
