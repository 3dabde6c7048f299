"""Checks an export: its commitment, its chain, its rolls and, by playing it again, its rulings. No Redis is needed."""

import math
from datetime import UTC, datetime

from msgspec.structs import replace

from tabletop_referee.budget import within_budget
from tabletop_referee.engine.chance import derive
from tabletop_referee.sessions.chain import first_link, link
from tabletop_referee.sessions.keys import commitment_to, keys_of
from tabletop_referee.sessions.replay import Discrepancy, Replay
from tabletop_schemas.exports import HOST, Entry, Export, Receipt, Verification


def verify(export: Export, receipt: Receipt | None = None, cpu_seconds: float = math.inf) -> Verification:
    entries = within_budget(export.entries, "`referee verify` has no such limit.", seconds=cpu_seconds)
    key = keys_of(export.id, export.seed).chain
    replay = Replay(export)
    previous, step = first_link(key, export), 0
    try:
        _check_commitment(export, receipt)
        for step, entry in enumerate(entries):
            _check_place(export, entry, step)
            _check_rolls(export, entry)
            _check_hash(entry, key, previous, receipt)
            replay.follow(entry)
            previous = entry.hash
        step = len(export.entries)
        if not export.entries or export.entries[-1].kind != "close":
            raise Discrepancy("The log breaks off without its close.")
        if receipt and receipt.step is not None and receipt.step >= step:
            step -= 1
            raise Discrepancy(f"The log is closed here, but the receipt is for step {receipt.step}.")
    except Discrepancy as discrepancy:
        return Verification(valid=False, step=step, reason=str(discrepancy))
    except RecursionError:
        return Verification(valid=False, step=step, reason="The entry is nested deeper than any that the referee logs.")
    return Verification(
        valid=True,
        steps=step - 1,
        replayed=replay.count,
        seed_chosen=export.seed_chosen,
        restores=sum(entry.kind == "restore" for entry in export.entries),
        finished=replay.position.finished if replay.position else None if export.game else False,
        winners=replay.position.winners if replay.position else None,
    )


def _check_commitment(export: Export, receipt: Receipt | None) -> None:
    if commitment_to(export.seed) != export.commitment:
        raise Discrepancy("The seed is not the one that the commitment was made to.")
    for name in ("commitment", "id", "game", "client_seed", "seed_chosen", "allow_restore"):
        if getattr(receipt, name, None) not in (None, getattr(export, name)):
            raise Discrepancy(f"The export's {name} is not the receipt's.")


def _check_place(export: Export, entry: Entry, step: int) -> None:
    if entry.step != step:
        raise Discrepancy(f"Step {entry.step} stands where step {step} belongs.")
    if export.game is None:
        kinds = ["close"]
    else:
        kinds = ["new"] if step == 0 else ["action", "close", *["restore"] * export.allow_restore]
    if entry.kind not in kinds or (step and export.entries[step - 1].kind == "close"):
        raise Discrepancy(f"This session cannot have an entry of kind {entry.kind} here.")
    is_by_host = entry.seat is None
    if (is_by_host and entry.by != HOST) or (not is_by_host and entry.kind in ("new", "restore")):
        raise Discrepancy(f"{entry.by} cannot have made this entry.")
    if entry.kind == "close" and (entry.input or entry.checkpoint or entry.rolls or entry.events):
        raise Discrepancy("A close has no input, rolls or events.")


def _check_rolls(export: Export, entry: Entry) -> None:
    for index, roll in enumerate(entry.rolls):
        if roll.sides is None or roll.number is None:
            raise Discrepancy(f"Roll {index} lacks its number or sides.")
        number = derive(export.seed, export.client_seed, entry.step, index, roll.sides)
        if roll.number != number:
            raise Discrepancy(f"Roll {index} is logged as {roll.number} of {roll.sides}, but the seed gives {number}.")


def _check_hash(entry: Entry, key: bytes, previous: str, receipt: Receipt | None) -> None:
    if entry.hash != link(key, previous, replace(entry, time=_as_logged(entry.time))):
        subject = "The entry" if entry.step else "The header or the first entry"
        raise Discrepancy(f"{subject} does not match its hash.")
    if receipt and receipt.step == entry.step and receipt.hash != entry.hash:
        raise Discrepancy("The hash is not the receipt's: the log was rewritten at this step or before it.")


def _as_logged(time: str) -> str:
    """Some JSON libraries read a time as a date, and write the same instant back with an offset or a fraction."""
    try:
        instant = datetime.fromisoformat(time)
        return instant.astimezone(UTC).isoformat().replace("+00:00", "Z") if instant.tzinfo else time
    except (ValueError, OverflowError):
        return time
