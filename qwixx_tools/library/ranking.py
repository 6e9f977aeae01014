"""Standings from Python."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from qwixx_tools.desktop.inputs import each_once, inputs_at
from qwixx_tools.desktop.reporting import with_writer
from qwixx_tools.files import StrPath
from qwixx_tools.jobs.ranking import RankOrder, rank
from qwixx_tools.league.standings import Standings
from qwixx_tools.library.arguments import ReadingArguments, called_with
from qwixx_tools.problems import InputError
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import Game


@dataclass(frozen=True, kw_only=True)
class _Ranking(ReadingArguments, RankOrder):
    results: Iterable[GameResult | Game | StrPath] | StrPath = field(default=(), kw_only=False)
    data: StrPath | None = None


@called_with(_Ranking)
def standings(given: _Ranking) -> Standings:
    """A league table over results, games, or the files and folders that hold them.

    The arguments are those of `qwixx-tools standings`.
    """
    results, options = given.results, given.read_options()
    items = [results] if isinstance(results, str | os.PathLike) else list(results)
    games = [one for one in items if isinstance(one, GameResult | Game)]
    paths = [one for one in items if not isinstance(one, GameResult | Game)]
    if given.data is not None:
        from qwixx_tools.desktop.history import games_in_history

        games += games_in_history(given.data)
    order, writer = with_writer(given, paths, options.note)
    ranked = rank([*games, *each_once(inputs_at(paths, options.note))], order, options)
    if ranked.refused:
        raise InputError(ranked.refused[0])
    writer.write(ranked.files)
    return ranked.standings
