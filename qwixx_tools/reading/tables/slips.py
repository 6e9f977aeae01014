"""Lines that read well enough, but that a person would stop at."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.labels import heads_guests, names_a_game
from qwixx_tools.reading.names import is_like_a_name
from qwixx_tools.reading.plans import remedy
from qwixx_tools.reading.seating import player_of
from qwixx_tools.reading.tables.blocks import Block, filled, is_a_results_file
from qwixx_tools.reading.tables.cells import number_in
from qwixx_tools.reading.tables.columns import Column, Columns
from qwixx_tools.reading.tables.game_columns import GameColumns
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.layouts import Layout
from qwixx_tools.reading.tables.lines import Lines
from qwixx_tools.reading.vocabulary import SCORE_KEYS, spelling
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.text import listing

_VOID = re.compile(
    r"\b(?:void(?:ed)?|cancell?ed|abandoned|replayed|not counted|(?:do(?:es)?n t|does not) count"
    r"|ungultig|annulliert|abgebrochen|zahlt nicht|ongeldig|telt niet|annulee?|anulad[ao])\b"
)
# A number of a total's size, with no unit after it.
_A_SCORE = re.compile(r"[^\W\d]{2}[,)]? +([3-9][0-9]|1[0-9]{2})[.!)]?$")
_RANK = re.compile("place|rank|position|platz|rang|plaats|puesto")
_YEAR = re.compile(r"(?:19|20)[0-9]{2}(?:[/-][0-9]{2}(?:[0-9]{2})?)?")
_MOST_TABS = 200  # that are compared
_FEWEST = 8  # lines, to tell a habit from chance


def doubt_slips(lines: Lines, about: GameColumns, games: Sequence[Draft]) -> None:
    block, hints = lines.block, lines.columns.hints
    _doubt_struck(lines.columns, games)
    if block.turned:
        return
    found = [*_called_off(lines), *_without_label(lines, about), *_second_firsts(lines, games)]
    if lines.layout.shape == "line-a-sheet":
        _doubt_corrections(lines.columns, games)
    if lines.layout.is_a_game_a_line:
        found += _years(lines)
        _doubt_scores_in_remarks(lines, games)
    if lines.layout.shape == "column-a-player":
        _doubt_new_names(lines, games)
    if lines.layout.shape in ("column-a-player", "column-a-game"):
        _doubt_zeros(lines.columns, games)
    for number, doubt in found:
        if not hints.keeps(block.grid.tab, f"line {number}"):
            item = hints.item(f"line {number}", block.grid.tab)
            for game in games:
                if any(sheet.line == number for sheet in game.sheets):
                    game.doubts += (doubt.offering([remedy(keep=item), remedy(ignore=item)]),)


def _doubt_struck(columns: Columns, games: Sequence[Draft]) -> None:
    block, hints = columns.block, columns.hints
    head = [block.header.number] if block.header and not block.turned else []
    for game in games if block.grid.struck else ():
        for number in sorted({*head, *(n for sheet in game.sheets for n in sheet.lines.values())}):
            if number in block.grid.struck and not hints.keeps(columns.tab, f"line {number}"):
                item = hints.item(f"line {number}", columns.tab)
                remedies = [*[remedy(ignore=item)] * (number not in head), remedy(keep=item)]
                game.doubts += (Problem("doubt_struck", line=number).offering(remedies),)


def without_zeros(block: Block, hints: Hints) -> Block:
    """--ignore zeros says that whoever has 0 was away."""
    if not hints.ignores(block.grid.tab, "zeros"):
        return block
    lines = [Line(line.number, [t * (t != "0") for t in line.cells]) for line in block.lines]
    return replace(block, lines=lines)


def _doubt_zeros(columns: Columns, games: Sequence[Draft]) -> None:
    """Where everybody has a cell for every game, a 0 is more often an absence than a total."""
    if columns.hints.keeps(columns.tab, "zeros"):
        return
    item = columns.hints.item("zeros", columns.tab)
    doubt = Problem("doubt_zeros").offering([remedy(ignore=item), remedy(keep=item)])
    for game in games:
        if any(s.typed == {"total": 0} and s.values.keys().isdisjoint(COLORS) for s in game.sheets):
            game.doubts += (doubt,)


def _remarks(lines: Lines) -> list[Column]:
    taken = {*lines.layout.score_columns, *lines.layout.name_columns}
    return [c for c in lines.columns.all if c not in taken and not c.is_numeric]


def _called_off(lines: Lines) -> Iterator[tuple[int, Problem]]:
    scored = [lines.lines[n] for n in lines.scored]
    texts = {line.cells[column.index] for column in _remarks(lines) for line in scored}
    if void := {text for text in texts if _VOID.search(spelling(text[:200]))}:
        for line in scored:
            for text in sorted(void.intersection(line.cells))[:1]:
                yield line.number, Problem("doubt_void", line=line.number, text=text)


def _doubt_scores_in_remarks(lines: Lines, games: Sequence[Draft]) -> None:
    """A guest's total may stand there. The winner's, or a named player's, is only talk."""
    by_line = {game.line: game for game in games}
    for column, n in product(_remarks(lines), lines.scored):
        line = lines.lines[n]
        text, game = line.cells[column.index], by_line.get(line.number)
        if not (game and (score := _A_SCORE.search(text[:200]))):
            continue
        totals = {spelling(s.values["player"]): s.typed.get("total") for s in game.sheets}
        best = max((total for total in totals.values() if isinstance(total, int)), default=None)
        named = [total for name, total in totals.items() if name in spelling(text)]
        if int(score[1]) not in (best, *named) or any(map(heads_guests, text.split())):
            doubt = Problem("doubt_remark", line=line.number, text=text)
            game.doubts += (doubt.offering([remedy(ignore=lines.columns.item(column))]),)


