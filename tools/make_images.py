"""Draw the pictures in docs/images again: python -m tools.make_images"""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import Page, sync_playwright

from qwixx_tools import load_edition, print_sheets
from qwixx_tools.pdf.images import render_pages
from tests.web.conftest import Served
from tests.web.test_practice import begin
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


def crosses_of(**rows: Sequence[int]) -> list[str]:
    return [f"{row}:{number}" for row, numbers in rows.items() for number in numbers]


def screenshot(page: Page, url: str, width: int, height: int) -> Image.Image:
    page.set_viewport_size({"width": width, "height": height})
    page.goto(url)
    page.wait_for_timeout(1500)
    return ImageOps.expand(Image.open(BytesIO(page.screenshot())).convert("RGB"), 2, "gray")


def practice(page: Page, url: str) -> None:
    def shown() -> Image.Image:
        page.wait_for_timeout(1500)
        return ImageOps.expand(Image.open(BytesIO(page.screenshot())).convert("RGB"), 2, "gray")

    def press(selector: str) -> None:
        page.locator(selector).first.dispatch_event("click")
        page.wait_for_timeout(400)

    page.set_viewport_size({"width": 360, "height": 720})
    page.goto(url)
    begin(page, seed=11, opponents=2, strength="yardstick", has_tutor=True, is_guided=True)
    pictures, rolls = [], 0
    while page.locator(".in-play").count():
        rolls += 1
        if page.locator(".tutor").count():
            pictures[1:] = [shown()] if len(pictures) == 1 else pictures[1:]
            press(".answers button:last-child")
            continue
        if rolls > 3 and not pictures and page.locator(".lit").count():
            pictures.append(shown())
        # The coach's move, and now and then the first box that is lit.
        press("header [aria-label*=coach]")
        hinted = ".lit" if rolls % 6 == 0 else ".lit[data-rank]"
        press(hinted if page.locator(hinted).count() else ".pass")
    for part in (".line-chart", ".mistake"):
        page.locator(part).first.evaluate(
            "part => scrollBy(0, part.getBoundingClientRect().y - 54)"
        )
        pictures.append(shown())
    save("practice.png", pictures, 4, 400)


def screens(folder: Path) -> None:
    crosses = {
        1: crosses_of(red=(2, 4, 5, 8), yellow=(3, 5), green=(12, 10, 9, 7, 6), blue=(11,)),
        2: crosses_of(red=(3, 4), yellow=(2, 4, 6, 7), blue=(12, 10, 8)),
        3: crosses_of(yellow=(2, 3, 5), green=(11, 9), blue=(12, 11, 9, 8), penalties=(1,)),
    }
    to_the_end = crosses_of(red=(9, 12), yellow=(7, 8), green=(4, 2), blue=(9, 8, 6))
    served = Served(folder)
    try:
        with sync_playwright() as playwright, closing(served.phone()) as host:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(device_scale_factor=2, locale="en-US")
            page.goto(served.host_link)
            game = host.start("Ann", "Bo", "Cy")
            for seat, spots in crosses.items():
                for spot in spots:
                    host.tap(game, seat, spot)
            at_the_game = f"{served.url}/#/game/{game['id']}"
            save("phone.png", [screenshot(page, at_the_game, 800, 360)], 1, 1600)
            shown = [screenshot(page, url, 360, 640) for url in (f"{served.url}/#/", at_the_game)]
            for spot in to_the_end:
                host.tap(game, 1, spot)
            host.change("end", game, ended=True)
            shown.append(screenshot(page, at_the_game, 360, 640))
            shown.append(screenshot(page, f"{served.url}/#/print", 360, 640))
            save("screens.png", shown, 4, 400)
            save("print-screen.png", [screenshot(page, page.url, 1120, 530)], 1, 1400)
            practice(browser.new_page(device_scale_factor=2, locale="en-US"), served.url)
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
    leaf, plan = pages(folder, unit)[4], pages(folder, unit, "-key")[1]
    save("handouts.png", [leaf, plan, pages(folder, "handout worksheet --seed 1")[0]], 3, 600)
    screens(folder)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
