"""The time to read a 12 MP photo of four sheets, against only finding its markers."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.harness import measure, show_ratio, tool
from benchmarks.simulation.scenes import scene


def run(folder: Path) -> None:
    pixels, _ = scene(np.random.default_rng(1), "page", size=(4000, 3000), thumb=0)
    Image.fromarray(pixels).save(folder / "page.jpg", quality=90)
    baseline = [sys.executable, str(Path(__file__).with_name("markers_only.py")), "page.jpg"]
    markers, scan = measure(folder, 11, baseline, tool("scan page.jpg"))
    show_ratio("Scan 12 MP / only finding the markers", scan, markers, 2)
