"""python -m benchmarks [NAME...]"""

import sys
from compileall import compile_dir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import qwixx_tools

NAMES = (
    *("printing", "scoring", "teaching", "scanning", "serving", "site", "ink"),
    *("accuracy", "naming", "advising", "winning", "simulating", "reviewing"),
)


def main(names: list[str]) -> None:
    if not set(names) <= set(NAMES):
        sys.exit(f"Choose from: {', '.join(NAMES)}")
    # An installed package has its bytecode, as the baselines' libraries do.
    compile_dir(Path(qwixx_tools.__file__).parent, quiet=1)
    for name in names or NAMES:
        with TemporaryDirectory() as folder:
            import_module(f"benchmarks.{name}").run(Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
