import pytest

from qwixx_tools.catalog.editions import edition_names
from tests.helpers import report, run, write


def test_the_list_has_a_line_each_and_admits_what_is_unconfirmed():
    lines = {line.split()[0]: line for line in run("editions").stdout.splitlines() if line}
    assert {*edition_names(), "shuffled-N", "mono", "large-print"} <= set(lines)
    assert len(edition_names()) == len(report("editions")["editions"]) == 20
    assert "unconfirmed" in lines["double-b"]
    assert "unconfirmed" not in lines["classic"]
    assert "11, 9, 5, 3" in run("editions double-b").stdout


@pytest.mark.parametrize("name", [*edition_names(), "shuffled-7"])
def test_each_edition_shows_itself_and_its_blank_reads_back(name):
    assert "lock" in run(f"editions {name}").stdout
    blank = run(f"editions {name} --blank").stdout
    (sheet,) = report("score -", blank)["games"][0]["sheets"]
    assert (sheet["edition"], sheet["total"], sheet["findings"]) == (name, 0, [])
    assert all(f"\n{row}:\n" in blank for row in sheet["rows"])


def test_the_example_is_a_finished_game():
    (game,) = report("score -", run("editions --example").stdout)["games"]
    assert ([sheet["total"] for sheet in game["sheets"]], game["findings"]) == ([70, 62], [])


def test_templates_can_be_copied():
    write("mine.toml", run("editions longo --template").stdout)
    write("look.toml", run("editions mono --template").stdout)
    assert "(mine)" in run("print-sheets --edition mine.toml --theme look.toml").stdout
