"""Checks an export: its commitment, chain, signature and rolls and, by playing it again, its rulings."""

from datetime import UTC, datetime

from msgspec.structs import replace

from tabletop_referee.engine.chance import derive
from tabletop_referee.sessions.chain import first_link, is_linked, is_signed_by
from tabletop_referee.sessions.keys import commitment_to, keys_of
from tabletop_referee.sessions.rulings import Discrepancy, Rulings
from tabletop_schemas.exports import HOST, OPERATOR, REFEREE, SPECTATOR, Entry, Export, Receipt, Verification
from tabletop_schemas.fields import shown
from tabletop_schemas.terms import TimeControl

_IN_HEADER_AND_RECEIPT = (
    *("commitment", "id", "game", "client_seed", "seed_chosen", "allow_restore", "public_key", "blind_host"),
    *TimeControl.__struct_fields__,
)


def verify(export: Export, receipt: Receipt | None = None) -> Verification:
    """Whether an export holds, by itself and against a receipt."""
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
        self._rulings = Rulings(export)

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
        self._rulings.check(entry)
        self._last, self.step = entry, self.step + 1

    def finding(self) -> Verification:
        close, receipt, entries = self._last, self._receipt, self._export.entries
        if close is None or close.kind != "close":
            raise Discrepancy("The log breaks off without its close.")
        reach = receipt.step if receipt else None
        if reach is not None and reach > close.step:
            self.step = close.step
            raise Discrepancy(f"The log is closed here, but the receipt is for step {reach}.")
        signed = close.signature is not None
        # A receipt that has any step's hash pins the header, and with it the key.
        pins_key = signed and receipt is not None and (receipt.public_key is not None or reach is not None)
        found = Verification(
            valid=True,
            steps=close.step,
            replayed=self._rulings.replayed,
            rules_differ=self._rulings.do_rules_differ,
            signed=signed,
            receipt_reaches=close.step if pins_key else reach,
            seed_chosen=self._export.seed_chosen,
            restores=sum(entry.kind == "restore" for entry in entries),
            finished=None if close.step else False,
            bot_moves=sum(entry.bot is not None for entry in entries),
            host_moves=sum(entry.kind == "action" and entry.seat is None for entry in entries),
            rolled_back=close.rolled_back,
        )
        # Anyone who knows the seed can write a log that claims a rollback and so needs no signature.
        if close.rolled_back and self._export.public_key and not signed:
            return replace(found, finished=None)
        return self._rulings.added_to(found)

    def _check_place(self, entry: Entry) -> None:
        export, last = self._export, self._last
        if entry.step != self.step:
            raise Discrepancy(f"Step {entry.step} stands where step {self.step} belongs.")
        if last:
            is_in_place = last.kind != "close" and entry.kind != "new"
        else:
            is_in_place = entry.kind == "new" if export.game else entry.kind == "close"
            # A table may be closed before its deal.
            is_in_place |= entry.kind == "close" and export.public_key is not None
        if not is_in_place or (entry.kind == "restore" and not export.allow_restore):
            raise Discrepancy(f"This session cannot have an entry of kind {entry.kind} here.")
        if last and entry.rules_version != last.rules_version:
            raise Discrepancy(f"The game began under rules version {last.rules_version}, not {entry.rules_version}.")
        if (entry.rules_version == 0) != (last is None and entry.kind == "close"):
            raise Discrepancy("The rules version is 0 if, and only if, nothing was dealt.")
        if entry.kind == "close" and (entry.input or entry.rolls or entry.events):
            raise Discrepancy("A close has no input, rolls or events.")
        if entry.kind != "close" and (entry.signature or entry.rolled_back):
            raise Discrepancy("Only a close has a signature, or says that the store went back.")
        if (entry.carried and entry.kind != "proposal") or (entry.fingerprint and entry.kind not in ("new", "rules")):
            raise Discrepancy(f"An entry of kind {entry.kind} has a field that belongs to another kind.")

    def _check_author(self, entry: Entry) -> None:
        export, given = self._export, entry.input or {}
        if entry.seat is None:
            host = [] if export.blind_host else [HOST]
            authors = {"new": [HOST], "close": [HOST, SPECTATOR, OPERATOR], "timeout": [REFEREE], "rules": [REFEREE]}
            is_allowed = entry.kind != "proposal" and entry.by in authors.get(entry.kind, host)
        else:
            is_own = entry.kind in ("action", "seat") and given.get("player") == entry.by
            is_allowed = is_own or entry.kind in ("proposal", "close")
        if not is_allowed:
            raise Discrepancy(f"{shown(entry.by)} cannot have made this entry.")
        if entry.bot and (entry.kind != "action" or entry.seat is None):
            raise Discrepancy("A bot makes nothing but a seat's actions.")
        if entry.timed_out or entry.kind == "timeout":
            by_bot = entry.bot or (entry.kind == "seat" and given.get("bot"))
            resigns = entry.kind == "timeout" or (entry.kind == "action" and given.get("type") == "resign")
            outcome = "bot" if by_bot else "resign" if resigns else None
            if outcome is None or outcome != export.on_timeout or (entry.seat is None and entry.kind != "timeout"):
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
        must_be_signed = entry.kind == "close" and (entry.signature or (public_key and not entry.rolled_back))
        if must_be_signed and not is_signed_by(public_key or "", previous, entry):
            raise Discrepancy("The close is not signed by the session's key: the log was rewritten, cut or extended.")


def _as_logged(time: str) -> str:
    """Some JSON libraries read a time as a date, and write the same instant back with an offset or a fraction."""
    try:
        instant = datetime.fromisoformat(time)
        return instant.astimezone(UTC).isoformat().replace("+00:00", "Z") if instant.tzinfo else time
    except (ValueError, OverflowError):
        return time
