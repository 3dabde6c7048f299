"""An export of over 1 MiB is judged as a short one is."""

import gzip
import json
from urllib.parse import quote

import pytest

from tests.sessions.tables import HOST, Table, bearer, ok

PADDING = " " * 2**20
FORMS = {
    "plain": str.encode,
    "UTF-16": lambda text: text.encode("utf-16"),
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "percent-encoded": lambda text: quote(text.replace(PADDING, " " * 400_000)).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture(scope="module")
def export(session_client):
    table = Table(session_client, "candyland", players=["Zoë", "bob"])
    table.play(steps=4)
    ok(session_client.post(f"/v1/sessions/{table.id}/close", headers=bearer(table.tokens[HOST])))
    return json.dumps(ok(table.get("/export")), ensure_ascii=False)


def verdict(client, body):
    headers = {"Content-Encoding": "gzip"} if body[:2] == b"\x1f\x8b" else {}
    reply = client.post("/v1/verify", data=body, headers=headers).json
    return {name: reply.get(name) for name in ("valid", "steps", "step", "reason", "code", "pointer", "errors")}


@pytest.mark.parametrize("form", FORMS)
def test_a_long_export_holds_in_every_encoding(client, export, form):
    found = verdict(client, FORMS[form](export + PADDING))
    assert (found["valid"], found["steps"]) == (True, 5)
