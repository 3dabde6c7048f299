"""What the manual links to or names is there."""

import re
from dataclasses import fields

import pytest
from click.testing import CliRunner

from tabletop_referee import Game
from tabletop_referee.cli.main import main
from tests.docs.pages import PAGES, inline_code, text_of

MANUAL = [page for page in PAGES if page.name != "CHANGELOG.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_command_in_a_sentence_exists_with_its_flags(page):
    for program, *words in filter(None, map(str.split, inline_code(page))):
        if program == "make" and words:
            assert f"\n{words[0]}:" in text_of("Makefile")
        elif program == "referee" and words:
            usage = CliRunner().invoke(main, [*words[: 2 if words[0] == "sessions" else 1], "--help"])
            assert usage.exit_code == 0, words
            assert {word for word in words if word.startswith("--")} <= set(re.findall(r"--[\w-]+", usage.output))


def test_the_kit_has_each_argument_of_a_game_on_its_page():
    named = set(re.findall(r"\w+", " ".join(inline_code("docs/kit.md"))))
    assert {field.name for field in fields(Game) if field.init} - named <= {"picture"}
