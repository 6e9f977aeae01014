"""The games that result: which sheets make one, and which players and games are in doubt.

A check may raise a question, and never answers one. So one that is wrong costs a keystroke, and no
score. Only a sum is left out unasked: if the arithmetic says so, and its label does or it has none.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from qwixx_tools.problems import Problem
from qwixx_tools.reading.dates import date_in, month_number
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import edition_in_title, mentions_qwixx, names_a_game, says_sum
from qwixx_tools.reading.options import Setting
from qwixx_tools.reading.settling import Account, Doubt
from qwixx_tools.reading.tables.cells import TINY, has_digit, is_sum_or_mean, number_in
from qwixx_tools.reading.vocabulary import is_word, key_of, says, spelling
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.sheet import same_player

Totals = Mapping[str, float]  # of one game, by player

_A_SUM = Doubt(None, "a sum or mean")
_MOST_PLAYERS = 5  # by the rulebook
_LARGEST_TABLE = 8  # players. The largest box has eight boards
_LARGEST_NOTE = 12  # names typed under each other, which say more than a list does
_HIGHEST_TOTAL = 266  # in the classic game
_FAR = 20  # points
_FURTHEST_BACK = 60  # games that a subtotal may span
_MOST_COMPARED = 300  # games


# Which sheets make one game, where no label says so


def games_in(game: Draft, account: Account) -> Iterator[Draft]:
    for number, sheets in enumerate(_seated(game, account)):
        first, last = sheets[0], sheets[-1]
        lines = first.place if first.line == last.line else f"lines {first.line}-{last.line}"
        part = replace(game, sheets=sheets, place=game.place or lines)
        if number:
            part.line, part.heading = first.line, ""
        part.heading = first.heading or part.heading
        yield part


def _seated(game: Draft, account: Account) -> list[list[Draft]]:
    sheets, settings, tab = game.sheets, account.settings, game.tab
    starts = [0, *(n for n in range(1, len(sheets)) if sheets[n].after_gap), len(sheets)]
    blocks = [sheets[start:stop] for start, stop in pairwise(starts)]
    are_tables = len(blocks) > 1 and all(len(block) > 1 for block in blocks)
    if settings.value("shape", tab) == "block-a-game":
        return blocks
    if len(runs := _until_a_name_returns(sheets)) > 1:
        if are_tables and all(len(_until_a_name_returns(block)) == 1 for block in blocks):
            return blocks
        companies = {frozenset(same_player(one.player) for one in run) - {""} for run in runs}
        if game.heading or len(runs[0]) < 2 or len(companies) > 1:
            account.ask_to_keep("repeats", runs[1][0].problem("name_twice"), tab)
        return [sheets] if settings.ignores(tab, "repeats") else runs
    if are_tables and ((said := settings.about(tab, "gaps")) or not settings.gives_shape(tab)):
        are_games = said.option == "keep" if said else len(sheets) > _MOST_PLAYERS
        ask = account.ask_to_keep if are_games else account.ask_to_ignore
        ask("gaps", blocks[1][0].problem("gap"), tab)
        return blocks if are_games else [sheets]
    return [sheets]


def _until_a_name_returns(sheets: Sequence[Draft]) -> list[list[Draft]]:
    """Nobody plays twice in one game."""
    runs: list[list[Draft]] = [[]]
    names: set[str] = set()
    for sheet in sheets:
        if sheet.player and same_player(sheet.player) in names:
            runs.append([])
            names.clear()
        runs[-1].append(sheet)
        names.add(same_player(sheet.player))
    return runs


# Which players and games count


def real_games(head: Draft, games: Sequence[Draft], account: Account) -> list[Draft]:
    """Without what is proposed to be left out: sums, statistics, other games and copies."""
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
    _check_games([game for game in real if game.place], account)
    drafts = (draft for game in real for draft in (head, game, *game.sheets))
    _check_titles(account, any(draft.text("edition") for draft in drafts))
    return real


def _is_a_player(sheet: Draft, game: Draft, account: Account) -> bool:
    if not sheet.place:
        return True
    item, line, tab = f"player {sheet.player}", f"line {sheet.line}", sheet.tab
    if sheet.is_confirmed:  # which outranks what was said of its column before
        counts = account.admits(item, item, "", None, tab)
    else:
        counts = account.admits(item, sheet.place, sheet.player, _doubt_about(sheet, game), tab)
    if not counts or sheet.number != 0 or sheet.has_rows or account.settings.keeps(tab, line):
        return counts
    # The 0 of a template's waiting line, or of a sum of no games, is no doubt.
    if not sheet.player or says_sum(game.heading) or account.settings.ignores(tab, "zeros"):
        return False
    if not account.settings.keeps(tab, "zeros"):
        answers = Setting("keep", line), Setting("ignore", "zeros")
        account.ask(sheet.problem("zero"), *answers, tab=tab)
    return True


def _doubt_about(sheet: Draft, game: Draft) -> Doubt | None:
    name = sheet.player
    if name and not _is_a_word(name):
        return None
    named = (one for one in game.sheets if one.player and not says_sum(one.player))
    others = [one.number for one in named if one.number is not None]
    is_sum = sheet.number is not None and len(others) > 1 and is_sum_or_mean(sheet.number, others)
    if is_sum and (says_sum(name) or not name):
        return _A_SUM
    left_out_as = "" if is_word(name, "names", *COLORS) else "no player"
    return Doubt(sheet.problem("not_a_name"), left_out_as) if name else None


def _is_a_word(name: str) -> bool:
    """As "Kitty" and "High score" are, and "George Best" is not."""
    telling = name.split()[0] if name.istitle() else name
    is_known = bool(key_of(name)) or says(telling, "other", "no_score")
    return says_sum(name) or (len(name) > 1 and is_known)


def _totals_of(game: Draft) -> Totals:
    return {same_player(one.player): one.number for one in game.sheets if one.number is not None}


class _EarlierGames:
    def __init__(self, has_titles: bool) -> None:
        self.has_titles = has_titles
        self.totals: list[Totals] = []
        self.by_player: dict[str, list[float]] = {}
        self.results: set[object] = set()

    def add(self, game: Draft) -> None:
        own = _totals_of(game)
        self.totals.append(own)
        self.results.add((frozenset(own.items()), game.text("date")))
        for name, total in own.items():
            self.by_player.setdefault(name, []).append(total)

    def doubt_about(self, game: Draft, is_last: bool) -> Doubt | None:
        own, label, date = _totals_of(game), game.heading, game.text("date")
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
        only = game.place if code == "game_again" else ""
        return Doubt(game.problem(code), "" if counts else "no game that counts", only)

    def _is_far_above_all(self, own: Totals) -> bool:
        """As a sum is that has a slip in it, or has not grown with the table."""
        is_a_season = len(own) > 1 and all(len(self.by_player.get(name, ())) > 1 for name in own)
        return is_a_season and all(own[name] > max(self.by_player[name]) + _FAR for name in own)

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


# Checks of those that count


def _check_titles(account: Account, states_edition: bool) -> None:
    """The words of a title, a heading or a worksheet's name may speak against its scores."""
    for tab, place, text in account.titles:
        keeping = Setting("keep", place)
        if not (states_edition or account.options.edition) and (edition := edition_in_title(text)):
            account.ask(Problem("edition_in_title", title=text, edition=edition), keeping, tab=tab)
        elif says_sum(text):
            account.ask(Problem("not_a_game", label=text), keeping, tab=tab)


