"""The shapes in which a line holds a whole game, or a player's part in several."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from qwixx_tools.problems import Problem, Remedy
from qwixx_tools.reading.dates import names_a_day_or_month
from qwixx_tools.reading.derived import as_running_total, look_like_totals
from qwixx_tools.reading.editions_named import is_qwixx
from qwixx_tools.reading.labels import games_among, heads_guests, names_a_game, says_summary
from qwixx_tools.reading.names import pairs_in
from qwixx_tools.reading.plans import doubt_about, remedy
from qwixx_tools.reading.tables.columns import Column, Columns
from qwixx_tools.reading.tables.layouts import Layout, SheetColumns
from qwixx_tools.reading.tables.sheet_lines import look_like_rows
from qwixx_tools.reading.vocabulary import SCORE_KEYS
from qwixx_tools.rules.boxes import COLORS

Scores = dict[str, Column]

_POINTS = re.compile(r"\b(?:score|points?|total|punkte|punten|puntos)\b|['’]s\b")


def column_a_player(columns: Columns) -> Layout | None:
    if not columns.block.header or len(columns.keyed(*COLORS)) > 2:
        return None
    layout = Layout("column-a-player", 7, [])
    owners, are_grouped = _owners(columns, layout, of_games=False)
    labels = [c for c in columns.all if c.has_key("game", "date", "period") or c.is_dated]
    labels += [c for c in columns.all[:1] if c.names_games and (c.is_worded or c in layout.strays)]
    if len(owners) < (1 if labels else 2) or 2 * len(set(map(str.strip, owners))) < len(owners):
        return None
    layout.sheets = [SheetColumns(scores, player=name) for name, scores in owners.items()]
    guests = _guests(columns, layout)
    side = [text for c in columns.unheaded_names[:1] for text in c.texts]
    recurring = len(set(side)) < len(side) or any(
        set(c.texts) <= set(owners) for c in columns.all if c.is_worded
    )
    headers = [*owners, *(c.header for c in layout.strays if names_a_game(c.header))]
    # Beside a column of names, "First score" and "Second score" are not two people.
    by_groups = are_grouped and bool(labels or recurring or not side)
    layout.weight += 6 * bool(labels or recurring) + 8 * by_groups
    layout.weight -= 12 * (2 * sum(games_among(headers)) > len(headers))
    layout.weight -= 9 * any(
        c.is_worded and c.label.is_sure and not c.names_games for c in columns.names
    )
    if len(owners) < 2 and side:
        _weigh_lone_player(layout, columns, labels)
    layout.weight -= 5 * look_like_rows(layout.score_columns)
    if len(owners) < 2 and columns.all[2:] and not (columns.hints.shape or are_grouped):
        # One column among others that are no scores either.
        (column, *_) = layout.score_columns
        layout.weight -= 10 * (not column.looks_like_totals)
        if sum(stray.looks_like_totals for stray in layout.strays) and not columns.hints.keeps(
            columns.tab, column.header
        ):
            layout.doubts.append(
                doubt_about(columns.describe(column), columns.item(column), "a player's totals")
            )
    _doubt_running_totals(layout, columns)
    layout.packed = [c for c in columns.all if heads_guests(c.header) and _is_packed(c)]
    # With no regular left, every seat has a column of names, and a line is a game.
    layout.weight -= 14 * (not layout.sheets)
    layout.sheets += guests
    return layout


def _weigh_lone_player(layout: Layout, columns: Columns, labels: Sequence[Column]) -> None:
    """Beside names, the one header over numbers may be "Points" in a language that we lack."""
    names, (total, *_) = columns.unheaded_names[0], layout.score_columns
    games = list(zip(*(label.cells for label in labels), strict=True))
    seats = set(zip(games, names.cells, strict=False))
    share_games = bool(games) and 2 * len(set(games)) <= len(seats)
    layout.weight -= 5 + 8 * share_games
    if not (columns.hints.shape or columns.hints.keeps(columns.tab, total.header)):
        given = f"player={columns.item(names)},total={columns.item(total)}"
        doubt = Problem("doubt_kept", place=columns.describe(total), what="a player's totals")
        remedies = [remedy(columns=given), remedy(keep=columns.item(total))]
        layout.doubts.append(doubt.offering(remedies))


def _guests(columns: Columns, layout: Layout) -> list[SheetColumns]:
    """Beside the regulars, "Guest" or "Guest's name" may say whose "Guest's score" is."""
    headed = {
        (c.label.owner if c.label.key == "player" and c.label.owner else c.header).lower(): c
        for c in columns.all
        if c.is_worded
    }
    guests = [
        SheetColumns({"total": total}, [name])
        for total in columns.all
        if total.is_numeric and (name := headed.get(_POINTS.sub("", total.header.lower()).strip()))
        if not any(text in (sheet.player for sheet in layout.sheets) for text in name.texts)
    ]
    for guest in guests:
        layout.strays.pop(guest.scores["total"], None)
        place = columns.describe(guest.scores["total"])
        layout.doubts[:] = [d for d in layout.doubts if d.values.get("place") != place]
        layout.sheets = [sheet for sheet in layout.sheets if sheet.scores != guest.scores]
    return guests


def column_a_game(columns: Columns) -> Layout | None:
    names = columns.names or columns.unheaded_names[:1]
    if not names or len(columns.keyed(*COLORS)) > 1:
        return None
    layout = Layout("column-a-game", 6, [])
    owners, are_grouped = _owners(columns, layout, of_games=True)
    series = sum(games_among(list(owners)))
    if len(owners) < (1 if series else 2):
        return None
    layout.sheets = [SheetColumns(scores, names, game=game) for game, scores in owners.items()]
    _seat_at_tables(layout, columns)
    summed = any(case.why == "their sum" for case in layout.strays.values())
    occasions = sum(column.label.key in ("game", "period") for column in layout.score_columns)
    layout.weight += 3 * (not series and occasions > 1)
    layout.weight += 7 * bool(series) + 2 * bool(columns.names) + 3 * summed
    layout.weight += 2 * (not columns.block.header or (are_grouped and not series))
    if not series:
        texts = names[0].texts
        layout.weight -= 5 * (len(set(texts)) < len(texts) or bool(columns.keyed("game", "date")))
        layout.weight -= 8 * (look_like_rows(layout.score_columns) or any(map(is_qwixx, owners)))
        is_told = columns.hints.shape or columns.keyed("total")[1:] or summed or are_grouped
        is_told = is_told or all(map(_is_a_game_of_a_day, layout.score_columns))
        if columns.block.header and not is_told and not any(map(names_a_day_or_month, owners)):
            remedies = [
                remedy(shape=columns.hints.item(layout.shape)),
                remedy(columns=f"total={columns.item(layout.score_columns[-1])}"),
            ]
            games = [game.strip() for game in owners][:3]
            layout.doubts.append(Problem("doubt_columns", games=games).offering(remedies))
    layout.weight -= 9 * names[0].names_games
    _doubt_running_totals(layout, columns)
    return layout


def _seat_at_tables(layout: Layout, columns: Columns) -> None:
    """Each game may have a column that says who sat where."""
    tables = [c for c in columns.all if c.label.key == "table" and c not in layout.score_columns]
    if len(tables) == len(layout.sheets) > 1:
        pairs = zip(layout.sheets, tables, strict=True)
        layout.sheets = [sheet._replace(table=table) for sheet, table in pairs]
    elif tables[1:] and not all(table.is_given for table in tables):
        ignore = remedy(ignore=",".join(map(columns.item, tables)))
        doubt = Problem("doubt_label", place=columns.describe(tables[0]))
        layout.doubts.append(doubt.offering([ignore]))


def line_a_game(columns: Columns) -> Layout | None:
    """Each seat has a column for its name and one for its total, or a cell holds both."""
    packed = [column for column in columns.all if _is_packed(column)]
    if packed and (packed[1:] or any(pairs_in(text)[1:] for text in packed[0].texts)):
        return Layout("line-a-game", 18, [], packed)
    facing = _facing_seats(columns)
    seats = facing or _seats(columns)
    if not seats[1:]:
        return None
    owners = [total.label.owner for _, total in seats]
    side_by_side = columns.block.upper is not None and all(games_among(owners))
    sheets = [
        SheetColumns({"total": total}, [name], game=owner * side_by_side)
        for (name, total), owner in zip(seats, owners, strict=True)
    ]
    is_keyed = bool(facing) or all(name.label.key == "player" for name, _ in seats)
    layout = Layout("line-a-game", 18 + 7 * is_keyed, sheets)
    if len(columns.all) == 2 * len(seats) and len({name.header for name, _ in seats}) == 1:
        ignore = ",".join(map(columns.item, seats[-1]))
        remedies = [
            remedy(shape=columns.hints.item("line-a-game")),
            remedy(ignore=ignore),
        ]
        if len(seats[0][0].texts) > 1 and not columns.hints.shape:
            layout.doubts.append(Problem("doubt_seats").offering(remedies))
    return layout


def _owners(columns: Columns, layout: Layout, of_games: bool) -> tuple[dict[str, Scores], bool]:
    """Each player or game that a header names, with its columns, and whether it has several."""
    if len(given := [c for c in columns.keyed("total") if c.is_given]) > (not columns.hints.shape):
        return _apart(columns, given), False
    if given:
        return {}, False
    if groups := _groups(columns):
        totals = [scores["total"] for scores in groups.values() if "total" in scores]
        for total, beside in pairwise(columns.all):
            if total in totals and (case := as_running_total(beside.numbers, total.numbers)).holds:
                layout.strays[beside] = case
        return groups, True
    # A game's column whose numbers cannot be read is refused, and not passed over.
    numeric = [
        c
        for c in columns.all
        if c.is_numeric or (of_games and _is_a_numbered_game(c)) or columns.is_among_scores(c)
        if not c.is_given and c not in columns.names
    ]
    for c in columns.all:
        if c.has_a_total and c.header and not (c in numeric or c.is_given or c.is_dated):
            layout.doubts.append(doubt_about(columns.describe(c), columns.item(c), None))
    cases = columns.weigh(numeric, of_games)
    for column, case in cases.items():
        if case.holds:
            layout.strays[column] = case
        if case.in_doubt:
            what = "one game's totals" if of_games else "a player's totals"
            place, item = columns.describe(column), columns.item(column)
            layout.doubts.append(doubt_about(place, item, None if case.holds else what))
    return _apart(columns, [column for column in numeric if column not in layout.strays]), False


def _is_a_numbered_game(column: Column) -> bool:
    begin = [text[0].isdigit() for text in column.texts]
    return names_a_game(column.header) and any(begin) and all(begin) and not column.is_dated


def _is_a_game_of_a_day(column: Column) -> bool:
    """Headed "Game 1" or "G1", under a date that several share."""
    return column.label.key == "game" or names_a_game(
        column.header.removeprefix(column.label.owner).strip()
    )


def _apart(columns: Columns, totals: Sequence[Column]) -> dict[str, Scores]:
    """Two columns under one header stay two. A blank is enough to tell them apart."""
    owners: dict[str, Scores] = {}
    for column in totals:
        name = column.header or columns.block.column_place(column.index)
        while name in owners:
            name += " "
        owners[name] = {"total": column}
    return owners


def _groups(columns: Columns) -> dict[str, Scores]:
    """From headers such as "Ann score" and "Bo score", or "Ann red" and "Bo red"."""
    bare = {column.header.lower() for column in columns.all if column.is_numeric}
    parts = [
        column
        for column in columns.all
        if column.label.key in SCORE_KEYS and column.label.owner and column.texts
        if column.label.owner.lower() not in bare and not says_summary(column.label.owner)
    ]
    # They are one series only if they share their wording.
    wording = {c: re.sub(r"[\W_]|['’]s\b", "", c.header.replace(c.label.owner, "")) for c in parts}
    times = Counter(wording.values())
    groups: dict[str, Scores] = {}
    for column in parts:
        if times[wording[column]] > 1:
            groups.setdefault(column.label.owner, {}).setdefault(column.label.key, column)
    scored = all(set(scores) - {"penalties"} for scores in groups.values())
    plain = sum(
        c.looks_like_totals and not c.label.key and c.label.owner not in groups for c in columns.all
    )
    return groups if scored and plain < len(groups) else {}


def _seats(columns: Columns) -> list[tuple[Column, Column]]:
    names = [c for c in columns.all if c.label.key == "player" and c.is_worded]
    totals = [c for c in columns.all if c.label.key == "total" and c.label.owner]
    if len(names) == len(totals) > 1:
        return list(zip(names, totals, strict=True))
    pairs = [
        (name, total)
        for name, total in pairwise(columns.all)
        if name.is_worded and not name.names_games and total.is_numeric
        if name in columns.own_words and name.label.key != "table"
        if total.label.key == "total" or (total.looks_like_totals and not total.label.key)
    ]
    keyed = all(total.label.key or not total.header for _, total in pairs)
    seen = Counter(text for name, _ in pairs for text in set(name.texts))
    # "Winner" and "High score" beside a player's own are no second seat.
    echoes = any(
        one.values
        and set(one.values) <= set(other.values)
        and len(set(one.values)) < len(one.values)
        for _, one in pairs[1:]
        for _, other in pairs[:1]
    )
    return pairs if (keyed or max(seen.values(), default=0) > 1) and not echoes else []


def _facing_seats(columns: Columns) -> list[tuple[Column, Column]]:
    """As "Home" belongs to "Home score", or as in a fixture list: name, total, total, name."""
    names = columns.unheaded_names + columns.keyed("player")
    totals = [c for c in columns.all if c.label.key == "total" and c.label.owner]
    headed = {name.header.lower(): name for name in names}
    if totals[1:] and all(total.label.owner.lower() in headed for total in totals):
        return [(headed[total.label.owner.lower()], total) for total in totals]
    # "Winner, Loser, Winning score, Losing score": the same people in both, in the scores' order.
    people = [c for c in columns.all if c.is_worded and not c.names_games]
    people = [c for c in people if any(set(c.texts) & set(o.texts) for o in people if o is not c)]
    lines = ([*filter(None, line)] for line in zip(*(c.cells for c in people), strict=True))
    if len(people) == len(totals) > 1 and all(len(set(line)) == len(line) for line in lines):
        return list(zip(people, totals, strict=True))
    for home, ours, theirs, away in zip(*(columns.all[n:] for n in range(4)), strict=False):
        face = home in names and away in names and set(home.texts) & set(away.texts)
        if face and ours.looks_like_totals and theirs.looks_like_totals:
            return [(home, ours), (away, theirs)]
    return []


def _is_packed(column: Column) -> bool:
    if not column.texts or column.is_dated or column.is_numeric or names_a_game(column.texts[0]):
        return False
    cells = [pairs_in(text) for text in column.texts]
    totals = [pair.total for pairs in cells for pair in pairs]
    return 4 * sum(map(bool, cells)) > 3 * len(cells) and look_like_totals(totals)


def _doubt_running_totals(layout: Layout, columns: Columns) -> None:
    """Some keep only the score so far, which every game raises."""
    totals = [sheet.scores["total"] for sheet in layout.sheets if "total" in sheet.scores]
    series = [column.values for column in totals]
    if layout.shape == "column-a-game":
        series = [list(line) for line in zip(*series, strict=False)]
    rises = [later - earlier for one in series for earlier, later in pairwise(one)]
    if (
        rises[2:]
        and min(rises) > 20
        and max(map(max, filter(None, series))) > 130
        and not columns.hints.shape
    ):
        as_read = remedy(shape=columns.hints.item(layout.shape))
        layout.doubts.append(
            Problem("doubt_running").offering([*without_its_tab(columns), as_read])
        )


def without_its_tab(columns: Columns) -> list[Remedy]:
    """One worksheet among several is more likely to be no games than to be misread."""
    return [remedy(ignore=columns.hints.item(columns.tab))] if columns.tab else []
