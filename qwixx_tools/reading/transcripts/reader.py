"""The transcript: what a person types from paper sheets."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from qwixx_tools.problems import InputError, Note, Problem, ignore_note, sentence
from qwixx_tools.reading.dates import is_a_day
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.names import pairs_in
from qwixx_tools.reading.options import MOST_SHEETS, ReadOptions, too_many_sheets
from qwixx_tools.reading.plans import Part, Plan, doubt_edition_in
from qwixx_tools.reading.transcripts.lines import TextLine, parsed
from qwixx_tools.reading.transcripts.statements import (
    INVISIBLE,
    Statement,
    plain_statement,
    quoted_name,
    without_comment,
)
from qwixx_tools.reading.values import as_penalty_points
from qwixx_tools.reading.vocabulary import SCORE_KEYS, SETTING_KEYS, key_of, says_points
from qwixx_tools.text import where
from qwixx_tools.words.doubts import MISSING, UNSURE

_OPENING = 200  # lines. If they all have keys, the rest need not be held in memory


def is_plainly_keyed(lines: Sequence[str]) -> bool:
    stating = (line for line in lines[:_OPENING] if line.strip() and not line.startswith("#"))
    return all(key_of(line.partition(":")[0]) and ":" in line for line in stating)


def plan_transcript(
    texts: Sequence[str], file: str | None, hints: Hints, options: ReadOptions
) -> Plan:
    reader = _Reader(file, options.note)
    titles, has_unkeyed_rows = [], False
    for line in _settled(texts, file, hints, options.note):
        has_unkeyed_rows |= line.has_unkeyed_rows
        if line.role == "title":
            titles.append(line.text)
        try:
            reader.read(line)
        except InputError as problem:
            raise problem.at(file, line.number) from None
    plan = reader.close()
    plan.has_unkeyed_rows = has_unkeyed_rows
    scores = (key for game in plan.games for sheet in game.sheets for key in sheet.lines)
    if plan.left_out[2:] and all(key == "penalties" for key in scores):
        raise InputError(Problem("no_sheet_typed"), file)  # prose that mentions a penalty
    if reader.has_bare_names:
        from qwixx_tools.reading.transcripts.bare_games import part_games

        part_games(plan, hints)
    doubt_edition_in(titles, plan, options)
    plan.listers.insert(0, lambda: map(_part, _settled(texts, file, hints, ignore_note)))
    return plan


def _part(line: TextLine) -> Part:
    said = [f"{s.key.name} {s.value}".strip() for s in line.statements]
    said += [f"player {pair.name}, total {pair.total}" for pair in line.pairs]
    role = line.role
    if role == "score" and not line.has_score:
        role = "name" if line.key == "player" else "setting" if line.key not in SCORE_KEYS else role
    return Part(f"line {line.number}", line.text, role, ", ".join(said))


def _settled(
    texts: Sequence[str], file: str | None, hints: Hints, note: Note
) -> Iterator[TextLine]:
    lines = _lines(texts, file, hints, note)
    held = list(islice(lines, _OPENING))
    at_top = not all(isinstance(line, TextLine) for line in held)
    if not at_top:
        for line in chain(held, lines):
            if not isinstance(line, TextLine):
                held = [line]
                break
            yield line
        else:
            return
    from qwixx_tools.reading.transcripts.naming import find_players
    from qwixx_tools.reading.transcripts.passage import Passage
    from qwixx_tools.reading.transcripts.remarks import place_the_rest

    rest = [
        line if isinstance(line, TextLine) and not at_top else _reparsed(line)
        for line in chain(held, lines)
    ]
    passage = Passage(rest, hints, at_top)
    find_players(passage)
    place_the_rest(passage, file)
    yield from rest


def _reparsed(line: TextLine | tuple[int, str, bool]) -> TextLine:
    """Among lines without keys, even "Ronda: 70" may be a name and a total."""
    if not isinstance(line, TextLine):
        return parsed(*line)
    is_number = line.role == "score" and line.statements[0].value.lstrip("-").isdigit()
    return (
        parsed(line.number, line.text, line.after_gap)
        if is_number and '"' not in line.text
        else line
    )


def _lines(
    texts: Sequence[str], file: str | None, hints: Hints, note: Note
) -> Iterator[TextLine | tuple[int, str, bool]]:
    """Lines with a plain key come read. The others come as their number, text and gap."""
    after_gap = False
    for number, text in enumerate(texts, 1):
        if not text.isascii():
            text = text.translate(INVISIBLE)
        statement = quoted_name(text) if '"' in text else None
        if "#" in text and not statement:
            if text.startswith(f"# {UNSURE}"):
                note(Problem("saved_in_doubt").at(file, number))
            if missing := re.fullmatch(f"# {MISSING} ([0-9]{{1,2}})", text.strip()):
                yield TextLine(number, text, after_gap, role="ignored", missing=int(missing[1]))
                continue
            if heading := _markdown_heading(text, texts[number : number + 2]):
                yield TextLine(number, text.strip(), after_gap, heading=heading, role="title")
                continue
            if not (text := without_comment(text)):
                continue
        if not (text := text.strip()):
            after_gap = True
            continue
        if hints.ignores_any and hints.ignores(None, f"line {number}", _label(text)):
            yield TextLine(number, text, after_gap, role="ignored")
            continue
        statement = statement or plain_statement(text)
        yield (
            TextLine(number, text, after_gap, [statement])
            if statement
            else (number, text, after_gap)
        )
        after_gap = False


def _label(text: str) -> str:
    return re.split(r":|\s-?[0-9]", text, maxsplit=1)[0]


def _markdown_heading(text: str, below: Sequence[str]) -> str:
    """Over bare names and totals, it may name a game, and that need not be Qwixx."""
    match = re.fullmatch(r"#+ +(\w.{0,60})", text.strip())
    pairs = pairs_in(next(filter(str.strip, below), "")) if match else []
    if not match or not pairs or pairs[0].is_keyed or key_of(pairs[0].name):
        return ""
    return match[1] if len(match[1].split()) < 6 else ""


class _Reader:
    def __init__(self, file: str | None, note: Note) -> None:
        self.file, self.note = file, note
        self.plan = Plan()
        self.head, self.games = self.plan.head, self.plan.games
        self.sheet: Draft | None = None
        self.sheets = 0
        self.trailing: list[TextLine] = []  # the settings typed since the sheet's last row
        self.first_g: int | None = None
        self.g_is_unclear = self.has_bare_names = self.after_gap = False
        self.title = ""
        self.doubts: list[Problem] = []

    def read(self, line: TextLine) -> None:
        self.after_gap = self.after_gap or line.after_gap or bool(line.pairs[1:])
        self.doubts += [line.doubt] if line.doubt else []
        if line.missing and self.games:
            self.games[-1].missing = line.missing
        if line.heading:
            self._start_game_under(line)
        key = line.key
        if key == "player" and _lists_players(line.statements):
            line.role = "unused"
        if line.role != "score":
            self._pass_over(line)
            return
        self.has_bare_names = self.has_bare_names or line.has_bare_name
        if key in SETTING_KEYS and not line.statements[1:]:
            if self.sheet and any(name in self.sheet.lines for name in SCORE_KEYS):
                self.trailing.append(line)
        elif self.trailing:
            if key in ("game", "player"):
                self._check_trailing(key, line.after_gap)
            self.trailing = []
        for statement in line.statements:
            self._apply(statement, line.number)
        for pair in line.pairs:
            sheet = self._start_sheet(line.number)
            sheet.values["player"], sheet.typed["total"] = pair.name, pair.total
            sheet.lines = {"player": line.number, "total": line.number}
        self.after_gap = self.after_gap or bool(line.pairs[1:])
        if self.doubts and self.games:
            self.games[-1].doubts += tuple(self.doubts)
            self.doubts = []

    def close(self) -> Plan:
        if self.g_is_unclear and self.first_g:
            raise InputError(Problem("unclear_g"), self.file, self.first_g)
        for game in self.games:
            self._check_names_come_first(game)
            name = game.values.get("game", "")
            if not game.sheets and re.search(r"[^\W\d]\W+[0-9]{2,3}\b.*[^\W\d]\W+[0-9]", name):
                problem = Problem("not_pairs", text=name)
                raise InputError(problem, self.file, game.line)
        self.plan.games = [game for game in self.games if game.sheets]
        return self.plan

    def _pass_over(self, line: TextLine) -> None:
        is_worded = any(map(str.isalnum, line.text))
        if line.role == "title" and not is_worded:
            self.after_gap = True
        elif line.role != "ignored" and not line.heading:
            self.title = line.text if line.role == "title" else self.title
            self.plan.left_out.append(Part(f"line {line.number}", line.text, line.role))

    def _start_game_under(self, line: TextLine) -> None:
        word, _, rest = line.heading.partition(" ")
        is_keyed = (key := key_of(word)) is not None and key.name == "game"
        game, self.sheet = Draft(line.number), None
        game.give("date" if is_a_day(line.heading) else "game", rest if is_keyed else line.heading)
        game.heading, game.stands_apart = line.heading, "line"
        if self.games and not self.games[-1].sheets and self.games[-1].stands_apart:
            game.values = self.games.pop().values | game.values
        self.games.append(game)

    def _check_trailing(self, next_key: str, gap_below: bool) -> None:
        """A date typed on top of the next game would silently go to the sheet before."""
        gap_above = False
        for line in self.trailing:
            setting, gap_above = line.statements[0].key.name, gap_above or line.after_gap
            given_before = setting in self.head.values or setting in self.games[-1].values
            owner = next_key if setting == "edition" else "game"
            remedy = f'Put it under the "{owner}:" that it is for.'
            if (gap_above and not gap_below) or (given_before and setting == "date"):
                raise InputError(
                    f'The "{setting}:" on line {line.number} may belong to the sheet above it or'
                    f" to what follows. {remedy}"
                )
            if given_before and (gap_above or not gap_below):
                place = where(self.file, line.number)
                self.note(
                    sentence(f'{place}: took this "{setting}:" for the sheet above it. {remedy}')
                )

    def _apply(self, statement: Statement, number: int) -> None:
        (key, g_is_unclear), value, word, _ = statement
        if g_is_unclear:
            self.g_is_unclear = True
        elif key == "green" and not self.first_g and word.strip(" *-•").lower() == "g":
            self.first_g = number
        in_points = key == "penalties" and says_points(word)

        draft = self.sheet
        if key == "game":
            draft, self.sheet = Draft(number), None
            self.games.append(draft)
        elif key == "player" or (draft is None and key not in SETTING_KEYS):
            draft = self._start_sheet(number)
        elif draft is None:
            draft = self.games[-1] if self.games else self.head
        if key in draft.lines:
            raise InputError(
                f"{key} is given twice, here and on line {draft.lines[key]}. Remove one, or start"
                ' the next sheet with "player:" or the next game with "game:".'
            )
        draft.give(key, as_penalty_points(value) if in_points else value)
        draft.lines[key] = number

    def _start_sheet(self, number: int) -> Draft:
        self.sheets += 1
        if self.sheets > MOST_SHEETS:
            raise too_many_sheets(self.file)
        if not self.games:
            self.games.append(Draft(number))
            self.games[0].heading = self.title
        self.sheet = Draft(number)
        self.sheet.after_gap, self.after_gap = self.after_gap, False
        self.games[-1].sheets.append(self.sheet)
        return self.sheet

    def _check_names_come_first(self, game: Draft) -> None:
        """Names typed under their rows would each take the next player's crosses."""
        if len(game.sheets) > 1 and "player" not in game.sheets[0].values:
            last = game.sheets[-1]
            if not last.typed and not any(last.values.get(key) for key in SCORE_KEYS):
                problem = "Rows come before the first name, and this last name has none."
                remedy = 'Put each "player:" above its rows.'
                raise InputError(f"{problem} {remedy}", self.file, last.line)


def _lists_players(statements: Sequence[Statement]) -> bool:
    """ "Players: Ann, Bo" says who is there, and starts nobody's sheet."""
    _, value, word, _ = statements[0]
    plural = "players" in word.lower() and not statements[1:]
    return plural and bool(re.search(r"[,;&]| and |^[0-9]*$", value))
