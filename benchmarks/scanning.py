"""The time to read a 12 MP photo of four sheets or four pads, against only finding markers."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.harness import measure, show_ratio, tool
from qwixx_tools import load_edition
from tools.simulation.brush import font_families
from tools.simulation.pads import draw_pad
from tools.simulation.scenes import scene, table_with


def run(folder: Path) -> None:
    pixels, _ = scene(np.random.default_rng(1), "page", size=(4000, 3000), thumb=0)
    Image.fromarray(pixels).save(folder / "page.jpg", quality=90)
    chance = np.random.default_rng(1)
    pad = draw_pad(load_edition("classic"), chance, font_families(for_training=False))
    pixels, _ = table_with([pad] * 4, chance, size=(4000, 3000), thumb=0)
    Image.fromarray(pixels).save(folder / "pads.jpg", quality=90)
    baseline = [sys.executable, str(Path(__file__).with_name("markers_only.py")), "page.jpg"]
    markers, scan, pads = measure(
        folder, 11, baseline, tool("scan page.jpg"), tool("scan pads.jpg")
    )
    show_ratio("Scan 12 MP / only finding the markers", scan, markers, 2)
    show_ratio("Scan four pads / four of our sheets", pads, scan, 2)
