"""One player's record, as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from qwixx_tools.league.records import EditionRecord, PlayerRecord
from qwixx_tools.reports.json_report import Json
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.text import counted, table, tenths, visible
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.standings import period_text

_LATEST = 12  # games
_BARS = "▁▂▃▄▅▆▇█"
_WIDEST_CHART = 60


def record_text(record: PlayerRecord, terminal: Terminal) -> Iterator[str]:
    heading = f"{record.player}: {counted(record.games, 'game')}, {counted(record.wins, 'win')}"
    if period := period_text(record.period, load_locale()):
        heading += f" ({period})"
    yield terminal.paint(visible(heading), "bold")
    for edition in record.editions:
        yield ""
        yield from _edition(edition, terminal)
    if record.against:
        lines = [
            (visible(one.player), str(one.games), str(one.ahead), str(one.behind))
            for one in record.against
        ]
        yield ""
        yield from table([("Against", "Games", "Ahead", "Behind"), *lines], "<>>>")


def _edition(record: EditionRecord, terminal: Terminal) -> Iterator[str]:
    line, games = record.standing, counted(len(record.history), "game")
    yield visible(f"{record.edition}, {record.rules} rules: {games}")
    rank = f"Rank {line.rank}, average" if line.rank else "Average"
    yield f"  {rank} {tenths(line.average)}, best {line.best}"
    latest = (f"{one.total}*" if one.won else str(one.total) for one in record.history[-_LATEST:])
    yield f"  Latest games: {' '.join(latest)} (* is a win)"
    if terminal.shapes and len(record.history) > 2:
        yield f"  {_chart([one.total for one in record.history[-_WIDEST_CHART:]])}"
    if record.colors:
        colors = (terminal.paint(f"{c} {tenths(mean)}", c) for c, mean in record.colors.items())
        known = counted(record.games_with_rows, "game")
        yield f"  Average by color, in {known}: {', '.join(colors)}"


def _chart(totals: Sequence[int]) -> str:
    least, span = min(totals), max(totals) - min(totals) or 1
    return "".join(_BARS[round((total - least) / span * (len(_BARS) - 1))] for total in totals)


def record_json(record: PlayerRecord) -> Json:
    return {
        "player": record.player,
        "games": record.games,
        "wins": record.wins,
        "average": round(record.average, 2),
        "best": record.best,
        "against": [asdict(opponent) for opponent in record.against],
        "editions": [
            {
                "edition": one.edition,
                "rules": one.rules.value,
                "average": round(one.standing.average, 2),
                "best": one.standing.best,
                "games_with_rows": one.games_with_rows,
                "colors": {color: round(mean, 2) for color, mean in one.colors.items()},
                "history": [outing._asdict() for outing in one.history],
            }
            for one in record.editions
        ],
    }
