"""Users' own templates: followed through `extends`, with every mistake listed at once."""

import re
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from qwixx_tools.bundled import Toml, extend
from qwixx_tools.files import decode, read_bytes
from qwixx_tools.problems import InputError, Problem, Terms, unknown_name
from qwixx_tools.rules.template import KeyPath, Mistake
from qwixx_tools.text import quote, where

_LARGEST_FILE = 100_000
_LONGEST_CHAIN = 10
_MOST_SHOWN = 30
# By pydantic's type of error, whose limits fill them in.
_REMEDIES = {
    "missing": "This key is missing. Add it.",
    "int_type": "Write a whole number without quotes, not {given}.",
    "float_type": "Write a number without quotes, not {given}.",
    "string_type": "Write text in quotes, not {given}.",
    "bool_type": "Write true or false, not {given}.",
    "list_type": "Write a list in [brackets], not {given}.",
    "dict_type": "Write a table of keys, not {given}.",
    "literal_error": "Write {expected}, not {given}.",
    "greater_than_equal": "Write a number that is at least {ge:g}, not {given}.",
    "less_than_equal": "Write a number that is at most {le:g}, not {given}.",
    "too_short": "List at least {min_length}, not {actual_length}.",
    "too_long": "List at most {max_length}, not {actual_length}.",
    "string_too_long": "Shorten this to {max_length} characters.",
}


class TemplateKind(NamedTuple):
    """How one kind of template is checked."""

    default_parent: str
    schema: TypeAdapter[Any]
    built_in: Callable[[str], Toml]
    check: Callable[[Toml], Iterable[Mistake]]  # what only the finished template can show


def load_own(path: Path, kind: TemplateKind) -> Toml:
    """A user's template with all that it extends."""
    problems: list[str] = []
    template = _load(path, kind, (), problems)
    if problems:
        count = "a mistake" if len(problems) == 1 else f"{len(problems)} mistakes"
        lines = ["", *problems[:_MOST_SHOWN]]
        if len(problems) > _MOST_SHOWN:
            lines.append(f"and {len(problems) - _MOST_SHOWN} more.")
        raise InputError(
            Problem("template_mistakes", count=count, lines="\n  ".join(lines)), str(path)
        )
    return template


def read_template(path: Path) -> str:
    text = decode(read_bytes(path, _LARGEST_FILE), str(path)).text
    # Text pasted from a web page brings no-break spaces, which TOML does not know.
    return re.sub(r"\r\n?", "\n", text).replace("\u00a0", " ")


def _load(path: Path, kind: TemplateKind, children: tuple[Path, ...], problems: list[str]) -> Toml:
    text = read_template(path)
    if not (template := _parse(text, str(path))):
        raise InputError(Problem("empty_template", parent=kind.default_parent), str(path))
    mistakes = _drop_misshapen(template, kind.schema)
    parent = template.get("extends", kind.default_parent)
    try:
        base = _parent(parent, path, kind, (*children, path.resolve()), problems)
    except InputError as problem:
        mistakes.append(Mistake(("extends",), str(problem)))
        template = extend(kind.built_in(kind.default_parent), template)
    else:
        template = extend(base, template)
        # Only the finished template is checked, as a child may mend what its parent lacks.
        if not children:
            mistakes += kind.check(template)
    for key, problem_text in dict.fromkeys(mistakes):
        dotted = ".".join(part for part in key if isinstance(part, str))
        problems.append(f"{where(str(path), _line_of(key, text))}: {dotted}: {problem_text}")
    return template


def _parse(text: str, name: str) -> Toml:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as problem:
        code = "curly_toml" if re.search("[“”„‘’]", text) else "not_toml"
        raise InputError(Problem(code, reason=str(problem)[:200]), name) from None


def _parent(
    name: str, path: Path, kind: TemplateKind, chain: tuple[Path, ...], problems: list[str]
) -> Toml:
    if not name.lower().endswith(".toml") or "\0" in name:
        return kind.built_in(name)
    parent = path.parent / name
    if parent.resolve() in chain:
        circle = " -> ".join(link.name for link in (*chain, parent))
        raise InputError(Problem("template_cycle", circle=circle))
    if len(chain) >= _LONGEST_CHAIN:
        raise InputError(Problem("long_extends", most=_LONGEST_CHAIN))
    return _load(parent, kind, chain, problems)


def _drop_misshapen(template: Toml, schema: TypeAdapter[Any]) -> list[Mistake]:
    """Take out what has the wrong shape, so that the rest can still be checked."""
    mistakes: list[Mistake] = []
    while True:
        try:
            schema.validate_python(template)
        except ValidationError as problem:
            errors = problem.errors()
        else:
            return mistakes
        # Later rounds only find the holes that the first one made.
        mistakes = mistakes or [Mistake(e["loc"], _error_text(e, schema)) for e in errors]
        for error in errors:
            _drop(template, error["loc"][: -1 if error["type"] == "missing" else None])


def _drop(table: Toml, key: KeyPath) -> None:
    inner = table.get(str(key[0]))
    if isinstance(inner, dict) and len(key) > 1 and key[1] in inner:
        _drop(inner, key[1:])
    elif not isinstance(inner, dict) or len(key) == 1:
        table.pop(str(key[0]), None)


def _error_text(error: ErrorDetails, schema: TypeAdapter[Any]) -> str:
    if error["type"] == "extra_forbidden":
        keys = _keys_at(schema.json_schema(), error["loc"][:-1])
        return unknown_name("key", str(error["loc"][-1]), keys).cause(Terms.WORDS)
    if remedy := _REMEDIES.get(error["type"]):
        return remedy.format(given=_shown(error["input"]), **error.get("ctx", {}))
    return f"{error['msg'].removeprefix('Value error, ')}."


def _shown(value: object) -> str:
    if isinstance(value, bool | int | float) and abs(value) < 1e12:
        return str(value).lower()
    return quote(value) if isinstance(value, str) else "this"


def _keys_at(root: dict[str, Any], key: KeyPath) -> list[str]:
    """The keys that the schema allows in the table at `key`."""
    node = root
    for part in key:
        node = node["properties"][part]
        node = next((n for n in node.get("anyOf", ()) if "$ref" in n), node)
        node = root["$defs"][node["$ref"].rpartition("/")[2]]
    return list(node["properties"])


def _line_of(key: KeyPath, text: str) -> int | None:
    """Where a key stands, since tomllib keeps no lines. None if it is inherited."""
    position = None
    for part in key:
        if isinstance(part, str):
            pattern = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(part)}[\"']?\s*[=\].]", re.M)
            if not (match := pattern.search(text, position or 0)):
                break
            position = match.start()
    return None if position is None else text.count("\n", 0, position) + 1
