"""`referee verify`, and the verifier in examples/ that uses none of our code."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tabletop_referee.cli.main import main
from tests.servers import ROOT
from tests.sessions.tables import HOST, Table, ok
from tests.sessions.test_verifying import rechained


@pytest.fixture(scope="module")
def played(session_client):
    table = Table(session_client, "candyland", seed="sé€d", client_seed='"ü"\n', players=["zoë"], setup={})
    results = table.play()
    return json.dumps(table.export()), results[1]


@pytest.fixture
def export(played):
    return json.loads(played[0])


@pytest.fixture
def saved(tmp_path):
    def save(name, data, encoding="utf-8"):
        (tmp_path / name).write_text(json.dumps(data, indent=1, ensure_ascii=False), encoding=encoding)
        return str(tmp_path / name)

    return save


def verify(*arguments):
    return CliRunner().invoke(main, ["verify", *arguments])


def outsider(path, script="examples/verify_export.py"):
    command = [sys.executable, "-I", "-S", ROOT / script, path]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("text", "cause"), [("{,}", "line 1 column 2"), ('{"id": "a"}', "lacks the field 'seed'")])
def test_the_outsider_s_script_names_what_it_cannot_read(tmp_path, text, cause):
    (tmp_path / "export.json").write_text(text)
    [said] = outsider(tmp_path / "export.json").stderr.splitlines()
    assert cause in said


def test_a_true_export_exits_with_0_and_says_what_it_does_not_prove(export, saved):
    ran = verify(saved("export", export, "utf-16"))
    assert ran.exit_code == 0
    assert ran.output.splitlines()[1:] == [
        "It was won by zoë.",
        "Standings: 1. zoë.",
        "The host chose the seed, and could foresee every roll.",
        "With no receipt, this shows only that the export agrees with itself.",
    ]


def test_a_receipt_may_be_a_whole_reply_its_session_or_three_fields(export, played, saved):
    reply, path = played[1], saved("export.json", export)
    bare = {name: reply["session"][name] for name in ("commitment", "step", "hash")}
    for receipt in (reply, reply["session"], bare):
        ran = verify(path, "--receipt", saved("receipt.json", receipt))
        assert (ran.exit_code, ran.output.splitlines()[-1]) == (
            0,
            "The receipt vouches for the whole log, which is signed.",
        )
    ran = verify(path, "--receipt", saved("receipt.json", bare | {"step": 1}))
    assert (ran.exit_code, ran.output[:20]) == (1, "NOT VALID at step 1:")


def test_a_file_that_is_no_export_exits_with_2_and_its_place(export, saved, tmp_path):
    (tmp_path / "cut.json").write_text('{\n"version": 1,')
    for arguments, message in (
        ([str(tmp_path / "cut.json")], "cut.json:2: Not valid JSON"),
        ([saved("later.json", export | {"version": 2})], "reads version 1"),
        ([saved("odd.json", export | {"id": True})], "odd.json:3: /id"),
        ([saved("export.json", export), "--receipt", saved("empty.json", {})], "empty.json:1: /commitment"),
        ([str(tmp_path / "none.json")], "does not exist"),
    ):
        ran = verify(*arguments)
        assert (ran.exit_code, message in ran.output) == (2, True), ran.output


def test_an_outsider_arrives_at_the_players_receipt(export, played, saved):
    for data in (export, json.loads(played[0], parse_int=float)):
        ran = outsider(saved("export.json", data))
        assert ran.returncode == 0, ran.stderr
        assert f"step 2 {played[1]['session']['hash']}" in ran.stdout


def test_the_first_releases_verifier_accepts_an_export_with_all_that_has_been_added(session_client, saved, wind):
    opening = {"blind_host": True, "move_seconds": 5}
    table = Table(session_client, "candyland", opening=opening, players=["ann", "bob"], bots=[{"player": "bob"}])
    wind(5)
    table.tokens["ann"] = ok(table.change_seat("ann", player="ann", reissue=True))["token"]
    table.act({"player": "ann", "type": "resign"})
    path = saved("export.json", table.export())
    assert outsider(path, "tests/sessions/samples/verify_export_v1.py").returncode == outsider(path).returncode == 0
    assert verify(path).output.splitlines()[1:6] == [
        "It was won by bob.",
        "It ended by resignation.",
        "Standings: 1. bob, 2. ann.",
        "ann resigned.",
        "Time ran out 1 time.",
    ]


def test_a_resignation_is_put_down_to_whoever_made_it(table, saved):
    table.act({"player": "bob", "type": "resign"}, by=HOST)
    said = verify(saved("export.json", table.export())).output
    assert "The host resigned for bob." in said and "bob resigned" not in said


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda export: export.update(seed="other"), "The seed"),
        (lambda export: export["entries"][2]["rolls"][0].update(number=0), "Step 2: roll 0"),
        (lambda export: export["entries"][3]["events"].pop(), "Step 3: the entry"),
        (lambda export: export["entries"].pop(), "The log breaks off"),
        (lambda export: (export["entries"][1].update(time="2026-01-01T00:00:00Z"), rechained(export)), "The close is"),
        (lambda export: (export["entries"][-1].pop("signature"), rechained(export)), "The close is"),
    ],
)
def test_both_verifiers_catch_a_change(export, saved, change, complaint):
    change(export)
    path = saved("export.json", export)
    ran = outsider(path)
    assert (ran.returncode, ran.stderr.startswith(complaint), verify(path).exit_code) == (1, True, 1)
