"""The rules in brief, for the back of a sheet. It has no border, as backs never land exactly."""

from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.typesetter import Run, Type, runs
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

_LARGEST_TYPE = 20.0
_SMALLEST_TYPE = 5.0


def draw_back(document: Document, edition: Edition, rules: Rules, area: Rect) -> None:
    """Fill `area` with the largest type that fits."""
    theme, text = document.theme, document.text
    items = _items(document, edition, rules)
    area = area.inset(area.width * 0.03, area.height * 0.02)
    size = _LARGEST_TYPE
    while True:
        em, style = size * MM_PER_POINT, Type(size, theme.ink)
        heights = [text.height(item, area.width, style) + em * 0.5 for item in items]
        needed = sum(heights) + em * 2.6
        if needed <= area.height or size <= max(theme.smallest_text, _SMALLEST_TYPE):
            break
        size -= 0.25

    heading, rest = area.inset(0, max(area.height - needed, 0) / 2).split_y(em * 2, em * 0.8)
    title, shapes = heading.split_x(heading.width - em * 6.4)
    text.line(document.say("back.title"), title, Type(size * 1.7, theme.ink, True))
    icons.draw_row_shapes(document.pen, shapes, theme)
    for item, height in zip(items, heights, strict=True):
        place, rest = rest.split_y(height)
        text.paragraph(item, place, style)


def _items(document: Document, edition: Edition, rules: Rules) -> list[list[Run]]:
    say, values = document.say, edition.figures(rules)
    keys = ("roll", "white", "color", "order", "penalty", f"lock_{rules}", "end")
    items = [runs(say(f"back.{key}", **values)) for key in keys]
    if changes := [say.words(change.text) for change in edition.changes]:
        items.append([Run(f"{say.title(edition.title)}: ", True), Run(" ".join(changes))])
    return items
