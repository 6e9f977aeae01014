"""What a release did, as plain data: written once, and compared ever after."""

import json
from pathlib import Path

from tests.helpers import run


def write_lines(path, records):
    lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def keys_in(data, place=""):
    """All that a program may look up."""
    if isinstance(data, list):
        return {key for item in data for key in keys_in(item, place)}
    if not isinstance(data, dict):
        return {place}
    return {place, *(key for name in data for key in keys_in(data[name], f"{place}.{name}"))}


def as_written(sheet):
    """What a sheet holds, whatever the referee makes of it."""
    marked = {name: row["marked"] for name, row in sheet["rows"].items()}
    facts = {key: sheet[key] for key in ("player", "edition", "penalties", "written_total")}
    return facts | {"marked": marked, "total": sheet.get("marked_total", sheet["total"])}


def outcome_of(command):
    result = run(command)
    # Reports name a user's template by its full path.
    text = result.stdout_bytes.decode().replace(str(Path.cwd()), ".")
    if command.endswith("json") and text:
        return {"exit": result.exit_code, "json": json.loads(text)}
    return {"exit": result.exit_code, "text": text}
