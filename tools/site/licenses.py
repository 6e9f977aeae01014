"""The licenses of all that the site carries, as one text."""

from pathlib import Path

from tools.site.downloads import NPM, ROOT, npm_package, wheel
from tools.site.parts import HERE, LIBRARIES, PARTS

_NAMES = ("licen", "copying", "notice")


def all_licenses() -> str:
    folders = {"Preact": ROOT / "qwixx_tools/web/static/vendor"}
    folders |= {f"{name} {version}": npm_package(name) for name, version in NPM.items()}
    for part in (LIBRARIES, *PARTS.values()):
        folders |= {name: next(wheel(name).glob("*.dist-info")) for name in part.wheels}
    # These packages come without theirs.
    folders |= {f"{own.name} {NPM[own.name]}": own for own in (HERE / "licenses_of").iterdir()}
    return "".join(_section(name, folder) for name, folder in folders.items())


def _section(name: str, folder: Path) -> str:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and any(word in str(path.relative_to(folder)).lower() for word in _NAMES)
    ]
    if not files:
        raise LookupError(f"{name} has no license in {folder}")
    texts = "\n\n".join(path.read_text(encoding="utf-8", errors="replace") for path in files)
    return f"{'=' * 72}\n{name}\n{'=' * 72}\n\n{texts}\n\n"
