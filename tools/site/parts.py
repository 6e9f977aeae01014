"""The Python that the browser runs: a core, and parts that are fetched when they are first used."""

import gzip
import shutil
import tarfile
import zipfile
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from tools.site.downloads import NPM, ROOT, cached, npm_package, program, run, wheel

HERE = Path(__file__).parent


class Part(NamedTuple):
    modules: tuple[str, ...]  # importing one of these fetches the part
    wheels: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()  # JavaScript that stands in for a library


LIBRARIES = Part(
    (),
    (
        *("annotated-types", "charset-normalizer", "pydantic", "pydantic-core", "reportlab"),
        *("typing-extensions", "typing-inspection"),
    ),
)
PARTS = {
    "previews": Part(("pypdfium2",), ("pypdfium2",)),
    "shaping": Part(("bidi", "fontTools", "uharfbuzz"), ("fonttools", "uharfbuzz"), ("bidi",)),
    "workbooks": Part(("python_calamine",), ("python-calamine",)),
    "arrays": Part(("numpy",), ("numpy",)),
    "coach": Part(("qwixx_tools.coach",)),
    "photos": Part(("qwixx_tools.photo", "cv2"), (), ("opencv", "jpeg", "onnx", "onnx_wasm")),
}

# Nothing that runs in a browser imports these.
_UNUSED = (
    *("*.dist-info", "**/*.pyi", "**/*.h", "**/*.a", "**/*.pxd", "**/tests", "**/__pycache__"),
    *(f"qwixx_tools/{name}" for name in ("cli", "desktop", "library.py", "web")),
    *(f"reportlab/{name}" for name in ("fonts", "graphics", "platypus")),
    *(f"numpy/{name}" for name in ("f2py", "testing", "_pyinstaller", "random/_examples")),
    *(f"fontTools/{name}" for name in ("feaLib", "varLib", "otlLib", "subset", "voltLib")),
    *(f"reportlab/pdfbase/{name}" for name in ("_glyphlist.py", "*cid*", "*form.py")),
    *(f"reportlab/lib/{name}" for name in ("code*", "corp*", "*nder.py", "*Date.py", "pdfen*")),
    *(f"reportlab/lib/{name}" for name in ("random*", "test*", "valid*", "*xml*", "yaml*")),
    *(f"pydantic/{name}" for name in ("v1", "mypy.py", "color.py", "networks.py", "experimental")),
    *("charset_normalizer/cli", "charset_normalizer/*.so", "pypdfium2_cli"),
)
_UNUSED_IN_THE_STANDARD_LIBRARY = (
    *("_pyrepl", "multiprocessing", "unittest", "xmlrpc", "wsgiref", "dbm", "pdb.py", "doctest.py"),
    *("_pydecimal.py", "_pydatetime.py", "_pyio.py", "pickletools.py", "imaplib.py", "mailbox.py"),
    *("smtplib.py", "ftplib.py", "optparse.py", "pydoc.py", "tarfile.py", "http/cookiejar.py"),
    *("http/server.py", "logging/handlers.py", "logging/config.py", "xml/dom", "xml/sax"),
    *("bdb.py", "configparser.py", "plistlib.py", "pstats.py", "trace.py", "html"),
    *("profile.py", "cProfile.py", "cmd.py", "poplib.py", "modulefinder.py", "pyclbr.py"),
    *("wave.py", "asyncio/windows_*", "asyncio/proactor_events.py", "asyncio/tools.py"),
    *("http", "urllib/request.py", "urllib/robotparser.py", "socketserver.py", "email/mime"),
    *("email/_header_value_parser.py", "email/headerregistry.py", "concurrent/futures/process.py"),
    *(f"encodings/{name}" for name in ("cp[0-35-9]*", "cp10*", "cp11*", "iso*", "mac_*", "koi*")),
)


def archives(scratch: Path) -> dict[str, bytes]:
    """Of the standard library, the other libraries, our package and each part."""
    core = scratch / "core"
    shutil.copytree(HERE / "python", core)
    shutil.copytree(ROOT / "qwixx_tools", core / "qwixx_tools")
    shutil.copytree(ROOT / "templates", core / "qwixx_tools/templates")
    shutil.copytree(HERE / "words", core / "qwixx_tools/templates/site")
    for name, part in {"libraries": LIBRARIES, **PARTS}.items():
        folder = scratch / name
        for library in part.wheels:
            shutil.copytree(wheel(library), folder, dirs_exist_ok=True)
        for module in part.modules:
            for path in core.glob(f"{module.replace('.', '/')}*"):
                target = folder / path.relative_to(core)
                target.parent.mkdir(parents=True, exist_ok=True)
                path.rename(target)
    with zipfile.ZipFile(npm_package("pyodide") / "python_stdlib.zip") as archive:
        archive.extractall(scratch / "standard")
    return {folder.name: _packed(folder) for folder in sorted(scratch.iterdir())}


def _packed(folder: Path) -> bytes:
    """Compiling takes a while, so what has not changed comes from the cache."""
    is_standard = folder.name == "standard"
    _remove(folder, _UNUSED_IN_THE_STANDARD_LIBRARY if is_standard else _UNUSED)
    compiler = HERE / "compile.js"
    digest = sha256(_tar(folder) + compiler.read_bytes() + NPM["pyodide"].encode()).hexdigest()

    def pack(scratch: Path) -> Path:
        # Bytecode starts several times faster, and only the Python that runs it can make it.
        # NumPy reads its own docstrings, and the others can do without theirs.
        optimize = "0" if folder.name == "arrays" else "2"
        run(program("node"), compiler, npm_package("pyodide"), folder, optimize, cwd=scratch)
        archive = _zip(folder) if is_standard else _tar(folder)
        (scratch / "packed").write_bytes(gzip.compress(archive, mtime=0))
        return scratch / "packed"

    return cached(f"{folder.name}-{digest[:16]}", pack).read_bytes()


def _remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _files_in(folder: Path) -> list[tuple[str, bytes]]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [(path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths]


def _tar(folder: Path) -> bytes:
    buffer = BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in _files_in(folder):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, BytesIO(data))
    return buffer.getvalue()


def _zip(folder: Path) -> bytes:
    """Not compressed file by file, as it packs better as a whole."""
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in _files_in(folder):
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()
