"""The export of BG Stats, an app that logs plays of any game."""

import json
import re
from typing import Any

from pydantic import BaseModel, Field, ValidationError, field_validator

from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_edition
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.editions_named import editions_in, is_qwixx
from qwixx_tools.reading.plans import Part, Plan
from qwixx_tools.reading.values import parse_integer
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.sheet import Marks

_QWIXX = 131260  # on BoardGameGeek
_SUM = re.compile(r"-?[0-9]{1,4}(?:[+-][0-9]{1,4})+")


class _Named(BaseModel):
    id: int
    name: str = ""
    bgg_id: int | None = Field(None, alias="bggId")

    _unnamed = field_validator("name", mode="before")(lambda name: name or "")


class _Score(BaseModel):
    player: int = Field(alias="playerRefId")
    score: str | int | float | None = None
    winner: bool | None = None
    meta: dict[str, Any] = Field({}, alias="metaData")

    _unpack = field_validator("meta", mode="before")(lambda text: _inner_json(text))


class _Expansion(BaseModel):
    game: int = Field(alias="gameRefId")


class _Play(BaseModel):
    game: int = Field(alias="gameRefId")
    date: str = Field("", alias="playDate")
    ignored: bool | None = None
    expansions: list[_Expansion] | None = Field(None, alias="expansionPlays")
    scores: list[_Score] = Field([], alias="playerScores")
    scoresheet: dict[str, Any] = {}

    _unpack = field_validator("scoresheet", mode="before")(lambda text: _inner_json(text))


class _Export(BaseModel):
    players: list[_Named]
    games: list[_Named]
    plays: list[_Play]


class _SheetRow(BaseModel):
    key: str | None = Field(None, alias="templateId")
    scores: dict[str, str | int | float | None] = {}


class _Group(BaseModel):
    rows: list[_SheetRow] = []


class _Scoresheet(BaseModel):
    groups: list[_Group] = []


def _inner_json(text: object) -> object:
    """Some values are JSON inside a string."""
    return (json.loads(text) if isinstance(text, str) and text else text) or {}


def plan_bg_stats(data: object, file: str | None) -> Plan:
    try:
        return _plan(_Export.model_validate(data), file)
    except ValidationError as problem:
        first = problem.errors()[0]
        place = ".".join(map(str, first["loc"]))[:100]
        raise InputError(Problem("bad_bg_stats", place=place, reason=first["msg"]), file) from None


def _plan(export: _Export, file: str | None) -> Plan:
    names = {player.id: player.name for player in export.players}
    titles = {game.id: game for game in export.games}
    plan, parts = Plan(), []
    for number, play in enumerate(export.plays, 1):
        title = titles.get(play.game, _Named(id=play.game, bggId=None))
        extras = [titles[e.game].name for e in play.expansions or () if e.game in titles]
        why = _why_not(play, title, extras)
        part = Part(f"play {number}", f"{title.name} {play.date[:10]}", "unused", why)
        if why:
            plan.left_out.append(part)
        else:
            plan.games.append(_game(play, _edition([title.name, *extras]), names, file))
            part = part._replace(role="score")
        parts.append(part)
    if not plan.games:
        raise InputError(Problem("no_qwixx_plays"), file)
    plan.listers.append(lambda: parts)
    return plan


def _why_not(play: _Play, title: _Named, expansions: list[str]) -> str:
    if title.bgg_id != _QWIXX and not is_qwixx(title.name):
        return "another game"
    if play.ignored:
        return "marked as ignored"
    if not all(map(editions_in, expansions)):
        return "an expansion that is not known here"
    scored = [_text(score.score) or _rows(play, score) for score in play.scores]
    # Ranking the others could name the wrong winner.
    return "" if scored and all(scored) else "a score is missing"


def _edition(titles: list[str]) -> str:
    """Where a pad has several sheets, the first stands for all: their totals are alike."""
    named = (name for title in titles for name in editions_in(title)[:1])
    return next((name for name in named if name != DEFAULT_EDITION), "")


def _game(play: _Play, edition: str, names: dict[int, str], file: str | None) -> Draft:
    game = Draft()
    game.values = {"date": play.date, "edition": edition}
    # Points do not show enough of a sheet whose boxes score by themselves.
    by_rows = not load_edition(edition or DEFAULT_EDITION).needs_boxes
    for score in play.scores:
        sheet = Draft()
        sheet.give("player", names.get(score.player, ""))
        if text := _text(score.score):
            sheet.give("total", _number(text, play, file))
        if (rows := _rows(play, score)) and by_rows:
            points = {key: abs(_number(value, play, file)) for key, value in rows.items()}
            sheet.typed |= {color: Marks(points=points.get(color, 0)) for color in COLORS}
            cost = points.get("misthrows", 0)
            sheet.give("penalties", cost if cost % 5 else -cost)
        game.sheets.append(sheet)
    return game


def _rows(play: _Play, score: _Score) -> dict[str, str]:
    """A player's points by row, unless the scoresheet has rows that Qwixx does not."""
    rows = (
        row for group in _Scoresheet.model_validate(play.scoresheet).groups for row in group.rows
    )
    given = (
        (row.key or "", _text(row.scores.get(str(score.meta.get("scoreUuid"))))) for row in rows
    )
    points = {key: text for key, text in given if text}
    return points if points.keys() <= {*COLORS, "misthrows"} else {}


def _text(value: str | float | None) -> str:
    return "" if value is None else str(value).replace(" ", "")


def _number(text: str, play: _Play, file: str | None) -> int:
    """The app's keypad lets a score stay a sum."""
    if _SUM.fullmatch(text):
        return sum(map(int, re.findall("-?[0-9]+", text)))
    if (number := parse_integer(text)) is None:
        raise InputError(Problem("not_a_number", key=f"The play of {play.date}", value=text), file)
    return number
