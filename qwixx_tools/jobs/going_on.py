"""Going on with an event: more games by lot, one by the standings, or a final."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import get_args

from qwixx_tools.jobs.choices import ReadOptions, check_choice
from qwixx_tools.jobs.events import EventSoFar, seats_for
from qwixx_tools.jobs.orders import SeatBy, SheetOrder, as_seats
from qwixx_tools.jobs.results_file import holds_results, seats_in
from qwixx_tools.jobs.scoring import games_in_file, referee
from qwixx_tools.league.doubles import put_together
from qwixx_tools.league.lookalikes import similar_among, similar_names
from qwixx_tools.league.seating import Seat, seat_in_order, tables_in
from qwixx_tools.league.standings import ORDERS, Ledger, Ranking, Standings, standings
from qwixx_tools.named_bytes import Input
from qwixx_tools.our_files import holds_scanned_tables
from qwixx_tools.problems import InputError, Note, Problem, ignore_note
from qwixx_tools.reading.options import LARGEST_FILE, Guidance
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import FINAL, Game, same_player
from qwixx_tools.text import where

_LARGEST_FINAL = 12


def event_in(
    files: Sequence[Input], options: ReadOptions, beside: Sequence[Input] = ()
) -> EventSoFar:
    """From results files, and from transcripts of scanned sheets.

    One of the results files `beside` them may have been forgotten.
    """
    # What is said about a file's layout is about the list of players.
    guidance = Guidance(accept=options.guidance.accept, ask=options.guidance.ask)
    options = options._replace(guidance=guidance)
    results, printed = list[GameResult](), list[list[Seat]]()
    for file in files:
        if seats := seats_in(file):
            printed.append(seats)
        if holds_results(file.read(LARGEST_FILE)):
            games = games_in_file(file, options)
            if not all(game.round and game.table for game in games):
                raise InputError(Problem("no_event"), file.name)
            results += map(referee, games)
    by_game: dict[int, list[Seat]] = {}
    for game in (result.game for result in results):
        by_game.setdefault(game.round or 0, []).extend(_seats_at(game))
    last = max(by_game, default=None)
    # A later printing starts with a later game, and takes the place of the games not yet played.
    for seats in sorted(printed, key=lambda seats: seats[0].game or 0):
        for number in {one.game or 0 for one in seats}:
            by_game[number] = [one for one in seats if one.game == number]
    if not by_game:
        raise InputError(Problem("no_event"), files[0].name)
    last = last or max(by_game)
    if missing := [number for number in range(1, last) if number not in by_game]:
        raise InputError(Problem("earlier_games_missing", games=missing[:10]))
    seats = [one for number in range(1, last + 1) for one in by_game[number]]
    event = EventSoFar(seats, results, options.guidance.accept)
    _check_is_one_event(event)
    for file in () if event.is_accepted else beside:
        if _goes_on(event, file, options):
            raise InputError(Problem("later_results"), file.name)
    if unplayed := sorted(number for number in by_game if number > last):
        options.note(Problem("games_replaced", games=unplayed))
    return event


def _check_is_one_event(event: EventSoFar) -> None:
    if any(one.table == FINAL for one in event.seats):
        raise InputError(Problem("final_played"))
    seated: dict[tuple[int | None, str], Game] = {}
    for game in (result.game for result in put_together(event.results)[0]):
        for name in (sheet.player for sheet in game.sheets if sheet.player):
            if (first := seated.setdefault((game.round, same_player(name)), game)) is not game:
                places = [where(*one.source[:2]) for one in (first, game)]
                raise InputError(Problem("played_twice", name=name, game=game.round, places=places))


def _goes_on(event: EventSoFar, file: Input, options: ReadOptions) -> bool:
    """Whether it has results of the next game, among mostly the same players."""
    data, next_game = file.read(LARGEST_FILE), event.last_game + 1
    if holds_scanned_tables(data):
        try:
            games = games_in_file(file, options._replace(note=ignore_note, guidance=Guidance()))
        except InputError:
            return False  # nobody has asked for this file
        seats = [one for game in games if game.round == next_game for one in _seats_at(game)]
    elif not (seats := seats_in(file)) or seats[0].game != next_game or not holds_results(data):
        return False
    known = {same_player(one.player) for one in event.seats}
    shared = sum(same_player(one.player) in known for one in seats)
    return 2 * shared > len(seats)


def _seats_at(game: Game) -> list[Seat]:
    return [Seat(sheet.player, game.round, game.table) for sheet in game.sheets if sheet.player]


def next_seats(order: SheetOrder, event: EventSoFar, note: Note) -> list[Seat]:
    check_choice("seating", order.seat_by, get_args(SeatBy))
    check_choice("ranking", order.by, tuple(ORDERS))
    given, game = as_seats(order.players), event.last_game + 1
    listed = given or [Seat(player) for table in event.last_tables for player in table]
    if given:
        _note_changes(given, event, note)
    size = order.table_size or max(2, *map(len, event.last_tables))
    if order.final is None and order.seat_by == "lot":
        size_by_lot = order.table_size if any(one.table for one in listed) else size
        return seats_for(listed, size_by_lot, order.games, order.seed, note, event.seats)
    if order.games not in (None, 1):
        raise InputError(Problem("one_game_by_standings"))
    ranks = _ranks(event, Ranking(order.by))
    if order.final is not None:
        names = _finalists([one.player for one in given] or list(ranks), ranks, order.final)
        present = {same_player(one.player) for one in listed}
        if away := [name for name in names if same_player(name) not in present]:
            raise InputError(Problem("finalist_away", names=away))
        note(Problem("finalists", names=names))
        return [Seat(name, game, FINAL) for name in names]
    # Seated by lot first, which checks the list and the size.
    by_lot = seats_for([Seat(one.player) for one in listed], size, 1, 1, ignore_note)
    names = [one.player for one in by_lot]
    Random(order.seed or 1).shuffle(names)
    by_key = {same_player(name): rank for name, rank in ranks.items()}
    names.sort(key=lambda name: by_key.get(same_player(name), inf))  # newcomers come last
    return seat_in_order(names, size, game)


def _note_changes(given: Sequence[Seat], event: EventSoFar, note: Note) -> None:
    now = {same_player(one.player): one.player for one in given}
    known = {same_player(one.player): one.player for one in event.seats}
    new = [name for key, name in now.items() if key not in known]
    # A name that is spelled in another way shows up as one who came and one who left.
    lists = {key: {int(key in now)} for key in now.keys() ^ known.keys()}
    changed = [(known | now)[key] for key in lists]
    if not event.is_accepted and (pairs := similar_among(changed, lists)):
        raise InputError(Problem("names_alike", one=pairs[0][0], other=pairs[0][1]))
    if new:
        note(Problem("newcomers", names=new))
    last = [player for table in event.last_tables for player in table]
    if gone := [name for name in last if same_player(name) not in now]:
        note(Problem("leavers", names=gone))


def _ranks(event: EventSoFar, ranking: Ranking) -> dict[str, int]:
    table = standings(event.results, ranking)
    played = {result.game.round for result in event.results}
    if played and (missing := [n for n in range(1, event.last_game) if n not in played]):
        raise InputError(Problem("earlier_games_missing", games=missing[:10]))
    if not event.is_accepted and (pairs := similar_names(table)):
        raise InputError(Problem("names_alike", one=pairs[0][0], other=pairs[0][1]))
    if unsettled := _unsettled(table, event):
        raise InputError(Problem("results_incomplete", games=unsettled[:10]))
    return {line.player: line.rank or 0 for line in Ledger(table.counted).overall(ranking)}


def _unsettled(table: Standings, event: EventSoFar) -> list[Problem]:
    """The tables whose results are missing, wrong or in doubt."""
    games = [result.game for result, _ in table.left_out]
    for game in (result.game for result in table.counted):
        if game.missing or any(sheet.unsure for sheet in game.sheets):
            games.append(game)
    played = {(result.game.round, result.game.table) for result in event.results}
    tables = [(game.round, game.table) for game in games]
    tables += (key for key in tables_in(event.seats) if key not in played)
    return [Problem("table_of_game", game=number, table=name) for number, name in tables]


def _finalists(names: Sequence[str], ranks: dict[str, int], count: int) -> list[str]:
    present = {same_player(name) for name in names}
    ranked = [name for name in ranks if same_player(name) in present]
    most = min(len(ranked), _LARGEST_FINAL)
    if not 2 <= count <= most:
        raise InputError(Problem("bad_final", most=most, given=count))
    cut = ranks[ranked[count - 1]]
    if count < len(ranked) and ranks[ranked[count]] == cut:
        level = [name for name in ranked if ranks[name] == cut]
        raise InputError(Problem("tie_at_the_cut", names=level))
    return ranked[:count]
