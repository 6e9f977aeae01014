"""What goes wrong is said in the visitor's language, and in the form's own terms."""

from pathlib import Path

import pytest
from PIL import Image

from qwixx_tools.words.locales import languages, load_locale
from tests.photo.drawing import RULEBOOK, marked


def printed(device, lang, **form):
    form = {"what": "sheets", "paper": "a4"} | form
    return device(language=lang).ask("print", **form)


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
def test_a_print_form_that_cannot_be_met(device, form, english, german):
    for lang, words in (("en", english), ("de", german)):
        message = printed(device, lang, **form)["message"]
        assert words in message
        assert "--" not in message


def test_a_name_that_cannot_be_printed(device):
    notes = printed(device, "de", players=["美咲"]).details["notes"][0]
    assert notes.startswith('"美咲" lässt sich in dieser Schrift nicht drucken.')


def test_a_photo_that_cannot_be_read(device):
    def scanned(image):
        image.save("photo.png")
        photo = Path("photo.png").read_bytes()
        return device(language="de").ask("scan", photo)["problems"][0]

    assert "Kein Zettel gefunden" in scanned(Image.new("RGB", (800, 600), "white"))
    sheet = marked(RULEBOOK)
    assert "abgeschnitten" in scanned(sheet.crop((0, 0, sheet.width // 2, sheet.height)))


def test_a_finding_names_no_option(device):
    crossed = [f"red:{number}" for number in (2, 3, 4, 5, 12)]
    paper = {"rules": "official", "sheets": [{"edition": "classic", "crossed": crossed}]}
    (sheet,) = device().ask("check-paper", **paper)["sheets"]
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
def test_a_slip_in_a_form_has_plain_words(device, form, words):
    assert words in printed(device, "de", **form)["message"]


@pytest.mark.parametrize("lang", languages())
def test_a_barred_tap_is_explained(device, lang):
    ann = device(language=lang)
    game = ann.start("Ann")
    ann.tap(game, 1, "red:3")
    assert ann.tap(game, 1, "red:2")["message"] == load_locale(lang, "web")("state.passed")


def test_the_working_and_the_findings_speak_of_the_sheet(device):
    boxes = ["red:8", "blue:10", "blue:9", "yellow:2", "yellow:4", "green:12", "green:10", "red:9"]
    sheet = {
        "name": "Ann",
        "edition": "bonus-b",
        "crossed": [*boxes, "red:10", "green:8", "blue:8"],
    }
    result = device().ask("check-paper", rules="casual", sheets=[sheet] * 2)
    assert "Yellow scores double: +3" in result["sheets"][0]["working"]
    assert result["findings"][0]["message"].endswith("a name of their own.")
