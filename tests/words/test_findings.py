"""The figures in each finding, which tell a player what to mend."""

import pytest

from qwixx_tools import explain
from tests.helpers import game, sheet, table


@pytest.mark.parametrize(
    ("edition", "text", "words"),
    [
        ("classic", "red: 1", "1 is not in this row, which has 2 to 12"),
        ("classic", "red: 2 2", "a box is crossed only once"),
        ("double-a", "red: 2 2 2", "only one second cross"),
        ("double-b", "red: 3 3", "A double box counts twice"),
        (
            "classic",
            "rules: casual; red: 2 3 12 lock",
            "five crosses including 12, and this row had three by then",
        ),
        ("classic", "red: 2 3 12 4 5 6", "before it, and this row had two by then"),
        ("classic", "red: 2 4 6 9 = 15", "the score that stands is 10, for four crosses"),
        ("longo", "red: 2-7 15 16", "15 closes the row, so 16 cannot"),
        ("classic", "red: 11 points", "goes from 10 to 15"),
        ("big-points", "red: 136 points", "at most 120 points"),
        ("big-points", "red-yellow: 12x", "at most eleven crosses"),
        ("classic", "total: 300", "between -20 and 266"),
        ("classic", "total: 265", "no finished sheet adds up to 265"),
        ("x-change", "swaps: 3", "swap 3 gives 11 or 3"),
    ],
)
def test_messages(edition, text, words):
    (finding,) = sheet(text, edition=edition).findings
    assert words.lower() in explain(finding).lower()


def test_casual_rules_are_not_offered_for_a_fault_that_they_share():
    result = table("red: 3 12; bar: 1 2", "penalties: 4", edition="bonus-a")
    assert [finding.legal_if_casual for finding in result.all_findings] == [False, False]
    result = table("red: 3 12; bar: 1", "penalties: 4", edition="bonus-a")
    assert [finding.legal_if_casual for finding in result.all_findings] == [True]
    assert not sheet("red: 3 2", rules="casual").findings[0].legal_if_casual


def test_sheets_without_a_name_are_numbered_from_one():
    result = game("player:\npenalties: 4\nplayer:\nred: 2")
    assert result.winners == ["Sheet 2"]
