"""A staged game, and its words over HTTP."""

from tabletop_referee.registry import GAMES
from tabletop_referee.testing.merging import merged
from tests.contract import assert_fits_spec
from tests.playing import as_data, new_state


def scene(game, given=None, *, edits=None, **new):
    """A new game with `given` laid over it. `edits` are laid over the default board, as custom components."""
    if edits:
        boards = GAMES[game].boards
        new["components"] = merged(as_data(boards.components(boards.names[0])), edits)
    return merged(new_state(game, **new), given or {})


def ask(client, route, state, **body):
    response = client.post(f"/v1/games/{state['game']}/{route}", json={"state": state, **body})
    assert response.status_code == 200, response.json
    assert_fits_spec(response)
    return response.json


def said(client, state, player, type, **fields):
    """An action's label and its warning."""
    description = ask(client, "describe", state, action={"player": player, "type": type, **fields})["description"]
    return description["label"], description.get("warning")


def glossary(client, state, player=None):
    guide = ask(client, "guide", state, **{"player": player} if player else {})
    return {entry["term"]: entry for entry in guide["glossary"]}
