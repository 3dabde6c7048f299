"""Plays an export again, and holds each entry to the game's rules and to the session's."""

from typing import Any

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.table import Table
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.chain import canonical
from tabletop_referee.sessions.history import History, Turn, is_undo
from tabletop_referee.sessions.records import snapshot_of, state_in
from tabletop_referee.sessions.replay import impose, replayed
from tabletop_schemas.bridge import load
from tabletop_schemas.exports import Entry, Export, Timeout, Verification
from tabletop_schemas.faults import Invalid
from tabletop_schemas.game import BaseState
from tabletop_schemas.sessions import ProposalRequest

_WORDING = ("text", "purpose")


class Discrepancy(Exception):
    """Why an export does not hold, as a sentence."""


class Rulings:
    """It follows the log for as long as this release has the rules that the log was played by."""

    def __init__(self, export: Export) -> None:
        self.replayed, self.do_rules_differ = 0, False
        self._export, self._game = export, GAMES.get(export.game or "")
        self.position: Table | None = None
        self._history = History()
        self._resigners: dict[str, Entry] = {}
        targets = ((entry.input or {}).get("to") for entry in export.entries if entry.kind in ("proposal", "restore"))
        self._snapshots = {step: b"" for step in targets if isinstance(step, int)}

    def check(self, entry: Entry) -> None:
        game, position = self._game, self.position
        if game and entry.fingerprint not in (None, game.fingerprint):
            self.do_rules_differ = True
        if game is None or self.do_rules_differ or entry.rules_version not in game.rules_versions:
            self.position = None
            return
        if position and entry.seat is not None and position.state.players[entry.seat :][:1] != [entry.by]:
            raise Discrepancy(f"Seat {entry.seat} is not {entry.by}'s.")
        if entry.kind != "close":
            try:
                self._replay(game, entry)
            except (Invalid, Refusal) as refusal:
                raise Discrepancy(f"The referee would have refused this step: {refusal}") from None

    def added_to(self, found: Verification) -> Verification:
        """The finding, with what only a replay can show."""
        entries = self._export.entries
        found = replace(found, timeouts=sum(len(_timed_out_in(entry)) for entry in entries))
        if (position := self.position) is None:
            return found
        by = {player: self._resigners.get(player) for player in position.state.resigned}
        return replace(
            found,
            finished=position.finished,
            winners=position.winners,
            ending=position.ending,
            standings=position.standings or None,
            resigned=list(by),
            resigned_by_host=[
                player for player, entry in by.items() if entry and entry.by == "host" and entry.seat is None
            ],
            resigned_on_time=[player for player, entry in by.items() if entry and entry.timed_out],
            undos=sum(map(is_undo, entries)),
        )

    def _replay(self, game: Game, entry: Entry) -> None:
        before, resigned = Turn(), set[str]()
        if position := self.position:
            before, resigned = Turn.of(position), set(position.state.resigned)
            self._check_authority(entry, position)
        chance = Seeded(self._export.seed, self._export.client_seed)
        step = replayed(game, position, entry, chance, self._state_at)
        _compare("roll", entry.rolls, step.rolls)
        _compare("event", entry.events, step.events)
        self.position = position = step.position
        if entry.to_act not in (None, position.to_act):
            raise Discrepancy("The entry's to_act is not what the rules give.")
        if entry.carried and resigned != set(position.state.resigned):
            raise Discrepancy("This takes a resignation back.")
        turn_over = before.ended_by(Turn.of(position))
        self._history = self._history.after(entry, turn_over, finished=position.finished, has_secrets=game.has_secrets)
        impose(position, self._history.ending)
        self._resigners |= dict.fromkeys(set(position.state.resigned) - resigned, entry)
        if entry.step in self._snapshots:
            self._snapshots[entry.step] = snapshot_of(position.state)
        self.replayed += 1

    def _check_authority(self, entry: Entry, position: Table) -> None:
        """Whether a bot, a clock or the players' consent allowed this entry."""
        history = self._history
        if entry.bot and not entry.timed_out and entry.by not in (*history.bots, *history.standing_in):
            raise Discrepancy(f"No bot held {entry.by}'s seat.")
        if entry.kind == "seat" and entry.timed_out and not history.has_left(entry.by):
            raise Discrepancy(f"{entry.by}'s time had not run out twice in a row.")
        if not set(_timed_out_in(entry)) <= set(position.to_act):
            raise Discrepancy("Time ran out for a player who was not to act.")
        if entry.kind == "proposal":
            request = load(ProposalRequest, entry.input or {})
            has_a_say = entry.by in history.people(request.kind, position)
            if not has_a_say or (request.kind == "rematch") != position.finished:
                raise Discrepancy(f"{entry.by} could not make this proposal here.")
            if (request.to is not None) != (request.kind == "undo") and request.agree:
                raise Discrepancy("An undo, and only an undo, names a step to go back to.")
            if entry.carried != history.carries(entry.by, request, position):
                verdict = "carried without the consent that it needs" if entry.carried else "should have carried"
                raise Discrepancy(f"The proposal {verdict}.")

    def _state_at(self, step: int) -> BaseState:
        snapshot = self._snapshots.get(step) if isinstance(step, int) else None
        if not (snapshot and self._game and self.position):
            raise Discrepancy("This goes back to a step that the game was never at.")
        return state_in(snapshot, self._game, self.position.state)


def _timed_out_in(entry: Entry) -> list[str]:
    if entry.kind == "timeout":
        try:
            return list(load(Timeout, entry.input or {}).players)
        except Invalid:
            raise Discrepancy("A time-out must name its players.") from None
    return [entry.by] if entry.timed_out and entry.kind == "action" else []


def _compare(noun: str, logged: list[Any], from_rules: list[Any]) -> None:
    for index, (was, should_be) in enumerate(zip(_facts(logged), _facts(from_rules), strict=False)):
        if was != should_be:
            raise Discrepancy(f"The log's {noun} {index} is not what the rules give, which is {should_be.decode()}.")
    if len(logged) != len(from_rules):
        raise Discrepancy(f"The log's count of {noun}s is {len(logged)}, but the rules give {len(from_rules)}.")


def _facts(items: list[Any]) -> list[bytes]:
    records = msgspec.to_builtins(items)
    return [canonical({name: value for name, value in item.items() if name not in _WORDING}) for item in records]
