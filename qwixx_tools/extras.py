"""The optional parts, and how to get them."""

from importlib.util import find_spec
from typing import Literal

from qwixx_tools.problems import InputError, Problem

Extra = Literal["coach", "scan", "web"]

_MODULES = {
    "coach": ("numpy",),
    "scan": ("cv2", "numpy"),
    "web": ("ifaddr", "segno", "starlette", "uvicorn"),
}


def has(extra: Extra) -> bool:
    return all(map(find_spec, _MODULES[extra]))


def require(extra: Extra) -> None:
    if not has(extra):
        raise InputError(Problem("needs_extra", extra=extra))
