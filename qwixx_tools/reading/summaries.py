"""Scores that are no game of Qwixx: those of other games, standings, and mere places."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from math import log2

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import names_a_day_or_month
from qwixx_tools.reading.derived import STANDINGS, Numbers, by_arithmetic
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.editions_named import editions_in, is_qwixx, mentions_qwixx
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.labels import heads_a_summary, label_of, names_a_game, numbered
from qwixx_tools.reading.plans import Part, Plan, Role, remedy
from qwixx_tools.reading.seating import player_of
from qwixx_tools.reading.vocabulary import ROW_KEYS
from qwixx_tools.rules.boxes import COLORS

_GAMES_COMPARED = 60
_GAMES_SUMMED, _LONGEST_RUN = 1000, 12
_BITS_A_SUM = 7  # how unlikely a player's total is to be the sum of their others
_AT_EITHER_END = 4  # games that are checked


def drop_other_games(plan: Plan, hints: Hints) -> None:
    """Where one heading is just "Qwixx", the others may be the titles of other games."""
    ignored = [game for game in plan.games if hints.ignores(None, game.heading)]
    _drop(plan, ignored, "ignored", "")
    ours = [game for game in plan.games if mentions_qwixx(game.heading)]
    others = [game for game in plan.games if _may_be_a_title(game.heading) and _may_go(game, hints)]
    if not ours or not others:
        return
    # At the very top, "Qwixx" may just as well head them all.
    only_on_top = {game.heading for game in ours} == {plan.games[0].heading} and not ours[
        -1
    ].stands_apart
    exact = any(is_qwixx(game.heading) for game in ours)
    by_lines = all(game.stands_apart == "line" for game in others)
    is_a_series = len({game.heading for game in ours}) > 1
    if (exact or is_a_series) and not (only_on_top and by_lines):
        _drop(plan, others, "unused", "another game")
        if not (by_lines and exact):
            plan.doubt(_doubt("doubt_title_dropped", others[0], hints))
    elif exact or not only_on_top:
        for game in others:
            game.doubts += (_doubt("doubt_title_kept", game, hints),)


def _may_be_a_title(heading: str) -> bool:
    ours = names_a_game(heading) or numbered(heading) or names_a_day_or_month(heading)
    known = mentions_qwixx(heading) or editions_in(heading) or heads_a_summary(heading)
    return bool(heading) and not (ours or known or label_of(heading).key not in ("", *COLORS))


def drop_derived_players(plan: Plan, hints: Hints) -> None:
    """A "player" whose total follows from the others' in every game, such as "Together"."""
    own: dict[str, dict[int, float]] = {}
    others: dict[str, dict[int, list[float]]] = {}
    amid = set()
    for number, game in enumerate(plan.games[:_GAMES_COMPARED]):
        totals = [_written_total(sheet) for sheet in game.sheets]
        amid |= {player_of(sheet) for sheet in game.sheets[:-1]}
        *rest, last = totals
        if last is not None and rest[1:] and None not in rest:
            name = player_of(game.sheets[-1])
            own.setdefault(name, {})[number] = last
            others.setdefault(name, {})[number] = [total or 0 for total in rest]
    for name, numbers in own.items():
        if name in amid or len(numbers) < 2 or hints.keeps(None, name):
            continue
        seats = range(max(map(len, others[name].values())))
        span = [
            {n: rest[seat] for n, rest in others[name].items() if rest[seat:]} for seat in seats
        ]
        case = by_arithmetic(numbers, [span])
        shown = plan.games[min(numbers)].sheets[-1].values.get("player", "").strip()
        if case.holds:
            for game in plan.games:
                game.sheets = [sheet for sheet in game.sheets if player_of(sheet) != name]
            plan.left_out.append(part := Part("the totals of", shown, "sum of others", case.why))
            plan.listers.append([part].copy)
        if case.in_doubt and case.holds:
            plan.doubt(
                Problem("doubt_dropped", place=f'"{shown}"').offering(
                    [remedy(keep=hints.item(shown))]
                )
            )


def doubt_places(plan: Plan, hints: Hints) -> None:
    """Taken for totals, places would make the last player the winner."""
    games = [game for game in plan.games[:_GAMES_COMPARED] if game.sheets[1:]]
    if not games or hints.shape or any(map(_has_rows, games)):
        return
    totals = [[_written_total(sheet) for sheet in game.sheets] for game in games]
    are_places = all(set(some) <= set(range(1, len(some) + 1)) for some in totals)
    if are_places or (totals[1:] and all(total in range(6) for some in totals for total in some)):
        plan.doubt(Problem("doubt_small"))


def _written_total(sheet: Draft) -> float | None:
    total = sheet.typed.get("total", sheet.values.get("total", ""))
    if isinstance(total, str) and re.fullmatch(r"-?[0-9]{1,4}([.,][0-9]+)?", total):
        return float(total.replace(",", "."))
    return total if isinstance(total, int) else None


