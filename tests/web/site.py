"""The static site, built once for all the tests."""

import subprocess
import sys
from base64 import b64decode, b64encode

from filelock import FileLock

from tests.helpers import ROOT

# The site says once where games are kept, which only its own tests wait for.
TOLD_OF_THE_STORE = """try { localStorage.setItem("told of the store", "true"); } catch {}"""

_ASK = """async ([command, body, upload]) => {
  const start = document.querySelector("script[src$='start.js']").src;
  const { ask, SLOW } = await import(new URL("app/server.js", start));
  const codes = Uint8Array.from(atob(upload), (letter) => letter.charCodeAt(0));
  const file = upload && new Blob([codes]);
  try {
    const answer = await ask(command, body, { upload: file, patience: SLOW });
    if (!answer.blob) return answer;
    const bytes = new Uint8Array(await answer.blob.arrayBuffer());
    return { content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  } catch ({ code, message }) {
    return { code, message };
  }
}"""


def built_site(tmp_path_factory):
    shared = tmp_path_factory.getbasetemp()
    if shared.name.startswith("popen-"):
        shared = shared.parent
    with FileLock(shared / "site.lock"):
        if not (shared / "site").exists():
            subprocess.run(
                [sys.executable, "-m", "tools.site", shared / "site"], cwd=ROOT, check=True
            )
    return shared / "site"


def ask(page, command, /, upload=b"", **body):
    """As the page would. A file comes as its bytes."""
    answer = page.evaluate(_ASK, [command, body, b64encode(upload).decode()])
    return b64decode(answer["content"]) if "content" in answer else answer
