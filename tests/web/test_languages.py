"""What goes wrong is said in the visitor's language, and in the form's own terms."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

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
        ({"what": "teach", "edition": "longo"}, "only for the classic", "nur für die klassische"),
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