def _check_games(games: Sequence[Draft], account: Account) -> None:
    by_player = defaultdict[str, list[Draft]](list)
    for sheet in (sheet for game in games for sheet in game.sheets if sheet.player):
        by_player[same_player(sheet.player)].append(sheet)
    has_company = any(len(game.sheets) > 1 for game in games)
    for game in games:
        first, size = game.sheets[0], len(game.sheets)
        largest = _LARGEST_NOTE if first.is_unkeyed else _LARGEST_TABLE
        if size > largest and not says(game.text("game"), "table"):
            problem = game.problem("large_game", players=size)
            account.ask(problem, Setting("keep", "large games"), tab=game.tab)
        # Where each player has a column, the others just sat out.
        if size == 1 and has_company and not first.place.startswith("column"):
            account.ask_to_keep(game.place, first.problem("lone_sheet"), game.tab)
        _check_sheets(game, bool(by_player), account)
    totals = [_totals_of(game) for game in games[:_MOST_COMPARED]]
    for name, sheets in by_player.items():
        first, played = sheets[0], [game for game in totals if name in game]
        if first.place and (code := _why_no_player(sheets, played)):
            account.ask_to_keep(f"player {first.player}", first.problem(code), first.tab)


def _check_sheets(game: Draft, has_names: bool, account: Account) -> None:
    gaps = [True, *(sheet.after_gap for sheet in game.sheets[1:]), True]
    capitalized = sum(sheet.player[:1].isupper() for sheet in game.sheets)
    for at, sheet in enumerate(game.sheets):
        item, code = sheet.place, ""
        is_like_a_day = month_number(spelling(sheet.player)) and sheet.number in range(1, 32)
        if not sheet.player and (has_names or not sheet.has_rows):
            code = "no_name"
        elif (sheet.number or 0) > _HIGHEST_TOTAL:
            item, code = f"line {sheet.line}", "huge_total"
        elif sheet.is_unkeyed and gaps[at] and gaps[at + 1] and not all(gaps):
            code = "stands_apart"
        elif sheet.is_unkeyed and is_like_a_day and gaps[at] and len(game.sheets) > 2:
            code = "" if game.has_heading else "day_or_total"
        elif sheet.is_unkeyed and sheet.player.islower() and capitalized > len(game.sheets) / 2:
            item, code = f"player {sheet.player}", "not_a_name"
        if code and sheet.place:
            account.ask_to_keep(item, sheet.problem(code, total=sheet.number), game.tab)


