"""Players and games that are proposed to be left out: sums, statistics, other games and copies.

Only a sum goes unasked, and only if the arithmetic says so, and its label does too or it has none.
"""

import re
from collections.abc import Mapping, Sequence

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import mentions_qwixx, names_a_game
from qwixx_tools.reading.questions import Account, Question, about_counted, about_left_out
from qwixx_tools.reading.settings import Setting
from qwixx_tools.reading.vocabulary import ROW_KEYS, is_word, key_of, says
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.sheet import same_player

Totals = Mapping[str, float]  # of one game, by player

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
    earlier = _EarlierGames(account, has_titles=any(mentions_qwixx(g.heading) for g in games))
    return [game for game in games if earlier.admit(game, is_last=game is games[-1])]


def _is_a_player(sheet: Draft, game: Draft, account: Account) -> bool:
    name, item, tab = sheet.player, f"player {sheet.player}", sheet.tab
    if not sheet.place:
        return True
    # A column that was given its role is not left out for what was said of it before.
    other_names = () if sheet.is_confirmed else (name, sheet.place)
    said = account.settings.about(tab, item, *other_names)
    if said and said.option == "ignore":
        account.leave_out(sheet.place, name, "ignored", tab)
        return False
    if sheet.number == 0 and is_bare(sheet) and not _is_a_score_of_zero(sheet, game, account):
        return False
    if said or sheet.is_confirmed or (name and not _is_a_word(name)):
        return True
    named = (one for one in game.sheets if one.player and not says_sum(one.player))
    others = [one.number for one in named if one.number is not None]
    is_sum = sheet.number is not None and len(others) > 1 and is_sum_or_mean(sheet.number, others)
    if is_sum and (says_sum(name) or not name):
        account.leave_out(sheet.place, name, "a sum or mean", tab)
        return False
    problem = Problem("not_a_name", name=name).at(None, sheet.line)
    if not name or is_word(name, "names", *COLORS):
        account.ask([about_counted(item, problem, tab)] if name else [])
        return True
    account.ask([about_left_out(item, problem, tab)])
    account.leave_out(sheet.place, name, "no player", tab)
    return False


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
    def __init__(self, account: Account, has_titles: bool) -> None:
        self.account, self.has_titles = account, has_titles
        self.totals: list[Totals] = []
        self.by_player: dict[str, list[float]] = {}
        self.results: set[object] = set()

    def admit(self, game: Draft, is_last: bool) -> bool:
        own = totals_of(game)
        result = frozenset(own.items()), game.values.get("date")
        is_a_copy = len(own) > 1 and result in self.results
        if not self._counts(game, own, is_last, is_a_copy):
            return False
        self.totals.append(own)
        self.results.add(result)
        for name, total in own.items():
            self.by_player.setdefault(name, []).append(total)
        return True

    def _counts(self, game: Draft, own: Totals, is_last: bool, is_a_copy: bool) -> bool:
        account, label, tab = self.account, game.heading, game.tab
        title = " ".join(re.sub(r"[0-9]+|[,:=]", " ", label).split())
        item = f"game {title}" if title and not names_a_game(label) else game.place
        if said := account.settings.about(tab, label, item, game.place):
            if said.option == "ignore":
                account.leave_out(game.place, label, "ignored", tab)
            return said.option != "ignore"
        has_decimals = any(total != int(total) for total in own.values())
        is_sum = self._sum_up_to(own, with_means=says_sum(label) or has_decimals)
        is_at_the_foot = not label and game.place.startswith("line") and (is_last or has_decimals)
        if is_sum and (says_sum(label) or is_at_the_foot):
            account.leave_out(game.place, label, "a sum or mean", tab)
            return False
        if is_sum:
            counts, code = False, "sum_of_games"
        elif is_last and not label and self._is_far_above_all(own):
            counts, code = True, "like_a_sum"
        elif says_sum(label) or says(label, "other", "called_off"):
            counts, code = False, "not_a_game"
        elif label and not (names_a_game(label) or mentions_qwixx(label)):
            counts, code = not self.has_titles, "other_title"
        elif is_a_copy:
            # Of many games, two may well end alike.
            counts, code = len(own) == 2 and not game.values.get("date"), "game_again"
            item = game.place
        else:
            return True
        problem = Problem(code, label=label).at(None, game.line)
        account.ask([(about_counted if counts else about_left_out)(item, problem, tab)])
        if not counts:
            account.leave_out(game.place, label, "no game that counts", tab)
        return counts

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
