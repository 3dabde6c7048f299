"""Plays through the client that openapi-generator makes of openapi.yaml: Get to the Chopper!!! with real dice, then
Xenohunters from the seats of a session."""

import json
import sys

import openapi_client as api


def client(token=None):
    return api.ApiClient(api.Configuration(host=sys.argv[1], access_token=token))


def play_with_dice():
    chopper, thrown = api.ChopperApi(client()), 0
    result = chopper.chopper_new(api.ChopperNewRequest(seed="play"))
    while not result.finished:
        question = api.ChopperSuggestQuery(state=result.state, player=result.to_act[0], seed="play")
        action = chopper.chopper_suggest(question).action
        body = api.ChopperAdjudicateRequest(state=result.state, action=action, rolls=[], include=["actions"])
        while True:
            try:
                result = chopper.chopper_adjudicate(body)
                break
            except api.ApiException as refusal:
                if refusal.data.code != "rolls-needed":
                    raise
                choices, thrown = refusal.data.roll.choices, thrown + 1
                body.rolls.append(api.IntegerOrString(choices[thrown % len(choices)]))
    print("dice:", json.dumps(thrown > 0), result.events[-1].type)

    later = api.ChopperState.from_dict(result.state.to_dict() | {"weather": "rain"})
    print("keeps a later field:", json.dumps("rain" in later.to_json()))


def play_in_session():
    opened = api.SessionsApi(client()).open_session(api.SessionRequest(seed="play"))
    host, session = client(opened.host_token), opened.session.id
    result = api.XenohuntersApi(host).xenohunters_new(api.XenohuntersNewRequest(session=session))
    seats = {seat.player: api.XenohuntersApi(client(seat.token)) for seat in result.seats}
    while not result.finished:
        player = result.to_act[0]
        question = api.XenohuntersSuggestQuery(step=result.session.step, player=player, seed="play")
        body = api.XenohuntersAdjudicateRequest(
            step=result.session.step, action=seats[player].xenohunters_suggest(question).action
        )
        result = seats[player].xenohunters_adjudicate(body)
    sessions = api.SessionsApi(host)
    sessions.close_session(session)
    finding = sessions.verify(api.VerifyRequest.from_dict(sessions.export_session(session).to_dict()))
    print("session:", json.dumps(finding.valid), json.dumps(finding.finished))


play_with_dice()
play_in_session()
