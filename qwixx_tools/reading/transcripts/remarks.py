"""Lines that state nothing: titles, headings and remarks. One that may hold a score is refused."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import is_a_day, looks_like_date, names_a_day_or_month
from qwixx_tools.reading.editions_named import mentions_qwixx
from qwixx_tools.reading.labels import heads_a_summary, label_of, names_a_game
from qwixx_tools.reading.plans import remedy
from qwixx_tools.reading.transcripts.lines import TextLine
from qwixx_tools.reading.transcripts.passage import Passage
from qwixx_tools.reading.transcripts.statements import (
    Statement,
    looks_like_row,
    may_be_name,
    may_be_title,
    name_statement,
    not_a_statement,
)
from qwixx_tools.reading.vocabulary import (
    LOCK_WORDS,
    ROW_KEYS,
    SCORE_KEYS,
    SETTING_KEYS,
    key_of,
    near_key,
    spelling,
)

_NO_SCORE = re.compile(
    r"[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{0,4}|[0-9]{1,2}:[0-9]{2}|\b(?:19|20)[0-9]{2}\b"
    r"|[0-9]{1,2} ?(?:[ap]m|uhr|th|st|nd|rd)\b|[0-9]+ ?min\w*"
    r"|[€$£] ?[0-9][0-9.,]*|[0-9][0-9.,]* ?[€$£]",
    re.IGNORECASE,
)
_SEVERAL_TOTALS = re.compile(r"[^\W\d][^0-9]{0,40}[0-9]{1,3}(?:[\s,;+=/-]+[0-9]{1,3}){1,40}")
_MOST_IGNORED = 12  # lines that one remedy may name
_LOOK_AHEAD = 200


def place_the_rest(passage: Passage, file: str | None) -> None:
    _take_titles(passage)
    remarks = _Remarks(passage)
    unread = [
        line
        for index, line in enumerate(passage.lines)
        if line.role == "score" and not (line.statements or line.pairs or line.heading)
        if not remarks.take(index, line)
    ]
    if unread:
        raise _refusal(unread, passage, file)


def _numbers_in(text: str) -> list[int]:
    """Other than those of dates, times and money."""
    words = _NO_SCORE.sub("", text).split()
    near = [words[max(n - 2, 0) : n + 3] for n in range(len(words))]
    return [
        int(number)
        for word, around in zip(words, near, strict=True)
        for number in re.findall("[0-9]{1,6}", word)
        if int(number) > 31 or not any(map(names_a_day_or_month, around))
    ]


def _take_titles(passage: Passage) -> None:
    for index, line in enumerate(passage.lines if passage.at_top else ()):
        is_dated, below = is_a_day(line.text), passage.below(index)
        # One with slashes is a title, unless the other games have theirs too.
        if "/" in line.text and looks_like_date(line.text) and not passage.has_rows:
            later = passage.lines[index + 1 : index + _LOOK_AHEAD]
            is_dated = any(looks_like_date(other.text) for other in later)
        if line.has_score or line.heading or (is_dated and (below.pairs or below.has_unkeyed_rows)):
            return
        if line.statements:
            later = passage.lines[index + 1 : index + _LOOK_AHEAD]
            if line.statements[1:] or not _only_sounds_keyed(line.statements[0], later):
                return
        elif (
            line.error
            or passage.is_kept(line)
            or not (may_be_title(line.text) or names_a_game(line.text))
        ):
            continue
        line.role, line.statements = "title", ()
        # Where scores are only names and numbers, a title may be one that was not understood.
        has_total = any(20 <= number < 200 for number in _numbers_in(line.text))
        is_like_the_rest = not passage.has_rows or bool(re.search(" [0-9]+$", line.text))
        if (
            has_total
            and is_like_the_rest
            and not line.text.islower()
            and not _is_about_the_event(line.text)
        ):
            line.doubt = passage.doubt(line, is_a_total=False)


def _only_sounds_keyed(statement: Statement, later: Iterable[TextLine]) -> bool:
    """ "Game night", "Player scores" and "Score" may be titles. What follows them decides."""
    key = statement.key.name
    stated = (
        each
        for line in later
        for each in line.statements or [name_statement("")] * bool(line.pairs)
    )
    following = next((each for each in stated if each.key.name not in SETTING_KEYS), None)
    if not following or following.key.name in SCORE_KEYS:
        return False
    if key == "total":
        return not statement.value
    if statement.spelled_out or key not in ("game", "player"):
        return False
    # Someone who types "player:" would also have typed "game:".
    is_numbered = re.match(r"#?[0-9]{1,3}\b", statement.value)
    return not is_numbered and (following.spelled_out or following.key.name in ("game", key))


def _is_about_the_event(text: str) -> bool:
    first = (spelling(text).split() or [""])[0]
    is_short = len(text.split()) < 6
    return is_short and (
        mentions_qwixx(text) or label_of(first).key in ("table", "period", "other")
    )


class _Remarks:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.totals: dict[str, set[int]] = {}  # by the first word of each name
        self.first_lines = {p.name: line.number for line in passage.lines[::-1] for p in line.pairs}
        for line in passage.lines:
            totals = [(pair.name, pair.total) for pair in line.pairs]
            totals += [
                (line.statements[0].value, int(each.value))
                for each in line.statements
                if each.key.name == "total" and re.fullmatch("[0-9]{1,3}", each.value)
            ]
            for name, total in totals:
                self.totals.setdefault(spelling(name).partition(" ")[0], set()).add(total)

    def take(self, index: int, line: TextLine) -> bool:
        """As a heading or a remark, if that can do no harm."""
        text, below = line.text.strip("*_=#:- "), self.passage.below(index)
        inside_a_sheet = below.key in SCORE_KEYS and not below.after_gap and not line.after_gap
        if inside_a_sheet or line.error or (looks_like_row(line.text) and not names_a_game(text)):
            return False
        opens = below.key in (None, "player", "game") and not line.sender
        is_label = names_a_game(text) or (names_a_day_or_month(text) and len(text.split()) < 4)
        if opens and (is_label or (heads_a_summary(text) and not _numbers_in(text))):
            line.heading, line.role = text, "title"
            return True
        if not line.doubt and self._may_matter(text):
            return False
        is_set_off = line.after_gap or line.text.endswith(":") or bool(line.doubt)
        is_heading = is_set_off and opens and below.has_bare_name and not below.after_gap
        is_heading = is_heading and len(text.split()) < 7
        line.heading, line.role = (text, "title") if is_heading else ("", "unused")
        # In an unbroken list of players, it looks just like one who has no score yet.
        is_in_a_list = not line.after_gap and self.passage.above(index).has_score
        if is_heading and is_in_a_list and not line.doubt and may_be_name(text):
            line.doubt = Problem("doubt_heading", line=line.number, text=line.text)
        if not is_heading and is_in_a_list and not line.doubt and self._may_head(line, below):
            ignore = remedy(ignore=self.passage.hints.item(f"line {line.number}"))
            doubt = Problem("doubt_no_heading", line=line.number, text=line.text)
            line.doubt = doubt.offering([ignore])
        return True

    def _may_head(self, line: TextLine, below: TextLine) -> bool:
        """A few words and no sentence, above somebody new. A name that returns is sign enough."""
        is_new = bool(below.pairs) and self.first_lines[below.pairs[0].name] == below.number
        is_terse = bool(may_be_name(line.text)) and line.text[-1].isalpha() and not line.sender
        return is_new and is_terse and not below.after_gap

    def _may_matter(self, text: str) -> bool:
        words, numbers = [word for word in spelling(text).split() if word[1:]], _numbers_in(text)
        keys = {key.name for word in words if (key := key_of(word))}
        of_rows = keys.intersection((*ROW_KEYS, "penalties")) or LOCK_WORDS.intersection(words)
        label, *value = re.split("[:=]", text)
        if (of_rows and (numbers or self.passage.has_rows)) or (value and near_key(label, 0.8)):
            return True
        if not numbers or _is_about_the_event(text):
            return False
        # "Ann won with 70", or "by 8".
        if known := [total for word in words for total in self.totals.get(word, ())]:
            everyone = set().union(*self.totals.values())
            leads = (
                {abs(a - b) for a, b in combinations(list(everyone)[:50], 2)}
                if " by " in text
                else ()
            )
            return len(words) < 2 or any(n not in known and n not in leads for n in numbers)
        return max(numbers) > 12 or self.passage.has_rows or (text[0].isupper() and len(words) < 5)


def _refusal(unread: Sequence[TextLine], passage: Passage, file: str | None) -> InputError:
    first = unread[0]
    problem = Problem("unread_line", problem=(first.error or not_a_statement(first.text)).found)
    if unread[1:] and all(_SEVERAL_TOTALS.fullmatch(line.text) for line in unread):
        as_games = remedy("each is one game's total", shape=passage.hints.item("column-a-game"))
        problem = Problem("several_numbers", text=first.text).offering([as_games])
    # To leave out a score that is only misspelled would give a wrong result.
    elif not any(map(_looks_like_a_score, unread)) and not unread[_MOST_IGNORED:]:
        items = ",".join(passage.hints.item(f"line {line.number}") for line in unread)
        what = "those lines hold" if unread[1:] else "that line holds"
        problem = problem.offering([remedy(f"{what} no score", ignore=items)])
    return InputError(problem, file, first.number)


def _looks_like_a_score(line: TextLine) -> bool:
    text, numbers = line.text, _numbers_in(line.text)
    label = re.split(r"[:=]|\s(?=[0-9])", text)[0]
    is_terse = bool(numbers) and len(spelling(text).split()) < 3 * len(numbers) + 1
    return bool(
        line.error or is_terse or looks_like_row(text) or near_key(label, 0.8) or may_be_name(text)
    )
