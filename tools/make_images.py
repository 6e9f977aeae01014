"""Draw the pictures in docs/images again: python -m tools.make_images"""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import sync_playwright

from qwixx_tools import load_edition, print_sheets
from qwixx_tools.pdf.images import render_pages
from tests.web.conftest import Served
from tools.simulation.brush import font_families
from tools.simulation.pads import draw_pad
from tools.simulation.printer import printed
from tools.simulation.scenes import table_with

IMAGES = Path(__file__).parents[1] / "docs/images"
THEMES = ("color", "mono", "low-ink", "large-print")
EDITIONS = (
    *("mixed-colors", "mixed-numbers", "shuffled-both-7", "steps-a", "chains-a", "double-b"),
    *("bonus-a", "bonus-b", "x-change", "big-points", "double-a", "longo"),
)
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
DEUTERANOPIA = np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]])

GAME = """game: Friday night
Ann: red 2 3 6 8, yellow 3 5 8, green 11 10 8-6 3 2, blue 12 10-7 5 3, penalties 2
Bo: red 2 3 6 9 12, yellow 4-7 9 12, green 12 9 8, blue 11 8-6, penalties 1, total 70
"""
SEASON = """date,Ann,Bo,Cy,Dagmar,Émile,Fatima
2026-03-06,70,62,48,91,55,77
2026-03-13,85,41,66,72,,59
2026-03-20,64,58,39,88,73,81
2026-03-27,92,47,,69,61,74
"""


def sheet(folder: Path, **options: str) -> Image.Image:
    (file,) = print_sheets(folder / "sheet.png", dpi=300, **options).files
    with Image.open(file) as image:
        return image.crop(ImageChops.invert(image).getbbox())


def pages(folder: Path, arguments: str, beside: str = "") -> list[Image.Image]:
    command = [sys.executable, "-m", "qwixx_tools", *arguments.split(), "--paper", "a4"]
    option = "--pdf" if arguments.startswith(("score", "standings")) else "-o"
    subprocess.run([*command, option, "out.pdf"], cwd=folder, capture_output=True, check=False)
    rendered = render_pages((folder / f"out{beside}.pdf").read_bytes(), 120)
    return [ImageOps.expand(page, 2, "gray") for page in rendered]


def copied(image: Image.Image) -> Image.Image:
    return image.convert("L").point(lambda value: 255 if value >= 128 else 0).convert("RGB")


def deuteranopia(image: Image.Image) -> Image.Image:
    linear = (np.asarray(image) / 255) ** 2.2
    return Image.fromarray(np.uint8((linear @ DEUTERANOPIA.T).clip(0, 1) ** (1 / 2.2) * 255))


def save(name: str, pictures: Sequence[Image.Image], across: int, width: int) -> None:
    scaled = [ImageOps.contain(p, (width, 2 * width), Image.Resampling.LANCZOS) for p in pictures]
    rows = [scaled[start : start + across] for start in range(0, len(scaled), across)]
    heights = [max(picture.height for picture in row) + 24 for row in rows]
    gallery = Image.new("RGB", (across * (width + 24), sum(heights)), "white")
    for index, row in enumerate(rows):
        for column, picture in enumerate(row):
            gallery.paste(picture, (12 + column * (width + 24), 12 + sum(heights[:index])))
    gallery.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(IMAGES / name, optimize=True)


def scanned(folder: Path) -> None:
    chance, ours = np.random.default_rng(2), printed("classic", "color", "en", False)
    pads = [draw_pad(load_edition("classic"), chance, font_families(False)) for _ in range(2)]
    photo = Image.fromarray(table_with([ours, *pads, ours], chance, thumb=0.3)[0])
    photo.save(folder / "table.jpg")
    command = [sys.executable, "-m", "qwixx_tools", "scan", "table.jpg", "--overlay", "read.png"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False)
    with Image.open(folder / "read.png") as overlay:
        pair = [ImageOps.contain(picture, (2000, 720)) for picture in (photo, overlay)]
    both = Image.new("RGB", (pair[0].width + pair[1].width + 20, 720), "white")
    both.paste(pair[0])
    both.paste(pair[1], (pair[0].width + 20, 0))
    both.save(IMAGES / "scan.jpg", quality=80)


def event(folder: Path) -> None:
    names = "Ann,Bo,Cy,Dagmar,Émile,Fatima,Gus,Hana,Ivo,Jun,Kofi,Lena,Mo,Nell,Oskar,Pia"
    seating = f"print-sheets --players {names} --games 4 --table-size 4 --per-page 2"
    shown = [pages(folder, seating, beside)[0] for beside in ("", "-seating")]
    header, *lines = (folder / "out-results.csv").read_text(encoding="utf-8-sig").splitlines()
    totals = np.random.default_rng(1).integers(35, 105, len(lines))
    filled = [header, *(f"{line}{total}" for line, total in zip(lines, totals, strict=True))]
    (folder / "cup.csv").write_text("\n".join(filled), encoding="utf-8")
    save("event.png", [*shown, pages(folder, "standings cup.csv --by places")[0]], 3, 600)


def phone(folder: Path) -> None:
    crosses = {"red": (2, 4, 5, 8), "yellow": (3, 5), "green": (12, 10, 9, 7, 6), "blue": (11,)}
    served = Served(folder)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 800, "height": 380}, device_scale_factor=2)
            page.goto(served.host_link)
            start = {"edition": "classic", "rules": "official", "players": ["Ann", "Bo"]}
            post = partial(page.request.post, headers={"origin": served.url})
            game = post(f"{served.url}/api/start", data=start | {"request": "the-start"}).json()
            for spot in (f"{row}:{number}" for row in crosses for number in crosses[row]):
                tap = {"seat": 1, "spot": spot, "seen_locks": [], "request": f"cross-{spot}"}
                post(f"{served.url}/api/cross", data=tap | {"game": 1, "game_key": game["key"]})
            page.goto(f"{served.url}/#/game/{game['id']}")
            page.wait_for_timeout(1500)
            page.screenshot(path=IMAGES / "phone.png")
    finally:
        served.kill()


def main(folder: Path) -> None:
    save("sheet.png", [sheet(folder)], 1, 1240)
    scanned(folder)
    event(folder)
    themes = [sheet(folder, theme=theme) for theme in THEMES]
    save("themes.png", [p for t in themes for p in (t, copied(t), deuteranopia(t))], 3, 540)
    save("editions.png", [sheet(folder, edition=edition) for edition in EDITIONS], 3, 540)
    (folder / "game.txt").write_text(GAME, encoding="utf-8")
    (folder / "season.csv").write_text(SEASON, encoding="utf-8")
    results = [pages(folder, "score game.txt")[0], pages(folder, "standings season.csv")[0]]
    save("results.png", results, 2, 760)
    unit = "handout unit --seed 1"
    leaf, plan = pages(folder, unit)[8], pages(folder, unit, "-key")[1]
    save("handouts.png", [leaf, plan, pages(folder, "handout worksheet --seed 1")[0]], 3, 600)
    phone(folder)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
