"""What the referee reports, as data, so that `words` can word it in any language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from qwixx_tools.rules.basics import Spot

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that the referee noticed. An error breaks a rule; a warning asks for a look."""

    code: str
    severity: Severity
    row: str | None = None
    case: str = "default"  # which of the code's wordings fits
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    key: str | None = None  # the transcript key that it points at: a row, penalties or total
    player: str | None = None
    file: str | None = None
    line: int | None = None
    legal_if_casual: bool = False
    # The editions in which its sheet would be legal: their titles, by name.
    legal_in: Mapping[str, str] = field(default_factory=dict, hash=False)
    slip: str | None = None  # in adding up, that explains a wrong total
    blames: tuple[Spot, ...] = ()  # one of these is void, by a rule that looks beyond one row


def error(
    code: str,
    row: str | None = None,
    case: str = "default",
    key: str | None = None,
    blames: Iterable[Spot] = (),
    **values: object,
) -> Finding:
    return Finding(code, "error", row, case, values, key or row, blames=tuple(blames))


def warning(code: str, row: str | None = None, case: str = "default", **values: object) -> Finding:
    return Finding(code, "warning", row, case, values, row)


def errors_among(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]
