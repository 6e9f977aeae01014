"""Scanned sheets sorted into tables and named: by their tags, or else by file and position."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from qwixx_tools.jobs.orders import ScanOrder, as_seats
from qwixx_tools.jobs.scanned_sheets import ScannedSheet, ScannedTable
from qwixx_tools.layout.deal import AT_ONE_TABLE
from qwixx_tools.layout.tags import Tag, number_for
from qwixx_tools.league.rounds import game_name
from qwixx_tools.league.seating import FINAL_NUMBER, names_in, table_numbers, tables_in
from qwixx_tools.problems import Note, Problem
from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.rules.sheet import Game, same_player
from qwixx_tools.text import alphabetical, counted, listing

_MOST_NAMED = 40


class Stack:
    """`saved` are the games of the transcript that its own are to be added to."""

    def __init__(
        self, files: list[list[ScannedSheet]], order: ScanOrder, saved: Sequence[Game], note: Note
    ) -> None:
        self.tables: list[ScannedTable] = []
        self.refused: list[Problem] = []
        self.mix_ups: list[Problem] = []  # whatever may make a result wrong
        self._listed, self._note = as_seats(order.players), note
        self._sheets = [sheet for file in files for sheet in file]
        self._tags = {sheet: sheet.seen.tag for sheet in self._sheets if sheet.seen.tag}
        if not self._name_by_tags(all(isinstance(player, str) for player in order.players)):
            for sheets in filter(None, [self._sheets] if order.one_game else files):
                self._seat_by_position(sheets)
            return
        blank = self._blank_sheets()
        played = self._without_repeats([sheet for sheet in self._sheets if sheet not in blank])
        if order.one_game:
            self.tables.append(_table_of(played))
        else:
            self._seat_by_tags([sheet for sheet in (*played, *blank) if sheet in self._tags])
            self._seat_strays([sheet for sheet in played if sheet not in self._tags])
            self._take_out(blank)
        self._account_for_sheets(played)
        self._account_for_players(saved)
        if self._tags and not self._listed:
            note(Problem("names_need_list"))

    def _name_by_tags(self, names_are_typed: bool) -> bool:
        """False if the names must go by position."""
        spellings = {same_player(seat.player): seat.player for seat in reversed(self._listed)}
        names: dict[int, str | None] = {}
        for name in spellings.values():
            # Two names may come to one number, and then neither can be given.
            names[number_for(name)] = None if number_for(name) in names else name
        for sheet, tag in self._tags.items():
            sheet.player = names.get(tag.player)
        if names_are_typed and self._tags:
            # Names that are typed for one photo need not be those that were printed.
            return any(sheet.player or tag.table for sheet, tag in self._tags.items())
        return any(sheet.seen.code and sheet.seen.code.has_tag for sheet in self._sheets)

    def _seat_by_position(self, sheets: list[ScannedSheet]) -> None:
        names, file = names_in(self._listed), sheets[0].file
        self.tables.append(_table_of(sheets, len(names)))
        if len(names) == len(sheets):
            for sheet, name in zip(sheets, names, strict=True):
                sheet.player = name
            if any(sheet.page or sheet.seen.tag for sheet in sheets):
                self._note(Problem("by_position").at(file))
        elif names:
            found = {"sheets": counted(len(sheets), "sheet"), "names": counted(len(names), "name")}
            self.refused.append(Problem("names_do_not_fit", **found).at(file))

    def _blank_sheets(self) -> list[ScannedSheet]:
        """Whoever was away leaves a sheet with no cross. If all are blank, they are meant so."""
        readable = [sheet for sheet in self._sheets if sheet.seen.readings]
        blank = [sheet for sheet in readable if not (sheet.guess.crossed or sheet.guess.doubts)]
        if len(blank) in (0, len(readable)):
            return []
        self._note(Problem("blank_sheets", sheets=_some([_label(sheet) for sheet in blank])))
        return blank

    def _without_repeats(self, sheets: list[ScannedSheet]) -> list[ScannedSheet]:
        """A sheet that was scanned twice counts once, as it was seen best."""
        kept, repeats = defaultdict[Tag | ScannedSheet, list[ScannedSheet]](list), set()
        for sheet in sorted(sheets, key=lambda s: len(s.guess.doubts) if s.seen.readings else 999):
            alike = kept[sheet.seen.tag or sheet]
            if best := next((other for other in alike if _are_one(other, sheet)), None):
                self._note(Problem("scanned_twice", one=_label(best), other=sheet.exact_place))
                repeats.add(sheet)
            else:
                alike.append(sheet)
        return [sheet for sheet in sheets if sheet not in repeats]

    def _seat_by_tags(self, sheets: list[ScannedSheet]) -> None:
        """At the table that its tag names, or else the list, or else with the rest of its file."""
        labels = {number: label for label, number in table_numbers(self._listed).items()}
        listed = {(seat.player, seat.game): seat for seat in self._listed if seat.table}
        players_at = tables_in(self._listed)
        seated: dict[tuple[int, str], ScannedTable] = {}
        parties = defaultdict[tuple[int, str], list[ScannedSheet]](list)
        for sheet in sheets:
            _, game, number, seats = self._tags[sheet]
            name, label = sheet.player or "", labels.get(number, str(number))
            if not number:
                seat = listed.get((name, game)) or listed.get((name, None))
                if not (seat and seat.table):
                    parties[game, sheet.file].append(sheet)
                    continue
                label, seats = seat.table, len(players_at[seat.game, seat.table])
            table = ScannedTable(game_name(game, label), [], seats, game or None, label)
            in_order = game, label.zfill(9) if label.isdecimal() else label
            seated.setdefault(in_order, table).sheets.append(sheet)
        for _, table in sorted(seated.items()):
            table.sheets.sort(key=lambda one: (not one.player, alphabetical(one.player or "")))
            self.tables.append(table)
        for (game, _), party in sorted(parties.items(), key=lambda item: item[0][0]):
            self._seat_party(party, game)

    def _seat_party(self, party: list[ScannedSheet], game: int) -> None:
        """A file is one table, unless it is a long stack or fits in with an earlier file."""
        if len({sheet.page for sheet in party}) > 1 and len(party) > AT_ONE_TABLE:
            self._note(Problem("tables_unknown", sheets=len(party)).at(party[0].file))
            self.tables += (_table_of([sheet], 0, game) for sheet in party)
            return
        tags = {self._tags[sheet] for sheet in party}
        new = _table_of(party, max(tag.seats for tag in tags), game)
        for table in self.tables:
            is_alike = (table.round, table.label, table.seats) == (new.round, None, new.seats)
            has_room = is_alike and len(table.sheets) + len(party) <= table.seats
            if has_room and tags.isdisjoint(sheet.seen.tag for sheet in table.sheets):
                table.sheets += party
                return
        self.tables.append(new)

    def _seat_strays(self, strays: list[ScannedSheet]) -> None:
        """Those with no tag are alone, unless their file is plainly one table."""
        for file in dict.fromkeys(sheet.file for sheet in strays):
            own = [sheet for sheet in strays if sheet.file == file]
            hosts = [t for t in self.tables if any(sheet.file == file for sheet in t.sheets)]
            if len(hosts) == 1 and not hosts[0].label:
                hosts[0].sheets = sorted([*hosts[0].sheets, *own], key=self._sheets.index)
            elif len(own) > AT_ONE_TABLE or any(sheet.file == file for sheet in self._tags):
                self.tables += (ScannedTable(PurePath(s.exact_place).name, [s]) for s in own)
            else:
                self.tables.append(_table_of(own))

    def _take_out(self, blank: list[ScannedSheet]) -> None:
        """With their seats, unless their players may have played on sheets with no tag."""
        has_spares = any(all(s not in self._tags for s in table.sheets) for table in self.tables)
        for table in self.tables:
            due = {sheet.seen.tag for sheet in table.sheets}
            table.sheets = [sheet for sheet in table.sheets if sheet not in blank]
            if not has_spares:
                table.seats -= len(due - {sheet.seen.tag for sheet in table.sheets})

    def _account_for_sheets(self, played: list[ScannedSheet]) -> None:
        """Names each that is nobody's, or is there twice."""
        copies = defaultdict[tuple[Tag, str], list[ScannedSheet]](list)
        for sheet in played:
            code, tag = sheet.seen.code, sheet.seen.tag
            if tag:
                # Without a table or a game, the same sheets serve every evening.
                copies[tag, "" if tag.table or tag.game else sheet.file].append(sheet)
            needs_a_name = self._listed or (code and code.has_tag and not tag)
            if needs_a_name and not sheet.player and (tag or sheet.seen.readings):
                problem = Problem("not_on_list" if tag else "whose_sheet", sheet=_label(sheet))
                self._doubt_sheet(sheet, problem, "whose-sheet")
        namesakes = Counter(seat.player for seat in self._listed if seat.game is None)
        for first, *others in copies.values():
            if others and len(others) >= namesakes[first.player or ""]:
                places = [sheet.exact_place for sheet in others]
                problem = Problem("there_twice", sheet=_label(first), places=places)
                self._doubt_sheet(first, problem, "sheet-twice")

    def _account_for_players(self, saved: Sequence[Game]) -> None:
        """Names each who has no sheet."""
        found = {(sheet.player, tag.game) for sheet, tag in self._tags.items()}
        earlier = {(s.player, game.round or 0) for game in saved if game.table for s in game.sheets}
        # Sheets that turn up late add to the saved ones. Another event's would repeat them.
        known = found | earlier if found.isdisjoint(earlier) else found
        finals = {tag.game for tag in self._tags.values() if tag.table == FINAL_NUMBER}
        for game in sorted({game for _, game in found}):
            # A list of everybody does not say who reached the final.
            games = (game,) if game in finals else (None, game)
            due = dict.fromkeys(seat.player for seat in self._listed if seat.game in games)
            if names := _some([name for name in due if (name, game) not in known]):
                where = f" in game {game}" if game else ""
                of_game = (table for table in self.tables if table.round == (game or None))
                short = [t for t in of_game if not t.label or len(t.sheets) < t.seats]
                problem = Problem("no_sheet_of", names=names, where=where)
                self._doubt(short, problem, warning("no-sheet", names=listing(names)))

    def _doubt_sheet(self, sheet: ScannedSheet, problem: Problem, code: str) -> None:
        own = [table for table in self.tables if sheet in table.sheets]
        self._doubt(own, problem, warning(code, place=sheet.exact_place))

    def _doubt(self, tables: list[ScannedTable], problem: Problem, finding: Finding) -> None:
        """The first of `tables` that becomes a game keeps the finding, or else any that does."""
        self.mix_ups.append(problem)
        if keeper := next((table for table in (*tables, *self.tables) if table.readable), None):
            keeper.doubts.append(finding)


def _table_of(sheets: list[ScannedSheet], seats: int = 0, game: int = 0) -> ScannedTable:
    name = game_name(game, None) or PurePath(sheets[0].file).stem
    return ScannedTable(name, sheets, seats, game or None)


def _label(sheet: ScannedSheet) -> str:
    tag = sheet.seen.tag
    seat = game_name(tag.game, str(tag.table or "")).lower() if tag else ""
    about = ", ".join(filter(None, (sheet.player, seat)))
    return f"{sheet.exact_place} ({about})" if about else sheet.exact_place


def _are_one(best: ScannedSheet, other: ScannedSheet) -> bool:
    if not (best.seen.readings and other.seen.readings):
        return bool(best.seen.readings)
    return best.guess.crossed ^ other.guess.crossed <= {*best.guess.doubts, *other.guess.doubts}


def _some(names: list[str]) -> list[str]:
    more = len(names) - _MOST_NAMED
    return [*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names
