"""Finding an edition by its name, a publisher's name, a shuffle's seed or a file."""

import os
import re
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from qwixx_tools import bundled
from qwixx_tools.bundled import Toml
from qwixx_tools.catalog.edition_builder import build_edition
from qwixx_tools.files import is_file
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition
from qwixx_tools.text import fold, nearest
from qwixx_tools.words.locales import Locale, languages, load_locale

DEFAULT_EDITION = "classic"
SHUFFLES = ("shuffled", "shuffled-colors", "shuffled-both")
SEEDS = range(1, 10_000)

_KIND = "editions"
_SHUFFLED = re.compile(r"(shuffled(?:-colors|-both)?)-([0-9]{1,9})")


@cache
def _index() -> Toml:
    return bundled.toml_of("edition-names.toml")


def built_in_numbers() -> dict[str, int]:
    return dict(_index()["numbers"])


def edition_names() -> list[str]:
    return list(dict.fromkeys([*built_in_numbers(), *bundled.names_in(_KIND)]))


def built_in_editions() -> list[Edition]:
    return [load_edition(name, None) for name in edition_names()]


def pad_names() -> list[str]:
    """What can be dealt to a table: editions, pads in place of their letters, and shuffles."""
    pad_of = {letter: pad for pad, letters in _index()["pads"].items() for letter in letters}
    return [*dict.fromkeys(pad_of.get(name, name) for name in edition_names()), *SHUFFLES]


def pad_title(name: str) -> str:
    """The title of a built-in edition, a pad or a kind of shuffle."""
    if name in bundled.names_in(_KIND):
        return str(_template(name)["title"])
    return name.replace("-", " ").capitalize() if name in pad_names() else name


def pad_label(pad: str, rules: Rules, say: Locale) -> str:
    return f"{say.title(pad_title(pad))} · {say(f'rules.{rules}')}"


def load_edition(name: str | os.PathLike[str], folder: Path | None = Path()) -> Edition:
    """One edition, by name or from a TOML file in `folder`. With no folder, only by name."""
    name = os.fspath(name).strip()
    if name.lower().endswith(".toml"):
        if folder is None:
            raise InputError(Problem("only_built_in"))
        return _load_own(folder / name)
    may_be_own = not _is_built_in(name) and re.fullmatch(r"[\w -]{1,100}", name)
    if folder and may_be_own and is_file(folder / f"{name}.toml"):
        return _load_own(folder / f"{name}.toml")
    return _load_built_in(_one_name(name))


def load_pad(name: str | os.PathLike[str], seed: int | None = None) -> tuple[Edition, ...]:
    """The editions to deal when printing `name`: a pad's letters, a fresh shuffle, or just one."""
    canonical = _canonical(os.fspath(name))
    if canonical in SHUFFLES:
        return (_load_built_in(_shuffle_name(canonical, fresh_seed() if seed is None else seed)),)
    if canonical in _index()["pads"]:
        return tuple(map(_load_built_in, _index()["pads"][canonical]))
    return (load_edition(name),)


def editions_called(name: str) -> tuple[str, ...]:
    """The built-in editions that a name, a publisher's name or a pad's name may stand for."""
    slug, index = _canonical(name), _index()
    if _is_built_in(slug):
        return (slug,)
    meanings = index["aliases"].get(slug, [slug] if slug in index["pads"] else [])
    return tuple(letter for pad in meanings for letter in index["pads"].get(pad, [pad]))


def fresh_seed() -> int:
    return SEEDS[int.from_bytes(os.urandom(4)) % len(SEEDS)]


def template_text(edition: Edition) -> str:
    """An edition's template, to copy and change."""
    if edition.file:
        from qwixx_tools.catalog.own_templates import read_template

        return read_template(Path(edition.file))
    if edition.name in bundled.names_in(_KIND):
        return bundled.text_of(_KIND, f"{edition.name}.toml")
    lines = [f'extends = "{DEFAULT_EDITION}"', f'title = "{edition.title}"']
    for key in ("rows", "colors"):
        if rows := _template(edition.name).get(key):
            lines += ["", f"[{key}]", *(f"{row:6} = {value!r}" for row, value in rows.items())]
    return "\n".join(lines).replace("'", '"') + "\n"


def _canonical(name: str) -> str:
    """Any case, spaces or spelling, and a publisher's name where it means one thing."""
    slug = re.sub(r"[\s_\u2010-\u2015-]+", "-", fold(name.strip())).replace("colour", "color")
    slug = slug.removeprefix("qwixx-").rstrip(".")
    meanings = _index()["aliases"].get(slug, ())
    return meanings[0] if len(meanings) == 1 else slug


def _is_built_in(name: str) -> bool:
    slug = _canonical(name)
    return slug in bundled.names_in(_KIND) or bool(_SHUFFLED.fullmatch(slug))


def _one_name(name: str) -> str:
    slug = _canonical(name)
    if slug in bundled.names_in(_KIND):
        return slug
    if match := _SHUFFLED.fullmatch(slug):
        return _shuffle_name(match[1], int(match[2]))
    if slug in SHUFFLES:
        raise InputError(Problem("which_shuffle", kind=slug))
    if choices := _index()["pads"].get(slug) or _index()["aliases"].get(slug):
        raise InputError(Problem("several_editions", name=name, choices=choices))
    # People copy the title from their sheet, in whichever language it was printed.
    for known, language in product(edition_names(), languages()):
        if slug == _canonical(load_locale(language).title(_template(known)["title"])):
            return known
    guess = nearest(slug, [*edition_names(), *_index()["pads"], *_index()["aliases"], *SHUFFLES])
    code = "misspelled_edition" if guess else "unknown_edition"
    raise InputError(Problem(code, name=name, guess=guess))


def _shuffle_name(kind: str, seed: int) -> str:
    if seed not in SEEDS:
        raise InputError(Problem("bad_seed", least=SEEDS[0], most=SEEDS[-1], given=seed))
    return f"{kind}-{seed}"


def _template(name: str) -> Toml:
    if not (match := _SHUFFLED.fullmatch(name)):
        return bundled.built_in(_KIND, name)
    from qwixx_tools.rules.shuffle import shuffled_colors, shuffled_numbers

    base, seed = _template(DEFAULT_EDITION), int(match[2])
    mix_numbers, mix_colors = match[1] != "shuffled-colors", match[1] != "shuffled"
    rows = shuffled_numbers(seed) if mix_numbers else base["rows"]
    template = {"title": name, "summary": f"The layout that seed {seed} shuffles", "rows": rows}
    template["scores_as"] = match[1]
    if mix_colors:
        colors = shuffled_colors(seed, rows, stretches=not mix_numbers)
        template["colors"] = {row: " ".join(c[0] for c in boxes) for row, boxes in colors.items()}
    return bundled.extend(base, template)


@lru_cache(maxsize=1024)
def _load_built_in(name: str) -> Edition:
    return build_edition(name, _template(name))


def _load_own(path: Path) -> Edition:
    # Imported here, as building the schema takes longer than scoring a sheet.
    from qwixx_tools.catalog.edition_schema import check_edition, edition_schema
    from qwixx_tools.catalog.own_templates import TemplateKind, load_own

    kind = TemplateKind(
        DEFAULT_EDITION, edition_schema(), lambda name: _template(_one_name(name)), check_edition
    )
    template = load_own(path, kind)
    # A user's classic.toml must never pass for the built-in edition.
    name = path.name if _is_built_in(path.stem) else path.stem
    return build_edition(name, template, str(path.resolve()))
