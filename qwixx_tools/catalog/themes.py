"""Finding a theme by its name or its file."""

import os
from pathlib import Path

from qwixx_tools import bundled
from qwixx_tools.bundled import Toml
from qwixx_tools.layout.theme import Palette, Theme
from qwixx_tools.problems import InputError, unknown_name

DEFAULT_THEME = "color"

_KIND = "themes"


def theme_names() -> list[str]:
    return sorted(bundled.names_in(_KIND), key=lambda name: name != DEFAULT_THEME)


def load_theme(name: str | os.PathLike[str]) -> Theme:
    name = os.fspath(name)
    if not name.lower().endswith(".toml"):
        return _build(_slug(name), _template(name))
    from qwixx_tools.catalog.own_templates import TemplateKind, load_own
    from qwixx_tools.catalog.theme_schema import SCHEMA, check_theme

    template = load_own(Path(name), TemplateKind(DEFAULT_THEME, SCHEMA, _template, check_theme))
    return _build(Path(name).stem, template, name)


def _slug(name: str) -> str:
    return "-".join(name.lower().split()).replace("colour", "color")


def _template(name: str) -> Toml:
    if _slug(name) not in theme_names():
        raise InputError(unknown_name("theme", name, theme_names()))
    return bundled.built_in(_KIND, _slug(name))


def _build(name: str, template: Toml, file: str | None = None) -> Theme:
    """A template's keys are the fields of a theme."""
    fields = {key: template.get(key, "") for key in Theme._fields}
    rows = {color: Palette(**palette) for color, palette in template["rows"].items()}
    return Theme(**fields)._replace(name=name, rows=rows, file=file)
