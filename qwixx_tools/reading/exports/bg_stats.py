"""The export of BG Stats, an app that logs plays of any game."""

import json
from collections import Counter
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.exports.play_logs import QWIXX_ID, LoggedPlay, LoggedScore, games_in_plays
from qwixx_tools.reading.questions import Account
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.sheet import same_player


def _unpacked(text: object) -> object:
    """Some values are JSON inside a string."""
    return (json.loads(text) if isinstance(text, str) and text else text) or {}


_InnerJson = Annotated[dict[str, Any], BeforeValidator(_unpacked)]


class _Named(BaseModel):
    id: int
    name: Annotated[str, BeforeValidator(lambda name: name or "")] = ""
    bgg_id: int | None = Field(None, alias="bggId")
    is_anonymous: bool | None = Field(None, alias="isAnonymous")


class _Score(BaseModel):
    player: int = Field(alias="playerRefId")
    score: str | int | float | None = None
    guest: str | None = Field(None, alias="anonymousName")
    meta: _InnerJson = Field({}, alias="metaData")


class _Expansion(BaseModel):
    game: int = Field(alias="gameRefId")


class _Play(BaseModel):
    game: int = Field(alias="gameRefId")
    date: str = Field("", alias="playDate")
    ignored: bool | None = None
    expansions: list[_Expansion] | None = Field(None, alias="expansionPlays")
    scores: list[_Score] = Field([], alias="playerScores")
    scoresheet: _InnerJson = {}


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


def games_in_bg_stats(data: object, account: Account) -> list[Draft]:
    try:
        export = _Export.model_validate(data)
        names = _names(export.players)
        titles = {game.id: game for game in export.games}
        return games_in_plays((_play(play, names, titles) for play in export.plays), account)
    except ValidationError as problem:
        first = problem.errors()[0]
        place = ".".join(map(str, first["loc"]))[:100]
        raise InputError(Problem("bad_bg_stats", place=place, reason=first["msg"])) from None


def _names(players: list[_Named]) -> dict[int, str]:
    """All guests share one player, who is nobody. Namesakes are numbered."""
    names, times = {}, Counter[str]()
    for player in sorted(players, key=lambda player: player.id):
        if player.name and not player.is_anonymous:
            times[key := same_player(player.name)] += 1
            names[player.id] = f"{player.name} ({times[key]})" if times[key] > 1 else player.name
    return names


def _play(play: _Play, names: dict[int, str], titles: dict[int, _Named]) -> LoggedPlay:
    game = titles.get(play.game)
    expansions = [titles[one.game].name for one in play.expansions or () if one.game in titles]
    return LoggedPlay(
        [game.name if game else "", *expansions],
        game is not None and game.bgg_id == QWIXX_ID,
        play.date,
        [
            LoggedScore(
                names.get(one.player) or one.guest or "", _text(one.score), _rows(play, one)
            )
            for one in play.scores
        ],
        "marked as ignored" if play.ignored else "",
    )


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
