"""A receipt that the log does not lead to shows that the store went back in time."""

import hmac

from msgspec.structs import replace

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import journal, metrics
from tabletop_referee.sessions.callers import Caller, Role, read_head
from tabletop_referee.sessions.keys import receipt_mac
from tabletop_referee.sessions.store import Store
from tabletop_schemas.exports import Receipt
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.sessions import Session


def identify_holder(store: Store, session_id: str, receipt: Receipt) -> Caller:
    """Only the service can make a receipt's MAC, and it hands one out only once the step is stored."""
    if receipt.mac is None or receipt.step is None or receipt.hash is None:
        raise Invalid([Fault(pointer="/mac", detail="Only a receipt with `step`, `hash` and `mac` can be checked.")])
    head = read_head(store, session_id)
    if not hmac.compare_digest(receipt.mac, receipt_mac(head.keys, receipt.step, receipt.hash)):
        raise Refusal("bad-receipt", "This receipt was changed, or belongs to another session.", pointer="/mac")
    return Caller(store, head, "", Role.SPECTATOR)


def check(caller: Caller, receipt: Receipt) -> Session:
    """Stop the session unless its log leads to the receipt."""
    caller.require_undeleted()
    head, step = caller.head, receipt.step or 0
    is_lost = head.rolled_back or step > head.step or caller.record(step).entry.hash != receipt.hash
    # The close reveals the seed, and from then on anyone can make a MAC.
    if is_lost and not head.is_stopped:
        journal.amend(caller, replace(head, rolled_back=True))
        metrics.count_session("rolled-back")
    # A receipt may be passed around, and is no key to the game's secrets.
    return replace(caller.session(), seed=None, rolled_back=is_lost)
