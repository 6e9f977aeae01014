"""python -m benchmarks [NAME...]"""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

NAMES = ("printing", "scoring")

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"Choose from: {', '.join(NAMES)}")
    with TemporaryDirectory() as folder:
        import_module(f"benchmarks.{name}").run(Path(folder))
