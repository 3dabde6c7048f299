"""What holds of every game's words, wherever play leads."""

import re
from functools import cache
from importlib import import_module
from itertools import islice
from random import Random
from xml.etree import ElementTree

import pytest

from tabletop_referee.drawing.images import image
from tabletop_referee.engine import referee, words
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.registry import GAMES
from tabletop_schemas.bridge import load
from tests.playing import as_data, playout, variations

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

# Fields whose names are also what players call the thing.
ENGLISH = {"to", "at", "piece", "unit", "quadrant", "cleats", "brakes", "quad", "card", "egg", "brood", "where"}
NOT_WORDS = re.compile(r"(?i:\b(true|false|none|null)\b)|[_`{}\[\]=]|DUCTS|  | [,.:]")
DIRECTION = re.compile(r"(north|south)-(east|west)")


def listing(game, position, player, most=150):
    legal = LegalActions(game, position, player)
    return [action for name in legal.types for action in islice(legal.named(name), most)]


@cache
def sample(game):
    """Steps from a few games, with more seats and on other boards and options."""
    bodies = list(variations(game).values())
    bodies = [{}, *Random(game.id).sample(bodies, 2)]
    games = (playout(game, body, seed=f"words {seed}", steps=70, skill=0.6) for seed, body in enumerate(bodies))
    return [step for steps in games for step in steps]


def names_in(value):
    """The ids in an action, which are its lower-case values."""
    if isinstance(value, dict):
        value = [member for field, member in value.items() if field not in ("player", "type", "direction", "kind")]
    if isinstance(value, list):
        return {name for member in value for name in names_in(member)}
    return {value} if isinstance(value, str) and value.islower() else set()


def check_listing(game, position, player, most):
    actions = listing(game, position, player, most)
    descriptions = words.descriptions(game, position, player, actions)
    assert len({each.label for each in descriptions}) == len(actions)
    grouped = [(each.group, each.choice) for each in descriptions if each.group or each.choice]
    assert len(set(grouped)) == len(grouped) and all(group and choice for group, choice in grouped)
    for action, description in zip(as_data(actions), descriptions, strict=True):
        ids = names_in(action) - {*position.state.players, "egg", "seal", "bomb", "stay", "hunters"}
        for text in filter(None, (description.label, description.warning)):
            said = set(re.findall(r"[\w-]+", DIRECTION.sub("", text)))
            assert not NOT_WORDS.search(text), text
            assert not said & (ids | (action.keys() - ENGLISH)), text
            assert not any(re.search(r"[a-z]-", word) for word in said), text
    return {action.__class__ for action in actions}


@every_game
def test_labels_are_in_words_and_tell_actions_apart(game):
    for step in sample(game)[::6]:
        for player in step.position.to_act:
            assert check_listing(game, step.position, player, most=40)


@pytest.mark.slow
@every_game
def test_so_are_whole_listings_under_every_option_and_rules_version(game):
    # A race lists a thousand placements at every step.
    met, every = set(), 15 if game.id == "hirogen" else 3
    for name, body in variations(game).items():
        version = game.rules_versions[len(name) % len(game.rules_versions)]
        for step in playout(game, body | {"rules_version": version}, seed=name, steps=120, skill=0.6):
            guide = words.guide_in_play(game, step.position, None)
            assert guide.status and not NOT_WORDS.search(guide.status)
            for player in (
                step.position.to_act if step.position.state.step % every == 0 or step.position.decision else ()
            ):
                met |= check_listing(game, step.position, player, most=2000)
    assert len(met) >= 0.7 * (len(game.models.actions) - 1)


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.has_secrets], ids=lambda game: game.id)
def test_states_that_a_player_cannot_tell_apart_get_the_same_words(game):
    disguise, rng, twins = import_module(f"tests.games.{game.id}.disguise").disguise, Random(1), 0
    for step in sample(game)[::5]:
        position, state = step.position, as_data(step.position.state)
        for player in position.to_act:
            if (other := disguise(state, player, rng)) != state:
                twin, twins = referee.load_position(game, load(game.models.state, other)), twins + 1
                actions = listing(game, position, player, most=15)
                assert words.descriptions(game, twin, player, actions) == words.descriptions(
                    game, position, player, actions
                )
                assert words.guide_in_play(game, twin, player) == words.guide_in_play(game, position, player)
    assert twins >= 5


