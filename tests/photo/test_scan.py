import io
import json
import struct
import sys
import time
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from qwixx_tools import scan, standings
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.photo.reader import read_picture
from qwixx_tools.rules.basics import LOCK, Spot
from tests import paper
from tests.effort import thorough
from tests.helpers import report, run, totals, write
from tests.photo.drawing import RULEBOOK, marked, on_table, scanned, spots
from tools.simulation.scenes import LAYOUTS, scene

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize(
    ("name", "expected"), json.loads((FIXTURES / "answers.json").read_text()).items()
)
@thorough
def test_sheets_printed_by_a_release_are_still_read(name, expected):
    (game,) = report(f"scan {(FIXTURES / name).as_posix()}")["games"]
    (sheet,) = game["sheets"]
    rows = {name: row["marked"] for name, row in sheet["rows"].items() if row["marked"]}
    assert (sheet["edition"], game["rules"], rows, sheet["penalties"]) == tuple(expected)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.pdf"])
def test_the_report_is_that_of_score(name):
    result, (sheet,) = scanned(marked(RULEBOOK), "--players Ann", name)
    assert (result.exit_code, sheet.pop("doubts"), sheet.pop("total_range")) == (0, [], [70, 70])
    typed = "Ann: red 2 3 6 8, yellow 3 5 8, green 11 10 8-6 3 2, blue 12 10-7 5 3, penalties 2"
    assert sheet == report("score -", typed)["games"][0]["sheets"][0] | {"file": name, "page": 1}


@pytest.mark.parametrize(
    "edition", [*(n for n in edition_names() if n[-2:] not in "-c-d-e"), "shuffled-both-3"]
)
@thorough
def test_every_edition_names_itself(edition):
    themes = ["color", "mono", "low-ink", "large-print"]
    options = {"theme": themes[len(edition) % 4], "lang": ["de", "fr", "es"][len(edition) % 3]}
    crossed = spots(1, red="2 7", blue="9")
    (seen,) = read_picture(np.asarray(marked(crossed, edition=edition, **options)))
    assert (seen.guess.edition.name, seen.guess.crossed) == (edition, crossed)


@pytest.mark.parametrize("layout", LAYOUTS)
@thorough
def test_simulated_photos_with_a_thumb_on_a_corner(layout):
    pixels, truths = scene(np.random.default_rng(5), layout, thumb=1)
    seen = read_picture(pixels)
    assert len(seen) == len(truths)
    for truth in truths:
        sheet = min(seen, key=lambda sheet: np.hypot(*(sheet.center - truth.center)))
        wrong = {spot for spot in sheet.guess.crossed ^ truth.crossed if spot.number != LOCK}
        assert wrong <= set(sheet.guess.doubts)


def test_flat_lines_and_erased_crosses_are_no_crosses():
    image = marked(RULEBOOK, struck=spots(red="4 5 7", green="12 9 5 4"), erased=spots(yellow="10"))
    assert scanned(image)[1][0]["total"] == 70


def test_a_reading_is_never_bent_to_be_legal():
    result, (sheet,) = scanned(marked(spots(red="2 3 12 lock", blue="12 11 10 9 8 lock")))
    codes = [finding["code"] for finding in sheet["findings"]]
    assert (result.exit_code, codes) == (1, ["early-lock", "lock-without-last-number"])
    assert (sheet["rows"]["red"]["void"], sheet["total"], sheet["marked_total"]) == ([12], 18, 21)
    lone = spots(red="2 2 4", blue="12 11 9") | {Spot("red", 5, True)}
    _, (sheet,) = scanned(marked(lone, edition="double-a"))
    assert sheet["rows"]["red"]["marked"] == [2, 2, 4]
    assert [finding["code"] for finding in sheet["findings"]] == ["second-without-first"]


def test_a_lock_left_uncrossed_is_normal():
    result, (sheet,) = scanned(marked(spots(red="2 3 4 5 6 12")))
    assert (result.exit_code, sheet["total"]) == (0, 28)


