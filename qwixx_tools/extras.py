"""The optional parts, and how to get them."""

from importlib.util import find_spec
from typing import Literal

from qwixx_tools.errors import InputError

Extra = Literal["scan", "web"]

_MODULES = {
    "scan": ("cv2", "numpy"),
    "web": ("ifaddr", "platformdirs", "segno", "starlette", "uvicorn"),
}


def has(extra: Extra) -> bool:
    return all(map(find_spec, _MODULES[extra]))


def require(extra: Extra) -> None:
    if not has(extra):
        remedy = f'In the project\'s folder, run: pip install ".[{extra}]"'
        raise InputError(f'This needs the optional "{extra}" extra. {remedy}')
