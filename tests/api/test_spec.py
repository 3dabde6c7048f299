"""What is generated is committed as it would be generated now, and the spec's examples and links work."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

from scripts.reference import PAGES, page_of
from tabletop_referee.cli.main import main
from tabletop_referee.registry import GAMES
from tests.contract import spec

ROOT = Path(__file__).parents[2]
POSTS = {item["post"]["operationId"]: (path, item["post"]) for path, item in spec()["paths"].items() if "post" in item}


def test_openapi_yaml_is_current(client):
    is_current = YAML(typ="safe").load(ROOT / "openapi.yaml") == client.get("/openapi.json").json
    assert is_current, "Run make spec."


def test_the_case_schema_is_current():
    assert CliRunner().invoke(main, ["spec", "--cases"]).output == (ROOT / "docs/case-file.schema.json").read_text()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_s_page_is_current(game):
    is_current = (PAGES / f"{game.id}.md").read_text() == page_of(game)
    assert is_current, "Run make spec."


def example_of(operation):
    examples = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("examples", {})
    names = [example["$ref"].rpartition("/")[2] for example in examples.values()]
    return spec()["components"]["examples"][names[0]]["value"] if names else None


@pytest.mark.parametrize("name", [name for name, (_, operation) in POSTS.items() if example_of(operation)])
def test_an_example_works(client, name):
    path, operation = POSTS[name]
    response = client.post(path, json=example_of(operation))
    assert response.status_code == 200, response.text


def followed(template, reply):
    if isinstance(template, dict):
        return {key: followed(value, reply) for key, value in template.items()}
    if isinstance(template, list):
        return [followed(value, reply) for value in template]
    if not template.startswith("$response.body#/"):
        return template
    for key in template.split("/")[1:]:
        reply = reply[int(key) if key.isdigit() else key]
    return reply


@pytest.mark.parametrize("game", GAMES)
def test_links_lead_from_new_onward(client, game):
    path, operation = POSTS[f"{game}_new"]
    reply = client.post(path, json=example_of(operation)).json
    for _ in range(2):
        links = operation["responses"]["200"]["links"]
        replies = {
            name: client.post(POSTS[link["operationId"]][0], json=followed(link["x-requestBody"], reply))
            for name, link in links.items()
        }
        assert {response.status_code for response in replies.values()} == {200}
        operation, reply = POSTS[f"{game}_adjudicate"][1], replies["adjudicate"].json
    assert reply["state"]["step"] == 2


def test_the_spec_browser_needs_only_this_service(client):
    with client.get("/docs") as page:
        assets = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.text)
    assert len(assets) == 3
    for asset in assets:
        with client.get(f"/{asset}") as response:
            assert response.status_code == 200