def test_a_table_is_one_game_whichever_way_up_it_is_held():
    sheets = [marked(spots(n, red="2 3 4 5 6")) for n in (4, 1, 2)]
    exif = Image.Exif()
    exif[0x0112] = 6
    for image, saving in ((on_table(*sheets).rotate(180), {}), (on_table(*sheets), {"exif": exif})):
        result, found = scanned(image, "--players Ann,Bo,Cy", "table.jpg", **saving)
        assert [(s["player"], s["total"]) for s in found] == [("Ann", -5), ("Bo", 10), ("Cy", 5)]
        assert json.loads(result.stdout)["games"][0]["winners"] == ["Bo"]
    result, found = scanned(on_table(*sheets), "--players Ann,Bo")
    assert (result.exit_code, [sheet["player"] for sheet in found]) == (2, [None] * 3)


@thorough
def test_pages_of_a_pdf_and_several_photos():
    one, other = marked(RULEBOOK), marked(spots(4, red="2 3 4"))
    assert len(scanned(one, "", "a.pdf", save_all=True, append_images=[other])[1]) == 2
    pages = scanned(one, "", "a.tif", save_all=True, append_images=[other.resize((900, 660)), one])[
        1
    ]
    assert [sheet["total"] for sheet in pages] == [70, -14, 70]
    one.save("1.png")
    other.save("2.png")
    assert len(report("scan 1.png 2.png")["games"]) == 2
    assert report("scan 1.png 2.png --one-game --players Ann,Bo")["games"][0]["winners"] == ["Ann"]


def test_a_mistyped_exif_tag_does_no_harm():
    # Turned by a quarter, and with text where the resolution's fraction belongs.
    tags = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack("<HHI4s", 0x011A, 2, 4, b"72x")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert scanned(marked(RULEBOOK), "", "a.jpg", exif=exif)[1][0]["total"] == 70


def test_an_interrupt_stops_a_long_scan_after_the_page(monkeypatch):
    page, read = Image.new("RGB", (60, 60)), []
    page.save("one.png")
    page.save("long.pdf", save_all=True, append_images=[page] * 99)

    def slowly(*_):
        read.append(time.sleep(0.02))
        return []

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("qwixx_tools.photo.reader.read_picture", slowly)
    with pytest.raises(KeyboardInterrupt):
        scan(["one.png", "long.pdf"], on_progress=interrupt)
    assert len(read) < 50


def test_a_hidden_box_is_a_doubt_with_a_range_of_totals():
    result, (sheet,) = scanned(marked(RULEBOOK, covered=spots(red="10")))
    assert (result.exit_code, sheet["total_range"]) == (3, [70, 75])
    assert [(doubt["row"], doubt["box"]) for doubt in sheet["doubts"]] == [("red", 10)]
    assert "between 70 and 75" in run("scan photo.png --players Ann --save a.txt").stdout


@pytest.mark.parametrize("option", ["--save a.txt", "-o a.csv", "-o a.json"])
def test_a_doubt_goes_wherever_its_game_goes(option):
    run(["scan", str(FIXTURES / "one-doubt.jpg"), "--players", "Ann", *option.split()])
    result = run(f"standings {option.split()[1]} --strict --pdf wall.pdf")
    assert (result.exit_code, "in doubt" in result.stdout) == (1, True)
    assert "one-doubt" in paper.texts("wall.pdf")[0]


def test_scanning_from_python_and_one_photo_in_two_files_counts_once():
    (result,) = scan(FIXTURES / "one-doubt.jpg", players=["Ann"], save="a.txt", output="b.json")
    assert [finding.code for finding in result.all_findings] == ["unsure-boxes"]
    assert len(standings(["a.txt", "b.json", result]).counted) == 1


@pytest.mark.parametrize(
    ("answer", "code", "total"), [("what\ny\n", 0, 75), ("n\n", 0, 70), ("\n", 3, 70)]
)
def test_on_a_terminal_it_asks(monkeypatch, answer, code, total):
    monkeypatch.setattr("qwixx_tools.cli.console.can_ask", lambda: True)
    marked(RULEBOOK, covered=spots(red="10")).save("a.png")
    result = run("scan a.png", answer)
    assert "is red 10 crossed?" in result.stderr
    assert (result.exit_code, f"= {total}\n" in result.stdout) == (code, True)


def test_an_own_edition_must_be_named():
    write("house.toml", "crosses_to_lock = 2")
    image = marked(spots(red="2 3 12", blue="12 11"), edition="house.toml")
    assert scanned(image, "--edition house.toml")[1][0]["total"] == 13
    write("other.toml", "penalties = 3")
    for options in ("", "--edition other.toml"):
        result, _ = scanned(image, options)
        assert (result.exit_code, "Name that file with --edition" in result.stderr) == (2, True)


