"""Players and games that are proposed to be left out: sums, statistics, other games and copies.

Only a sum goes unasked, and only if the arithmetic says so, and its label does too or it has none.
"""

import re
from collections.abc import Mapping, Sequence

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import mentions_qwixx, names_a_game
from qwixx_tools.reading.questions import Account, Doubt, Question
from qwixx_tools.reading.settings import Setting
from qwixx_tools.reading.vocabulary import ROW_KEYS, is_word, key_of, says
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.sheet import same_player

Totals = Mapping[str, float]  # of one game, by player

_A_SUM = Doubt(None, "a sum or mean")
_FAR = 20  # points
_FURTHEST_BACK = 60  # games that a subtotal may span


def is_sum_or_mean(number: float, parts: Sequence[float]) -> bool:
    return bool(parts) and (number == sum(parts) or abs(number - sum(parts) / len(parts)) <= 0.5)


def says_sum(label: str) -> bool:
    return says(label, "sum") or label.strip() in ("Σ", "∑", "Ø", "ø", "⌀")


def totals_of(game: Draft) -> Totals:
    return {same_player(one.player): one.number for one in game.sheets if one.number is not None}


def is_bare(sheet: Draft) -> bool:
    """Whether it has no row."""
    return not any(sheet.values.get(key) or key in sheet.typed for key in ROW_KEYS)


def real_games(games: Sequence[Draft], account: Account) -> list[Draft]:
    for game in games:
        game.sheets = [sheet for sheet in game.sheets if _is_a_player(sheet, game, account)]
    games = [game for game in games if game.sheets]
    earlier = _EarlierGames(has_titles=any(mentions_qwixx(game.heading) for game in games))
    real = []
    for game in games:
        label, doubt = game.heading, earlier.doubt_about(game, is_last=game is games[-1])
        # An answer about another game's title holds for all that bear it.
        title = " ".join(re.sub(r"[0-9]+|[,:=]", " ", label).split())
        item = f"game {title}" if title and not names_a_game(label) else game.place
        if account.admits(item, game.place, label, doubt, game.tab):
            earlier.add(game)
            real.append(game)
    return real


def _is_a_player(sheet: Draft, game: Draft, account: Account) -> bool:
    if not sheet.place:
        return True
    item = f"player {sheet.player}"
    if sheet.is_confirmed:  # which outranks what was said of its column before
        counts = account.admits(item, item, "", None, sheet.tab)
    else:
        counts = account.admits(item, sheet.place, sheet.player, _doubt(sheet, game), sheet.tab)
    is_zero = sheet.number == 0 and is_bare(sheet)
    return counts and (not is_zero or _is_a_score_of_zero(sheet, game, account))


def _doubt(sheet: Draft, game: Draft) -> Doubt | None:
    name = sheet.player
    if name and not _is_a_word(name):
        return None
    named = (one for one in game.sheets if one.player and not says_sum(one.player))
    others = [one.number for one in named if one.number is not None]
    is_sum = sheet.number is not None and len(others) > 1 and is_sum_or_mean(sheet.number, others)
    if is_sum and (says_sum(name) or not name):
        return _A_SUM
    problem = Problem("not_a_name", name=name).at(None, sheet.line)
    return Doubt(problem, "" if is_word(name, "names", *COLORS) else "no player") if name else None


def _is_a_score_of_zero(sheet: Draft, game: Draft, account: Account) -> bool:
    settings, place = account.settings, f"line {sheet.line}"
    if settings.keeps(sheet.tab, place):
        return True
    # A template's waiting lines, and a sum of no games, are no doubt.
    if not sheet.player or says_sum(game.heading) or settings.ignores(sheet.tab, "zeros"):
        return False
    if not settings.keeps(sheet.tab, "zeros"):
        problem = Problem("zero", name=sheet.player).at(None, sheet.line)
        answers = Setting("keep", place), Setting("ignore", "zeros")
        account.ask([Question(problem, answers, sheet.tab)])
    return True


def _is_a_word(name: str) -> bool:
    """As "Kitty" and "High score" are, and "George Best" is not."""
    first, *rest = name.split()
    if says_sum(name) or (len(name) > 1 and key_of(name)):
        return True
    if rest and name.istitle():
        return says(first, "other", "no_score")
    return len(name) > 1 and says(name, "other", "no_score")


class _EarlierGames:
    def __init__(self, has_titles: bool) -> None:
        self.has_titles = has_titles
        self.totals: list[Totals] = []
        self.by_player: dict[str, list[float]] = {}
        self.results: set[object] = set()

    def add(self, game: Draft) -> None:
        own = totals_of(game)
        self.totals.append(own)
        self.results.add((frozenset(own.items()), game.values.get("date")))
        for name, total in own.items():
            self.by_player.setdefault(name, []).append(total)

    def doubt_about(self, game: Draft, is_last: bool) -> Doubt | None:
        own, label, date = totals_of(game), game.heading, game.values.get("date")
        has_decimals = any(total != int(total) for total in own.values())
        if self._sum_up_to(own, with_means=says_sum(label) or has_decimals):
            is_a_bare_line = not label and game.place.startswith("line")
            if says_sum(label) or (is_a_bare_line and (is_last or has_decimals)):
                return _A_SUM
            counts, code = False, "sum_of_games"
        elif is_last and not label and self._is_far_above_all(own):
            counts, code = True, "like_a_sum"
        elif says_sum(label) or says(label, "other", "called_off"):
            counts, code = False, "not_a_game"
        elif label and not (names_a_game(label) or mentions_qwixx(label)):
            counts, code = not self.has_titles, "other_title"
        elif len(own) > 1 and (frozenset(own.items()), date) in self.results:
            # Of many games, two may well end alike.
            counts, code = len(own) == 2 and not date, "game_again"
        else:
            return None
        problem = Problem(code, label=label).at(None, game.line)
        only = game.place if code == "game_again" else ""
        return Doubt(problem, "" if counts else "no game that counts", only)

    def _is_far_above_all(self, own: Totals) -> bool:
        """As a sum is that has a slip in it, or has not grown with the table."""
        earlier = {name: self.by_player.get(name, []) for name in own}
        is_a_season = len(own) > 1 and all(len(totals) > 1 for totals in earlier.values())
        return is_a_season and all(own[name] > max(earlier[name]) + _FAR for name in own)

    def _sum_up_to(self, own: Totals, with_means: bool) -> bool:
        """Whether each total sums up its player's games: all so far, or the latest few."""
        if not own or not own.keys() <= self.by_player.keys():
            return False

        def fits(parts: Mapping[str, Sequence[float]]) -> bool:
            if with_means:
                return all(is_sum_or_mean(total, parts[name]) for name, total in own.items())
            is_of_several = len(own) > 1 and any(len(parts[name]) > 1 for name in own)
            return is_of_several and all(total == sum(parts[name]) for name, total in own.items())

        # One player's sum is looked at first, to keep a long file quick.
        name, total = next(iter(own.items()))
        running = 0.0
        for count in range(1, min(len(self.totals), _FURTHEST_BACK) + 1):
            running += self.totals[-count].get(name, 0)
            if with_means or running == total:
                latest = self.totals[-count:]
                if fits({one: [game[one] for game in latest if one in game] for one in own}):
                    return True
            elif running > total + _FURTHEST_BACK:
                break
        return (with_means or total > len(self.by_player[name])) and fits(self.by_player)
