"""The manual's examples run as they stand, and its links lead somewhere."""

import importlib
import re
import shlex
from pathlib import Path

import pytest

from explorer.cli import COMMANDS
from explorer.cli.app import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "(?:sh|python)")], ids=lambda page: page.name
)
def test_examples_run(page, qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("explorer.ui.app.run_app", lambda source: None)  # it would wait for a user
    if "torch_geometric" in page.read_text(encoding="utf-8"):
        importlib.import_module("tests.pyg")
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("gnn-explorer "):
            assert run(shlex.split(line, comments=True)[1:], COMMANDS) == 0, line
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    for target in re.findall(r"\]\((?!http)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        goal = page.parent / name if name else page
        assert goal.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", goal.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
