"""The prompt of `score`: a line a player, each total shown at once, and the tables at its end."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from qwixx_tools.cli import console
from qwixx_tools.cli.refereeing import show_report
from qwixx_tools.desktop.book import BookFile
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.desktop.writing import Writer
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.days import check_not_ahead, day_meant, is_a_day, may_be_a_day
from qwixx_tools.jobs.open_book import OpenBook, sheet_in
from qwixx_tools.jobs.reporting import Form, ReportOrder, Scored
from qwixx_tools.jobs.scoring import games_in_file, referee, score
from qwixx_tools.jobs.typed_lines import lines_of_players, sheets_in_line
from qwixx_tools.league.standings import standings
from qwixx_tools.problems import InputError
from qwixx_tools.reports.standings_report import evening_text, running_text
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.referee import score_game, scored
from qwixx_tools.rules.sheet import Game, Sheet, same_player
from qwixx_tools.text import counted, listing, nearest, quote
from qwixx_tools.words.findings import explain
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.results import outcome

_HELP = """One line a player. An empty line ends the game, and one more ends the evening.
  Ann 4 3 8 7 2          the crosses in red, yellow, green and blue, locks included, and penalties
  Ann 70                 or just the total
  Ann: red 2 3 6, b 12   or the crossed numbers
"yesterday" or a date changes the day, and "game 2" opens that day's second game to correct it.
"undo" takes back the last line, and "undo Ann" takes Ann out."""
_ENDS = ("done", "end", "quit", "exit")
_NO = ("n", "no", "nope", "no thanks", "no, thanks")
_GAME = r"(?i)(?:(?:new|next) +)?(?:game|round) *([0-9]{0,2}):?"
_MOST_OFFERED = 5  # games that a lone line may be meant for


def score_at_the_prompt(
    order: ReportOrder, options: ReadOptions, book: BookFile | None, shown: Form | None
) -> Scored:
    games = _type_in(book, options)
    evening = score(games, order, options)
    if games and (shown in ("json", "csv") or (len(games) == 1 and not book)):
        show_report(evening, shown or "text")
    elif games:
        # The book is read as `standings` reads it, with any question that it raises.
        all_games = games_in_file(input_at(book.path), options) if book else games
        console.show(f"{line}\n" for line in _tables(games, all_games))
    if games and not book:
        _offer_to_save(games, options)
    return evening


def _type_in(book: BookFile | None, options: ReadOptions) -> list[Game]:
    """The games that were typed or corrected. A book gets each as soon as it ends."""
    kept = book.read() if book else None
    if kept:
        options = kept.with_its_settings(options)
    opened = OpenBook(options.rules or Rules.OFFICIAL, datetime.date.today())
    if book and kept:
        opened.games, opened.save = kept.games, book.change
        dates = [game.date for game in opened.games if game.date]
        last = f", the last on {_day(max(dates))}" if dates else ""
        held = counted(len(opened.games), "game") if opened.games else "a new book"
        console.tell(f"{book.path}: {held}{last}.")
    _Prompt(opened, options).run()
    return [game for game in opened.games if any(game is one for one in opened.changed)]


def _tables(typed: Sequence[Game], games: Sequence[Game]) -> Iterator[str]:
    results, terminal = [referee(game) for game in games], console.terminal()
    dates = list(dict.fromkeys(game.date for game in typed))
    for date in dates:
        if of_the_day := [result for result in results if result.game.date == date]:
            yield from ("", *evening_text(of_the_day, terminal))
    tonight = [result for result in results if result.game.date in dates]
    is_all = len(dates) == 1 and len(tonight) == len(results)
    yield from running_text(standings(results), [] if is_all else tonight, terminal)


def _offer_to_save(games: Sequence[Game], options: ReadOptions) -> None:
    """Enter has just ended the typing, so one too many must not cost the evening."""
    what = "this game" if len(games) == 1 else f"these {len(games)} games"
    question = f'Add {what} to a file? [its name, or "no"] '
    with suppress(EOFError):
        while (name := console.read_line(question)).lower().rstrip(",!") not in _NO:
            if name.lower() in ("y", "yes", "ok"):
                name = console.read_line("Which file? [Enter for games.txt] ") or "games.txt"
            if name and _added(games, name if "." in name else f"{name}.txt", options):
                return


def _added(games: Sequence[Game], name: str, options: ReadOptions) -> bool:
    try:
        BookFile(name, Writer((), console.note), options).add(games, again=True)
    except InputError as error:
        console.complain(error.found)
        return False
    console.tell(f"Added {counted(len(games), 'game')}. To go on with it: score --save {name}")
    return True


class _Prompt:
    def __init__(self, book: OpenBook, options: ReadOptions) -> None:
        self._book, self._options = book, options
        self._typed: list[Game] = []  # the new games since the last date

    def run(self) -> None:
        """However the typing ends, what was typed is kept."""
        console.tell(*_HELP.splitlines())
        with suppress(EOFError, KeyboardInterrupt):
            while self._take(console.read_line(f"Game {self._book.number}> ")):
                pass
            self._end_game()
        self._keep()

    def _take(self, text: str) -> bool:
        """Says whether to go on."""
        book, (word, _, name) = self._book, text.partition(" ")
        if text.lower() in _ENDS or not (text or book.sheets or book.original):
            return False
        day = re.sub("(?i)^date:? ", "", text)
        try:
            if not text:
                self._end_game()
            elif word.lower() == "undo":
                self._undo(name)
            elif game := re.fullmatch(_GAME, text):
                self._turn_to_game(game[1])
            elif day != text or is_a_day(day) or self._is_meant_as_a_day(day):
                self._turn_to_day(day)
            else:
                for part in lines_of_players(text):
                    self._add(part)
        except InputError as error:
            console.complain(error.found)
        return True

    def _is_meant_as_a_day(self, text: str) -> bool:
        """As "May 12" may be, unless May plays."""
        name = same_player(text.split()[0])
        if not may_be_a_day(text) or name in map(same_player, self._book.players):
            return False
        return _choose("What is this?", ["a date", "a player's total"], None) == 0

    def _add(self, text: str) -> None:
        book, sheet = self._book, self._with_player_settled(self._sheet_meant(text))
        old = book.sheet_of(sheet.player)
        if old and self._is_for_the_next_game(old):
            self._end_game()
            old = None
        book.put(sheet)
        rules = book.in_hand.rules
        result = scored(sheet, rules)
        line = f"  {sheet.player or 'Total'}: {result.total}"
        if old:
            line += f" (was {scored(old, rules).total})"
        console.tell(f"{line}, from the rows' points" if sheet.detail == "points" else line)
        for finding in result.findings:
            console.tell(f"  {finding.severity}: {explain(replace(finding, player=None))}")

    def _sheet_meant(self, text: str) -> Sheet:
        """It asks where the line can be read in ways that differ."""
        book, options = self._book, self._options
        if book.original:  # a correction is of the edition that its game was
            options = options._replace(edition=book.original.sheets[0].edition)
        sheets = sheets_in_line(text, options)
        results = {meaning: scored(sheet, book.in_hand.rules) for meaning, sheet in sheets.items()}
        meanings = [meaning for meaning in sheets if results[meaning].legal] or list(sheets)[:1]
        if len({results[meaning].total for meaning in meanings}) == 1:
            return sheets[meanings[0]]
        if book.sheets:  # people type one table's lines alike
            meanings.sort(key=lambda meaning: sheets[meaning].detail != book.sheets[-1].detail)
        choices = [f"{meaning}, for {results[meaning].total}" for meaning in meanings]
        return sheets[meanings[_choose("What are these numbers?", choices)]]

    def _with_player_settled(self, sheet: Sheet) -> Sheet:
        """A new name may be a known one with a slip, or with words around it: "Tom got"."""
        name, known = sheet.player or "", sorted(self._book.players)
        if not name or same_player(name) in map(same_player, known):
            return sheet
        words = set(re.findall(r"\w+", same_player(name)))
        has_other_words = not all(word[0].isupper() for word in name.split())
        within = (one for one in known if has_other_words and set(same_player(one).split()) < words)
        absent = (one for one in known if not self._book.sheet_of(one))
        player = next(within, None) or nearest(name, absent, 0.65)
        if player and _choose("Whose line is this?", [player, f"a new player, {name}"], None) == 0:
            return replace(sheet, player=player)
        return sheet

    def _is_for_the_next_game(self, old: Sheet) -> bool:
        book = self._book
        before = scored(old, book.in_hand.rules)
        choices = ["the next game", f"a correction to game {book.number}"]
        is_likely_a_slip = book.original or not before.legal or old is book.sheets[-1]
        question = f"{old.player} already has {before.total}. What is this line?"
        return _choose(question, choices, usual=1 if is_likely_a_slip else 0) == 0

    def _undo(self, name: str) -> None:
        book = self._book
        if sheet := book.sheet_of(name):
            book.take_out(sheet)
        elif not (name or book.sheets or book.original) and book.changed:
            self._open_again(book.changed[-1])
            return
        elif name or not book.undo():
            what = f"{quote(name)} is not" if name else "There is nothing to take back"
            console.tell(f'  {what} in game {book.number}. "game 1" opens the day\'s first.')
            return
        console.tell(f"  Game {book.number} now: {_totals(book.in_hand)}.")

    def _turn_to_game(self, digits: str) -> None:
        book = self._book
        if digits and int(digits) == book.number:
            return
        self._end_game()
        games = book.of_day(book.date)
        if digits and 0 < int(digits) <= len(games):
            self._open_again(games[int(digits) - 1])
        elif digits and int(digits) != book.number:
            console.tell(f"  {_day(book.date)} has {counted(len(games), 'game')} so far.")

    def _open_again(self, game: Game) -> None:
        self._book.open(game)
        console.tell(f"  Game {self._book.number} again: {_totals(game)}.")

    def _turn_to_day(self, text: str) -> None:
        book, today = self._book, datetime.date.today()
        date = day_meant(text, self._options.dates, today)
        check_not_ahead(date, today)
        self._end_game()
        typed = [game for game in book.changed if any(game is new for new in self._typed)]
        if typed and date != book.date:
            choices = [f"the {counted(len(typed), 'game')} just typed, too", "only what follows"]
            if _choose(f"What is of {_day(date)}?", choices, usual=None) == 0:
                book.move_to(date, typed)
        book.date, self._typed = date, []
        console.tell(f"  {_day(date)}")
        for number, game in enumerate(book.of_day(date), 1):
            console.tell(f"  Game {number}: {_totals(game)}")

    def _end_game(self) -> None:
        book = self._book
        if len(book.sheets) == 1 and not book.original:
            self._place_lone_sheet(book.sheets[0])
        self._keep()

    def _place_lone_sheet(self, sheet: Sheet) -> None:
        """Few people play alone, and many come back to put one score right."""
        book = self._book
        latest = book.of_day(book.date) or book.games
        games = [game for game in latest[-_MOST_OFFERED:] if game.date == latest[-1].date]
        if not sheet.player or all(len(game.sheets) == 1 for game in games):
            return
        choices = []
        for game in games:
            what = "a correction to" if sheet_in(game.sheets, sheet.player) else "one more sheet in"
            choices.append(f"{what} game {book.number_of(game)}{_of_day(game)}: {_totals(game)}")
        question = f"Only {sheet.player} is in this game. What is that line?"
        choice = _choose(question, [*choices, "a game played alone"], usual=None)
        if choice < len(games):
            game = games[choice]
            book.open(game)
            edition = (sheet_in(game.sheets, sheet.player) or game.sheets[0]).edition
            book.put(replace(sheet, edition=edition))

    def _keep(self) -> None:
        book = self._book
        number, original, is_empty = book.number, book.original, not book.sheets
        if not (game := book.close()):
            if original and is_empty:
                console.tell(f"  Game {number}{_of_day(original)} has no sheet left, and is gone.")
            return
        if not original or any(original is new for new in self._typed):
            self._typed.append(game)
        result = score_game(game)
        ending = f" {outcome(result)}" if len(game.sheets) > 1 else ""
        console.tell(f"  Game {number}{_of_day(game)}: {_totals(game)}.{ending}")
        for finding in result.findings:
            console.tell(f"  {finding.severity}: {explain(finding)}")


def _choose(question: str, choices: Sequence[str], usual: int | None = 0) -> int:
    """Enter takes the `usual` one, if there is one. A line that was typed ahead is no answer."""
    numbers = [str(n) for n in range(1, len(choices) + 1)]
    console.tell(f"  {question}")
    for number, choice in zip(numbers, choices, strict=True):
        console.tell(f"    {number}  {choice}")
    hint = listing(numbers, "or") if usual is None else f"Enter for {usual + 1}"
    while (answer := console.read_line(f"  [{hint}] ")) not in numbers:
        if answer:
            console.tell(f"  {quote(answer)} was not counted. Type {listing(numbers, 'or')} first.")
        elif usual is not None:
            return usual
    return numbers.index(answer)


def _totals(game: Game) -> str:
    totals = (f"{one.player or '?'} {scored(one, game.rules).total}" for one in game.sheets)
    return ", ".join(totals) or "nobody"


def _day(date: datetime.date) -> str:
    return load_locale().date(date)


def _of_day(game: Game) -> str:
    return f" of {_day(game.date)}" if game.date and game.date != datetime.date.today() else ""
