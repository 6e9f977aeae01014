"""What a command is given beside its body, and what it may give back."""

from collections.abc import Callable
from typing import NamedTuple

from qwixx_tools.keeper.games import Visitor
from qwixx_tools.keeper.store import Store
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale


class Context(NamedTuple):
    store: Store
    visitor: Visitor
    say: Locale
    upload: bytes  # a file that came with the body, such as a photo
    give_way: Callable[[], object]  # long work calls this often, so that taps can go first

    def request_id(self, request: str) -> str:
        return f"{self.visitor.device[:12]}:{request}"


class Download(NamedTuple):
    name: str
    content: bytes
    details: Json  # what the page says beside it


class Refusal(NamedTuple):
    code: str
    message: str  # in the visitor's language

    @property
    def is_temporary(self) -> bool:
        return self.code in ("busy", "not_saved")


Answer = Json | list[Json] | Download | Refusal
