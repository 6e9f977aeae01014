"""A row of large figures, each on a card."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from qwixx_tools.pdf.flow import Flow


class Card(NamedTuple):
    label: str
    figure: str
    remark: str = ""  # may hold a name


def cards_height(flow: Flow) -> float:
    return flow.size * 2.9


def draw_cards(flow: Flow, cards: Sequence[Card], gap: float) -> None:
    areas = flow.take(cards_height(flow), gap).columns(len(cards), 3)
    for card, area, palette in zip(cards, areas, cycle(flow.theme.rows.values())):
        head, body = area.split_y(flow.size * 0.8)
        flow.card(area, head, palette)
        flow.text.line(card.label, head.inset(2, 0), flow.type(1.1, True, "center", palette.label))
        figure, remark = body.inset(2, 1).split_y(body.height * (0.58 if card.remark else 0.9))
        flow.text.line(card.figure, figure, flow.type(2.8, True, "center"))
        flow.text.line(card.remark, remark, flow.type(1, False, "center"), users=True)
