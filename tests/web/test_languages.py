"""What goes wrong is said in the visitor's language, and in the form's own terms."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

from qwixx_tools.words.locales import languages, load_locale
from tests.photo.drawing import RULEBOOK, marked

GERMAN = {"lang": "de"}


def printed(served, lang, **form):
    form = {"what": "sheets", "part": "pdf", "paper": "a4"} | form
    return served.phone().post("/api/print", params={"lang": lang}, json=form)


@pytest.mark.parametrize(
    ("form", "english", "german"),
    [
        ({"theme": "large-print", "per_page": 4}, "A4 paper with 1 a page", "A4 mit 1 je Seite"),
        ({"sheets": 1, "players": ["Ann", "Bo"]}, "at least 2 sheets", "mindestens 2 Zettel"),
        ({"what": "rules", "theme": "large-print", "paper": "a5"}, "needs A4", "Großdruck"),
        (
            {"what": "strategy", "edition": "longo"},
            "only for the classic",
            "nur für die klassische",
        ),
        ({"what": "class-pack"}, "at least two names", "mindestens zwei Namen"),
    ],
)
def test_a_print_form_that_cannot_be_met(served, form, english, german):
    for lang, words in (("en", english), ("de", german)):
        message = printed(served, lang, **form).json()["message"]
        assert words in message
        assert "--" not in message


def test_a_name_that_cannot_be_printed(served):
    notes = unquote(printed(served, "de", players=["美咲"]).headers["x-notes"])
    assert notes.startswith('"美咲" lässt sich in dieser Schrift nicht drucken.')


def test_a_photo_that_cannot_be_read(served):
    def scanned(image):
        image.save("photo.png")
        photo = Path("photo.png").read_bytes()
        return served.phone().post("/api/scan", params=GERMAN, content=photo).json()

    assert "Kein Zettel gefunden" in scanned(Image.new("RGB", (800, 600), "white"))["message"]
    sheet = marked(RULEBOOK)
    (half,) = scanned(sheet.crop((0, 0, sheet.width // 2, sheet.height)))
    assert "abgeschnitten" in half["problem"]


def test_a_finding_names_no_option(served):
    crossed = [f"red:{number}" for number in (2, 3, 4, 5, 12)]
    paper = {"rules": "official", "sheets": [{"edition": "classic", "crossed": crossed}]}
    (sheet,) = served.phone().post("/api/paper", json=paper).json()["sheets"]
    assert sheet["findings"][0]["message"].endswith("The casual rules allow this.")


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"players": ["A" * 41]}, "höchstens 40 Zeichen"),
        ({"players": ["A"] * 61}, "höchstens 60 Namen"),
        ({"games": 0}, "0 ist zu klein"),
        ({"seed": 10_000}, "10000 ist zu groß"),
        ({"sheets": 1.5}, "keine ganze Zahl"),
        ({"games": 101, "per_page": 2}, "202 Zettel"),
        ({"color": "red"}, "nicht verstanden"),
    ],
)
def test_a_slip_in_a_form_has_plain_words(served, form, words):
    assert words in printed(served, "de", **form).json()["message"]


@pytest.mark.parametrize("lang", languages())
def test_a_hint_names_the_button_as_it_is_labeled(served, lang):
    ann = served.phone()
    game, undo = ann.start("Ann"), load_locale(lang, "web")("page.undo")
    ann.tap(game, 1, "red:2")
    again = {"request": f"again-in-{lang}", "seat": 1, "action": "cross", "spot": "red:2"}
    refused = ann.post(f"/api/games/{game['id']}/moves", params={"lang": lang}, json=again)
    assert undo in refused.json()["message"]


def test_the_working_and_the_findings_speak_of_the_sheet(served):
    boxes = ["red:8", "blue:10", "blue:9", "yellow:2", "yellow:4", "green:12", "green:10", "red:9"]
    sheet = {
        "name": "Ann",
        "edition": "bonus-b",
        "crossed": [*boxes, "red:10", "green:8", "blue:8"],
    }
    result = served.phone().post("/api/paper", json={"rules": "casual", "sheets": [sheet] * 2})
    assert "Yellow scores double: +3" in result.json()["sheets"][0]["working"]
    assert result.json()["findings"][0]["message"].endswith("a name of their own.")
