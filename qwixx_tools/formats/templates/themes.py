"""Finding a theme by its name or its file."""

import os
from pathlib import Path

from qwixx_tools.errors import InputError, unknown
from qwixx_tools.formats.templates import bundled
from qwixx_tools.formats.templates.bundled import Table
from qwixx_tools.layout.theme import Palette, Theme

DEFAULT_THEME = "color"

_KIND = "themes"


def theme_names() -> list[str]:
    return sorted(bundled.names_in(_KIND), key=lambda name: name != DEFAULT_THEME)


def load_theme(name: str | os.PathLike[str]) -> Theme:
    name = os.fspath(name)
    if not name.lower().endswith(".toml"):
        return _build(_slug(name), _template(name))
    from qwixx_tools.formats.templates.own import Kind, load_own
    from qwixx_tools.formats.templates.theme_schema import SCHEMA, check_theme

    template = load_own(Path(name), Kind(DEFAULT_THEME, SCHEMA, _template, check_theme))
    return _build(Path(name).stem, template, name)


def _slug(name: str) -> str:
    return "-".join(name.lower().split()).replace("colour", "color")


def _template(name: str) -> Table:
    if _slug(name) not in theme_names():
        raise InputError(unknown("theme", name, theme_names()))
    return bundled.built_in(_KIND, _slug(name))


def _build(name: str, template: Table, file: str | None = None) -> Theme:
    return Theme(
        name=name,
        summary=template.get("summary", ""),
        geometry=template["geometry"],
        light=template["light"],
        ink=template["ink"],
        soft_ink=template["soft_ink"],
        panel=template["panel"],
        rows={color: Palette(**palette) for color, palette in template["rows"].items()},
        smallest_digits=template["smallest_digits"],
        smallest_text=template["smallest_text"],
        file=file,
    )
