"""What is said beside standings, on paper and on the screen."""

import datetime
from collections.abc import Sequence

from qwixx_tools.league.records import Record
from qwixx_tools.league.standings import ORDERS, Period, Ranking, Standing
from qwixx_tools.words.locales import Locale


def figure_text(line: Standing, field: str, say: Locale) -> str:
    if (figure := getattr(line, field)) is None:
        return "" if field == "final" else "–"
    text = say.format_field(figure, "decimal" if isinstance(figure, float) else "signed")
    return f"{text}%" if field == "places" else text


def ranking_text(ranking: Ranking, say: Locale) -> str:
    """What the order is, with its tie-breaks."""
    first, *others = (say(f"standings.{figure}") for figure in ORDERS[ranking.by])
    parts = [say("standings.order", first=first, others=others)]
    if ranking.by == "places":
        parts.append(say("standings.places_are"))
    if ranking.best:
        parts.append(say("standings.best_count", count=ranking.best))
    if ranking.min_games > 1:
        parts.append(say("standings.min_games", count=ranking.min_games))
    return " ".join(parts)


def period_text(period: Period, say: Locale) -> str:
    """Empty for all time."""
    since, until = period
    if since and period == Period.of_year(since.year):
        return str(since.year)
    if since and until:
        return days_text(since, until, say)
    if since:
        return say("standings.since", date=say.date(since))
    return say("standings.until", date=say.date(until)) if until else ""


def days_text(first: datetime.date, last: datetime.date, say: Locale) -> str:
    if first == last:
        return say.date(last)
    return f"{say.day(first) if first.year == last.year else say.date(first)} – {say.date(last)}"


def record_text(record: Record, say: Locale) -> str:
    text = f"{say(f'standings.{record.kind}')}: {record.player}, {record.figure}"
    return f"{text} ({say.date(record.date)})" if record.date else text


def day_labels(dates: Sequence[datetime.date], say: Locale) -> list[str]:
    """For columns, and so with their years only where a year has gone round."""
    is_long = (max(dates) - min(dates)).days >= 365
    return [f"{say.day(date)} ’{date:%y}" if is_long else say.day(date) for date in dates]
