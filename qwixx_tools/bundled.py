"""The templates and the typeface that ship with the package."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

Toml = dict[str, Any]

_NOT_INHERITED = ("title", "summary", "family", "scores_as")


@cache
def folder() -> Path:
    """A wheel holds templates/ inside the package; a checkout holds it beside the package."""
    package = Path(__file__).parent
    inside = package / "templates"
    return inside if inside.is_dir() else package.parent / "templates"


def font_file(bold: bool = False) -> Path:
    return Path(__file__).parent / "pdf/fonts" / f"SourceSans3-{'Bold' if bold else 'Regular'}.ttf"


def text_of(*parts: str) -> str:
    return folder().joinpath(*parts).read_text(encoding="utf-8")


def toml_of(*parts: str) -> Toml:
    return tomllib.loads(text_of(*parts))


@cache
def names_in(kind: str) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (folder() / kind).glob("*.toml")))


def merge(base: Toml, changes: Toml) -> Toml:
    """Tables merge key by key, and every other value is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both_tables else value
    return merged


def extend(parent: Toml, template: Toml) -> Toml:
    """A template laid over its parent, whose own description is not handed down."""
    inherited = {k: v for k, v in parent.items() if k not in _NOT_INHERITED}
    return merge(inherited, template)


@cache
def built_in(kind: str, name: str) -> Toml:
    """A bundled template with all that it extends. The tests check these, so no run has to."""
    template = toml_of(kind, f"{name}.toml")
    parent = template.get("extends")
    return extend(built_in(kind, parent), template) if parent else template
