"""The suggest route and its bots."""

from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from tabletop_referee.analysis.bots import MOST_CONSIDERED, suggest
from tabletop_referee.analysis.stream import Stream
from tabletop_referee.registry import GAMES
from tabletop_schemas.candyland.actions import Draw, Move
from tests.contract import assert_fits_spec, spec
from tests.playing import as_data, playout, started

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
CANDY_LAND = GAMES["candyland"]


def ask(client, position, **body):
    response = client.post(f"/v1/games/{position.state.game}/suggest", json={"state": as_data(position.state), **body})
    assert_fits_spec(response)
    return response


@every_game
@pytest.mark.parametrize("bot", ["heuristic", "random"])
def test_a_suggestion_is_legal_and_repeats_for_its_seed(client, game, bot):
    for step in list(playout(game, steps=30))[:-1:10]:
        position = step.position
        first, again = (ask(client, position, player=position.to_act[-1], bot=bot, seed="s").json for _ in range(2))
        assert first == again
        assert first["action"]["player"] == position.to_act[-1]
        body = {"state": as_data(position.state), "action": first["action"]}
        verdict = client.post(f"/v1/games/{game.id}/check", json=body)
        assert verdict.json == {"legal": True}


def test_the_default_bot_plays_toward_the_goal(client):
    position = started(CANDY_LAND, {"options": {"direction": "any"}}).position
    position.state.pending = "double-red"
    position.state.deck.remove("double-red")
    near, far = position.board.coloured["red"][:2]

    def stops(**body):
        return {ask(client, position, player="red", seed=str(n), **body).json["action"]["to"] for n in range(12)}

    assert stops() == {far}
    assert stops(bot="random") == {near, far}


def test_a_suggestion_names_the_bot_that_chose_it(client, monkeypatch):
    position = started(CANDY_LAND).position
    assert ask(client, position, player="red").json["bot"] == "heuristic"
    monkeypatch.setattr(CANDY_LAND, "bot", None)
    assert ask(client, position, player="red").json["bot"] == "search"
    monkeypatch.setattr(CANDY_LAND, "has_own_view", True)
    assert ask(client, position, player="red", bot="search").json["bot"] == "random"


def test_a_player_who_is_not_to_act_is_refused_by_the_turn_rule(client):
    for player in ("blue", "stranger"):
        response = ask(client, started(CANDY_LAND).position, player=player)
        assert (response.status_code, response.json["rule"]) == (409, CANDY_LAND.core_rules.turn)


def test_a_finished_game_is_refused_by_the_rule_that_ended_it(client):
    *_, last = playout(CANDY_LAND)
    response = ask(client, last.position, player="red")
    assert (response.status_code, response.json["rule"]) == (409, CANDY_LAND.core_rules.end)


def test_a_misspelt_bot_gets_the_right_name(client):
    response = ask(client, started(CANDY_LAND).position, player="red", bot="randon")
    assert response.status_code == 422
    assert 'Did you mean "random"?' in response.json["detail"]


@pytest.mark.parametrize("route", ["odds", "suggest"])
def test_the_spec_warns_of_the_rate_limit(route):
    assert "429" in spec()["paths"][f"/v1/games/candyland/{route}"]["post"]["responses"]


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.has_secrets], ids=lambda game: game.id)
def test_a_bot_is_shown_its_own_view_and_not_the_state(game):
    position = started(game).position
    player = position.to_act[0]
    sight = suggest(replace(game, bot=lambda sight, choices, rng: sight), position, player, "heuristic", "s")
    assert (sight.player, sight.view) == (player, game.view(position, player))
    assert sight.view != position.state


def test_the_random_bot_picks_a_type_first_and_reads_only_so_far():
    read = Counter()

    def endless(position, player):
        for number in count():
            read["most"] = max(read["most"], number + 1)
            yield Move(player=player, unit=1, to=number)

    rules = CANDY_LAND.action_rules
    game = replace(CANDY_LAND, actions=[rules["draw"], replace(rules["move"], legal=endless, asked=False)])
    picks = [suggest(game, started(game).position, "red", "random", str(seed)) for seed in range(100)]
    assert 35 <= sum(isinstance(pick, Draw) for pick in picks) <= 65
    assert read["most"] == MOST_CONSIDERED


def test_one_seed_does_not_give_the_same_pick_at_every_step():
    game, position = replace(CANDY_LAND, bot=lambda sight, choices, rng: rng.random()), started(CANDY_LAND).position
    first = suggest(game, position, "red", "heuristic", "s")
    position.state.step += 1
    assert suggest(game, position, "red", "heuristic", "s") != first


def test_a_stream_builds_its_picks_on_random_alone():
    class Known(Stream):
        def random(self):
            return numbers.pop(0)

    numbers = [0.5, 0.99, 0.0, 0.7, 0.1, 0.4]
    stream, cards = Known(), ["a", "b", "c"]
    assert (stream.choice("wxyz"), stream.randint(1, 6), stream.randrange(9)) == ("y", 6, 0)
    stream.shuffle(cards)
    assert cards == ["b", "c", "a"]
