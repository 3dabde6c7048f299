"""Every fault in a set of components or a state, found by the same checks that refuse a request at its first."""

from collections.abc import Callable
from typing import Any

from tabletop_referee.engine import referee
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Findings, Impossible, Refusal, require_version
from tabletop_schemas.faults import Invalid
from tabletop_schemas.fields import shown
from tabletop_schemas.maps import with_map_tidied
from tabletop_schemas.salvage import salvage


def faults_in_components(game: Game, data: object) -> Findings:
    model = game.models.components
    try:
        require_version(data)
        components, misfits = _loaded(model, with_map_tidied(model, data))
    except Invalid as invalid:
        return Findings([Impossible(fault.pointer, fault.detail) for fault in invalid.faults], is_partial=True)
    except Refusal as refusal:
        return Findings([Impossible("/version", refusal.detail)], is_partial=True)
    return _with_sense(game, misfits, lambda: game.boards.build(components))


def faults_in_state(game: Game, data: dict[str, Any]) -> Findings:
    if isinstance(named := data.get("game"), str) and named.lower() != game.id:
        return Findings([Impossible("/game", f"This is a state of {shown(named)}, not of {game.id}.")])
    try:
        require_version(data)
    except Refusal as refusal:
        return Findings([Impossible("/version", refusal.detail)], is_partial=True)
    state, misfits = _loaded(game.models.state, data)

    if data.get("components") is not None:
        inner = faults_in_components(game, data["components"]).faults
        if inner:
            # The rest of a state is judged against its board.
            outer = [fault for fault in misfits if not fault.pointer.startswith("/components")]
            return Findings([*outer, *(fault.under("/components") for fault in inner)], is_partial=True)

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

    return _with_sense(game, misfits, take_up)


def _loaded(model: Any, data: object) -> tuple[Any, list[Impossible]]:
    loaded, faults = salvage(model, data)
    return loaded, [Impossible(fault.pointer, fault.detail) for fault in faults]


def _with_sense(game: Game, misfits: list[Impossible], check: Callable[[], object]) -> Findings:
    """The schema's faults, and then those that a check of sense finds in other places."""
    findings = Findings(list(misfits))
    try:
        findings.gather(check)
    except Exception as error:
        return Findings([Impossible("", f"The rules of {game.name} cannot follow this: {error!r}.")], is_partial=True)
    unread = {fault.pointer for fault in misfits}
    others = {fault.detail: fault for fault in findings.faults[len(misfits) :] if fault.pointer not in unread}
    return Findings([*misfits, *others.values()], findings.is_partial)
