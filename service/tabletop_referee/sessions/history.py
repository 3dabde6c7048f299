"""What a log says beyond the game's state: who plays each seat, what is proposed, and how a session ended the game.

Play and verifying both fold entries into it, so they cannot disagree on whose consent a proposal needed.
"""

from collections.abc import Collection, Hashable
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.table import Table
from tabletop_schemas.bridge import load
from tabletop_schemas.exports import Entry
from tabletop_schemas.requests import BotName, BotSeat
from tabletop_schemas.sessions import ProposalRequest
from tabletop_schemas.terms import Proposal, ProposalKind, SoloUndo

TIMEOUTS_TO_LOSE_A_SEAT = 2

SessionEnding = Literal["time", "draw", "abort"]


class Turn(NamedTuple):
    """Who is to act in a position, and in which simultaneous phase."""

    to_act: list[str] = []
    phase: Hashable | None = None

    @classmethod
    def of(cls, position: Table) -> "Turn":
        return cls(position.to_act, position.simultaneous)

    def ended_by(self, after: "Turn") -> list[str]:
        """Whose turn is over. The last to answer in one simultaneous phase may be asked at once in the next."""
        is_phase_over = self.phase is not None and self.phase != after.phase
        return [player for player in self.to_act if is_phase_over or player not in after.to_act]


def is_undo(entry: Entry) -> bool:
    """Whether the players took moves back with this entry."""
    return entry.carried and "to" in (entry.input or ())


