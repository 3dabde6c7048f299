"""Checks an export: its commitment, chain, signature and rolls and, by playing it again, its rulings."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.chance import derive
from tabletop_referee.engine.game import AnyPosition
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.chain import canonical, first_link, is_linked, is_signed_by
from tabletop_referee.sessions.keys import commitment_to, keys_of
from tabletop_referee.sessions.replay import replayed
from tabletop_schemas.exports import HOST, Entry, Export, Receipt, Verification
from tabletop_schemas.faults import Invalid

_WORDING = ("text", "purpose")
_IN_HEADER_AND_RECEIPT = (
    *("commitment", "id", "game", "client_seed", "seed_chosen", "allow_restore"),
    *("public_key", "blind_host", "move_seconds", "on_timeout"),
)


class Discrepancy(Exception):
    """Why an export does not hold, as a sentence."""


def verify(export: Export, receipt: Receipt | None = None) -> Verification:
    """Whether an export holds, by itself and against a receipt. Each entry is looked at once, in order."""
    audit = _Audit(export, receipt)
    try:
        audit.check_header()
        for entry in export.entries:
            audit.check(entry)
        return audit.finding()
    except Discrepancy as discrepancy:
        return Verification(valid=False, step=audit.step, reason=str(discrepancy))
    except RecursionError:
        reason = "The entry is nested deeper than any that the referee logs."
        return Verification(valid=False, step=audit.step, reason=reason)


class _Audit:
    def __init__(self, export: Export, receipt: Receipt | None) -> None:
        self.step = 0
        self._export, self._receipt = export, receipt
        self._key = keys_of(export.id, export.seed).chain
        self._last: Entry | None = None
        self._position: AnyPosition | None = None
        self._bots: set[str] = set()
        self._found = Verification(valid=True, seed_chosen=export.seed_chosen, restores=0)

    def check_header(self) -> None:
        export = self._export
        if commitment_to(export.seed) != export.commitment:
            raise Discrepancy("The seed is not the one that the commitment was made to.")
        for name in _IN_HEADER_AND_RECEIPT:
            if getattr(self._receipt, name, None) not in (None, getattr(export, name)):
                raise Discrepancy(f"The export's {name} is not the receipt's.")

    def check(self, entry: Entry) -> None:
        self._check_place(entry)
        self._check_author(entry)
        self._check_rolls(entry)
        self._check_hash(replace(entry, time=_as_logged(entry.time)))
        self._replay(entry)
        self._count(entry)
        self._last, self.step = entry, self.step + 1

    def finding(self) -> Verification:
        close, receipt, position = self._last, self._receipt, self._position
        if close is None or close.kind != "close":
            raise Discrepancy("The log breaks off without its close.")
        reach = receipt.step if receipt else None
        if reach is not None and reach > close.step:
            self.step = close.step
            raise Discrepancy(f"The log is closed here, but the receipt is for step {reach}.")
        signed = self._export.public_key is not None
        # A receipt that has any step's hash pins the header, and with it the key.
        pins_key = signed and receipt is not None and (receipt.public_key is not None or reach is not None)
        return replace(
            self._found,
            steps=close.step,
            replayed=close.step if position else 0,
            signed=signed,
            receipt_reaches=close.step if pins_key else reach,
            finished=position.finished if position else None if self._export.game else False,
            winners=position.winners if position else None,
            rolled_back=close.rolled_back,
        )

    def _check_place(self, entry: Entry) -> None:
        export, last = self._export, self._last
        if entry.step != self.step:
            raise Discrepancy(f"Step {entry.step} stands where step {self.step} belongs.")
        if export.game is None:
            kinds = ["close"]
        else:
            kinds = ["action", "seat", "close", *["restore"] * export.allow_restore] if last else ["new"]
        if entry.kind not in kinds or (last and last.kind == "close"):
            raise Discrepancy(f"This session cannot have an entry of kind {entry.kind} here.")
        if entry.checkpoint is not None:
            raise Discrepancy("The entry has a checkpoint, which the referee never writes.")
        if last and entry.rules_version != last.rules_version:
            raise Discrepancy(f"The game began under rules version {last.rules_version}, not {entry.rules_version}.")
        if (entry.rules_version == 0) != (export.game is None):
            raise Discrepancy("The rules version is 0 if, and only if, no game was started.")
        if entry.kind == "close" and (entry.input or entry.rolls or entry.events):
            raise Discrepancy("A close has no input, rolls or events.")
        if entry.kind != "close" and (entry.signature or entry.rolled_back):
            raise Discrepancy("Only a close has a signature, or says that the store went back.")

    def _check_author(self, entry: Entry) -> None:
        export, given = self._export, entry.input or {}
        if entry.seat is None:
            is_allowed = entry.by == HOST and (entry.kind in ("new", "close") or not export.blind_host)
        else:
            is_allowed = entry.kind == "close" or (entry.kind in ("action", "seat") and given.get("player") == entry.by)
        if not is_allowed:
            raise Discrepancy(f"{entry.by} cannot have made this entry.")
        if (entry.bot or entry.timed_out) and (entry.kind != "action" or entry.seat is None):
            raise Discrepancy("The service makes nothing but a seat's actions.")
        if entry.timed_out:
            outcome = "bot" if entry.bot else "resign" if given.get("type") == "resign" else None
            if outcome is None or outcome != export.on_timeout:
                raise Discrepancy("This is not what the session does when time runs out.")

    def _check_rolls(self, entry: Entry) -> None:
        for index, roll in enumerate(entry.rolls):
            if roll.sides is None or roll.number is None:
                raise Discrepancy(f"Roll {index} lacks its number or sides.")
            number = derive(self._export.seed, self._export.client_seed, entry.step, index, roll.sides)
            if roll.number != number:
                logged = f"{roll.number} of {roll.sides}"
                raise Discrepancy(f"Roll {index} is logged as {logged}, but the seed gives {number}.")

    def _check_hash(self, entry: Entry) -> None:
        public_key, receipt = self._export.public_key, self._receipt
        previous = self._last.hash if self._last else first_link(self._key, self._export)
        if not is_linked(self._key, previous, entry):
            subject = "The entry" if entry.step else "The header or the first entry"
            raise Discrepancy(f"{subject} does not match its hash.")
        if receipt and receipt.step == entry.step and receipt.hash != entry.hash:
            raise Discrepancy("The hash is not the receipt's: the log was rewritten at this step or before it.")
        if (
            entry.kind == "close"
            and (public_key or entry.signature)
            and not is_signed_by(public_key or "", previous, entry)
        ):
            raise Discrepancy("The close is not signed by the session's key: the log was rewritten, cut or extended.")

    def _replay(self, entry: Entry) -> None:
        export, game = self._export, GAMES.get(self._export.game or "")
        if game is None or entry.rules_version not in game.rules_versions:
            return
        if entry.kind != "close":
            try:
                step = replayed(game, self._position, entry, export.seed, export.client_seed)
            except (Invalid, Refusal) as refusal:
                raise Discrepancy(f"The referee would have refused this step: {refusal}") from None
            _compare("roll", entry.rolls, step.rolls)
            _compare("event", entry.events, step.events)
            self._position = step.position
            self._follow_bots(entry, entry.input or {})
        if self._position and entry.seat is not None and self._position.state.players[entry.seat :][:1] != [entry.by]:
            raise Discrepancy(f"Seat {entry.seat} is not {entry.by}'s.")

    def _follow_bots(self, entry: Entry, given: dict[str, Any]) -> None:
        if entry.kind == "new":
            self._bots = {seat["player"] for seat in given.get("bots") or ()}
        elif entry.kind == "seat":
            (self._bots.add if given.get("bot") else self._bots.discard)(given["player"])
        elif entry.bot and not entry.timed_out and entry.by not in self._bots:
            raise Discrepancy(f"No bot held {entry.by}'s seat.")

    def _count(self, entry: Entry) -> None:
        found, given = self._found, entry.input or {}
        found.restores = (found.restores or 0) + (entry.kind == "restore")
        found.timeouts += entry.timed_out
        found.bot_moves += entry.bot is not None
        if self._position and entry.kind == "action" and given["type"] == "resign":
            found.resigned.append(given["player"])


def _compare(noun: str, logged: list[Any], from_rules: list[Any]) -> None:
    for index, (was, should_be) in enumerate(zip(_facts(logged), _facts(from_rules), strict=False)):
        if was != should_be:
            raise Discrepancy(f"The log's {noun} {index} is not what the rules give, which is {should_be.decode()}.")
    if len(logged) != len(from_rules):
        raise Discrepancy(f"The log's count of {noun}s is {len(logged)}, but the rules give {len(from_rules)}.")


def _facts(items: list[Any]) -> list[bytes]:
    records = msgspec.to_builtins(items)
    return [canonical({name: value for name, value in item.items() if name not in _WORDING}) for item in records]


def _as_logged(time: str) -> str:
    """Some JSON libraries read a time as a date, and write the same instant back with an offset or a fraction."""
    try:
        instant = datetime.fromisoformat(time)
        return instant.astimezone(UTC).isoformat().replace("+00:00", "Z") if instant.tzinfo else time
    except (ValueError, OverflowError):
        return time
