"""Stands in for python-bidi, which has no wheel for browsers, with bidi-js."""

import js

_BIDI = js.bidi()


def get_display(text: str, base_dir: str | None, debug: bool) -> str:
    """Only the end of its report: a level for each byte of UTF-8."""
    levels = _BIDI.getEmbeddingLevels(text, "ltr" if base_dir else None).levels.to_py()
    by_byte, place = [], 0
    for letter in text:
        by_byte += [levels[place]] * len(letter.encode())
        place += len(letter.encode("utf-16-le")) // 2
    return f"levels: {by_byte}"
