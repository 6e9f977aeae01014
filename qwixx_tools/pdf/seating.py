"""The seating chart for the wall: each game's tables, and everyone's way through the evening."""

from collections.abc import Mapping, Sequence
from math import ceil

from qwixx_tools.layout.paper import Paper
from qwixx_tools.league.seating import Seat, tables_in
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.flow import Column, Flow
from qwixx_tools.rules.sheet import FINAL
from qwixx_tools.text import alphabetical

_GAMES_ACROSS = 8


def add_seating(document: Document, paper: Paper, seats: Sequence[Seat], title: str | None) -> None:
    games: dict[int, dict[str, list[str]]] = {}
    for (game, table), players in tables_in(seats).items():
        games.setdefault(game or 1, {})[table or ""] = players
    with Flow(document, paper) as flow:
        flow.title(title or flow.say("seating.document"), users=bool(title))
        for game, tables in games.items():
            is_numbered = (len(games) > 1 or game > 1) and FINAL not in tables
            _game(flow, game if is_numbered else None, tables)
        # With many games or tables, it takes long to find one's name.
        if len(games) > 1 or len(seats) > 40:
            for start in range(0, len(games), _GAMES_ACROSS):
                _by_name(flow, seats, list(games)[start : start + _GAMES_ACROSS])


def _game(flow: Flow, number: int | None, tables: Mapping[str, Sequence[str]]) -> None:
    line, style = flow.size * 0.72, flow.type(1.3, align="center")
    widest = max(flow.text.width(name, style) for table in tables.values() for name in table)
    rows = ceil(len(tables) / min(max(int(flow.body.width / (widest + 10)), 2), 4))
    across = max(ceil(len(tables) / rows), 2)  # evened out, so that no row is nearly empty
    height = line * (1.6 + max(map(len, tables.values())))
    if number:
        # A game stays on one page, if a page holds it under the title.
        whole = rows * (height + 3)
        needs = whole if whole < flow.body.height - flow.size * 3 else height + 3
        flow.heading(flow.say("sheet.game", number=number), needs, 1.9)
    labels = [
        flow.say("standings.final" if name == FINAL else "sheet.table", number=name)
        for name in tables
    ]
    for players, room in zip(tables.values(), flow.cards(labels, height, across), strict=True):
        for player in players:
            place, room = room.split_y(line)
            flow.text.line(player, place, style, users=True)
            if not flow.text.can_print(player):
                flow.text.line("_" * 12, place, style)


def _by_name(flow: Flow, seats: Sequence[Seat], games: Sequence[int]) -> None:
    places = {(one.player, one.game): one.table for one in seats}
    names = sorted({one.player for one in seats}, key=alphabetical)
    columns = [Column("", max(len(games) * 0.6, 3), names, "left")]
    for game in games:
        tables = [places.get((name, game)) or "–" for name in names]
        columns.append(Column(flow.say("sheet.game", number=game), 1, tables, "center"))
    height = min(max((flow.body.height - 16) / (len(names) + 1), flow.size * 0.68), 13)
    flow.table(columns, height, flow.say("seating.find"))