def drop_summaries(plan: Plan, hints: Hints, totals_of: Callable[[Draft], Sequence[int]]) -> None:
    """A "game" that stands apart goes if its heading says so, or if it adds up the others."""
    _drop_subtotals(plan, hints)
    apart = [game for game in plan.games if game.stands_apart and _may_go(game, hints)]
    named = {game: None for game in apart if heads_a_summary(game.heading)}
    if len(named) < len(plan.games):
        _drop(plan, list(named), "sum of others", "headed as a summary")
    apart = [game for game in apart if game not in named and not names_a_game(game.heading)]
    _drop_by_arithmetic(plan, apart, totals_of)
    # Standings that are out of date add up nothing. But games proper have a label or rows.
    loose = [game for game in apart if game.stands_apart == "block" and game in plan.games]
    proper = [game for game in plan.games if not game.stands_apart or _has_rows(game)]
    if proper and loose and not hints.shape:
        _drop(plan, loose, "unused", "seems to be standings")
        plan.doubt(_doubt("doubt_standings", loose[0], hints))


def _drop_subtotals(plan: Plan, hints: Hints) -> None:
    """Wherever it stands, a "game" may add up a run of others: an evening's, or a month's."""
    if not 2 < len(plan.games) <= _GAMES_SUMMED:
        return
    totals = [
        {player_of(sheet): total for sheet in game.sheets if (total := _written_total(sheet))}
        for game in plan.games
    ]
    runs: dict[frozenset[tuple[str, float]], tuple[range, int]] = {}  # with the players summed
    for first in range(len(totals)):
        sums, times = dict[str, float](), Counter[str]()
        for last in range(first, min(first + _LONGEST_RUN, len(totals))):
            sums |= {name: sums.get(name, 0) + total for name, total in totals[last].items()}
            times.update(totals[last].keys())
            if (summed := sum(count > 1 for count in times.values())) > 1:
                runs.setdefault(frozenset(sums.items()), (range(first, last + 1), summed))
    subtotals = []
    for game, own in zip(plan.games, totals, strict=True):
        if (found := runs.get(frozenset(own.items()))) and _may_go(game, hints):
            run, summed = found
            # Any of so many games may meet any of so many runs by chance.
            bits = _BITS_A_SUM * summed - log2(2 * len(totals) ** 2)
            if bits > 10:
                subtotals.append(game)
            elif bits > 2:
                doubt = Problem("doubt_subtotal", line=game.line, count=len(run))
                game.doubts += (doubt.offering([remedy(keep=hints.item(f"line {game.line}"))]),)
    _drop(plan, subtotals, "sum of others", "their sum")


def _drop_by_arithmetic(
    plan: Plan, apart: list[Draft], totals_of: Callable[[Draft], Sequence[int]]
) -> None:
    if not apart or len(plan.games) < 3:
        return
    players: dict[str, int] = {}
    try:
        numbers: dict[Draft, Numbers] = {
            game: {
                players.setdefault(player_of(sheet), len(players)): total
                for sheet, total in zip(game.sheets, totals_of(game), strict=True)
            }
            for game in plan.games
        }
    except InputError:
        return  # it comes up again when the games are read
    for game in dict.fromkeys(apart[-_AT_EITHER_END:] + apart[:_AT_EITHER_END]):
        at = plan.games.index(game)
        spans = [
            [numbers[other] for other in part] for part in (plan.games[:at], plan.games[at + 1 :])
        ]
        evidence = by_arithmetic(numbers[game], (span for span in spans if span[1:]), STANDINGS)
        if evidence.bits > (4 if evidence.why == "their highest" else -0.5):
            _drop(plan, [game], "sum of others", evidence.why)


def _has_rows(game: Draft) -> bool:
    return any(key in s.values or key in s.typed for s in game.sheets for key in ROW_KEYS)


def _may_go(game: Draft, hints: Hints) -> bool:
    return not _has_rows(game) and not hints.keeps(None, game.heading, f"line {game.line}")


def _doubt(code: str, game: Draft, hints: Hints) -> Problem:
    plain = game.heading and "," not in game.heading
    item = hints.item(game.heading if plain else f"line {game.line}")
    remedies = [remedy(keep=item), remedy(ignore=item)]
    return Problem(code, line=game.line, heading=game.heading).offering(remedies[: 1 + bool(plain)])


def _drop(plan: Plan, games: Sequence[Draft], role: Role, why: str) -> None:
    parts = [Part(f"the scores from line {game.line}", game.heading, role, why) for game in games]
    gone = set(games)
    plan.games = [game for game in plan.games if game not in gone]
    plan.left_out += parts
    plan.listers.append(lambda: parts)
