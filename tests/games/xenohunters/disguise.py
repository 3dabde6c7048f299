"""Rewrites everything in a state that one seat may not know: hidden places, other hands, and the decks."""

from copy import deepcopy

from tabletop_referee.games.xenohunters.game import GAME
from tabletop_schemas.bridge import load


def disguise(state, player, rng):
    state = deepcopy(state)
    table = load(GAME.models.state, state)
    board = GAME.boards.board(table.board, table.components)
    strangers = _strangers(state, player, board.hunters)
    _move_the_hidden(state, player, strangers, board, sorted(board.walkable(table) & board.layout.station), rng)
    _deal_again(state, strangers, board.cards, rng)
    return state


def _strangers(state, player, hunters):
    """The characters whose places and hands the seat has no right to."""
    characters = state["characters"]
    trusted = {player}
    if state["options"]["team_vision"] == "on" and player is not None:
        xeno_seats = {each["player"] for each in characters if each["id"] not in hunters}
        trusted = xeno_seats if player in xeno_seats else set(state["players"]) - xeno_seats
    return [each for each in characters if each["player"] not in trusted]


def _move_the_hidden(state, player, strangers, board, hideouts, rng):
    own = {each.get("at") for each in state["characters"] if each["player"] == player and each["id"] in board.hunters}
    for character in strangers:
        # Hunters know who shares their square, and so also who does not.
        known = own if character["id"] in board.hunters else ()
        if character["status"] == "hidden" and character["at"] not in known:
            # Half go near the seat's own pieces, where a leak would show.
            anchor = rng.choice([each.get("at") for each in state["characters"] if each["player"] == player] or [None])
            places = [place for place in hideouts if place not in known]
            near = [place for place in places if anchor and board.layout.is_within(anchor, place, 1)]
            character["at"] = rng.choice(near if near and rng.random() < 0.5 else places)


def _deal_again(state, strangers, cards, rng):
    """Only the size of each hand and of each deck is public."""
    unseen = [card.id for card in cards.values() for _ in range(card.copies)]
    for character in state["characters"]:
        for card in () if character in strangers else character.get("hand", ()):
            unseen.remove(card)
    rng.shuffle(unseen)

    def another_like(card):
        return unseen.pop(next(index for index, other in enumerate(unseen) if cards[other].deck == cards[card].deck))

    held = [another_like(card) for character in strangers for card in character.get("hand", ())]
    rng.shuffle(held)
    for character in strangers:
        if "hand" in character:
            character["hand"] = [held.pop() for _ in character["hand"]]
    state["under"] = unseen[: rng.randint(0, len(unseen))]
