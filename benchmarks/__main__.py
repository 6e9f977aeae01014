"""python -m benchmarks [NAME...]"""

import sys
from compileall import compile_dir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import qwixx_tools

NAMES = ("printing", "scoring", "teaching")

# An installed package has its bytecode, as the baselines' libraries do.
compile_dir(Path(qwixx_tools.__file__).parent, quiet=1)
for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"Choose from: {', '.join(NAMES)}")
    with TemporaryDirectory() as folder:
        import_module(f"benchmarks.{name}").run(Path(folder))
