"""The seating chart for the wall: each game's tables, and everyone's way through the evening."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import ceil

from qwixx_tools.layout.paper import Paper
from qwixx_tools.league.seating import Seat, tables_in
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.rules.sheet import FINAL
from qwixx_tools.text import alphabetical

_GAMES_ACROSS = 8


def draw_seating(seats: Sequence[Seat], title: str | None, paper: Paper, look: Look) -> Document:
    document = Document(look.say("seating.document"), look)
    add_seating(document, paper, seats, title)
    return document


def add_seating(document: Document, paper: Paper, seats: Sequence[Seat], title: str | None) -> None:
    games: dict[int, dict[str, list[str]]] = {}
    for (game, table), players in tables_in(seats).items():
        games.setdefault(game or 1, {})[table or ""] = players
    with Flow(document, paper) as flow:
        flow.heading(title or flow.say("seating.document"), users=bool(title))
        for game, tables in games.items():
            is_numbered = (len(games) > 1 or game > 1) and FINAL not in tables
            _game(flow, game if is_numbered else None, tables)
        # With many games or tables, it takes long to find one's name.
        if len(games) > 1 or len(seats) > 40:
            for start in range(0, len(games), _GAMES_ACROSS):
                _by_name(flow, seats, list(games)[start : start + _GAMES_ACROSS])


def _game(flow: Flow, number: int | None, tables: Mapping[str, Sequence[str]]) -> None:
    line, names = flow.size * 0.72, (name for table in tables.values() for name in table)
    widest = max(flow.text.width(name, flow.type(1.3)) for name in names)
    across = max(min(int(flow.body.width / (widest + 10)), 4, max(len(tables), 2)), 2)
    # Evened out, so that no row is nearly empty.
    across = max(ceil(len(tables) / ceil(len(tables) / across)), 2)
    height = line * (1.6 + max(map(len, tables.values())))
    rows = [list(tables)[start : start + across] for start in range(0, len(tables), across)]
    needed = flow.size * 1.4 + len(rows) * (height + 3)
    would_help = needed < flow.body.height or flow.room < 3 * height
    if needed > flow.room and would_help and flow.room < flow.body.height - 20:
        flow.end_page()
    if number:
        heading = flow.say("sheet.game", number=number)
        flow.text.line(heading, flow.take(flow.size, flow.size * 0.4), flow.type(1.9, True))
    palettes = cycle(flow.theme.rows.values())
    for row in rows:
        for name, card in zip(row, flow.take(height, 3).columns(across, 3), strict=False):
            palette, (head, rest) = next(palettes), card.split_y(line * 1.2, line * 0.2)
            flow.card(card, head, palette)
            words = flow.say("standings.final" if name == FINAL else "sheet.table", number=name)
            flow.text.line(words, head.inset(3, 0), flow.type(1.4, True, color=palette.label))
            for player in tables[name]:
                place, rest = rest.split_y(line)
                flow.text.line(player, place.inset(3, 0), flow.type(1.3), users=True)


def _by_name(flow: Flow, seats: Sequence[Seat], games: Sequence[int]) -> None:
    places = {(one.player, one.game): one.table for one in seats}
    names = sorted({one.player for one in seats}, key=alphabetical)
    line = min(max((flow.body.height - 30) / (len(names) + 1), flow.size * 0.68), 13)
    times = min(line / flow.size * 1.75, 1.6)
    widths = [max(len(games) * 0.6, 3), *[1] * len(games)]
    for index, name in enumerate(names):
        if not index or flow.room < line:
            flow.end_page()
            flow.heading(flow.say("seating.find"))
            _, *cells = flow.take(line, 4).inset(3, 0).columns(widths, 1)
            for game, cell in zip(games, cells, strict=True):
                label = flow.say("sheet.game", number=game)
                flow.text.line(label, cell, flow.type(1.1, True, "center"))
        flow.stripe(area := flow.take(line), index)
        first, *rest = area.inset(3, 0).columns(widths, 1)
        flow.text.line(name, first, flow.type(times, True), users=True)
        for game, cell in zip(games, rest, strict=True):
            table = places.get((name, game)) or "–"
            flow.text.line(table, cell, flow.type(times, False, "center"))
