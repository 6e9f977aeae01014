"""Weighing a block's shapes against each other, and reading it in the best one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem, Remedy
from qwixx_tools.reading.derived import look_like_totals
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.editions_named import editions_in
from qwixx_tools.reading.exports.csv_reports import plan_csv_report
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.labels import heads_a_summary, label_of
from qwixx_tools.reading.options import MOST_SHEETS, ReadOptions, Shape, too_many_sheets
from qwixx_tools.reading.plans import Part, Plan, doubt_edition_in, remedy
from qwixx_tools.reading.seating import joined_solo_games
from qwixx_tools.reading.single_numbers import settle_single_numbers
from qwixx_tools.reading.tables.accounting import account_for_block, line_part, without_ignored
from qwixx_tools.reading.tables.blocks import Block, filled, is_a_results_file
from qwixx_tools.reading.tables.cells import holds_two_totals
from qwixx_tools.reading.tables.columns import Columns
from qwixx_tools.reading.tables.cutting import blocks_in
from qwixx_tools.reading.tables.game_columns import game_columns, of_other_games
from qwixx_tools.reading.tables.gathering import Gatherer
from qwixx_tools.reading.tables.grid import Grid, Line
from qwixx_tools.reading.tables.layouts import Layout
from qwixx_tools.reading.tables.lines import Lines
from qwixx_tools.reading.tables.results_files import mark_unfinished
from qwixx_tools.reading.tables.shapes import (
    column_a_game,
    column_a_player,
    line_a_game,
    without_its_tab,
)
from qwixx_tools.reading.tables.sheet_lines import line_a_sheet
from qwixx_tools.reading.tables.slips import doubt_copies, doubt_slips, unused_totals, without_zeros
from qwixx_tools.reading.tables.sum_lines import SumLines
from qwixx_tools.text import quote

_SHAPES = {
    "line-a-sheet": line_a_sheet,
    "column-a-player": column_a_player,
    "column-a-game": column_a_game,
    "line-a-game": line_a_game,
}
_MEANINGS = {
    "line-a-sheet": "each line is one sheet",
    "column-a-player": "each line is a game, and each column a player",
    "column-a-game": "each line is a player, and each column a game",
    "line-a-game": "each line is a game, with its players' names in it",
}
_CREDIBLE = 3.5  # the least weight of a layout
_SURE = 6  # the least for a block beside better ones
_KEYED = 10  # the least for one whose numbers are not those of totals
_CLOSE = 2


class _Weighed(NamedTuple):
    columns: Columns
    layouts: list[Layout]  # the likeliest first

    @property
    def weight(self) -> float:
        return self.layouts[0].weight if self.layouts else 0

    @property
    def has_scores(self) -> bool:
        """Rows, or numbers of the size of totals."""
        if not self.layouts:
            return False
        best = self.layouts[0]
        has_rows = any(key != "total" for sheet in best.sheets for key in sheet.scores)
        values = [value for column in best.score_columns for value in column.values]
        return has_rows or bool(best.packed) or look_like_totals(values)


def plan_tables(
    grids: Sequence[Grid], file: str | None, hints: Hints, options: ReadOptions
) -> Plan:
    plan, blocks, may_turn = Plan(), list[_Weighed](), hints.shape in (None, "column-a-sheet")
    for grid in grids:
        if report := plan_csv_report(grid, file):
            plan.games += report.games
            plan.listers += report.listers
            continue
        for block in blocks_in(*without_ignored(grid, hints, plan), file, may_turn):
            columns = _without_other_games(without_zeros(block, hints), hints, plan)
            blocks.append(_Weighed(columns, _layouts(columns)))
    if not plan.games and all(block.weight < _CREDIBLE for block in blocks):
        raise InputError(_why_no_table(blocks).offering(_guesses(blocks)), file)

    read, doubts = _read_blocks(blocks, plan, file)
    if sum(len(game.sheets) for game in read.games) > MOST_SHEETS:
        raise too_many_sheets(file)
    read.asks_for_counts = any(is_a_results_file(columns.block) for columns, _ in blocks)
    settle_single_numbers(read, file, options, typed=False)
    plan.is_inferred = not plan.games
    plan.games += joined_solo_games(read.games) if blocks[1:] else read.games
    if not plan.games:
        raise InputError(
            Problem("no_results" if read.asks_for_counts else "no_sheet_in_table"), file
        )
    for doubt in doubts:
        plan.doubt(doubt)
    titles = (" ".join(filled(line)) for columns, _ in blocks for line in columns.block.titles)
    doubt_edition_in([*titles, *(grid.tab or "" for grid in grids)], plan, options)
    return plan


def _read_blocks(
    blocks: list[_Weighed], plan: Plan, file: str | None
) -> tuple[Plan, list[Problem]]:
    """The games of those that can stand beside the best, and any doubts about the rest."""
    least = max(min(_SURE, max((block.weight for block in blocks), default=0)), _CREDIBLE)
    some_have_scores = any(block.has_scores for block in blocks)
    read, doubts, tabs = Plan(), [], dict[str, list[Draft]]()
    some_are_games = any(b.has_scores and not _summary_heading(b.columns.block) for b in blocks)
    shapes = {block.layouts[0].shape for block in blocks if block.weight >= least}
    for block in blocks:
        is_plausible = block.has_scores or not some_have_scores or block.weight >= _KEYED
        if block.weight >= least and is_plausible:
            layout = _chosen(*block, file)
            if not block.has_scores:
                _doubt_small_numbers(block.columns, layout)
            if some_are_games:
                _doubt_summary(block.columns, layout)
            games = _read_block(block.columns, layout, plan, file, apart=len(blocks) > 1)
            read.games += games
            tabs.setdefault(block.columns.tab or "", []).extend(games)
        else:
            doubts += _pass_over(*block, plan, shapes)
    if len(tabs) > 1:
        doubt_copies(tabs, blocks[0].columns.hints)
    return read, doubts


def _without_other_games(block: Block, hints: Hints, plan: Plan) -> Columns:
    columns = Columns(block, hints)
    if not (others := of_other_games(block, columns)):
        return columns
    parts = [line_part(block, line, "unused", "another game") for line in others]
    plan.left_out += parts
    plan.listers.append(lambda: parts)
    # What is left of those lines is a gap, and any date that the next lines take over.
    gone, dated = {line.number for line in others}, {c.index for c in columns.all if c.is_dated}
    lines = [
        Line(line.number, [t * (n in dated) for n, t in enumerate(line.cells)])
        if line.number in gone
        else line
        for line in block.lines
    ]
    return Columns(replace(block, lines=lines, emptied=gone), hints)


def _layouts(columns: Columns) -> list[Layout]:
    """The likeliest first."""
    given = columns.hints.shape
    if columns.block.turned or given:
        shapes = [_SHAPES.get("" if columns.block.turned else given or "", line_a_sheet)]
        shapes += [column_a_game] * (given == "block-a-game")
        layout = next(filter(None, (shape(columns) for shape in shapes)), None)
        return [replace(layout, weight=20)] if layout else []
    layouts = filter(None, (shape(columns) for shape in _SHAPES.values()))
    return sorted(layouts, key=lambda layout: -layout.weight)


def _chosen(columns: Columns, layouts: list[Layout], file: str | None) -> Layout:
    best, *others = layouts
    line = None if columns.block.turned or not columns.block.header else columns.block.header.number
    rivals = [o for o in others if o.weight > best.weight - _CLOSE and _differ(best, o)]
    if rivals:
        remedies = [_shape_remedy(columns, layout) for layout in (best, *rivals)]
        if best.shape != "column-a-player":
            raise InputError(Problem("unclear_shape").offering(remedies), file, line)
        # Games are mostly kept one under the other.
        players = [sheet.player for sheet in best.sheets[:3]]
        best.doubts.append(Problem("doubt_shape", players=players).offering(remedies))
    if best.question:
        raise InputError(best.question, file, line)
    return best


def _doubt_small_numbers(columns: Columns, layout: Layout) -> None:
    """Neither a header nor their size says that these are totals."""
    if not (columns.hints.shape or any(c.label.key == "total" for c in layout.score_columns)):
        place = columns.describe(layout.score_columns[0])
        doubt = Problem("doubt_kept", place=place, what="totals")
        layout.doubts.append(
            doubt.offering([*without_its_tab(columns), _shape_remedy(columns, layout)])
        )


def _summary_heading(block: Block) -> str:
    return next(filter(heads_a_summary, (block.heading, block.grid.tab or "")), "")


def _doubt_summary(columns: Columns, layout: Layout) -> None:
    """Whatever looks like a game under "Overall" or "Records", beside the games proper."""
    heading, hints = _summary_heading(columns.block), columns.hints
    has_rows = any(len(sheet.scores) > 1 for sheet in layout.sheets)
    if heading and not has_rows and not hints.keeps(None, heading, columns.tab or ""):
        first, last = (columns.block.lines[n].number for n in (0, -1))
        lines = [remedy(ignore=hints.item(f"lines {first}-{last}", columns.tab))]
        own = without_its_tab(columns) if heads_a_summary(columns.tab or "") else lines
        keep = remedy(keep=hints.item(heading))
        layout.doubts.append(Problem("doubt_season", place=quote(heading)).offering([*own, keep]))


def _differ(one: Layout, other: Layout) -> bool:
    same_columns = (
        one.score_columns == other.score_columns and one.name_columns == other.name_columns
    )
    return len(one.sheets) > 1 or not same_columns


def _shape_remedy(columns: Columns, layout: Layout) -> Remedy:
    return remedy(_MEANINGS[layout.shape], shape=columns.hints.item(layout.shape))


def _why_no_table(blocks: list[_Weighed]) -> Problem:
    texts = (text for columns, _ in blocks for c in columns.all for text in c.texts)
    if text := next(filter(holds_two_totals, texts), None):
        return Problem("two_totals", text=text)
    return Problem("no_table")


def _guesses(blocks: list[_Weighed]) -> Iterator[Remedy]:
    for columns, layouts in blocks[:3]:
        yield from (_shape_remedy(columns, layout) for layout in layouts if layout.weight > 0)
        totals = [c for c in columns.all if c.looks_like_totals and not c.label.is_sure]
        for names, total in product((columns.names or columns.unheaded_names)[:1], totals[:2]):
            given = f"player={columns.item(names)},total={columns.item(total)}"
            yield remedy(f"{columns.describe(total)} is the total", columns=given)


def _read_block(
    columns: Columns, layout: Layout, plan: Plan, file: str | None, apart: bool
) -> list[Draft]:
    block, about = columns.block, game_columns(columns, layout)
    lines = Lines(columns, layout, about.parting)
    plan.has_packed_cells |= bool(layout.packed)
    SumLines(lines).mark()
    gatherer = Gatherer(lines, about, file)
    games = gatherer.games()
    if is_a_results_file(block) and layout.shape == "line-a-sheet":
        plan.left_out += mark_unfinished(lines, games)
    doubt_slips(lines, about, games)
    layout.doubts += unused_totals(columns, layout, about)
    stated = _stated_edition(block)
    for game in games:
        game.doubts += tuple(layout.doubts)
        game.values["edition"] = game.values["edition"] or stated
        if apart and not about.parting and layout.shape == "line-a-sheet" and not game.stands_apart:
            game.stands_apart = "block"
        if apart and heads_a_summary(block.heading) and not game.values["date"]:
            game.stands_apart = game.stands_apart or "block"
    account_for_block(gatherer, plan)
    return games


def _stated_edition(block: Block) -> str:
    """As in "Edition: Longo" above the header."""
    for line in block.titles:
        key, _, value = ":".join(text.rstrip(":") for text in filled(line)).partition(":")
        if label_of(key).key == "edition" and (names := editions_in(value.strip())):
            return names[0] if not names[1:] else value.strip()
    return ""


def _pass_over(
    columns: Columns, layouts: list[Layout], plan: Plan, shapes: set[Shape]
) -> list[Problem]:
    """A block that holds no games, or too little that speaks for any beside those of `shapes`."""
    block = columns.block
    lines = [
        line for line in (*block.titles, block.header, *block.lines) if line and any(line.cells)
    ]
    if not lines:
        return []
    first, last = (block.line_place(line).split()[-1] for line in (lines[0], lines[-1]))
    place = block.line_place(lines[0]) + f" to {last}" * (first != last)
    plan.left_out.append(Part(block.in_tab(place), ", ".join(filled(lines[0])), "unused"))
    plan.listers.append(lambda: [line_part(block, line, "unused") for line in lines])
    # A shape that was given for one table must not drop another in silence.
    scores = columns.all if columns.hints.shape else []
    if layouts and layouts[0].weight >= _CREDIBLE:
        scores = layouts[0].score_columns
    if not any(column.looks_like_totals and not column.has_a_unit for column in scores):
        return []
    own = _own_parts(block, lines, f"lines {first}-{last}")
    place = f"{own[0]} to {own[-1].split()[-1]}" if own[1:] else place
    items = ",".join(columns.hints.item(part, columns.tab) for part in own)
    remedies = [remedy(ignore=items)] if own else []
    # --shape holds for the whole file.
    remedies += [_shape_remedy(columns, one) for one in layouts[:1] if shapes <= {one.shape}]
    return [Problem("doubt_dropped", place=block.in_tab(place)).offering(remedies)]


def _own_parts(block: Block, lines: Sequence[Line], span: str) -> list[str]:
    """Its `span` of lines or else its columns, if --ignore would take no other table with them."""
    numbers, columns = {line.number for line in lines}, set(block.columns)
    cells = {
        (line.number in numbers, n in columns)
        for line in (() if block.turned else block.grid.lines)
        for n, text in enumerate(line.cells)
        if text
    }
    if (True, False) not in cells:
        return [span]
    used = (n for n in range(len(block.columns)) if any(line.cells[n] for line in lines))
    return [] if (False, True) in cells else list(map(block.column_place, used))
