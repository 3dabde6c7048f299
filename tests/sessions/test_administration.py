"""`referee sessions`."""

import json

import pytest
from click.testing import CliRunner

from tabletop_referee.cli.main import main
from tabletop_referee.server.embedded_redis import embedded_redis
from tests.servers import redis_binary
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, Table, ok, refusal, worker_on


def run(folder, *arguments):
    return CliRunner().invoke(main, ["sessions", *arguments], env={"REFEREE_DATA_DIR": str(folder)})


@pytest.mark.parametrize("name", ["data", pytest.param("too long for a socket." * 6, marks=pytest.mark.slow)])
def test_an_operator_lists_shows_exports_and_erases_whether_or_not_the_service_runs(tmp_path, name):
    folder = tmp_path / name
    with embedded_redis(redis_binary(), folder) as url:
        client = worker_on(url)
        playing = Table(client, "candyland", seed="a secret", opening={"label": "table 7"}, players=["ann", "bob"])
        playing.act(ANN_DRAWS)
        closed = Table(client, "chopper")
        export = closed.export()

        rows = {line.split()[0]: line.split()[1:] for line in run(folder, "list").output.splitlines()[1:]}
        assert rows[playing.id][:3] + rows[playing.id][4:] == ["candyland", "playing", "1", "table", "7"]
        assert rows[closed.id][:2] == ["chopper", "closed"]
        shown = run(folder, "show", playing.id).output
        assert json.loads(shown).items() >= (playing.current()["session"] | {"players": ["ann", "bob"]}).items()
        assert "a secret" not in shown
        refused = run(folder, "export", playing.id)
        assert (refused.exit_code, "must be closed" in refused.output) == (1, True)

        assert "at step 2" in run(folder, "close", playing.id).output
        assert playing.current()["session"]["seed"] == "a secret"
        finished = Table(client, "candyland", players=["ann", "bob"])
        finished.act({"player": "ann", "type": "resign"})
        assert json.loads(run(folder, "export", finished.id).output) == ok(finished.get("/export"))
        assert run(folder, "erase", finished.id).exit_code == 0

        def is_on_disk():
            return any(playing.id.encode() in path.read_bytes() for path in folder.rglob("appendonly.aof*"))

        assert is_on_disk()
        assert run(folder, "erase", playing.id).exit_code == 0
        for response in (playing.answer(1, BOB_DRAWS), playing.get("/export")):
            assert refusal(response) == (404, "not-found")
    assert not is_on_disk()
    assert [json.loads(line)["id"] for line in run(folder, "list", "--json").output.splitlines()] == [closed.id]
    assert json.loads(run(folder, "export", closed.id).output) == export
    assert run(folder, "erase", playing.id).exit_code == 1


def test_a_folder_without_sessions_is_named_and_not_made(tmp_path):
    ran = run(tmp_path / "none", "list")
    assert (ran.exit_code, "none holds no sessions" in ran.output, list(tmp_path.iterdir())) == (1, True, [])