def _why_no_player(sheets: Sequence[Draft], played: Sequence[Totals]) -> str | None:
    first = sheets[0]
    numbers = [sheet.number for sheet in sheets if sheet.number is not None]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if not _is_like_a_name(first.player, first.is_unkeyed):
        return "not_a_name"
    # Beside a name, one poor score among better ones is just that.
    is_one_poor_score = len(played) == 1 and max(played[0].values()) > TINY
    may_count_games = first.is_unkeyed and first.number in range(1, 6)  # "Rematch 2"
    if may_count_games or first.place.startswith("column"):
        is_one_poor_score = False
    are_tiny = bool(numbers) and all(0 <= number <= TINY for number in numbers)
    if are_tiny and (first.is_unkeyed or not first.has_rows) and not is_one_poor_score:
        return "tiny_totals"
    if len(numbers) > 2 and min(steps) > 0 and numbers[-1] > 150:
        return "running_totals"
    if (len(numbers) > 2 and steps in ({0}, {1})) or _follows_from_others(first.player, played):
        return "follows_from_others"
    return None


def _is_like_a_name(name: str, is_typed: bool) -> bool:
    first, *rest = name.split()
    is_prose = first.istitle() and any(w.islower() and not is_word(w, "particle") for w in rest)
    is_a_label = date_in(name) or (has_digit(name) and says(name, "game", "period"))
    is_a_figure = number_in(name) is not None or re.search(r"[€$£%]|[0-9]{3}", name)
    return not ((is_prose and is_typed) or is_a_label or is_a_figure)


def _follows_from_others(name: str, played: Sequence[Totals]) -> bool:
    """In every game, it is worked out from the others in one and the same way."""
    # In one game, a player's total is often the sum of two others by chance.
    if len(played) < (1 if is_word(name, "names") else 2):
        return False
    ways = _ways_to_work_out(same_player(name), played[0])
    if len(played) == 1:
        ways &= {"sum", "highest", "lowest"}
    for game in played[1:]:
        ways = ways and ways & _ways_to_work_out(same_player(name), game)
    return bool(ways)


def _ways_to_work_out(player: str, game: Totals) -> set[object]:
    others = {other: total for other, total in game.items() if other != player}
    if not 1 < len(others) <= 2 * _LARGEST_TABLE:
        return set()
    *_, second, highest = ranked = sorted(others.values())
    figures: dict[object, float] = {"sum": sum(ranked), "mean": sum(ranked) / len(ranked)}
    figures |= {"highest": highest, "lowest": ranked[0]}
    figures |= {"range": highest - ranked[0], "lead": highest - second}
    figures |= {(a, b): abs(others[a] - others[b]) for a, b in combinations(others, 2)}
    return {way for way, figure in figures.items() if abs(figure - abs(game[player])) <= 0.5}
