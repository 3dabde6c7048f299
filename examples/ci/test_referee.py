"""Contract tests in pytest. The `referee` fixture comes with the tabletop-referee package."""


def test_a_shot_from_out_of_range_is_refused(referee):
    state = referee.post("/v1/games/chopper/new").body["state"]
    reply = referee.post("/v1/games/chopper/check", {"state": state, "action": {"player": "blue", "type": "shoot"}})
    assert (reply.status, reply.body["rule"]) == (409, "chopper.ranged.range")


def test_a_session_logs_its_steps(referee):
    opened = referee.post("/v1/sessions").body
    session, token = opened["session"]["id"], opened["host_token"]
    referee.post("/v1/games/candyland/new", {"session": session}, token)
    log = referee.get(f"/v1/sessions/{session}/log", token).body
    assert [entry["kind"] for entry in log["entries"]] == ["new"]
