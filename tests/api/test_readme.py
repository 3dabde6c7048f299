"""The README's requests, the example script and the docs' links work as they are written."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.servers import ROOT, referee_server

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.fixture(scope="module")
def service():
    with referee_server() as server:
        yield server


def abridged(reply, like):
    """The reply, without what the README leaves out where it writes `...`."""
    if isinstance(like, list):
        return [abridged(*pair) for pair in zip(reply, like, strict=True)]
    if isinstance(like, dict):
        reply = {key: reply.get(key, "...") for key in like} if "..." in like else reply
        return {key: abridged(value, like.get(key)) for key, value in reply.items()}
    return reply


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_readme_s_requests_get_its_replies(service):
    pairs = re.findall(r"```sh\n([^`]*)```\n```json\n([^`]*)```", PAGES[0].read_text(encoding="utf-8"))
    script = "echo\n".join(command for command, _ in pairs).replace("http://127.0.0.1:8000", service.url)
    replies = map(json.loads, subprocess.check_output(["sh", "-ec", script]).splitlines())
    shown = [json.loads(reply) for _, reply in pairs]
    assert len(shown) == 2
    assert abridged(list(replies), shown) == shown


def test_the_example_plays_two_games_to_their_end(service):
    output = subprocess.check_output([sys.executable, ROOT / "examples/play.py", service.url], text=True)
    assert re.findall(r"^(\w+) ended after", output, re.MULTILINE) == ["candyland", "chopper"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
