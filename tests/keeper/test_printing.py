"""The print command: all of the command line's options, upright previews, and its words."""

import ast
from dataclasses import fields
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from qwixx_tools import bundled
from qwixx_tools.jobs.orders import HandoutOrder, SheetOrder
from qwixx_tools.keeper.printing import PrintForm
from tests.helpers import ROOT, run

PRINTING = (
    *("jobs/printing.py", "jobs/handouts.py", "jobs/events.py", "jobs/going_on.py"),
    *("layout/*.py", "pdf/fonts.py", "pdf/typesetter.py", "teaching/*.py"),
)
# The form leaves no way to these, or the keeper words them otherwise.
NEVER_SHOWN = {
    *("needs_after", "idle_seed", "idle_option", "print_shop_alone"),
    *("no_backs", "usual_seed", "new_unit", "bad_level", "bad_versions", "many_pupils"),
    *("no_levels", "no_level_given", "own_games", "own_games_played", "one_game_by_standings"),
    *("bad_per_page", "many_to_print", "at_least_one", "later_results"),
}


def test_the_form_has_every_option_of_the_jobs():
    options = {field.name for order in (SheetOrder, HandoutOrder) for field in fields(order)}
    named_otherwise = {"output", "kind", "font", "rolls", "dpi"}
    assert options - set(PrintForm.model_fields) == named_otherwise


def test_all_that_printing_can_say_has_words_on_the_page():
    files = [file for pattern in PRINTING for file in (ROOT / "qwixx_tools").glob(pattern)]
    nodes = (n for file in files for n in ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    calls = (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "Problem")
    codes = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert codes - set(bundled.toml_of("web", "en.toml")["problems"]) == NEVER_SHOWN


def test_the_options_for_a_printer_give_the_command_lines_bytes(device):
    options = "--back rules --duplex short-edge --side backs --gap 6 --no-markers --paper 200x280mm"
    run(f"print-sheets {options} -o wanted.pdf")
    form = {"duplex": "short-edge", "side": "backs", "gap": 6, "markers": False}
    file = device().ask("print", what="sheets", back="rules", paper="200x280mm", **form)
    assert (file.name, file.content) == (
        "qwixx-sheets-classic-backs.pdf",
        Path("wanted.pdf").read_bytes(),
    )


@pytest.mark.parametrize("per_page", [1, 2, 4])
def test_backs_are_shown_the_same_way_up_however_the_paper_turns(device, per_page):
    def back(duplex):
        form = {"what": "sheets", "paper": "a4", "per_page": per_page, "back": "rules", "page": 2}
        picture = Image.open(BytesIO(device().ask("print", duplex=duplex, **form).content))
        return np.asarray(picture.convert("L").reduce(8), dtype=float)

    long, short = back("long-edge"), back("short-edge")
    assert abs(long - short).mean() < abs(long - short[::-1, ::-1]).mean() / 2


def test_a_refused_upload_is_named_in_the_visitors_language(device):
    uploads = [{"role": "font", "name": "mine.ttf", "size": 7}]
    said = device(language="de").ask("print", b"no font", what="sheets", uploads=uploads)
    assert said["message"].startswith("mine.ttf: Sie lässt sich nicht lesen")


def test_an_event_goes_on_in_the_visitors_language(device):
    form = {"what": "sheets", "players": ["Ann", "Bo", "Cy", "Di"], "table_size": 2}
    header, *lines = device().ask("print", file=2, **form).content.decode().splitlines()
    results = "\n".join([header, f"{lines[0]}50", f"{lines[1]}40", f"{lines[2]}30", lines[3]])
    form = {"what": "sheets", "uploads": [{"role": "results", "name": "a.csv", "size": 10**4}]}
    german = device(language="de")
    assert "Tisch 2 in Spiel 1" in german.ask("print", results.encode(), final=2, **form)["message"]
    file = german.ask("print", f"{results}20".encode(), players=["Ann", "Bo", "Cy", "Ed"], **form)
    assert file.name == "qwixx-sheets-classic-from-game-2.pdf"
    assert file.details["notes"][:2] == ["Neu im Turnier: Ed.", "Nicht mehr auf der Liste: Di."]


def test_a_line_of_results_that_is_left_out_is_named(device):
    results = b"game,table,player,total\n1,1,Ann,\n1,1,Bo,40\n1,1,Cy,30\n"
    uploads = [{"role": "results", "name": "a.csv", "size": len(results)}]
    file = device(language="de").ask("print", results, what="sheets", uploads=uploads)
    assert 'a.csv: Weggelassen: Zeile 2 "Ann".' in file.details["notes"]


@pytest.mark.parametrize(("country", "paper"), [("US", "letter"), ("GB", "a4"), ("MX", "letter")])
def test_paper_follows_the_browsers_country(device, country, paper):
    assert device().ask("setup", country=country)["paper"] == paper


def test_names_that_look_alike_hold_up_a_final_until_they_are_said_to_differ(device):
    results = b"game,table,player,total\n1,1,Anne,50\n1,1,Bo,40\n2,1,Ann,30\n2,1,Bo,20\n"
    uploads = [{"role": "results", "name": "a.csv", "size": len(results)}]
    form = {"what": "sheets", "uploads": uploads, "final": 2, "players": ["Ann", "Bo"]}
    assert device().ask("print", results, **form)["code"] == "names_alike"
    assert device().ask("print", results, names_differ=True, **form).name.endswith("-final.pdf")
