"""The exports of apps that log plays of any game: BG Stats' JSON and BoardGameGeek's XML."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NamedTuple
from xml.etree import ElementTree

from pydantic import BaseModel, BeforeValidator, ValidationError
from pydantic.alias_generators import to_camel

from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_edition
from qwixx_tools.preview import Part
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import editions_in, mentions_qwixx
from qwixx_tools.reading.options import Setting
from qwixx_tools.reading.settling import Account
from qwixx_tools.reading.vocabulary import is_word
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.sheet import Marks, same_player

_QWIXX_ID = 131260  # on BoardGameGeek, whatever the title

# An app's keypad lets a score stay a sum, even an unfinished one.
_SUM = re.compile(r"[+-]?[0-9]{1,4}(?:\.0+)?(?:[+-][0-9]{1,4})*[+-]?")


class LoggedScore(NamedTuple):
    player: str  # empty for a guest without a name
    total: str
    rows: dict[str, str]  # points, by color or "misthrows"


class LoggedPlay(NamedTuple):
    titles: Sequence[str]  # the game's, and then its expansions'
    is_qwixx: bool
    date: str
    scores: Sequence[LoggedScore]
    set_aside: str = ""  # why, if the app says so
    quantity: str = "1"


def _games_in_plays(plays: Iterable[LoggedPlay], account: Account) -> list[Draft]:
    games, parts, others = [], [], Counter[str]()
    for number, play in enumerate(plays, 1):
        place, title = f"play {number}", play.titles[0]
        if not play.is_qwixx and not (mentions_qwixx(title) and editions_in(title)):
            others[title] += 1
        elif why := _why_not(play, place, account):
            account.leave_out(place, f"{title} {play.date[:10]}", why)
        else:
            games.append(_game(play))
            parts.append(Part(place, f"{title} {play.date[:10]}", "a game"))
    for title in others:
        account.leave_out("plays of", title, "another game")
    if not games:
        raise InputError(Problem("no_qwixx_plays"))
    account.explained.append(parts)
    return games


def _why_not(play: LoggedPlay, place: str, account: Account) -> str:
    if account.settings.ignores(None, place):
        return "ignored"
    if play.set_aside:
        return play.set_aside
    if not all(map(editions_in, play.titles[1:])):
        return "an expansion that is not known here"
    # Ranking the others could name the wrong winner.
    if not play.scores or not all(score.total or score.rows for score in play.scores):
        return "a score is missing"
    if all(score.total == "0" and not score.rows for score in play.scores):
        return "no scores were kept"
    if play.quantity not in ("", "0", "1"):
        problem = Problem("odd_play", place=place, date=play.date[:10], count=play.quantity)
        account.ask_to_keep(place, problem)
    for text in (text for one in play.scores for text in (one.total, *one.rows.values()) if text):
        if not _SUM.fullmatch(text):
            problem = Problem("unread_play", place=place, date=play.date[:10], text=text)
            account.ask(problem, Setting("ignore", place))
            return "a score is no number"
    return ""


def _game(play: LoggedPlay) -> Draft:
    # Where a pad has several sheets, the first stands for all: their totals are alike.
    named = (name for title in play.titles for name in editions_in(title)[:1])
    edition = next((name for name in named if name != DEFAULT_EDITION), "")
    game = Draft(values={"date": play.date, "edition": edition})
    # Points do not show enough of a sheet whose boxes score by themselves.
    by_rows = not load_edition(edition or DEFAULT_EDITION).needs_boxes
    for score in play.scores:
        sheet = Draft(values={"player": "" if is_word(score.player, "guest") else score.player})
        sheet.values["total"] = _added_up(score.total) if score.total else None
        if score.rows and by_rows:
            points = {key: abs(_added_up(text)) for key, text in score.rows.items()}
            sheet.values |= {color: Marks(points=points.get(color, 0)) for color in COLORS}
            cost = points.get("misthrows", 0)
            sheet.values["penalties"] = cost if cost % 5 else -cost
        game.sheets.append(sheet)
    return game


def _added_up(text: str) -> int:
    return sum(map(int, re.findall("-?[0-9]+", text)))


# BoardGameGeek


def games_in_bgg(text: str, account: Account) -> list[Draft]:
    try:
        if "<!DOCTYPE" in text:  # none of theirs declares entities
            raise InputError(Problem("unknown_export", kind="XML"))
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as problem:
        raise InputError(f"This is not valid XML: {problem}.") from None
    if root.tag != "plays":
        raise InputError(Problem("unknown_export", kind="XML"))
    names: dict[str, str] = {}  # a member is one player, however each play spells the name
    return _games_in_plays((_bgg_play(play, names) for play in root.iter("play")), account)


def _bgg_play(play: ElementTree.Element, names: dict[str, str]) -> LoggedPlay:
    item = next(play.iter("item"), play)
    scores = []
    for player in play.iter("player"):
        name = player.get("name") or player.get("username") or ""
        if member := player.get("username"):
            name = names.setdefault(member.lower(), name)
        scores.append(LoggedScore(name, player.get("score", "").replace(" ", ""), {}))
    date = play.get("date", "")
    flags = {"incomplete": "marked as incomplete", "nowinstats": "marked as not counting"}
    return LoggedPlay(
        [item.get("name", "")],
        item.get("objectid") == str(_QWIXX_ID),
        "" if date.startswith("0000") else date,
        scores,
        next((why for flag, why in flags.items() if play.get(flag) == "1"), ""),
        play.get("quantity", "1"),
    )


# BG Stats


def _unpacked(text: object) -> object:
    """Some values are JSON inside a string."""
    return (json.loads(text) if isinstance(text, str) and text else text) or {}


def _as_text(score: object) -> str:
    return "" if score is None else str(score).replace(" ", "")


_ScoreText = Annotated[str, BeforeValidator(_as_text)]


class _Entry(BaseModel, alias_generator=to_camel):
    """Its keys are spelled like `playDate`."""


class _Named(_Entry):
    id: int
    name: str | None = None
    bgg_id: int | None = None
    is_anonymous: bool | None = None


class _SheetRow(_Entry):
    template_id: str | None = None
    scores: dict[str, _ScoreText] = {}


class _Group(_Entry):
    rows: list[_SheetRow] = []


class _Scoresheet(_Entry):
    groups: list[_Group] = []


class _Score(_Entry):
    player_ref_id: int
    score: _ScoreText = ""
    anonymous_name: str | None = None
    meta_data: Annotated[dict[str, Any], BeforeValidator(_unpacked)] = {}


class _Play(_Entry):
    game_ref_id: int
    play_date: str = ""
    ignored: bool | None = None
    expansion_plays: list["_Play"] | None = None
    player_scores: list[_Score] = []
    scoresheet: Annotated[_Scoresheet, BeforeValidator(_unpacked)] = _Scoresheet()


class _Export(_Entry):
    players: list[_Named]
    games: list[_Named]
    plays: list[_Play]


def games_in_bg_stats(data: object, account: Account) -> list[Draft]:
    try:
        export = _Export.model_validate(data)
    except ValidationError as problem:
        first = problem.errors()[0]
        place = ".".join(map(str, first["loc"]))[:100]
        raise InputError(Problem("bad_bg_stats", place=place, reason=first["msg"])) from None
    # All guests share one player, who is nobody. Namesakes are numbered.
    names, times = {}, Counter[str]()
    for player in sorted(export.players, key=lambda player: player.id):
        if player.name and not player.is_anonymous:
            times[key := same_player(player.name)] += 1
            names[player.id] = f"{player.name} ({times[key]})" if times[key] > 1 else player.name
    games = {game.id: game for game in export.games}
    return _games_in_plays((_bg_stats_play(play, names, games) for play in export.plays), account)


def _bg_stats_play(play: _Play, names: dict[int, str], games: dict[int, _Named]) -> LoggedPlay:
    game = games.get(play.game_ref_id) or _Named(id=0)
    expansions = (games.get(one.game_ref_id) for one in play.expansion_plays or ())
    rows, scores = [row for group in play.scoresheet.groups for row in group.rows], []
    for one in play.player_scores:
        uuid = str(one.meta_data.get("scoreUuid"))
        points = {row.template_id or "": row.scores[uuid] for row in rows if row.scores.get(uuid)}
        if not points.keys() <= {*COLORS, "misthrows"}:
            points = {}  # the scoresheet has rows that Qwixx does not
        name = names.get(one.player_ref_id) or one.anonymous_name or ""
        scores.append(LoggedScore(name, one.score, points))
    titles = [one.name or "" for one in (game, *expansions) if one]
    set_aside = "marked as ignored" if play.ignored else ""
    return LoggedPlay(titles, game.bgg_id == _QWIXX_ID, play.play_date, scores, set_aside)
