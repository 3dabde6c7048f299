"""Opens the sessions that earlier releases stored, as formats 1 and 2."""

import secrets
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.game import Game
from tabletop_referee.sessions.history import History
from tabletop_referee.sessions.records import VERSION, Head, LogRecord, SeatRecord
from tabletop_schemas.terms import TimeControl

_decode = msgspec.json.Decoder(Head).decode


def decode_head(version: int, json: bytes) -> Head:
    """A stored head. One of an older format still needs `completed`."""
    head = _decode(json)
    if version == VERSION:
        return head
    old: dict[str, Any] = msgspec.json.decode(json)
    digests = zip_longest(*(old.get(name, []) for name in ("players", "seat_digests", "invitation_digests")))
    seats = [
        SeatRecord(
            player=player,
            token=token or "",
            invitation=invitation or "",
            has_shown_up=bool(token and invitation),
            wrong_secrets=old.get("wrong_secrets", {}).get(player, 0),
            changes=old.get("seat_changes", {}).get(player, 0),
        )
        for player, token, invitation in digests
    ]
    return replace(
        head,
        seats=seats,
        since=old.get("since", head.step),
        time_control=TimeControl(move_seconds=old.get("move_seconds"), on_timeout=old.get("on_timeout")),
        history=History(
            last_move=head.step, has_rolled=True, bots=old.get("bots", {}), restores=old.get("restores", 0)
        ),
    )


def completed(head: Head, game: Game | None, log: Iterable[LogRecord]) -> Head:
    """The head, with what the older formats left to the log.

    Its clocks start afresh: those releases kept no record of outages, and the upgrade may have been one.
    """
    head = replace(head, join_key=head.join_key or secrets.token_hex(32))
    if game is None:
        return head
    history = History()
    for entry in (record.entry for record in log):
        finished = head.finished and entry.step == head.state_step
        history = history.after(entry, head.players, finished=finished, has_secrets=game.has_secrets)
        if entry.kind in ("action", "seat") and entry.input and not (entry.bot or entry.timed_out):
            head = head.with_seat(entry.input["player"], has_shown_up=True)
    to_act = head.position_of(game, head.newest_state(game)).to_act
    return replace(head, history=replace(history, timeouts_in_a_row={}), to_act=to_act)
