"""Scanned sheets sorted into tables and named: by their tags, or else by file and position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from qwixx_tools.layout.deal import AT_ONE_TABLE
from qwixx_tools.layout.tags import number_for
from qwixx_tools.league.rounds import game_name
from qwixx_tools.league.seating import FINAL_NUMBER, Seat, names_in, table_numbers, tables_in
from qwixx_tools.photo.reader import Seen
from qwixx_tools.problems import Note, Problem
from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.rules.sheet import same_player
from qwixx_tools.text import alphabetical, counted, listing

_MOST_NAMED = 40


@dataclass(eq=False)
class Collected:
    """One sheet of the stack."""

    file: str
    page: int | None  # if its file has several
    number: int  # in its picture
    seen: Seen
    player: str | None = None

    @property
    def place(self) -> str:
        """Where to look for it."""
        page = f", page {self.page}" if self.page else ""
        sheet = f", sheet {self.number}" if self.number else ""
        return self.file + page + sheet


@dataclass
class CollectedTable:
    name: str
    sheets: list[Collected] = field(default_factory=list)
    seats: int = 0  # if that is known
    round: int | None = None
    label: str | None = None


def _table_in_round(
    number: int, file: str, sheets: list[Collected], seats: int = 0
) -> CollectedTable:
    name = game_name(number, None) or PurePath(file).stem
    return CollectedTable(name, sheets, seats, number or None)


class MixUp(NamedTuple):
    """What may make a result wrong, as the scan tells it and as the game keeps it."""

    problem: Problem
    finding: Finding
    sheet: Collected | None = None
    round: int | None = None

    def is_about(self, table: CollectedTable) -> bool:
        if self.sheet:
            return self.sheet in table.sheets
        is_whole = bool(table.label) and len(table.sheets) >= table.seats
        return table.round == self.round and not is_whole


class Stack:
    def __init__(
        self, files: Sequence[list[Collected]], listed: Sequence[Seat], note: Note
    ) -> None:
        self.files, self.listed, self.note = files, listed, note
        self.sheets = [sheet for file in files for sheet in file]
        self.mix_ups, self.refused, self._blank = list[MixUp](), list[Problem](), list[Collected]()
        spellings: dict[int, dict[str, str]] = {}
        for one in listed:
            spellings.setdefault(number_for(one.player), {}).setdefault(
                same_player(one.player), one.player
            )
        # Two names may come to one number, and then neither can be given.
        self._names = {
            n: next(iter(names.values())) for n, names in spellings.items() if len(names) == 1
        }

    def tables(self, together: bool, names_are_typed: bool) -> list[CollectedTable]:
        tagged = [sheet for sheet in self.sheets if sheet.seen.tag]
        if not any(sheet.seen.code and sheet.seen.code.has_tag for sheet in self.sheets):
            return self._by_position(together)
        for sheet in tagged:
            sheet.player = self._names.get(sheet.seen.tag.player) if sheet.seen.tag else None
        # Names that are typed for one photo need not be those that were printed.
        is_seated = any(sheet.seen.tag and sheet.seen.tag.table for sheet in tagged)
        if names_are_typed and not is_seated and tagged and not any(s.player for s in tagged):
            return self._by_position(together)
        sheets = self._without_repeats(self._without_blanks(self.sheets))
        tables = (
            [CollectedTable(PurePath(sheets[0].file).stem, sheets)]
            if together
            else self._by_tags(sheets)
        )
        self._account_for(sheets)
        if tagged and not self.listed:
            self.note(Problem("names_need_list"))
        return tables

    def _by_position(self, together: bool) -> list[CollectedTable]:
        names, tables = names_in(self.listed), []
        for sheets in filter(None, [self.sheets] if together else self.files):
            tables.append(CollectedTable(PurePath(sheets[0].file).stem, sheets, len(names)))
            if names and len(names) != len(sheets):
                found = {
                    "sheets": counted(len(sheets), "sheet"),
                    "names": counted(len(names), "name"),
                }
                self.refused.append(Problem("names_do_not_fit", **found).at(sheets[0].file))
            elif names:
                for sheet, name in zip(sheets, names, strict=True):
                    sheet.player = name
                if any(sheet.page or sheet.seen.tag for sheet in sheets):
                    self.note(Problem("by_position").at(sheets[0].file))
        return tables

    def _without_blanks(self, sheets: list[Collected]) -> list[Collected]:
        """Whoever was away leaves a sheet with no cross, and nobody who played does."""
        blank = [s for s in sheets if (g := s.seen.guess) and not g.crossed and not g.doubts]
        if len(blank) == sum(bool(sheet.seen.guess) for sheet in sheets):
            return sheets
        self._blank = blank
        if blank:
            self.note(Problem("blank_sheets", sheets=_some([self._label(s) for s in blank])))
        return [sheet for sheet in sheets if sheet not in blank]

    def _without_repeats(self, sheets: list[Collected]) -> list[Collected]:
        """A sheet that was scanned twice counts once, as it was seen best."""
        kept: dict[object, list[Collected]] = {}
        repeats = set()
        for sheet in sorted(
            sheets, key=lambda s: len(s.seen.guess.doubts) if s.seen.guess else 999
        ):
            alike = kept.setdefault(sheet.seen.tag or sheet, [])
            if first := next((other for other in alike if _are_one(other.seen, sheet.seen)), None):
                self.note(Problem("scanned_twice", one=self._label(first), other=sheet.place))
                repeats.add(sheet)
            else:
                alike.append(sheet)
        return [sheet for sheet in sheets if sheet not in repeats]

    def _by_tags(self, sheets: list[Collected]) -> list[CollectedTable]:
        labels = {number: label for label, number in table_numbers(self.listed).items()}
        own = {(one.player, one.game): one.table for one in self.listed if one.table}
        sizes = {key: len(players) for key, players in tables_in(self.listed).items()}
        seated: dict[tuple[int, str], CollectedTable] = {}
        loose: dict[tuple[int, str], list[Collected]] = {}
        strays = []
        for sheet in (*sheets, *self._blank):
            if not (tag := sheet.seen.tag):
                if sheet not in self._blank:
                    strays.append(sheet)
                continue
            label, seats = labels.get(tag.table, str(tag.table)) if tag.table else "", tag.seats
            for game in (None, tag.game):
                if not tag.table and (listed := own.get((sheet.player or "", game))):
                    label, seats = listed, sizes[game, listed]
            if label:
                new = CollectedTable(game_name(tag.game, label), [], seats, tag.game or None, label)
                seated.setdefault((tag.game, label), new).sheets.append(sheet)
            else:
                loose.setdefault((tag.game, sheet.file), []).append(sheet)
        order = sorted(seated, key=lambda key: (key[0], _numbers_in_order(key[1])))
        for table in seated.values():
            table.sheets.sort(
                key=lambda sheet: (not sheet.player, alphabetical(sheet.player or ""))
            )
        tables = [*map(seated.__getitem__, order), *self._parties(loose, strays)]
        lone = any(len(table.sheets) == 1 and table.sheets[0] in strays for table in tables)
        for table in tables:
            played = [sheet for sheet in table.sheets if sheet not in self._blank]
            # Whoever left a blank sheet may have played on one of the strays.
            away = {sheet.seen.tag for sheet in table.sheets} - {sheet.seen.tag for sheet in played}
            table.sheets = played
            if not lone:
                table.seats = max(table.seats - len(away), 0)
        return [table for table in tables if table.sheets]

    def _parties(
        self, loose: dict[tuple[int, str], list[Collected]], strays: list[Collected]
    ) -> Iterator[CollectedTable]:
        """Of sheets that name no table. A file is one, unless it is plainly less or more."""
        parties: list[tuple[int, CollectedTable]] = []
        for (game, file), sheets in sorted(loose.items(), key=lambda item: item[0][0]):
            seats = max(sheet.seen.tag.seats for sheet in sheets if sheet.seen.tag)
            if len({sheet.page for sheet in sheets}) > 1 and len(sheets) > AT_ONE_TABLE:
                self.note(Problem("tables_unknown", sheets=len(sheets)).at(file))
                yield from (_table_in_round(game, file, [s]) for s in sheets)
                continue
            tags = {sheet.seen.tag for sheet in sheets}
            for other_game, party in parties:
                has_room = other_game == game and len(party.sheets + sheets) <= party.seats == seats
                if has_room and tags.isdisjoint(sheet.seen.tag for sheet in party.sheets):
                    party.sheets += sheets
                    break
            else:
                parties.append((game, _table_in_round(game, file, sheets, seats)))
        by_file: dict[str, list[Collected]] = {}
        for stray in strays:
            by_file.setdefault(stray.file, []).append(stray)
        for file, others in by_file.items():
            hosts = [p for _, p in parties if any(sheet.file == file for sheet in p.sheets)]
            has_tags = any(sheet.seen.tag for sheet in self.sheets if sheet.file == file)
            if len(hosts) == 1:
                hosts[0].sheets = [s for s in self.sheets if s in hosts[0].sheets or s in others]
            elif has_tags or len(others) > AT_ONE_TABLE:
                parties += (
                    (0, CollectedTable(PurePath(sheet.place).name, [sheet])) for sheet in others
                )
            else:
                parties.append((0, CollectedTable(PurePath(file).stem, others)))
        yield from (party for _, party in parties)

    def _account_for(self, sheets: list[Collected]) -> None:
        """Names each sheet that is nobody's or is there twice, and each player who has none."""
        times, copies = (
            Counter((one.player, one.game) for one in self.listed),
            dict[object, list[Collected]](),
        )
        for sheet in sheets:
            if tag := sheet.seen.tag:
                # Without a table or a game, the same sheets serve every evening.
                copies.setdefault((tag, "" if tag.table or tag.game else sheet.file), []).append(
                    sheet
                )
                if self.listed and not sheet.player:
                    self._nobodys(sheet, Problem("not_on_list", sheet=self._label(sheet)))
            elif sheet.seen.guess and (
                self.listed or (sheet.seen.code and sheet.seen.code.has_tag)
            ):
                self._nobodys(sheet, Problem("whose_sheet", place=sheet.place))
        for first, *others in copies.values():
            if len(others) >= max(times[first.player or "", None], 1):
                places = [sheet.place for sheet in others]
                problem = Problem("there_twice", sheet=self._label(first), places=places)
                self.mix_ups.append(
                    MixUp(problem, warning("sheet-twice", place=first.place), first)
                )
        found = {(s.player, s.seen.tag.game) for s in self.sheets if s.seen.tag}
        tags = [sheet.seen.tag for sheet in self.sheets if sheet.seen.tag]
        finals = {tag.game for tag in tags if tag.table == FINAL_NUMBER}
        for game in sorted({game for _, game in found}):
            # A list of everybody does not say who reached the final.
            games = (game,) if game in finals else (None, game)
            due = dict.fromkeys(one.player for one in self.listed if one.game in games)
            if missing := [name for name in due if (name, game) not in found]:
                names, where = _some(missing), f" in game {game}" if game else ""
                problem = Problem("no_sheet_of", names=names, where=where)
                finding = warning("no-sheet", names=listing(names))
                self.mix_ups.append(MixUp(problem, finding, round=game or None))

    def _nobodys(self, sheet: Collected, problem: Problem) -> None:
        self.mix_ups.append(MixUp(problem, warning("whose-sheet", place=sheet.place), sheet))

    @staticmethod
    def _label(sheet: Collected) -> str:
        tag = sheet.seen.tag
        seat = game_name(tag.game, str(tag.table or "")).lower() if tag else ""
        about = ", ".join(filter(None, (sheet.player, seat)))
        return f"{sheet.place} ({about})" if about else sheet.place


def _are_one(best: Seen, other: Seen) -> bool:
    if not (best.guess and other.guess):
        return bool(best.guess)
    return best.guess.crossed ^ other.guess.crossed <= {*best.guess.doubts, *other.guess.doubts}


def _numbers_in_order(label: str) -> str:
    return label.zfill(9) if label.isdecimal() else label


def _some(names: list[str]) -> list[str]:
    more = len(names) - _MOST_NAMED
    return [*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names
