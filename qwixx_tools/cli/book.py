"""An evening at the prompt: the book that it goes into, and the tables at its end."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import suppress

from qwixx_tools.cli import console
from qwixx_tools.cli.refereeing import show_report
from qwixx_tools.cli.typing_in import Prompt
from qwixx_tools.desktop.book import BookFile
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.desktop.writing import Writer
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.open_book import OpenBook
from qwixx_tools.jobs.reporting import Form, ReportOrder, Scored
from qwixx_tools.jobs.scoring import games_in_file, referee, score
from qwixx_tools.league.standings import standings
from qwixx_tools.problems import InputError
from qwixx_tools.reports.standings_report import evening_text, running_text
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import counted
from qwixx_tools.words.locales import load_locale

_NO = ("n", "no", "nope", "no thanks", "no, thanks")


def score_at_the_prompt(
    order: ReportOrder, options: ReadOptions, book: BookFile | None, shown: Form | None
) -> Scored:
    games = _type_in(book, options)
    scored = score(games, order, options)
    if games and (shown in ("json", "csv") or (len(games) == 1 and not book)):
        show_report(scored, shown or "text")
    elif games:
        # The book is read as `standings` reads it, with any question that it raises.
        all_games = games_in_file(input_at(book.path), options) if book else games
        console.show(f"{line}\n" for line in _tables(games, all_games))
    if games and not book:
        _offer_to_save(games, options)
    return scored


def _type_in(book: BookFile | None, options: ReadOptions) -> list[Game]:
    """The games that were typed or corrected. A book gets each as soon as it ends."""
    opened = OpenBook(options.rules or Rules.OFFICIAL, datetime.date.today())
    if book:
        opened.games, opened.save = book.read().games, book.change
        dates = [game.date for game in opened.games if game.date]
        last = f", the last on {load_locale().date(max(dates))}" if dates else ""
        held = counted(len(opened.games), "game") if opened.games else "a new book"
        console.tell(f"{book.path}: {held}{last}.")
    Prompt(opened, options).run()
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
