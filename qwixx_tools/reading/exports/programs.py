"""Which program wrote a file, where one did."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from qwixx_tools.preview import Part
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.questions import Account
from qwixx_tools.reading.sources import Content

if TYPE_CHECKING:
    from qwixx_tools.reading.tables.grid import Grid


def games_in_export(source: Content, account: Account) -> list[Draft]:
    """Of JSON or XML."""
    if source.text.lstrip().startswith("<"):
        from qwixx_tools.reading.exports.play_logs import games_in_bgg

        return games_in_bgg(source.text, account)
    try:
        data = json.loads(source.text)
    except json.JSONDecodeError as problem:
        raise InputError(f"This is not valid JSON: {problem.msg}.", None, problem.lineno) from None
    except (ValueError, RecursionError):
        raise InputError("This JSON is nested too deep or has a huge number.") from None
    if isinstance(data, dict) and "plays" in data:
        from qwixx_tools.reading.exports.bg_stats import games_in_bg_stats

        return games_in_bg_stats(data, account)
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(Problem("unknown_export", kind="JSON"))
    from qwixx_tools.reading.exports.json_reports import games_in_report

    account.explainers.append(lambda: iter([Part("all of it", "", "a JSON report")]))
    return games_in_report(data, source.folder)


def games_in_own_table(grids: Sequence["Grid"], account: Account, note: Note) -> list[Draft]:
    """Of a CSV report or an event's results file. Nothing if it is some other table."""
    from qwixx_tools.reading.exports.csv_reports import games_in_csv_report
    from qwixx_tools.reading.exports.results_files import games_in_results_file

    if len(grids) != 1 or any(one.option in ("columns", "shape") for one in account.settings.all):
        return []
    return games_in_csv_report(grids[0], account) or games_in_results_file(grids[0], account, note)
