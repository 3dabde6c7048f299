"""What the engine requires of any posted state, around the game's own `validate`."""

from typing import Any

from msgspec.structs import replace

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.hidden import secrets_of
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal, Impossible
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.turns import checked
from tabletop_referee.engine.validation import flag, require_distinct, require_players, rests_on
from tabletop_schemas.faults import pointer_to
from tabletop_schemas.game import Resign
from tabletop_schemas.table import State


def validate(game: Game, position: Table) -> None:
    """Raise Impossible unless a posted state makes sense: to the engine, and then to the game."""
    state = position.state
    if state.resigned:
        require_players(state.players, state.resigned, "/resigned/{}", game.core_rules.resign)
        require_distinct(state.resigned, "/resigned/{}", game.core_rules.resign)
    position.turns.validate(position)
    if isinstance(state, State):
        _validate_names(state)
    if game.validate:
        game.validate(position)
    if not position.finished:
        _validate_turn(game, position)
    if state.resigned and (gone := [player for player in position.to_act if player in state.resigned]):
        raise Impossible("/resigned", f"The game waits for {listed(gone)}, who resigned.", game.core_rules.resign)
    if position.answers:
        _validate_answers(game, position)


def _validate_names(state: State) -> None:
    for field, secret in secrets_of(type(state)).items():
        # A game may keep a dummy's hand beside the players', so only a name that stands in for one is a fault.
        if secret.is_private and not (owners := getattr(state, field)).keys() >= set(state.players):
            for stranger in sorted(owners.keys() - state.players):
                flag(pointer_to(f"/{field}", stranger), f"{stranger} is not in this game.")
    require_players(state.players, state.out, "/out/{}")
    require_distinct(state.out, "/out/{}")
    require_players(state.players, state.asked.players if state.asked else [], "/asked/players/{}")
    if outcome := state.outcome:
        require_players(state.players, outcome.winners, "/outcome/winners/{}")
        require_players(state.players, (each.player for each in outcome.standings), "/outcome/standings/{}/player")


def _validate_turn(game: Game, position: Table) -> None:
    core, decision = game.core_rules, position.decision
    if decision and (decision.action not in game.action_rules or not position.awaited(decision)):
        flag("", f"The game waits for {decision.action}, which nobody can give.", core.turn, unless="")
    if not decision and position.turns.is_over(position):
        field = position.turns.fields[0]
        turn = getattr(position.state, field)
        rule = core.resign if turn in position.state.resigned else core.turn
        flag(f"/{field}", f"Nobody who is still in the game can take the {field} of {turn}.", rule, unless="")


def _validate_answers(game: Game, position: Table) -> None:
    """Each must have been legal when it was given."""
    if position.finished:
        rule = game.core_rules.decision or game.core_rules.turn
        raise Impossible("/answers", "A finished game waits for no answers.", rule)
    # Whether an answer was legal can depend on anything in the state.
    rests_on("")
    earlier: list[Any] = []
    before = type(position)(replace(position.state, answers=earlier), position.board)
    for index, answer in enumerate(position.answers):
        if isinstance(answer, Resign):
            raise Impossible(
                f"/answers/{index}", "Resigning is no answer: it takes effect at once.", game.core_rules.resign
            )
        try:
            checked(game, before, answer)
        except Illegal as refusal:
            is_whose = answer.player in before.answered or answer.player not in before.state.players
            raise Impossible(f"/answers/{index}{'/player' * is_whose}", refusal.detail, refusal.rule) from None
        earlier.append(answer)
