"""The request log and the metrics, in one process."""

import json
import logging
import re
from time import perf_counter

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tabletop_referee.api.app import create_app
from tabletop_referee.logs import JsonHandler
from tabletop_referee.settings import Settings
from tests.sessions.tables import Table, ok

SECRET = "s3cr3t"


@pytest.fixture
def log_lines(caplog, capsys):
    caplog.set_level(logging.INFO)
    return lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]


def test_a_request_logs_one_line_with_its_id_and_none_of_its_content(log_lines):
    headers = {"Authorization": f"Bearer {SECRET}", "X-API-Key": SECRET}
    client = create_app(Settings()).test_client()
    reply = client.post(f"/v1/games/CandyLand/new?token={SECRET}", json={"seed": SECRET}, headers=headers)
    client.get(f"/{SECRET}")
    client.get(f"/v1/games/{SECRET}/rules")
    lines = log_lines()
    assert [(line["method"], line["route"], line["status"]) for line in lines] == [
        ("POST", "/v1/games/candyland/new", 403),
        ("GET", "unmatched", 404),
        ("GET", "/v1/games/<game>/rules", 404),
    ]
    assert lines[0]["request_id"] == reply.headers["X-Request-Id"] != lines[1]["request_id"]
    assert SECRET not in str(lines)


def test_a_wait_for_a_step_is_no_part_of_a_request_s_time(session_client, log_lines):
    table = Table(session_client, "candyland")
    began = perf_counter()
    ok(table.get("?after=0&wait=1"))
    elapsed_ms = (perf_counter() - began) * 1000
    table.current()
    waited, following = (line["ms"] for line in log_lines()[-2:])
    assert 0 < waited < elapsed_ms - 500
    assert following > 0


def test_a_callers_id_is_kept_only_if_it_is_plain():
    client = create_app(Settings()).test_client()
    ids = [
        client.get("/healthz", headers={"X-Request-Id": given}).headers["X-Request-Id"]
        for given in ("turn-7.a_b", 'a"}{"level":"error', "a" * 65)
    ]
    assert ids[0] == "turn-7.a_b"
    assert all(re.fullmatch("[0-9a-f]{16}", made) for made in ids[1:])


@pytest.mark.parametrize(
    ("proxies", "client"), [(0, "127.0.0.1"), (1, "192.0.2.2"), (2, "192.0.2.1"), (3, "127.0.0.1")]
)
def test_only_our_own_proxies_are_believed(log_lines, proxies, client):
    app = create_app(Settings(proxies=proxies))
    app.test_client().get("/healthz", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})
    assert log_lines()[0]["client"] == client


def test_a_failure_is_logged_with_its_place_and_id_but_not_its_text(log_lines, monkeypatch):
    app = create_app(Settings())

    @app.get("/bug")
    def bug():
        raise KeyError(SECRET)

    monkeypatch.setattr(logging.root, "handlers", [JsonHandler()])
    reply = app.test_client().get("/bug")
    line, of_the_request = log_lines()
    assert (line["error"], line["request_id"]) == ("KeyError", reply.headers["X-Request-Id"])
    assert line["trace"][-1].endswith(" in bug")
    assert SECRET not in str([line, of_the_request, reply.text])


def test_metrics_count_requests_under_labels_that_callers_cannot_multiply():
    client = create_app(Settings()).test_client()
    for n in range(3):
        client.post("/v1/games/candyland/new")
        client.post(f"/v1/games/game-{n}/new")
        client.open(f"/path-{n}", method=f"METHOD{n}")
    samples = [
        each for family in text_string_to_metric_families(client.get("/metrics").text) for each in family.samples
    ]
    counts = {tuple(each.labels.values()): each.value for each in samples if each.name == "referee_requests_total"}
    assert counts == {
        ("POST", "/v1/games/candyland/new", "200"): 3,
        ("POST", "/v1/games/<game>/new", "404"): 3,
        ("other", "unmatched", "404"): 3,
    }
    assert [each.value for each in samples if each.name == "referee_request_seconds_count"] == [3, 3, 3]