class History(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    last_move: int = 0
    """The newest step that changed the game."""
    restores: int = 0
    has_rolled: bool = False
    acted: list[str] = []
    ending: SessionEnding | None = None
    """Present if the session, and not the rules alone, ended the game."""

    dealt_bots: list[str] = []
    """The seats that have been bots ever since the deal, and so have no person behind them."""
    bots: dict[str, BotName] = {}
    standing_in: list[str] = []
    """The players for whom a bot finishes this turn, because their time ran out."""
    timeouts_in_a_row: dict[str, int] = {}

    proposals: list[Proposal] = []
    declined: list[Proposal] = []
    """As they stood when they were declined. They are forgotten when proposals lapse."""
    undo_alone: SoloUndo | None = None

    def proposal(self, kind: ProposalKind) -> Proposal | None:
        return next((proposal for proposal in self.proposals if proposal.kind == kind), None)

    def agreed_to(self, request: ProposalRequest) -> list[str]:
        """Who has already posted this very proposal."""
        proposal = self.proposal(request.kind)
        return proposal.agreed if proposal and proposal.to == request.to else []

    def has_left(self, player: str) -> bool:
        return self.timeouts_in_a_row.get(player, 0) >= TIMEOUTS_TO_LOSE_A_SEAT

    def may_undo_alone(self, player: str, to: int) -> bool:
        return self.undo_alone is not None and self.undo_alone.player == player and self.undo_alone.to <= to

    def people(self, kind: ProposalKind, position: Table) -> list[str]:
        """Who has a say in a proposal. Whoever has a bot play for them keeps it, since the result is still theirs."""
        players = position.state.players if kind == "rematch" else position.playing
        return [player for player in players if player not in self.dealt_bots]

    def carries(self, player: str, request: ProposalRequest, position: Table) -> bool:
        """Whether a proposal has all the consent that it needs, once this player has posted it."""
        if not request.agree:
            return False
        if request.kind == "abort" and not self.has_rolled and player not in self.acted:
            return True
        if request.to is not None and self.may_undo_alone(player, request.to):
            return True
        others = set(self.people(request.kind, position)) - {player}
        # Bots cannot consent to a second roll.
        return others <= set(self.agreed_to(request)) and bool(others or request.kind != "undo")

    def after(self, entry: Entry, turn_over: Collection[str], *, finished: bool, has_secrets: bool) -> "History":
        """The history with one more entry, which ended the turn of the players in `turn_over`."""
        given = entry.input or {}
        match entry.kind:
            case "new":
                bots = {seat.player: seat.bot for seat in load(list[BotSeat], given.get("bots") or [])}
                return History(has_rolled=bool(entry.rolls), bots=bots, dealt_bots=list(bots))
            case "action":
                moved = self._after_action(entry, finished, is_undoable=not (has_secrets or entry.rolls or finished))
                return moved._without_stand_ins(turn_over)
            case "timeout":
                return replace(self._moved(entry), ending="time" if finished else None)._without_stand_ins(turn_over)
            case "restore":
                return replace(self._moved(entry), restores=self.restores + 1, ending=None, standing_in=[])
            case "seat":
                return self.with_seat(given["player"], given.get("bot"), has_left=entry.timed_out)
            case "proposal":
                request = load(ProposalRequest, given)
                return self._carried(entry, request) if entry.carried else self.with_answer(entry.by, request)
            case "rules":
                return replace(self, undo_alone=None)
            case "close":
                return self if finished else replace(self, proposals=[], undo_alone=None)

    def with_seat(self, player: str, bot: BotName | None, *, has_left: bool = False) -> "History":
        """The history once a seat has gone to a bot, or to its player."""
        others = {other: name for other, name in self.bots.items() if other != player}
        if bot:
            changed = replace(self, bots=others | {player: bot})
        else:
            changed = replace(self, bots=others, dealt_bots=[other for other in self.dealt_bots if other != player])
        return changed if has_left else changed._with_player_back(player)

    def with_answer(self, player: str, request: ProposalRequest) -> "History":
        """The history once a player has posted or declined a proposal that does not carry."""
        others = [proposal for proposal in self.proposals if proposal.kind != request.kind]
        if not request.agree:
            earlier = [proposal for proposal in self.declined if proposal.kind != request.kind]
            return replace(self, proposals=others, declined=[*earlier, *filter(None, [self.proposal(request.kind)])])
        proposal = Proposal(kind=request.kind, to=request.to, agreed=[*self.agreed_to(request), player])
        return replace(self, proposals=[*others, proposal])

    def _moved(self, entry: Entry) -> "History":
        has_rolled = self.has_rolled or bool(entry.rolls)
        return replace(self, last_move=entry.step, has_rolled=has_rolled, proposals=[], declined=[], undo_alone=None)

    def _without_stand_ins(self, players: Collection[str]) -> "History":
        return replace(self, standing_in=[player for player in self.standing_in if player not in players])

    def _with_player_back(self, player: str) -> "History":
        in_a_row = {other: count for other, count in self.timeouts_in_a_row.items() if other != player}
        return replace(self, timeouts_in_a_row=in_a_row)._without_stand_ins([player])

    def _after_action(self, entry: Entry, finished: bool, *, is_undoable: bool) -> "History":
        assert entry.input is not None
        player = entry.input["player"]
        history = replace(self._moved(entry), acted=self.acted if player in self.acted else [*self.acted, player])
        if entry.timed_out and entry.bot:
            in_a_row = self.timeouts_in_a_row | {player: self.timeouts_in_a_row.get(player, 0) + 1}
            return replace(history, timeouts_in_a_row=in_a_row, standing_in=[*self.standing_in, player])
        if entry.timed_out:
            return replace(history, ending="time" if finished else None)
        if entry.bot:
            return history
        if is_undoable and entry.input["type"] != "resign":
            is_run = self.may_undo_alone(player, self.last_move)
            history = replace(
                history, undo_alone=self.undo_alone if is_run else SoloUndo(player=player, to=self.last_move)
            )
        return history.with_seat(player, None) if self.has_left(player) else history._with_player_back(player)

    def _carried(self, entry: Entry, request: ProposalRequest) -> "History":
        match request.kind:
            case "draw" | "abort":
                return replace(self._moved(entry), ending=request.kind)
            case "undo":
                has_more = self.may_undo_alone(entry.by, (request.to or 0) - 1)
                return replace(self._moved(entry), standing_in=[], undo_alone=self.undo_alone if has_more else None)
            case "rematch":
                return replace(self, proposals=[], declined=[])