def _doubt_new_names(lines: Lines, games: Sequence[Draft]) -> None:
    """A name alone in a player's column may say that somebody else has it from there on."""
    owners = {c.index: sheet.player for sheet in lines.layout.sheets for c in sheet.scores.values()}
    for line, verdict in zip(lines.lines, lines.verdicts, strict=True):
        if verdict.detail != "no score" or len(cells := filled(line)) != 1:
            continue
        (text,) = cells
        owner = owners.get(line.cells.index(text))
        if owner and text.istitle() and text != owner and is_like_a_name(text):
            item = lines.columns.hints.item(f"line {line.number}", lines.columns.tab)
            doubt = Problem("doubt_new_name", line=line.number, text=text, name=owner)
            for game in (game for game in games if (game.line or 0) > line.number):
                game.doubts += (doubt.offering([remedy(ignore=item)]),)


def _second_firsts(lines: Lines, games: Sequence[Draft]) -> Iterator[tuple[int, Problem]]:
    """Two first places with different totals were won at two tables."""
    ranks = [c for c in lines.columns.all if _RANK.fullmatch(spelling(c.header))]
    if lines.layout.shape != "line-a-sheet" or not ranks:
        return
    firsts = {line.number for line in lines.lines if number_in(line.cells[ranks[0].index]) == 1}
    for game in games:
        winners = [sheet for sheet in game.sheets if sheet.line in firsts]
        if len({sheet.typed.get("total") for sheet in winners}) > 1:
            yield winners[1].line or 0, Problem("doubt_firsts", line=winners[1].line)


def _doubt_corrections(columns: Columns, games: Sequence[Draft]) -> None:
    """Lines further down, for players and a game that are there already."""
    is_an_event = is_a_results_file(columns.block)
    sat_at: dict[tuple[str, str, str], dict[str, Draft]] = {}  # by game, date and player
    for game in games:
        name, date = game.values["game"], game.values["date"]
        table = {player_of(sheet): sheet for sheet in game.sheets}
        tables = (sat_at.get((name, date, player)) for player in table if player)
        earlier = next(filter(None, tables), {})
        # A day may well have a second game, and outside an event the numbers may start anew.
        if earlier and (
            (len(table) == 1 and (name or date))
            or (names_a_game(name) and (is_an_event or table.keys() < earlier.keys()))
        ):
            _doubt_again(columns, game, earlier)
        elif game.sheets[1:]:
            sat_at |= {(name, date, player): table for player in table}


