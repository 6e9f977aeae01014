"""The shape of a theme template, and the check that its text can be read."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from qwixx_tools.bundled import Toml
from qwixx_tools.layout.theme import WHITE, LineStyle, contrast
from qwixx_tools.rules import shapes
from qwixx_tools.rules.template import KeyPath, Mistake
from qwixx_tools.text import quote

_LEAST_CONTRAST = 4.5


def _hex_color(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError(f'{quote(text)} is no color. Write six hex digits, such as "#c01d28"')
    return text


Hex = Annotated[str, AfterValidator(_hex_color)]
Size = Annotated[float, Field(ge=0, le=44)]


SCHEMA = TypeAdapter(
    shapes.table(
        extends=shapes.text(200),
        summary=shapes.text(200),
        geometry=Literal["standard", "large"],
        light=bool,
        ink=Hex,
        soft_ink=Hex,
        panel=Hex,
        smallest_digits=Size,
        smallest_text=Size,
        rows=shapes.by_row(
            shapes.table(band=Hex, label=Hex, digit=Hex, outline=Hex, line=LineStyle)
        ),
    )
)


def check_theme(template: Toml) -> Iterator[Mistake]:
    pairs: list[tuple[KeyPath, str, str]] = [
        ((key,), template[key], ground)
        for key in ("ink", "soft_ink")
        for ground in (WHITE, template["panel"])
    ]
    for name, palette in template["rows"].items():
        pairs.append((("rows", name, "digit"), palette["digit"], WHITE))
        pairs.append((("rows", name, "label"), palette["label"], palette["band"]))
    faint = {key: colors for key, *colors in pairs if contrast(*colors) < _LEAST_CONTRAST}
    for key, (text, ground) in faint.items():
        ratio = int(contrast(text, ground) * 10) / 10
        problem = f"{text} on {ground} has a contrast of {ratio}:1, too faint to read."
        yield Mistake(key, f"{problem} Move them apart until it reaches {_LEAST_CONTRAST}:1.")
