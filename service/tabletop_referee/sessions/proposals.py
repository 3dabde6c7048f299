"""What the seats agree on among themselves: a draw, an abort, a take-back or a rematch."""

from msgspec.structs import replace

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Illegal, Impossible, Refusal
from tabletop_referee.engine.table import Table
from tabletop_referee.sessions import journal, rematches
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.clocks import Clocks, now
from tabletop_referee.sessions.history import Turn, is_undo
from tabletop_referee.sessions.positions import newest_position, past_states, position_at
from tabletop_referee.sessions.queries import stale
from tabletop_referee.sessions.records import Head, RetryKey, fingerprint
from tabletop_referee.sessions.replay import proposal_step
from tabletop_referee.sessions.steps import answers_to
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.sessions import ProposalRequest

# Each is a step, so without a limit a seat that is losing could fill the log. Answers do not count.
MOST_PROPOSALS_BY_A_SEAT = 50
_MORE_FOR_A_REMATCH = 5


def post(caller: Caller, request: ProposalRequest) -> None:
    """Make a proposal, agree to one or decline it. A request that would change nothing is taken for a resend."""
    player, game = caller.require_seat("make or answer a proposal"), caller.game
    _require_sense(request)
    caller.require_game(game)
    head, asked = caller.head, fingerprint("proposal", player, request)
    position, history = newest_position(head, game), head.history
    if _is_resent(caller, player, request, asked, position):
        return
    # A finished game may be closed by anyone, and that must not stand in the way of a rematch.
    if head.rolled_back or not (request.kind == "rematch" and head.finished):
        caller.require_open()
    if request.step is not None and not head.since <= request.step <= head.step:
        raise stale(caller, game, f"This answers step {request.step}, and the newest is {head.step}.")
    _require_possible(caller, game, player, request, position)

    after, carries = _counted(head, player, request), history.carries(player, request, position)
    if not head.closed:
        journal.require_room(head)
    if request.kind == "rematch" and carries:
        rematches.open_rematch(caller, game)
        after = replace(after, has_rematch=True)
    if head.closed:
        answered = replace(history, proposals=[]) if carries else history.with_answer(player, request)
        journal.amend(caller, replace(after, history=answered))
        return

    is_alone = carries and request.to is not None and history.may_undo_alone(player, request.to)
    clocks = _clocks_at(caller, request.to or 0) if is_alone else None
    turn, retry_key = Turn.of(position), RetryKey(fingerprint(position.state), asked)
    step = proposal_step(game, position, player, request, carries, past_states(caller, game))
    entry = journal.entry_for(caller, "proposal", replace(request, step=None), step)
    entry.carried = carries
    journal.append(caller, game, entry, step, turn, retry_key, head=after, clocks=clocks)


def _require_sense(request: ProposalRequest) -> None:
    if request.kind != "undo" and request.to is not None:
        raise Invalid([Fault(pointer="/to", detail="Only an undo goes back to a step.")])
    if request.kind == "undo" and request.agree and request.to is None:
        raise Invalid([Fault(pointer="/to", detail="This field is required: an undo names the step to go back to.")])


def _is_resent(caller: Caller, player: str, request: ProposalRequest, asked: bytes, position: Table) -> bool:
    head, history = caller.head, caller.head.history
    if request.step is not None and any(each.retry_key.request == asked for each in answers_to(caller, request.step)):
        return True
    if not request.agree:
        return history.proposal(request.kind) is None
    if history.ending == request.kind or (request.kind == "rematch" and head.has_rematch):
        return True
    if agreed := history.agreed_to(request):
        return player in agreed and not history.carries(player, request, position)
    if request.kind == "undo":
        last_move = caller.record(history.last_move).entry
        if is_undo(last_move) and (last_move.input or {}).get("to") == request.to:
            return True
    # Without a step, an offer that was declined cannot be told from a resend of it.
    declined = (each for each in history.declined if (each.kind, each.to) == (request.kind, request.to))
    return request.step is None and any(player in each.agreed for each in declined)


def _require_possible(caller: Caller, game: Game, player: str, request: ProposalRequest, position: Table) -> None:
    history, to = caller.head.history, request.to
    if request.kind == "rematch" and not position.finished:
        raise Refusal("forbidden", "A rematch can be proposed once the game is over.")
    if request.kind != "rematch" and position.finished:
        raise Illegal(game.core_rules.end, "The game is over, and its result stands.")
    people = history.people(request.kind, position)
    if player not in people:
        raise Refusal("forbidden", f"{player} is out of the game or has been a bot since the deal, and so has no say.")
    if to is None or not request.agree:
        return
    if to >= history.last_move:
        raise Impossible("/to", f"No move has been made since step {to}.")
    if position_at(caller, game, to).state.resigned != position.state.resigned:
        raise Impossible("/to", "A resignation cannot be taken back.")
    if people == [player] and not history.may_undo_alone(player, to):
        raise Refusal("forbidden", "This take-back needs the consent of another player, and bots cannot give it.")


def _counted(head: Head, player: str, request: ProposalRequest) -> Head:
    """The head with a new proposal counted against its seat."""
    made = head.seat_of(player).proposals + (request.agree and not head.history.agreed_to(request))
    if made > MOST_PROPOSALS_BY_A_SEAT + head.finished * _MORE_FOR_A_REMATCH:
        raise Refusal("forbidden", f"A player may make {MOST_PROPOSALS_BY_A_SEAT} proposals in a game.")
    return head.with_seat(player, proposals=made)


def _clocks_at(caller: Caller, step: int) -> Clocks | None:
    """The clocks as if the actions since a step had never been taken, so that taking them back gains no time."""
    head = caller.head
    if not head.time_control.on_timeout:
        return None
    records = caller.records(range(step + 1, head.step + 1))
    next_move = next(record for record in records if record.entry.kind == "action" or is_undo(record.entry))
    # The clocks of that step may be another player's, who would be charged for the time since.
    if is_undo(next_move.entry):
        raise Refusal("forbidden", f"Step {step} was taken back. To return to it, make its moves again.")
    before = next_move.retry_key.clocks_before
    clocks = before and before.forgiving(head.clocks.downtime)
    if clocks and clocks.runs_out_at <= now():
        raise Refusal("forbidden", "The time for that move has run out, so it cannot be taken back.")
    return clocks
