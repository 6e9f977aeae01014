"""qwixx-tools score"""

from collections.abc import Iterable, Sequence

from qwixx_tools.cli import console, options
from qwixx_tools.cli.guidance import takes_guidance
from qwixx_tools.cli.refereeing import (
    complain_of,
    files_to_read,
    leave,
    report,
    tell_written,
)
from qwixx_tools.cli.report_file import ReportFile
from qwixx_tools.cli.typed_sheets import game_in_options
from qwixx_tools.files import SCORE_HEADS, STDIN, is_file, is_folder
from qwixx_tools.jobs.choices import NO_GUIDANCE, Guidance, read_options
from qwixx_tools.jobs.scoring import Batch, score_files
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.referee import GameResult

EXAMPLES = """
    qwixx-tools score
    qwixx-tools score friday.txt
    qwixx-tools score --red "2 3 6 8" --green "11 10 8 7 6 3 2" --penalties 2
    qwixx-tools score --counts 4,3,8,7 --penalties 2
    qwixx-tools score friday.txt --pdf friday.pdf
    qwixx-tools score season.xlsx -o results.csv
"""
GROUPS = {
    "Options": "--edition --rules --one-game -o",
    **options.TYPED_SHEET,
    **options.DRAWING,
    **options.IF_UNCLEAR,
    **options.FOR_SCRIPTS,
}

_MOST_COMPARED = 1000  # games, to keep a long file quick


@takes_guidance
def command(
    files: options.Files = None,
    red: options.Row = None,
    yellow: options.Row = None,
    green: options.Row = None,
    blue: options.Row = None,
    counts: options.Counts = None,
    penalties: options.Penalties = None,
    edition: options.ReadEdition = None,
    rules: options.ReadRules = None,
    any_order: options.AnyOrder = False,
    one_game: options.OneGame = False,
    cells: options.CellKind = None,
    dates: options.Dates = None,
    guidance: Guidance = NO_GUIDANCE,
    strict: options.Strict = False,
    form: options.TableFormat = None,
    output: options.Report = None,
    pdf: options.Pdf = None,
    paper: options.PaperName = None,
    theme: options.ThemeName = "color",
    lang: options.Lang = "en",
    font: options.FontFile = None,
) -> None:
    """Check and add up sheets, and name the winner. With no file, it asks for each player."""
    out = ReportFile(output, form, pdf, files or (), SCORE_HEADS)
    reading = read_options(edition, rules, any_order, cells, dates, console.note, guidance)
    typed = game_in_options((red, yellow, green, blue), counts, penalties, files, reading)
    if files and _is_a_typed_line(files):
        raise InputError(Problem("line_as_files"))
    poster = None
    if out.pdf is not None:
        from qwixx_tools.jobs.posters import Poster

        poster = Poster(
            out.pdf, "qwixx-results.pdf", files or (), paper, theme, lang, font, console.note
        )
    batches: Iterable[Batch]
    asks = not typed and not files and console.can_ask()
    if typed:
        batches = [Batch().score([typed])]
    elif asks:
        from qwixx_tools.cli.typing_in import type_in_games

        batches = (Batch().score(games) for games in type_in_games(reading))
    else:
        batches = [
            score_files(files_to_read(files, "no_input_or_rows"), reading, one_game, files or ())
        ]
    batch = Batch()
    for batch in batches:
        complain_of(batch.refused)
        if batch.results:
            if asks and out.path:
                from qwixx_tools.reports.text_report import score_report

                console.show(score_report(batch.results, console.terminal()))
            report(batch.results, out)
            _note_repeats(batch.results)
            out.write(len(batch.refused))
            if poster:
                tell_written(poster.results(batch.results, is_only_record=asks))
    leave(batch, strict)


def _is_a_typed_line(words: Sequence[str]) -> bool:
    """As in `score Ann 4 3 8 7`, where no word names a file."""
    has_numbers = bool(words[1:]) and all(word.isdigit() for word in words[1:])
    return has_numbers and not any(w == STDIN or is_file(w) or is_folder(w) for w in words)


def _note_repeats(results: Sequence[GameResult]) -> None:
    if 1 < len(results) <= _MOST_COMPARED:
        from qwixx_tools.reports.standings_report import repeats_text

        for remark in repeats_text(results):
            console.tell(f"note: {remark}")
