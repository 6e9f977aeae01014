"""The paper that this computer's region uses."""

import os
import re
import sys

from qwixx_tools.layout.paper import Paper, paper_named, paper_of


def choose_paper(name: str | None) -> Paper:
    return _local_paper() if name is None else paper_named(name)


def _local_paper() -> Paper:
    """Letter or A4 by the locale, and A4 where it names no country."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    locale = next(filter(None, variables), None) or _system_locale()
    country = re.search(r"[_-]([A-Z]{2})\b", locale)
    return paper_of(country[1] if country else None)


def _system_locale() -> str:
    """Windows keeps its locale outside the environment."""
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    return ""
