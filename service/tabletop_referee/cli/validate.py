"""`referee validate`."""

import sys
from pathlib import Path

import click

from tabletop_referee.analysis.validation import faults_in_components, faults_in_state
from tabletop_referee.cli.games import game_argument
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import counted, printable
from tabletop_referee.engine.refusals import Impossible
from tabletop_referee.engine.validation import Findings
from tabletop_schemas.bridge import members_of
from tabletop_schemas.files import BadFile, places_in, read_file


@click.command()
@game_argument
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def validate(game: Game, file: Path) -> None:
    """List every fault in a set of components or a state, each with its line.

    GAME is a game's id, or the Python file that declares one. FILE is JSON or YAML, and may be a saved request or
    reply. Exits with 1 if anything is found.
    """
    try:
        kind, parent, findings = _examined(game, read_file(file))
    except BadFile as fault:
        click.echo(fault)
        sys.exit(1)
    faults = [fault.under(parent) for fault in findings.faults]
    places = places_in(file, [fault.pointer for fault in faults])
    for place, fault_found in sorted(zip(places, faults, strict=True), key=lambda pair: (len(pair[0]), pair[0])):
        click.echo(_line(place, fault_found))
    click.echo(f"{file}: {counted(len(faults), 'fault') if faults else 'no fault'} in {kind} of {game.name}.")
    if findings.is_partial:
        click.echo("Some checks depend on what is at fault. Run this again once that is mended.")
    sys.exit(1 if faults else 0)


def _examined(game: Game, data: object) -> tuple[str, str, Findings]:
    """What a document holds, where in it, and its faults."""
    if isinstance(data, dict):
        if _is_state(game, data):
            return "this state", "", faults_in_state(game, data)
        if isinstance(state := data.get("state"), dict):
            return "this state", "/state", faults_in_state(game, state)
        if "view" in data:
            reason = "This holds a seat's view. Only a whole state can be checked."
            return "this reply", "", Findings([Impossible("/view", reason)])
        if "components" in data:
            return "these components", "/components", faults_in_components(game, data["components"])
    return "these components", "", faults_in_components(game, data)


def _is_state(game: Game, data: dict[str, object]) -> bool:
    """By its fields as a whole, since any one of them may be what is missing."""
    if isinstance(data.get("state"), dict) or ("components" in data and not {"game", "step"} & data.keys()):
        return False
    state, components = (len(members_of(model).keys() & data) for model in (game.models.state, game.models.components))
    return state > components


def _line(place: str, fault: Impossible) -> str:
    rule = f" [{fault.rule}]" if fault.rule else ""
    return printable(": ".join(filter(None, [place, fault.pointer, fault.reason])) + rule)
