"""Plays every game through the client that openapi-python-client makes: with states, as a host, and from the seats.

It uses only what the first release had, so that a client made from any release's spec can run it.
"""

import sys
from importlib import import_module

from referee_client import AuthenticatedClient, Client, models

URL, *GAMES = sys.argv[1:]
ANYONE = Client(URL, raise_on_unexpected_status=True)


def bearing(token):
    return AuthenticatedClient(URL, token, raise_on_unexpected_status=True)


def call(tag, operation, client, **arguments):
    reply = import_module(f"referee_client.api.{tag}.{operation}").sync(client=client, **arguments)
    assert not isinstance(reply, models.Problem), reply
    return reply


def post(game, route, model, client, **fields):
    return call(game, f"{game}_{route}", client, body=getattr(models, game.capitalize() + model)(**fields))


def move(game, client, player, held, **chance):
    action = post(game, "suggest", "SuggestQuery", client, player=player, seed="bot", **held).action
    include = [getattr(models, f"{game.capitalize()}AdjudicateRequestIncludeItem")("views")]
    return post(game, "adjudicate", "AdjudicateRequest", client, action=action, include=include, **held, **chance)


def with_states(game):
    result = post(game, "new", "NewRequest", ANYONE, seed="play")
    while not result.finished:
        result = move(game, ANYONE, result.to_act[0], {"state": result.state}, seed="play")
    assert "Game over" in post(game, "render", "RenderQuery", ANYONE, state=result.state)
    assert call(game, f"{game}_rules", ANYONE).rules


def in_a_session(game):
    """The host and the seats take turns to make the call."""
    opened = call("sessions", "open_session", ANYONE, body=models.SessionRequest(seed="play"))
    host, session = bearing(opened.host_token), opened.session.id
    result = post(game, "new", "NewRequest", host, session=session)
    seats = {seat.player: bearing(seat.token) for seat in result.seats}
    state_model = type(result.state)
    while not result.finished:
        player, is_host = result.to_act[0], result.session.step % 4 < 2
        client = host if is_host else seats[player]
        if is_host:
            state = result.state or state_model.from_dict(
                call("sessions", "get_session", host, id=session).state.to_dict()
            )
            held = {"state": state}
        else:
            held = {"step": result.session.step}
        result = move(game, client, player, held | {"session": session})
    receipt = models.Receipt.from_dict(result.session.to_dict())
    call("sessions", "close_session", host, id=session)
    assert call("sessions", "get_log", host, id=session).entries
    export = models.VerifyRequest.from_dict(call("sessions", "export_session", host, id=session).to_dict())
    for proof in (export.receipt, receipt):
        export.receipt = proof
        finding = call("sessions", "verify", ANYONE, body=export)
        assert finding.valid and finding.finished, finding


assert {entry.id for entry in call("service", "list_games", ANYONE).games} >= set(GAMES)
for name in GAMES:
    with_states(name)
    in_a_session(name)
    print(name)