@every_game
def test_the_glossary_explains_every_piece_in_the_picture_and_names_only_its_cells(game):
    for step in sample(game)[::75]:
        position, player = step.position, step.position.state.players[-1]
        drawn = list(ElementTree.fromstring(image(game, position, player)).iter())
        guide = words.guide_in_play(game, position, player)
        pieces, cells = ({each.get(name) for each in drawn} - {None} for name in ("data-piece", "data-cell"))
        assert pieces <= {piece for entry in guide.glossary for piece in entry.pieces}
        assert cells >= {cell for entry in guide.glossary for cell in entry.cells}
        assert len({entry.term for entry in guide.glossary}) == len(guide.glossary)
        assert {seat.role for seat in guide.seats} <= {role.name for role in guide.roles}
        assert all(player in guide.status for player in position.to_act)


@every_game
def test_the_events_tell_every_roll_so_that_an_account_needs_no_line_for_one(game):
    rolls = 0
    for step in sample(game):
        for roll in step.rolls:
            told = " ".join(event.text for event in step.events if event.seen_by in (None, roll.seen_by))
            assert re.search(rf"\b{roll.result.replace('-', ' ')}\b", told, re.IGNORECASE), (roll, told)
            rolls += 1
    assert rolls


def foretold(game_id, types, every, most=6):
    """Actions of these types, each with its description and the position after it."""
    game, rng = GAMES[game_id], Random(2)
    for step in sample(game)[::every]:
        before = step.position
        for player in before.to_act:
            for action_type in types:
                actions = list(LegalActions(game, before, player).named(action_type))
                for action in rng.sample(actions, min(most, len(actions))):
                    [description] = words.descriptions(game, before, player, [action])
                    yield before, action, description, referee.adjudicate(game, before, action, Seeded("")).position


def test_camouflage_is_lost_by_just_the_moves_that_warn_of_it():
    seen = set()
    for before, action, description, after in foretold("chopper", ["move"], every=1, most=4):
        if not set(action.path) & set(before.state.claymores):
            seen.add(lost := before.state.camouflaged and not after.state.camouflaged)
            assert lost == ("Camouflage" in (description.warning or ""))
    assert seen == {False, True}


def test_a_character_hides_or_shows_itself_just_when_the_words_say_so():
    seen = set()
    for before, action, description, after in foretold("xenohunters", ["sneak", "sprint", "strike", "claw"], 4, 3):
        if before.state.options.hidden_contact == "overlap":
            change = before.character(action.character).status, after.character(action.character).status
            seen.add(change)
            assert (change == ("visible", "hidden")) == description.label.endswith("and hides")
            assert (change == ("hidden", "visible")) == ("comes out of hiding" in (description.warning or ""))
    assert len(seen) == 4


def test_a_hamster_that_nobody_touches_ends_where_its_label_says():
    game, checked = GAMES["hamsters"], 0
    for before, action, description, after in foretold("hamsters", ["program"], every=3, most=3):
        slid = [event for event in after.events if event.rule.startswith(("hamsters.move", "hamsters.terrain"))]
        if slid and not any(event.rule.startswith("hamsters.collision") for event in after.events):
            hamster = after.hamster(action.player)
            assert re.search(rf"(to|on) {hamster.at}\b", description.label)
            assert (game.boards.board(before.state.board, before.state.components).terrain(hamster.at) == "pit") == (
                "dies in the pit" in (description.warning or "")
            )
            checked += 1
    assert checked > 10
