"""Games from a file into History, each only once, and out of it again."""

import datetime
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from qwixx_tools.jobs.days import check_not_ahead
from qwixx_tools.keeper.games import SAID_BY_A_FILE, Imported, KeptGame, KeptSeat, Visitor, Written
from qwixx_tools.keeper.store import Store
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.league.doubles import versions_among
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.basics import LOCK, PENALTIES, Spot
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import Sheet, same_player


class ImportCounts(NamedTuple):
    added: int
    corrected: int  # games of earlier imports. One of the added takes the place of each
    known: int
    absent: int  # games that an earlier file of this name had, and this one lacks
    differing: int  # known by their ids, with other totals or names. Either may be the newer


def plan_import(
    store: Store, results: Sequence[GameResult], file: str, device: str, along: Container[int] = ()
) -> tuple[list[KeptGame], ImportCounts]:
    """The games that importing these would change. Nothing is saved yet.

    The games `along` came with another file of the same call, so these cannot correct them.
    """
    for result in results:
        _check(result)
    earlier = [game for game in store.all_games() if not _is_taken_back(game)]
    new, unmatched, differing = _not_yet_kept(results, earlier)
    known = len(results) - len(new)
    # A file that was imported before may since have been corrected.
    outdated = [
        game
        for game in unmatched
        if game.imported
        and game.imported.file == file
        and not game.discarded
        and game.id not in along
    ]
    old = [_as_imported(game).result for game in outdated]
    corrected = {place: outdated[earlier] for place, earlier in versions_among(new, old, known > 0)}
    time, added = time_stamp(), list[KeptGame]()
    for place, result in enumerate(new):
        game = _kept(result, store.next_id() + place, device, time, file)
        if added and game.date and game.date == added[-1].date and not result.game.table:
            game = game.following(added[-1])
        added.append(_in_place_of(corrected[place], game) if place in corrected else game)
    # With no game in common or nearly so, it is another file of the same name.
    is_related = known or any(versions_among(new, old, of_one_file=True))
    absent = len(outdated) - len(corrected) if is_related else 0
    replaced = [replace(game, discarded=True) for game in corrected.values()]
    return added + replaced, ImportCounts(len(added), len(replaced), known, absent, differing)


def _as_imported(game: KeptGame) -> KeptGame:
    """With the names that its file has, whoever was renamed since."""
    renamed = (seat for seat in game.seats if seat.former_names)
    return game.with_seats(*(seat._replace(name=seat.former_names[0][1]) for seat in renamed))


def _in_place_of(old: KeptGame, new: KeptGame) -> KeptGame:
    """It takes over the old one's place in its evening, and its players' renamings."""
    renamed = {same_player(s.former_names[0][1]): s for s in old.seats if s.former_names}
    for seat in new.seats:
        if earlier := renamed.get(same_player(seat.name)):
            new = new.with_seats(
                seat._replace(name=earlier.name, former_names=earlier.former_names)
            )
    if new.date == old.date:
        new = replace(new, evening=old.evening, round=old.round)
    assert new.imported
    return replace(new, imported=new.imported._replace(replaces=old.id, place=old.place))


def taken_back(store: Store, time: str, visitor: Visitor) -> Iterator[KeptGame]:
    """An import's games are discarded, and those that they corrected count again."""
    for game in store.games.values():
        if game.imported and game.imported.time == time and game.imported.mark:
            game.require_host(visitor)
            yield replace(game, discarded=True, imported=game.imported._replace(mark=""))
            old = store.games.get(game.imported.replaces or 0)
            if old and not game.discarded and not _is_taken_back(old):
                yield replace(old, discarded=False)


def past_imports(games: Iterable[KeptGame]) -> list[Json]:
    """The latest first."""
    sources = (game.imported for game in games if game.imported and game.imported.mark)
    counts = sorted(Counter((source.time, source.file) for source in sources).items(), reverse=True)
    return [{"time": time, "file": file, "games": count} for (time, file), count in counts]


def time_stamp() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat()


def _check(result: GameResult) -> None:
    game = result.game
    try:
        if game.date:
            check_not_ahead(game.date, datetime.date.today())
        if any(sheet.edition.file for sheet in game.sheets):
            raise InputError(Problem("template_in_history"))
    except InputError as error:
        raise error.at(game.source.file, game.source.line) from None


def _is_taken_back(game: KeptGame) -> bool:
    return game.discarded and game.imported is not None and not game.imported.mark


def _not_yet_kept(
    results: Sequence[GameResult], kept: Sequence[KeptGame]
) -> tuple[list[GameResult], list[KeptGame], int]:
    """And the kept games that the file lacks, and how many differ from the kept game of their id.

    Two games that are alike take two to match.
    """
    ids = {game.imported.id or game.key if game.imported else game.key: game for game in kept}
    dates = {result.game.date for result in results}
    by_mark: dict[Hashable, list[KeptGame]] = {}
    for game in kept:
        if game.imported:
            by_mark.setdefault(game.imported.mark, []).append(game)
        if game.ended and game.date in dates:
            by_mark.setdefault(_mark(game.result), []).append(game)
    same_ids = [(one, ids[one.game.id]) for one in results if one.game.id in ids]
    matched = {game.id for _, game in same_ids}
    differing = sum(_mark(one) != _mark(game.result) for one, game in same_ids)
    new = []
    for result in (one for one in results if one.game.id not in ids):
        alike = by_mark.get(_mark(result), [])
        if found := next((game for game in alike if game.id not in matched), None):
            matched.add(found.id)
        else:
            new.append(result)
    return new, [game for game in kept if game.id not in matched], differing


def _mark(result: GameResult) -> str:
    """A stored format: it must stay the same for the same day, players and totals."""
    totals = sorted((same_player(one.sheet.player or ""), one.total) for one in result.sheets)
    scores = ";".join(f"{name}={total}" for name, total in totals)
    return sha256(f"{result.game.date};{scores}".encode(errors="replace")).hexdigest()[:20]


def _kept(result: GameResult, number: int, device: str, time: str, file: str) -> KeptGame:
    game = result.game
    said = {name: getattr(game, name) for name in SAID_BY_A_FILE}
    kept = KeptGame(number, game.date, game.sheets[0].edition.name, game.rules, device, number)
    kept = kept.with_seats(*(_seat(sheet, n, device) for n, sheet in enumerate(game.sheets, 1)))
    source = Imported(time, file, _mark(result), **said)
    return replace(kept, on_paper=True, ended=True, imported=source)


def _seat(sheet: Sheet, number: int, device: str) -> KeptSeat:
    """With its crosses to be drawn and mended, and with all that those do not say."""
    boxes = geometry_of(sheet.edition).spots
    crosses = [spot for spot in _crosses(sheet) if spot in boxes] if sheet.detail == "boxes" else []
    seat = KeptSeat(number, sheet.player or "", sheet.edition, (), device, tuple(crosses))
    if seat.on_paper() == sheet and not sheet.unsure:
        return seat
    written = Written(sheet.rows, sheet.penalties, sheet.written_total, sheet.unsure)
    return seat._replace(written=written)


def _crosses(sheet: Sheet) -> Iterator[Spot]:
    for name, marks in (sheet.rows or {}).items():
        for number in dict.fromkeys(marks.numbers):
            yield Spot(name, number)
            if marks.numbers.count(number) > 1:
                yield Spot(name, number, True)
        yield from (Spot(name, number, True) for number in marks.lone_seconds)
        if marks.lock:
            yield Spot(name, LOCK)
    yield from (Spot(PENALTIES, n + 1) for n in range(min(sheet.penalties or 0, 99)))
