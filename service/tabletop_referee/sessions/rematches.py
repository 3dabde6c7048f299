"""The session that follows a finished one: the same terms and bots, with the seats rotated."""

from msgspec.structs import replace

from tabletop_referee.engine.chance import Fresh
from tabletop_referee.engine.game import Game
from tabletop_referee.sessions import capacity, dealing, journal, metrics
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.records import Invited, new_head
from tabletop_referee.sessions.replay import opening_step


def open_rematch(caller: Caller, game: Game) -> None:
    """Store the next session. Its id and tokens follow from this one's, so doing this twice makes only one."""
    old = caller.head
    opening = dict(caller.record(0).entry.input or {})
    bots = {seat["player"]: seat["bot"] for seat in opening.pop("bots", ()) if seat["player"] in old.history.dealt_bots}
    opening["players"] = [*old.players[1:], old.players[0]]
    opening_step(game, opening, old.rules_version, Fresh())
    head = replace(
        new_head(old.rematch_id, old.rematch_token("host")),
        allow_restore=old.allow_restore,
        blind_host=old.blind_host,
        time_control=old.time_control,
        label=old.label,
        game=game.id,
        invited=Invited(opening=opening, rules_version=old.rules_version),
        client=old.client,
    )
    head = dealing.seated(head, opening["players"], bots, old.rematch_token, invites=True)
    head = journal.renewed(caller.store, capacity.admit_state(caller.store, head, len(old.state)))
    if caller.store.commit(None, head):
        metrics.count_session("opened")
