"""The manual's examples run as written, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest

from qwixx_tools.words.locales import load_locale
from tests.helpers import ROOT, run, write

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page):
    for kind, file, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            write(file, body)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0)
            assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0
        elif kind == "console":
            for step in re.split(r"^\$ qwixx-tools ", body, flags=re.MULTILINE)[1:]:
                command, _, expected = step.partition("\n")
                result = run(shlex.split(command))
                printed = result.stdout.replace("\\", "/")
                matches = doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS)
                assert matches, result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text(encoding="utf-8")):
        if link.startswith("https://"):
            continue
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text(encoding="utf-8").lower()


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", PAGES[0].read_text(encoding="utf-8"), re.M)
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8").splitlines()


def test_every_finding_is_documented():
    lines = re.findall(r"(?m)^\| (`.*`) \| [ew]", (ROOT / "docs/results.md").read_text("utf-8"))
    documented = re.findall("[a-z-]+", " ".join(lines))
    assert {*documented, "casual", "other_edition"} == set(load_locale().phrases["findings"])
