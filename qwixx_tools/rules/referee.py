"""The referee: a sheet or a game goes in, and the working and the findings come out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Rules, Spot
from qwixx_tools.rules.board import Bonus
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding, errors_among, warning
from qwixx_tools.rules.scoring import RowScore, Score, add_up, read_board
from qwixx_tools.rules.sheet import Game, Sheet, Source
from qwixx_tools.rules.slips import check_sums
from qwixx_tools.rules.table import Ending, SeatedSheet, check_table, how_it_ended, nothing_closed
from qwixx_tools.rules.validation import check_marks, name_other_editions
from qwixx_tools.rules.verdict import Void, in_line_with, judge


@dataclass(frozen=True, slots=True)
class SheetResult:
    """One sheet, checked and added up. Its figures leave out the crosses that are void."""

    sheet: Sheet = field(repr=False)
    name: str  # the player, or "Sheet 2" for a sheet without one
    rows: Mapping[str, RowScore]
    bonuses: tuple[Bonus, ...]
    penalty_points: int | None
    total: int
    as_marked: Score = field(repr=False)  # with the void crosses
    findings: tuple[Finding, ...]
    rules: Rules = field(repr=False)
    void: tuple[Void, ...] = field(default=(), repr=False)

    @property
    def legal(self) -> bool:
        return not errors_among(self.findings)

    @property
    def marked_total(self) -> int:
        return self.as_marked.total

    @property
    def void_bonuses(self) -> list[Bonus]:
        """Those that rested on a void cross."""
        kept = {(bonus.name, bonus.symbol) for bonus in self.bonuses}
        return [b for b in self.as_marked.bonuses if (b.name, b.symbol) not in kept]

    @property
    def void_spots(self) -> frozenset[Spot]:
        """Where a drawing shows a void cross. A repeat or a stray number has no such place."""
        if self.legal:
            return frozenset()
        edition = self.sheet.edition
        spots = {cross.spot for cross in self.void if cross.spot.second}
        for name, row in self.rows.items():
            boxes = edition.rows[name].column
            spots |= {Spot(name, n) for n in row.void if n in boxes and n not in row.standing}
            if row.void_lock:
                spots.add(Spot(name, LOCK))
        marked = min(self.sheet.penalties or 0, edition.penalties)
        spots |= {Spot(PENALTIES, n) for n in range(self.penalties + 1, marked + 1)}
        return frozenset(spots)

    @property
    def penalties(self) -> int:
        """Those that count."""
        void = [cross.spot.number for cross in self.void if cross.spot.row == PENALTIES]
        return min(void) - 1 if void else self.sheet.penalties or 0

    @property
    def sum_line(self) -> dict[str, int | None]:
        """What belongs in each box at the foot of the sheet, as far as it is known."""
        figures = {color: self.rows[color].points for color in COLORS}
        for box in self.sheet.edition.face.sum_fields if self.sheet.rows is not None else ():
            figures[box.name] = sum(b.points for b in self.bonuses if b.sum_field == box.name)
        if self.penalty_points is not None:
            figures["penalties"] = -self.penalty_points
        return figures | {"total": self.total}


@dataclass(frozen=True, slots=True)
class GameResult:
    """One table, checked and ranked. `findings` holds those that belong to no single sheet."""

    game: Game = field(repr=False)
    sheets: tuple[SheetResult, ...]
    findings: tuple[Finding, ...]
    ending: Ending | None

    @property
    def all_findings(self) -> list[Finding]:
        return [*(finding for sheet in self.sheets for finding in sheet.findings), *self.findings]

    @property
    def legal(self) -> bool:
        return not errors_among(self.all_findings)

    @property
    def ranking(self) -> list[tuple[int, SheetResult]]:
        """Places and sheets, best first. Equal totals share a place, as no rule breaks a tie."""
        ranked = sorted(self.sheets, key=lambda sheet: -sheet.total)
        places: dict[int, int] = {}
        return [(places.setdefault(sheet.total, n), sheet) for n, sheet in enumerate(ranked, 1)]

    @property
    def leaders(self) -> list[str]:
        """Who has the highest total."""
        return [sheet.name for place, sheet in self.ranking if place == 1]

    @property
    def winners(self) -> list[str]:
        """Nobody wins alone, or in a game that breaks a rule."""
        return self.leaders if len(self.sheets) > 1 and self.legal else []


def score_game(game: Game, editions: Callable[[], Sequence[Edition]] = tuple) -> GameResult:
    """Check and score every sheet of a game, and the table as a whole.

    `editions` is asked for those to try on a sheet that does not fit its own.
    """
    seats = [
        SeatedSheet(sheet.player or f"Sheet {number}", sheet, read_board(sheet, game.rules))
        for number, sheet in enumerate(game.sheets, 1)
    ]
    at_table = len(seats) > 1
    unclosed = at_table and nothing_closed(seats)
    sheets = [_score_seat(seat, at_table, unclosed) for seat in seats]
    for number, sheet in enumerate(sheets):
        if named := name_other_editions(sheet.sheet, sheet.findings, game.rules, editions):
            sheets[number] = replace(sheet, findings=named)
            break  # once is enough for a table
    findings = check_table(seats, game.rules) if at_table else []
    findings += game.doubts
    if game.missing:
        findings.append(warning("missing-sheet", found=len(seats), seats=len(seats) + game.missing))
    casual = False
    if game.rules is Rules.OFFICIAL and errors_among(findings):
        casual = score_game(replace(game, rules=Rules.CASUAL)).legal
    placed = _placed(findings, None, Source(game.source.file, game.source.line), casual)
    return GameResult(game, tuple(sheets), placed, how_it_ended(seats, game.rules))


def scored(sheet: Sheet, rules: Rules) -> SheetResult:
    """One sheet, with no table around it."""
    return score_game(Game((sheet,), rules)).sheets[0]


def _score_seat(seat: SeatedSheet, at_table: bool, unclosed: bool) -> SheetResult:
    name, sheet, board = seat
    score = as_marked = add_up(sheet, board)
    findings = check_marks(sheet, board, unclosed)
    void: tuple[Void, ...] = ()
    casual = False
    if errors_among(findings):
        casual = not errors_among(check_marks(sheet, read_board(sheet, Rules.CASUAL), unclosed))
        if sheet.rows is not None:
            standing, void = judge(sheet, board.rules, unclosed)
            findings = in_line_with(void, findings, sheet)
            board = read_board(standing, board.rules)
            score = _beside_the_marks(add_up(standing, board), as_marked, sheet)
    findings += check_sums(sheet, board, score, as_marked)
    if sheet.unsure:
        findings.append(warning("unsure-boxes", boxes=sheet.unsure))
    placed = _placed(findings, name if at_table else sheet.player, sheet.source, casual)
    figures = score.rows, score.bonuses, score.penalty_points, score.total
    return SheetResult(sheet, name, *figures, as_marked, placed, board.rules, void)


def _beside_the_marks(score: Score, as_marked: Score, sheet: Sheet) -> Score:
    """The figures of what stands, with each row's crosses as they were marked."""
    rows = {}
    for name, row in score.rows.items():
        marked = as_marked.rows[name]
        void = Counter(marked.marked) - Counter(row.marked)
        has_lock = marked.locked or sheet.marks(name).lock
        rows[name] = replace(
            row,
            marked=marked.marked,
            void=tuple(void.elements()),
            void_lock=bool(has_lock) and row.locked is False,
        )
    return replace(score, rows=rows)


def _placed(
    findings: Sequence[Finding], player: str | None, source: Source, legal_if_casual: bool
) -> tuple[Finding, ...]:
    placed = []
    for finding in findings:
        file, line = source.file, source.lines.get(finding.key or "", source.line)
        casual = legal_if_casual and finding.severity == "error"
        placed.append(replace(finding, player=player, file=file, line=line, legal_if_casual=casual))
    return tuple(placed)
