"""`referee verify`."""

import sys
from pathlib import Path

import click

from tabletop_referee.engine.prose import counted, listed, printable
from tabletop_referee.engine.refusals import Refusal, require_version
from tabletop_referee.sessions import verifying
from tabletop_schemas.exports import Receipt, Verification, VerifyRequest
from tabletop_schemas.files import BadFile, load_from, read_file
from tabletop_schemas.game import Standing

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class CannotRead(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("export_file", metavar="EXPORT.json", type=_FILE)
@click.option("--receipt", "receipt_file", type=_FILE, help="A reply, or its `session`, that was saved during play.")
def verify(export_file: Path, receipt_file: Path | None) -> None:
    """Check a session's export, with no server.

    Exits with 0 if it holds, 1 if it does not, and 2 if a file cannot be read.
    """
    try:
        data = read_file(export_file, as_json=True)
        require_version(data)
        export = load_from(VerifyRequest, data, export_file)
        receipt = _read_receipt(receipt_file) if receipt_file else export.receipt
    except BadFile as fault:
        raise CannotRead(str(fault)) from None
    except Refusal as refusal:
        raise CannotRead(f"{export_file}: {refusal.detail}") from None

    found = verifying.verify(export, receipt)
    if not found.valid:
        click.echo(f"NOT VALID at step {found.step}: {printable(found.reason or '')}")
        sys.exit(1)
    click.echo(f"Valid: session {export.id}, {export.game or 'no game'}, {counted(found.steps or 0, 'step')}.")
    for remark in _remarks(found, receipt):
        click.echo(printable(remark))


def _read_receipt(path: Path) -> Receipt:
    data = read_file(path)
    if isinstance(data, dict) and "session" in data:
        return load_from(Receipt, data["session"], path, "/session")
    return load_from(Receipt, data, path)


_ENDINGS = {
    "round-limit": "It reached its round limit.",
    "resignation": "It ended by resignation.",
    "time": "It ended on time.",
    "draw": "The players agreed on a draw.",
    "abort": "It was aborted, and has no result.",
}


def _outcome(found: Verification) -> list[str]:
    if found.rules_differ:
        return ["The log was played by other code than this copy of the game, so no result is named."]
    if found.replayed != found.steps:
        return ["No step was replayed: this release lacks the game, or that version of its rules."]
    if not found.finished:
        return [] if found.finished is None else ["The game was not finished."]
    lines = [f"It was won by {listed(found.winners)}." if found.winners else "It ended with no winner."]
    if found.ending in _ENDINGS:
        lines.append(_ENDINGS[found.ending])
    if found.standings:
        lines.append(f"Standings: {', '.join(map(_standing, found.standings))}.")
    return lines


def _standing(standing: Standing) -> str:
    return f"{standing.place}. {standing.player}" + ("" if standing.score is None else f" ({standing.score})")


def _remarks(found: Verification, receipt: Receipt | None) -> list[str]:
    remarks = _outcome(found)
    if own := [player for player in found.resigned if player not in found.resigned_by_host + found.resigned_on_time]:
        remarks.append(f"{listed(own)} resigned.")
    if found.resigned_by_host:
        remarks.append(f"The host resigned for {listed(found.resigned_by_host)}.")
    if found.resigned_on_time:
        remarks.append(f"{listed(found.resigned_on_time)} lost on time.")
    if found.host_moves:
        remarks.append(f"The host took {counted(found.host_moves, 'action')} for players.")
    if found.undos:
        remarks.append(f"The players took moves back {counted(found.undos, 'time')}.")
    if found.timeouts:
        remarks.append(f"Time ran out {counted(found.timeouts, 'time')}.")
    if found.bot_moves:
        remarks.append(f"Bots made {counted(found.bot_moves, 'move')}.")
    if found.rolled_back:
        remarks.append("Play was stopped because the store went back in time, so steps may be missing.")
    if found.seed_chosen:
        remarks.append("The host chose the seed, and could foresee every roll.")
    if found.restores:
        remarks.append(f"The host replaced the state {counted(found.restores, 'time')}.")
    if receipt is None:
        remarks.append("With no receipt, this shows only that the export agrees with itself.")
    elif found.receipt_reaches is None:
        remarks.append("The receipt vouches for the seed, but for no step.")
    elif found.signed:
        remarks.append("The receipt vouches for the whole log, which is signed.")
    else:
        remarks.append(f"The receipt vouches for the log up to step {found.receipt_reaches}. The log is not signed.")
    return remarks
