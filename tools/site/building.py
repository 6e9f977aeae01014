"""Putting the site together.

Every file but the few at the top has its content's hash in its path. So a browser never mixes two
versions, and keeps what an update did not change.
"""

import gzip
import json
import shutil
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.site import first_screen, licenses, parts
from tools.site.downloads import ROOT, npm_package

Files = dict[str, bytes]

_SERVICE_WORKER = "service_worker.js"
_CONTENTS = "site-files.txt"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_SCRIPTS = {
    "opencv": ("@techstark/opencv-js", "dist/opencv.js"),
    "jpeg": ("jpeg-js", "lib/encoder.js"),
    "onnx": ("onnxruntime-web", "dist/ort-wasm-simd-threaded.mjs"),
    "onnx_wasm": ("onnxruntime-web", "dist/ort-wasm-simd-threaded.wasm"),
    "bidi": ("bidi-js", "dist/bidi.min.js"),
}


def is_replaceable(folder: Path) -> bool:
    if not folder.exists():
        return True
    return folder.is_dir() and (not any(folder.iterdir()) or (folder / _CONTENTS).exists())


def build(folder: Path, url: str) -> None:
    site: Files = {}

    def add(name: str, files: Mapping[str, bytes]) -> str:
        """Under a folder that is named for them."""
        digest = sha256(b"".join(path.encode() + data for path, data in sorted(files.items())))
        top = f"{name}-{digest.hexdigest()[:10]}"
        site.update({f"{top}/{path}": data for path, data in files.items()})
        return top

    pyodide = npm_package("pyodide")
    runtime = add("pyodide", {name: (pyodide / name).read_bytes() for name in _RUNTIME})
    with TemporaryDirectory() as scratch:
        archives = parts.archives(Path(scratch))
    addresses, on_use = {}, set[str]()
    for name, archive in archives.items():
        scripts = parts.PARTS[name].scripts if name in parts.PARTS else ()
        # Compressed here, as not every host does that.
        files = {"python.bin": archive} | {f"{one}.bin": _script(one) for one in scripts}
        top = add(name, files)
        addresses[name] = {
            "folder": top,
            "scripts": scripts,
            "bytes": sum(map(len, files.values())),
        }
        if name in parts.PARTS:
            on_use.update(f"{top}/{path}" for path in files)
    sheets = add("sheets", first_screen.ready_made())
    facts = {
        "runtime": runtime,
        "lock": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "archives": addresses,
        "modules": {one: name for name, part in parts.PARTS.items() for one in part.modules},
        "sheets": sheets,
        "on_use": {path: len(site[path]) for path in sorted(on_use)},
    }
    app = add("app", _page() | {"static/site/facts.js": _module(facts)})
    site |= first_screen.top_files(app, sheets, url)
    site["licenses.txt"] = licenses.all_licenses().encode()
    site[_SERVICE_WORKER] = _service_worker(site, on_use)
    _write(folder, site)


def _script(name: str) -> bytes:
    package, path = _SCRIPTS[name]
    return gzip.compress((npm_package(package) / path).read_bytes(), 6, mtime=0)


def _module(value: object) -> bytes:
    return f"export default {json.dumps(value)};\n".encode()


def _page() -> Files:
    """The page of `serve`, with the site's own files laid over it."""
    files: Files = {}
    for source in (ROOT / "qwixx_tools/web/static", parts.HERE / "static"):
        for path in source.rglob("*"):
            if path.is_file() and path.suffix not in (".ts", ".html"):
                files[f"static/{path.relative_to(source).as_posix()}"] = path.read_bytes()
    # The same typeface, at a quarter of the size.
    for weight in ("Regular", "Bold"):
        name = f"SourceSans3-{weight}.ttf.woff2"
        files[f"fonts/{name}"] = (npm_package("source-sans") / "WOFF2/TTF" / name).read_bytes()
    tokens = "static/ui/tokens.css"
    files[tokens] = files[tokens].replace(b'.ttf"', b'.ttf.woff2"')
    return files | first_screen.setups()


def _service_worker(site: Files, on_use: set[str]) -> bytes:
    version = sha256(b"".join(data for _, data in sorted(site.items()))).hexdigest()[:10]
    # No visitor needs these without a network, and they would hold up the first PDF.
    always = site.keys() - on_use - {"licenses.txt", "sheet.png"}
    lists = {"version": version, "always": sorted(always), "onUse": sorted(on_use)}
    script = (parts.HERE / _SERVICE_WORKER).read_text(encoding="utf-8")
    return f"const SITE = {json.dumps(lists)};\n\n{script}".encode()


def _write(folder: Path, site: Files) -> None:
    """Of an earlier site, only its own files go. A CNAME or a repository beside them stays."""
    listed = folder / _CONTENTS
    for name in listed.read_text(encoding="utf-8").split() if listed.exists() else ():
        earlier = folder / Path(name).name
        if earlier.is_dir():
            shutil.rmtree(earlier)
        else:
            earlier.unlink(missing_ok=True)
    folder.mkdir(parents=True, exist_ok=True)
    listed.write_text("\n".join(sorted({path.partition("/")[0] for path in site})), "utf-8")
    for path, data in site.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
