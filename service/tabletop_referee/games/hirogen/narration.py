"""A sentence for each event."""

from tabletop_referee import Event
from tabletop_referee.toolkit import counted, listed
from tabletop_schemas.hirogen import events
from tabletop_schemas.hirogen.actions import STAY
from tabletop_schemas.hirogen.components import Kind

from .position import Race, name_of, noun
from .rules import Rule

SHELTERS: dict[str, str] = {
    Rule.HUNTER_START_IS_SAFE: "on a white square",
    Rule.BROWN_SHELTERS: "on a brown block",
    Rule.WALL_STOPS_ATTACKS: "behind a wall",
}


def narrate(table: Race, event: Event) -> str:
    state = table.state
    match event:
        case events.Placed(player=None):
            return f"The game starts with a {_object(table, event, event.at)}."
        case events.Placed(player=player):
            return f"{player} places a {_object(table, event, event.at)}."
        case events.Removed(player=player):
            return f"{player} removes the {_object(table, event, event.at)}."
        case events.Moved(player=player):
            return f"{player} moves the {_object(table, event, event.from_)} to {event.to}."
        case events.Attacked(piece=piece, from_=hunter, hit=hit, coins=coins):
            outcome = f"{'hits' if hit else 'misses'}: {listed(coins)}"
            return f"The Hirogen on {hunter} attacks {name_of(table.piece(piece))} and {outcome}."
        case events.MustDecide(player=player, pieces=pieces, answers=answers) if state.pending:
            squares = listed((answer for answer in answers if answer != STAY), "or")
            task = f"{'may' if STAY in answers else 'must'} teleport piece {listed(pieces, 'or')} to {squares}"
            return f"The coin shows {state.pending.coin}. {player} {task}."
        case events.Teleported(piece=piece, from_=start, to=to):
            heads = event.rule in (Rule.YELLOW_LONE_HEADS, Rule.YELLOW_MANY_HEADS)
            coin = "" if state.pending else f"The coin shows {'heads' if heads else 'tails'}. "
            return f"{coin}{name_of(table.piece(piece))} teleports from {start} to {to}."
        case events.NoTeleport(player=player):
            return (
                f"{player} turns the jump down."
                if state.pending
                else f"No yellow block in {player}'s quadrant is free."
            )
        case events.Passed(player=player):
            return f"{player} passes with {counted(state.moves_left, 'move')} left."
        case events.TurnBegan(player=player, round=number):
            return f"It is {player}'s turn in round {number}."
    return f"{name_of(table.piece(getattr(event, 'piece', 0)))} {_fate(table, event)}."


def _object(table: Race, event: events.Placed | events.Removed | events.Moved, at: str) -> str:
    return f"{noun(Kind(event.kind))} on {at} in {table.state.players[event.quadrant - 1]}'s quadrant"


def _fate(table: Race, event: Event) -> str:
    match event:
        case events.Stepped(from_=start, to=to, cost=cost):
            return f"steps from {start} to {to}{', which takes the whole turn' if cost > 1 else ''}"
        case events.Hopped(from_=start, to=to):
            return f"hops from {start} to {to}"
        case events.Carried(from_=start, to=to):
            return f"is carried from {start} to {to}"
        case events.SentBack(from_=start, to=to):
            return f"is sent back from {start} to {to}"
        case events.Trapped(at=at):
            return f"is trapped on the blue block on {at}"
        case events.Stunned(player=player, at=at):
            return f"is stunned on {at} until the end of {player}'s next turn, unless the yellow block goes first"
        case events.Sheltered(object=hunter):
            return f"is safe from the Hirogen on {table.obstacle(hunter).at}: it is {SHELTERS[event.rule]}"
        case events.Freed():
            return "can step again"
        case events.Escaped():
            return "leaves the holodeck"
    raise NotImplementedError(event)