def test_a_sheet_that_is_cut_off_is_named_and_the_others_are_read():
    table = on_table(marked(RULEBOOK), marked(RULEBOOK))
    for share in (0.6, 0.85):
        result, found = scanned(
            table.crop((0, 0, table.width * share, table.height)), "--players Ann,Bo"
        )
        assert (result.exit_code, [(s["player"], s["total"]) for s in found]) == (2, [("Ann", 70)])
        assert "Bo cannot be read. It is cut off" in result.stderr


def test_two_corners_may_be_covered():
    image = marked(RULEBOOK)
    for x, y in ((0, 0), (image.width - 115, image.height - 82)):
        image.paste((205, 150, 125), (x, y, x + 115, y + 82))
    assert scanned(image)[1][0]["total"] == 70


def enormous_png():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 50_000, 50_000, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"")


def as_bytes(image, kind="JPEG"):
    buffer = io.BytesIO()
    image.save(buffer, kind)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: as_bytes(marked(RULEBOOK).filter(ImageFilter.GaussianBlur(7))), "sharp"),
        (lambda: as_bytes(Image.new("RGB", (1, 1))), "No sheet was found"),
        (lambda: as_bytes(marked(RULEBOOK))[:20_000], "cut short"),
        (enormous_png, "110 megapixels"),
        (lambda: b"player: Ann", "no JPEG"),
        (lambda: b"%PDF-1.4 broken", "damaged"),
    ],
)
def test_what_cannot_be_read_says_what_to_try(make, message):
    result = run(f"scan {write('bad.jpg', make())}")
    assert (result.exit_code, result.stdout, message in result.stderr) == (2, "", True)


def test_the_overlay_rings_what_was_read():
    scanned(marked(RULEBOOK, covered=spots(red="10")), "--overlay read.png")
    pixels = np.asarray(Image.open("read.png")).astype(int)
    rows, columns = np.nonzero((pixels == (255, 0, 170)).all(2))
    # Red 10 is the ninth box of the top row.
    assert 0.65 < columns.mean() / pixels.shape[1] < 0.76
    assert rows.mean() / pixels.shape[0] < 0.25
    assert "also an input" in run("scan photo.png --overlay photo.png").stderr


@pytest.mark.parametrize("option", ["--overlay a.jpg", "--overlay a.png", "--pdf a.pdf"])
@thorough
def test_a_photo_that_is_written_over_is_kept(option):
    file = Path(option.split()[1])
    marked(RULEBOOK).save(file)
    before = file.read_bytes()
    assert scanned(marked(RULEBOOK), option)[0].exit_code == 0
    kept = [one.read_bytes() for one in Path(".qwixx-replaced").rglob(file.name)]
    assert (kept, file.read_bytes() != before) == ([before], True)


def test_saving_adds_to_what_the_file_holds():
    old = "edition: longo\r\nplayer: Zoë\r\nred: 2 14"
    write("season.txt", old.encode("cp1252"))
    for _ in range(2):
        scanned(marked(RULEBOOK), "--save season.txt --players 'Team # 1: red 2'")
    assert Path("season.txt").read_bytes().startswith(old.encode("cp1252"))
    assert totals("season.txt") == [{"Zoë": 3}, {"Team # 1: red 2": 70}]


@pytest.mark.parametrize("name", ["notes.txt", "table.csv"])
def test_saving_leaves_other_files_alone(name):
    write(name, "player,total\nAnn,3\nto do: dice")
    result, _ = scanned(marked(RULEBOOK), f"--save {name}")
    assert (result.exit_code, Path(name).read_text()) == (2, "player,total\nAnn,3\nto do: dice")


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    result = run("scan a.jpg")
    assert (result.exit_code, 'as ".[scan]"' in result.stderr) == (2, True)


def test_only_heic_needs_its_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert run(f"scan {(FIXTURES / 'classic.jpg').as_posix()}").exit_code == 0
    result = run(f"scan {(FIXTURES / 'x-change.heic').as_posix()}")
    assert (result.exit_code, "pip install pillow-heif" in result.stderr) == (2, True)
