"""The static site in Chromium, against a bare start of Pyodide and against `scan`."""

import shutil
import time
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.harness import measure, show, tool
from qwixx_tools import load_edition
from tools.simulation.brush import font_families
from tools.simulation.pads import draw_pad
from tools.simulation.scenes import table_with
from tools.site.building import build
from tools.site.downloads import npm_package
from tools.site.hosting import Host

ROUNDS = 5

_BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));
"""
_BARE_PAGE = """<!doctype html><script>
new Worker("worker.js", { type: "module" }).onmessage = () => document.write("<p>ready</p>");
</script>"""


def _bare_start(browser: Browser, host: Host) -> float:
    with browser.new_context() as context:
        page, start = context.new_page(), time.perf_counter()
        page.goto(host.url)
        page.wait_for_selector("p")
        return time.perf_counter() - start


def _first_pdf(browser: Browser, host: Host) -> tuple[float, float, float]:
    """Its seconds, the megabytes that it needs, and those that the preview beside it adds."""
    host.sent.clear()
    with browser.new_context() as context:
        page, start = context.new_page(), time.perf_counter()
        page.goto(f"{host.url}#/print/sheets")
        page.locator("[name=players]").fill("Ann, Bo")
        with page.expect_download(timeout=120_000):
            page.locator(".actions .primary").press("Enter")
        seconds, sent = time.perf_counter() - start, dict(host.sent)
    preview = sum(size for path, size in sent.items() if path.startswith("previews"))
    return seconds, (sum(sent.values()) - preview) / 1e6, preview / 1e6


def _photo_times(browser: Browser, host: Host, photo: Path) -> list[float]:
    """The first includes fetching and starting the reader."""
    times = []
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}#/paper")
        page.wait_for_selector("[data-spot]")
        for _ in range(ROUNDS):
            start = time.perf_counter()
            page.locator("input[type=file]").first.set_input_files(photo)
            expect(page.get_by_text("Reading the photo")).to_be_visible()
            page.get_by_text("Sheets read: 4").wait_for(timeout=120_000)
            times.append(time.perf_counter() - start)
    return times


def run(folder: Path) -> None:
    build(folder / "site", "")
    shutil.copytree(npm_package("pyodide"), folder / "bare")
    (folder / "bare/worker.js").write_text(_BARE_WORKER, encoding="utf-8")
    (folder / "bare/index.html").write_text(_BARE_PAGE, encoding="utf-8")
    chance = np.random.default_rng(1)
    pad = draw_pad(load_edition("classic"), chance, font_families(for_training=False))
    pixels, _ = table_with([pad] * 4, chance, size=(4000, 3000), thumb=0)
    Image.fromarray(pixels).save(folder / "pads.jpg", quality=90)

    with (
        sync_playwright() as playwright,
        Host(folder / "site") as site,
        Host(folder / "bare") as bare,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rounds = [
            (_bare_start(browser, bare), *_first_pdf(browser, site)) for _ in range(ROUNDS + 1)
        ]
        first_photo, *photos = _photo_times(browser, site, folder / "pads.jpg")
    # The first round only fills the hosts' caches.
    start, pdf, needed, preview = map(median, zip(*rounds[1:], strict=True))
    show(
        "The first named PDF / a bare Pyodide",
        pdf / start,
        1.5,
        "x",
        f"{pdf:.1f} s against {start:.1f} s",
    )
    show("Fetched for it", needed, 10, "MB", f"and {preview:.1f} MB for its preview")
    (scan,) = measure(folder, 5, tool("scan pads.jpg"))
    detail = (
        f"{median(photos):.1f} s against {scan.seconds:.1f} s. The first took {first_photo:.1f} s"
    )
    show("A 12 MP photo of four pads / scan", median(photos) / scan.seconds, 6, "x", detail)
