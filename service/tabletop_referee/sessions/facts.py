"""A session's public facts: the `session` of every reply."""

import math

from msgspec.structs import asdict, replace

from tabletop_referee.sessions import clocks
from tabletop_referee.sessions.clocks import Clocks
from tabletop_referee.sessions.history import History
from tabletop_referee.sessions.keys import commitment_to, receipt_mac
from tabletop_referee.sessions.records import Head, LogRecord, seconds_of, timestamp
from tabletop_schemas.sessions import Bank, Clock, Seat, Session
from tabletop_schemas.terms import SoloUndo


def facts_of(head: Head, *, disposable: bool) -> Session:
    history, control = head.history, head.time_control
    session = Session(
        id=head.id,
        status="closed" if head.closed else "open",
        commitment=commitment_to(head.seed),
        allow_restore=head.allow_restore,
        seed_chosen=head.seed_chosen,
        seed=head.seed if head.closed else None,
        public_key=head.public_key,
        label=head.label,
        blind_host=head.blind_host,
        expires_at=timestamp(head.expires_at) if head.expires_at else None,
        rolled_back=head.rolled_back,
        disposable=disposable,
        **asdict(control),
    )
    if head.hash:
        session.step, session.hash, session.mac = head.step, head.hash, receipt_mac(head.keys, head.step, head.hash)
        session.moved_at, session.restores = timestamp(head.moved_at), history.restores
    if head.game:
        session.game, session.awaiting = head.game, head.awaiting
        session.bots = [
            Seat(player=player, bot=bot, has_person=head.is_dealt and player not in history.dealt_bots)
            for player, bot in history.bots.items()
        ] or None
        session.players = None if head.is_dealt else head.players
        session.clocks = ([] if head.is_stopped else _clocks(head.clocks)) if control.on_timeout else None
    if head.is_dealt:
        session.client_seed, session.proposals = head.client_seed, history.proposals
        session.undo_alone = None if head.is_stopped else history.undo_alone
        banks = head.clocks.banks_now().items()
        session.banks = [Bank(player=player, seconds_left=math.ceil(left / 1000)) for player, left in banks] or None
    return session


def head_after(head: Head, record: LogRecord) -> Head:
    """As much of the head that a past move led to as `facts_of` reads."""
    entry, key, now = record.entry, record.retry_key, clocks.now()
    undo = None
    if key.undo_alone_to is not None and entry.input:
        undo = SoloUndo(player=entry.input["player"], to=key.undo_alone_to)
    return replace(
        head,
        step=entry.step,
        hash=entry.hash,
        moved_at=seconds_of(entry.time),
        expires_at=key.expires_at or head.expires_at,
        closed=False,
        seats=[replace(seat, has_shown_up=seat.player not in key.awaiting) for seat in head.seats],
        history=History(restores=key.restores, bots=key.bots, dealt_bots=key.dealt_bots, undo_alone=undo),
        clocks=Clocks(at=now, running={player: at - now for player, at in key.deadlines.items()}, banks=key.banks),
    )


def _clocks(reading: Clocks) -> list[Clock]:
    return [
        Clock(
            player=player,
            deadline=f"{timestamp(deadline // 1000)[:-1]}.{deadline % 1000:03}Z",
            seconds_left=max(0, math.ceil((deadline - clocks.now()) / 1000)),
        )
        for player, deadline in reading.deadlines.items()
    ]
