"""The runtime and the libraries, fetched with npm and pip, and kept in the user's cache."""

import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

ROOT = Path(__file__).parents[2]

NPM = {
    "pyodide": "314.0.8",
    "@techstark/opencv-js": "5.0.0-release.1",
    "bidi-js": "1.1.0",
    "jpeg-js": "0.4.4",
    "onnxruntime-web": "1.31.1",
    "source-sans": "3.52.0",
}
# What that Pyodide runs.
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        sys.exit(f"Building the site needs Node.js, and {name} was not found.")
    return path


def npm_package(name: str) -> Path:
    def fetch(scratch: Path) -> Path:
        run(program("npm"), "pack", "--silent", f"{name}@{NPM[name]}", cwd=scratch)
        with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
            archive.extractall(scratch, filter="data")
        return scratch / "package"

    return cached(f"npm-{name.replace('/', '-')}-{NPM[name]}", fetch)


def wheel(name: str) -> Path:
    """Unpacked. It has the version that the tests run with, and so prints the same bytes."""
    constraints = (ROOT / "constraints.txt").read_text(encoding="utf-8")
    # Where a library has several, the last is for the newest Python.
    pin = re.findall(rf"(?m)^{name}==\S+", constraints)[-1]

    def fetch(scratch: Path) -> Path:
        target = ["--only-binary=:all:", "--python-version", _PYTHON, "--platform", _PLATFORM]
        run(sys.executable, "-m", "pip", "download", "-q", "--no-deps", *target, pin, cwd=scratch)
        with zipfile.ZipFile(next(scratch.glob("*.whl"))) as archive:
            archive.extractall(scratch / "package")
        return scratch / "package"

    return cached(f"{_PLATFORM}-{pin}", fetch)


def cached(name: str, fetch: Callable[[Path], Path]) -> Path:
    cache = platformdirs.user_cache_path("qwixx-tools", False, ensure_exists=True)
    folder = cache / f"site-{name}"
    if not folder.exists():
        with TemporaryDirectory(dir=cache) as scratch:
            fetch(Path(scratch)).rename(folder)
    return folder


def run(*command: str | Path, cwd: Path) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