def _doubt_again(columns: Columns, game: Draft, earlier: Mapping[str, Draft]) -> None:
    if columns.hints.keeps(columns.tab, f"line {game.sheets[0].line}"):
        return
    new = [sheet for sheet in game.sheets if player_of(sheet) and player_of(sheet) in earlier]
    old = [earlier[player_of(sheet)] for sheet in new]
    # Without several of its first lines, a table would stay in two parts.
    remedies = [
        remedy(ignore=",".join(columns.hints.item(f"line {s.line}", columns.tab) for s in sheets))
        for sheets in ([new] if new[1:] else [old, new])
    ]
    doubt = Problem("doubt_again", line=new[0].line, old=old[0].line, name=new[0].values["player"])
    game.doubts += (doubt.offering(remedies),)


def _years(lines: Lines) -> Iterator[tuple[int, Problem]]:
    """A line for each year sums that year up."""
    scored = [lines.lines[n] for n in lines.scored if lines.verdicts[n].role == "score"]
    labels = [" ".join(line.cells[c.index] for c in lines.sides) for line in scored]
    if len(set(labels)) == len(labels) > 1 and all(map(_YEAR.fullmatch, labels)):
        for line in scored:
            yield line.number, Problem("doubt_season", place=f"The year on line {line.number}")


def unused_totals(columns: Columns, layout: Layout, about: GameColumns) -> list[Problem]:
    """Whatever the shape, several columns of totals must not go with only a note."""
    explained = (column for column, case in layout.strays.items() if case.why != "no header")
    known = {*layout.score_columns, *explained, *about.parting}
    unused = [c for c in columns.all if c not in known and c.looks_like_totals and not c.has_a_unit]
    unused = [c for c in unused if not (c.label.is_sure or c.label.key in SCORE_KEYS)]
    if len(unused) < 2 or any(len(sheet.scores) > 1 for sheet in layout.sheets):
        return []
    place = listing(map(columns.describe, unused[:4]))
    ignore = remedy(ignore=",".join(map(columns.item, unused)))
    return [Problem("doubt_dropped", place=place).offering([ignore])]


def _without_label(lines: Lines, about: GameColumns) -> Iterator[tuple[int, Problem]]:
    """An empty cell repeats the one above, unless its writer fills in every line."""
    if lines.layout.is_a_game_a_line:
        return
    scored = [lines.lines[n] for n in lines.scored if lines.verdicts[n].role == "score"]
    for column in about.labels:
        empty = [line for line in scored if not line.cells[column.index]]
        if len(scored) >= _FEWEST and _FEWEST * len(empty) <= len(scored):
            for line in empty:
                yield line.number, Problem("doubt_no_label", line=line.number, header=column.header)


def doubt_copies(tabs: Mapping[str, Sequence[Draft]], hints: Hints) -> None:
    """A worksheet that was copied before a change repeats the games of another."""
    held = {
        tab: {_results(game) for game in games if game.sheets[1:]} for tab, games in tabs.items()
    }
    # The smaller one is the copy, and of two alike the later.
    order = sorted(held, key=lambda tab: -len(held[tab]))[:_MOST_TABS]
    for tab, copy in combinations(order, 2):
        if len(shared := held[tab] & held[copy]) > 1 and not hints.keeps(None, copy):
            item = hints.item(copy)
            doubt = Problem("doubt_copy", copy=copy, tab=tab, count=len(shared))
            for game in tabs[copy]:
                game.doubts += (doubt.offering([remedy(ignore=item), remedy(keep=item)]),)


def _results(game: Draft) -> frozenset[Hashable]:
    return frozenset((*sheet.values.items(), *sheet.typed.items()) for sheet in game.sheets)
