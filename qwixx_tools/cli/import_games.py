"""qwixx-tools import"""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import files_to_read, first_findings, leave
from qwixx_tools.desktop.history import store_file, store_to_write
from qwixx_tools.desktop.inputs import each_once
from qwixx_tools.jobs.choices import Reading
from qwixx_tools.jobs.reporting import ReportOrder
from qwixx_tools.jobs.scoring import score
from qwixx_tools.keeper.games import Visitor
from qwixx_tools.keeper.imports import past_imports, plan_import, taken_back
from qwixx_tools.keeper.store import Store
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted

EXAMPLES = """
    qwixx-tools import old-scores.xlsx family.txt
    qwixx-tools import season.csv --data club/
    qwixx-tools import --undo
"""
GROUPS = {"Options": "--data --undo --edition --rules", **options.IF_UNCLEAR}


@options.takes_reading
def command(
    given: Reading,
    files: options.Files = None,
    data: options.Data = None,
    undo: Annotated[bool, Option("--undo", help="Take back the last imported file.")] = False,
    form: Annotated[str | None, Option("--format", hidden=True)] = None,
) -> None:
    """Add games to the score keeper's History. A game that is there already is not added again."""
    if undo:
        if files:
            raise InputError(Problem("undo_with_files"))
        with store_to_write(store_file(data)) as store:
            _undo(store)
        return
    scored = score(
        each_once(files_to_read(files)), ReportOrder(), console.read_options(given, form)
    )
    if scored.refused:
        console.complain(*scored.refused)
        console.tell("Nothing was imported.")
        raise Exit(console.BAD_INPUT)
    by_file: dict[str, list[GameResult]] = {}
    for result in scored.results:
        by_file.setdefault(result.game.source.file or "", []).append(result)
    with store_to_write(store_file(data)) as store:
        first = store.next_id()
        lines = [_add(store, file, results, first) for file, results in by_file.items()]
        store.commit()
    console.show_line(*lines, f"History is kept in {store_file(data).parent}")
    console.tell(*first_findings(scored))
    leave(scored, strict=False)


def _add(store: Store, file: str, results: list[GameResult], first: int) -> str:
    """`first` is the id of the first game of this call."""
    along = range(first, store.next_id())
    changes, plan = plan_import(store, results, Path(file).name, device="", along=along)
    store.save(changes)
    line = f"{file}: added {counted(plan.added, 'game')}"
    if plan.corrected:
        line += f", {plan.corrected} in place of what this file had before"
    if plan.known:
        line += f". Already in History: {plan.known}"
    if plan.differing:
        line += f". Different there, and to be mended on its page if it is wrong: {plan.differing}"
    if plan.absent:
        line += f". No longer in this file, and still in History: {plan.absent}"
    return f"{line}."


def _undo(store: Store) -> None:
    if not (imports := past_imports(store.games.values())):
        raise InputError(Problem("no_import"))
    last = imports[0]
    store.save(list(taken_back(store, last["time"], Visitor("", is_host=True))))
    store.commit()
    console.show_line(f"Took back {counted(last['games'], 'game')} of {last['file']}.")
