"""The scripts ask for their words by key, and a wrong key would show as nothing."""

import re

from qwixx_tools.web.app import STATIC


def test_every_phrase_that_a_script_names_is_sent(served):
    words = served.phone().ask("setup")["words"]
    sent = {f"{section}.{key}" for section in words for key in words[section]}
    scripts = "".join(file.read_text(encoding="utf-8") for file in STATIC.rglob("*.js"))
    keys = re.findall(r'(?:\bsay\(|bound\(choices, "\w+", )"([\w.-]+)"', scripts)
    assert len(keys) > 100
    assert {key if "." in key else f"page.{key}" for key in keys} - sent == set()
