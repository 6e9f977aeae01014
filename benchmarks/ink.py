"""Ink and contrast of each theme, on rendered sheets."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageChops

from benchmarks.harness import show
from qwixx_tools import print_sheets
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.catalog.themes import load_theme, theme_names
from qwixx_tools.layout.theme import WHITE, contrast


def darkness(folder: Path, theme: str, edition: str = "classic") -> float:
    """Mean darkness in percent, over the sheet without its margins."""
    (file,) = print_sheets(folder / "sheet.png", theme=theme, edition=edition, dpi=300).files
    with Image.open(file) as image:
        sheet = image.crop(ImageChops.invert(image).getbbox()).convert("L")
    return float(100 - np.asarray(sheet).mean() / 2.55)


def run(folder: Path) -> None:
    for name in theme_names():
        least = min(contrast(palette.digit, WHITE) for palette in load_theme(name).rows.values())
        print(f"{name:12} darkness {darkness(folder, name):4.1f}%, digits' contrast {least:.1f}:1")
    darkest = max(darkness(folder, "low-ink", edition) for edition in edition_names())
    show("Darkest edition in low-ink", darkest, 8, "%")
