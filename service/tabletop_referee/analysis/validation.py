"""Every fault in a set of components or a state, found by the same checks that refuse a request at its first."""

from collections.abc import Callable
from typing import Any

from tabletop_referee.engine import referee
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Impossible, Refusal, other_game_in, require_version
from tabletop_referee.engine.validation import Findings
from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid
from tabletop_schemas.fields import shown
from tabletop_schemas.maps import tidied_components


def faults_in_components(game: Game, data: object, *, in_play: bool = False) -> Findings:
    model = game.models.components
    try:
        require_version(data)
        components = load(model, tidied_components(model, data), max_faults=None)
    except Invalid as invalid:
        return _misfits(invalid)
    except Refusal as refusal:
        return Findings([Impossible("/version", refusal.detail)], is_partial=True)
    findings = _nonsense(game, lambda: game.boards.build(components))
    if findings.faults or in_play:
        return findings
    return _nonsense(game, lambda: game.boards.vet(components, game.boards.build(components)))


def faults_in_state(game: Game, data: dict[str, Any]) -> Findings:
    if (named := other_game_in(data, game.id)) is not None:
        return Findings([Impossible("/game", f"This is a state of {shown(named)}, not of {game.id}.")])
    try:
        require_version(data, newest=game.rules_version)
        state = load(game.models.state, data, max_faults=None)
    except Invalid as invalid:
        return _misfits(invalid)
    except Refusal as refusal:
        return Findings([Impossible("/version", refusal.detail)], is_partial=True)

    # The rest of a state is judged against its board.
    if state.components and (faults := faults_in_components(game, data["components"], in_play=True).faults):
        return Findings([fault.under("/components") for fault in faults], is_partial=True)

    def take_up() -> None:
        try:
            referee.load_position(game, state)
        except Refusal as refusal:
            pointer = str(refusal.members.get("pointer", "")).removeprefix("/state")
            raise (
                Impossible(pointer, refusal.reason, refusal.rule)
                if isinstance(refusal, Impossible)
                else Impossible(pointer, refusal.detail)
            ) from None

    return _nonsense(game, take_up)


def _misfits(invalid: Invalid) -> Findings:
    """What does not fit its schema cannot be checked for sense yet."""
    return Findings([Impossible(fault.pointer, fault.detail) for fault in invalid.faults], is_partial=True)


def _nonsense(game: Game, check: Callable[[], object]) -> Findings:
    findings = Findings([])
    try:
        findings.gather(check)
    except Exception as error:
        return Findings([Impossible("", f"The rules of {game.name} cannot follow this: {error!r}.")], is_partial=True)
    return Findings(list({fault.detail: fault for fault in findings.faults}.values()), findings.is_partial)
