"""python -m tools.site FOLDER [--url ADDRESS]"""

import argparse
import sys
from pathlib import Path

from tools.site.building import build, is_replaceable


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.site", description="Write the static site.")
    parser.add_argument("folder", type=Path, help="new, empty, or an earlier site")
    parser.add_argument(
        "--url", default="", help="where it will be, for the picture in shared links"
    )
    given = parser.parse_args()
    if not is_replaceable(given.folder):
        sys.exit(f"{given.folder} holds something other than a site. Name a new or empty folder.")
    build(given.folder, given.url)
    print(f"Wrote the site: {given.folder}")


if __name__ == "__main__":
    main()
