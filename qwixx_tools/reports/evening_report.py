"""How an evening went, and where that leaves everyone: a screenful."""

from collections.abc import Iterator, Sequence
from itertools import islice

from qwixx_tools.league.evenings import evening_table
from qwixx_tools.league.standings import Played, Standings
from qwixx_tools.reports.standings_remarks import standings_remarks
from qwixx_tools.reports.standings_report import league_text
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted, listing, table, visible
from qwixx_tools.words.locales import load_locale

_MOST_REMARKS = 3


def evening_text(results: Sequence[GameResult], terminal: Terminal) -> Iterator[str]:
    lines, date = evening_table(results), results[0].game.date
    day = load_locale().date(date) if date else "With no date"
    yield terminal.paint(f"{day}: {counted(len(results), 'game')}", "bold")
    if not lines:
        return
    header = ["", "Player", *(f"Game {n} " for n in range(1, len(results) + 1)), "Wins", "Total"]
    cells = (
        [f"{one.rank}.", visible(one.player), *map(_cell, one.games), str(one.wins), str(one.total)]
        for one in lines
    )
    yield from table([header, *cells], "><>")
    if leaders := [line.player for line in lines if line.rank == 1 and line.wins]:
        verb = "share" if len(leaders) > 1 else "wins"
        yield terminal.paint(visible(f"{listing(leaders)} {verb} the evening."), "bold")


def _cell(played: Played | None) -> str:
    if played is None:
        return "- "
    return f"{played.total}*" if played.won else f"{played.total} "


def running_text(
    standings: Standings, tonight: Sequence[GameResult], terminal: Terminal
) -> Iterator[str]:
    """The tables of the editions that were played tonight."""
    played = {(s.edition.scores_as, r.game.rules) for r in tonight for s in r.game.sheets}
    for league in standings.leagues:
        if (league.edition, league.rules) in played:
            heading, *lines = league_text(league, standings.ranking, terminal)
            yield from ("", f"All time, {heading}", *lines)
    remarks = list(islice(standings_remarks(standings), _MOST_REMARKS + 1))
    yield from map(visible, remarks[:_MOST_REMARKS])
    if len(remarks) > _MOST_REMARKS:
        yield '"qwixx-tools standings" has more remarks.'
