"""What holds for the picture of any registered game."""

from itertools import islice

import pytest

from scripts.pictures import IMAGES
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.registry import GAMES
from tests.pictures.reading import assert_fit_for_a_page, cells, drawn, parsed, pieces, words
from tests.playing import as_data, new_state, playout, started, variations

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

ODD_NAMES = [
    "<img src=x onerror=alert(1)>",
    "\"'></text></svg><script>alert(1)",
    "]]>&amp;&#0;<!--\N{RIGHT-TO-LEFT MARK}",
    "\N{HAMSTER FACE}" * 40,
]
CELL_FIELDS = ("to", "at", "where", "egg")
PIECE_FIELDS = ("unit", "figure", "piece", "object", "kind", "character", "target", "card")


def render(client, game, state, **more):
    return client.post(f"/v1/games/{game.id}/render", json={"state": as_data(state)} | more)


@every_game
def test_every_variation_is_fit_for_a_page(game):
    for name, body in variations(game).items():
        *_, last = playout(game, body, seed=name, steps=8)
        assert_fit_for_a_page(drawn(game, last.position, last.position.state.players[-1]), game)


@pytest.mark.slow
@every_game
def test_whole_games_are_fit_for_a_page(game):
    for name, body in variations(game).items():
        for turn, step in enumerate(islice(playout(game, body, seed=name, steps=300, skill=0.6), 0, None, 15)):
            viewers = [None, *step.position.state.players]
            assert_fit_for_a_page(drawn(game, step.position, viewers[turn % len(viewers)]), game)


@every_game
def test_whatever_an_action_names_can_be_clicked(game):
    checked = 0
    for step in islice(playout(game, steps=80, skill=0.5), 0, None, 8):
        for player in step.position.to_act:
            root, legal = drawn(game, step.position, player), LegalActions(game, step.position, player)
            places, things = {node.get("data-cell") for node in cells(root)}, set(pieces(root))
            for action in (as_data(action) for kind in legal.types for action in islice(legal.named(kind), 200)):
                # A gift goes `to` a character.
                assert {str(action[field]) for field in CELL_FIELDS if field in action} <= places | things
                assert {str(action[field]) for field in PIECE_FIELDS if field in action} <= things
                checked += 1
    assert checked


@every_game
def test_a_finished_game_names_its_winners(game):
    *_, last = playout(game, skill=1)
    assert last.position.finished
    root = drawn(game, last.position)
    assert_fit_for_a_page(root, game)
    (status,) = (said for said in words(root) if said.startswith("Game over"))
    assert [player for player in last.position.state.players if player in status.split()] == last.position.winners
    assert "to act" not in words(root)


@every_game
def test_odd_names_stay_text(game, client):
    *_, last = playout(game, {"players": ODD_NAMES}, steps=12)
    for player in ODD_NAMES:
        reply = render(client, game, last.position.state, player=player)
        root = parsed(reply.data)
        assert_fit_for_a_page(root, game)
        assert player in root.findtext("desc")
        assert {node.get("data-player") for node in pieces(root).values()} - {None} == set(ODD_NAMES)
        assert "<img" not in reply.text
        assert "<script" not in reply.text


@every_game
def test_the_reply_is_an_svg_that_may_do_nothing(game, client):
    reply = render(client, game, started(game).position.state)
    assert reply.status_code == 200
    assert reply.content_type == "image/svg+xml; charset=utf-8"
    assert reply.headers["Content-Security-Policy"] == "default-src 'none'; sandbox"
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert "Spectator's view" in words(parsed(reply.data))


@every_game
def test_the_docs_have_a_picture(game):
    assert_fit_for_a_page(parsed((IMAGES / f"{game.id}.svg").read_bytes()), game)


@every_game
def test_a_stranger_is_refused_as_by_view(game, client):
    body = {"state": new_state(game.id), "player": "stranger"}
    picture, view = (client.post(f"/v1/games/{game.id}/{route}", json=body) for route in ("render", "view"))
    assert 400 <= picture.status_code == view.status_code
    assert picture.json["detail"] == view.json["detail"]


@every_game
def test_a_game_is_drawn_after_each_resignation(game, client):
    *_, last = playout(game, {"players": list("abcd")}, steps=9)
    result = {"state": as_data(last.position.state), "finished": False}
    for player in "bad":
        if not result["finished"]:
            body = {"state": result["state"], "action": {"player": player, "type": "resign"}, "include": ["pieces"]}
            result = client.post(f"/v1/games/{game.id}/adjudicate", json=body).json
            root = parsed(render(client, game, result["state"], player=player).data)
            assert_fit_for_a_page(root, game)
            assert any(said.startswith("Game over") for said in words(root)) == result["finished"]
            # Pieces that pass to an ally stay on the board under that ally's name.
            assert "resigned" in map(str.lower, words(root)) or player not in words(root) or result["finished"]
