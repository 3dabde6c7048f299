"""The position at any step of a session."""

from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.table import Table
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.records import SNAPSHOT_EVERY, Head, state_in
from tabletop_referee.sessions.replay import StateAt, impose, replayed


def newest_position(head: Head, game: Game) -> Table:
    position = head.position_of(game, head.newest_state(game))
    impose(position, head.history.ending)
    return position


def position_at(caller: Caller, game: Game, step: int) -> Table:
    """The position after a step of the log. A past one is replayed from the snapshot before it."""
    head = caller.head
    if step >= min(head.history.last_move, head.state_step):
        position = newest_position(head, game)
        position.state.step = min(step, head.state_step)
        return position
    if step < head.rules_since or has_new_code(head, game):
        raise Refusal(
            "unsupported-version", f"The game's code has changed since step {step}, so it cannot be replayed."
        )
    records = list(caller.records(range(step - step % SNAPSHOT_EVERY, step + 1)))
    snapshots = [index for index, record in enumerate(records) if record.retry_key.snapshot]
    found: Table | None = None
    if snapshots:
        snapshot, records = records[snapshots[-1]].retry_key.snapshot, records[snapshots[-1] + 1 :]
        found = head.position_of(game, state_in(snapshot, game, head.newest_state(game)))
    elif step >= SNAPSHOT_EVERY:
        # Format 1 has no snapshots.
        records = list(caller.records(range(step + 1)))
    for record in records:
        chance = Seeded(head.seed, head.client_seed)
        found = replayed(game, found, record.entry, chance, past_states(caller, game)).position
    assert found is not None
    return found


def past_states(caller: Caller, game: Game) -> StateAt:
    return lambda step: position_at(caller, game, step).state


def has_new_code(head: Head, game: Game) -> bool:
    """Whether an outside game has been edited since the session last noted its fingerprint."""
    return head.fingerprint not in (None, game.fingerprint)
