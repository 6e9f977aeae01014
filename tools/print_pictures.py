"""Draw the pictures on the page's Print screen again: python -m tools.print_pictures"""

from dataclasses import replace

from PIL import Image, ImageChops, ImageOps

from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.jobs.handouts import print_handout
from qwixx_tools.jobs.orders import HANDOUTS, HandoutKind, HandoutOrder, SheetOrder
from qwixx_tools.jobs.printing import print_sheets
from qwixx_tools.named_bytes import NamedBytes
from qwixx_tools.pdf.images import render_upright
from qwixx_tools.problems import ignore_note
from qwixx_tools.web.app import STATIC

PICTURES = STATIC / "print" / "pictures"
NAMES = (
    "Ann",
    "Bo",
    "Cy",
    "Dagmar",
    "Émile",
    "Fatima",
    "Gus",
    "Hana",
    "Ivo",
    "Jun",
    "Kofi",
    "Lena",
)
TALLIES = {
    "Foxes": dict(enumerate((1, 2, 4, 3, 6, 7, 4, 4, 2, 2, 1), 2)),
    "Owls": dict(enumerate((0, 3, 2, 5, 5, 5, 6, 3, 4, 1, 2), 2)),
}


def picture(file: NamedBytes, page: int = 0) -> Image.Image:
    return render_upright(file.data, page, 150, 10**7)[0]


def sheets(order: SheetOrder) -> list[NamedBytes]:
    _, files = print_sheets(replace(order, paper="a4"), ignore_note)
    return files


def handout(kind: HandoutKind) -> Image.Image:
    order = HandoutOrder(kind, paper="a4", seed=7, players=NAMES, rolls=TALLIES, theme="color")
    files = print_handout(order, ignore_note)
    return picture(files[-1], 3) if kind == "unit" else picture(files[0])


def corner(theme: str) -> Image.Image:
    page = picture(sheets(SheetOrder(theme=theme, per_page=1))[0])
    left, top, right, bottom = ImageChops.invert(page).getbbox()
    width = (right - left) * 0.45
    top += (bottom - top) * 0.12
    return page.crop((left, top, left + width, top + width / 1.5))


def save(name: str, image: Image.Image, width: int = 320) -> None:
    small = ImageOps.contain(image, (width, 2 * width), Image.Resampling.LANCZOS)
    small.save(PICTURES / f"{name}.webp", quality=45, method=6)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    event = SheetOrder(players=NAMES, table_size=4, games=3, title="Club night", seed=1)
    final = SheetOrder(players=NAMES[:4], table_size=4, title="Final", seed=1, per_page=1)
    save("usual", picture(sheets(SheetOrder())[0]), 400)
    save("sheets", picture(sheets(SheetOrder(edition="mixed-colors", players=NAMES[:4]))[0]))
    save("large-print", picture(sheets(SheetOrder(theme="large-print"))[0]))
    save("event", picture(sheets(event)[1]))
    save("going-on", picture(sheets(final)[0]))
    for kind in HANDOUTS:
        save(kind, handout(kind))
    for theme in theme_names():
        save(f"look-{theme}", corner(theme), 180)


if __name__ == "__main__":
    main()
