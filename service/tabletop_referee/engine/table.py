"""The ready-made position, for a game whose state extends the kit's `State`."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.endings import Ending, Rank, standings_by
from tabletop_referee.engine.position import Decision, Position
from tabletop_referee.engine.refusals import BadGame, flag, require_distinct, require_players
from tabletop_schemas.game import Action, Event, type_of
from tabletop_schemas.table import Outcome, Question, State, Told, TurnBegan

StateT = TypeVar("StateT", bound=State)


class Table(Position[StateT, Any]):
    """A game in play. The rules change its `state`, roll its dice, and say when a turn or the game is over."""

    has_secrets: ClassVar[bool] = False

    def die(self, rule: Catalogue, purpose: str = "", *, sides: int = 6, seen_by: list[str] | None = None) -> int:
        """Roll a die. Give `seen_by` if only those players see how it falls."""
        return self.chance.die(rule, purpose or f"{self.chance.player} rolls", sides=sides, seen_by=seen_by)

    def coin(self, rule: Catalogue, purpose: str = "", *, seen_by: list[str] | None = None) -> bool:
        """Flip a coin. True for heads."""
        return self.chance.coin(rule, purpose or f"{self.chance.player} flips", seen_by=seen_by)

    def draw(self, rule: Catalogue, deck: list[str], purpose: str = "", *, seen_by: list[str] | None = None) -> str:
        """Take a card at random out of a deck. A deck is the cards left in it, so no state holds a shuffled order."""
        purpose = purpose or f"{self.chance.player} draws"
        # Where some draws are secret, a card's number among those left would tell which have gone.
        card = self.chance.pick(sorted(deck), rule, purpose, seen_by=seen_by, secret=self.has_secrets)
        deck.remove(card)
        return card

    def tell(self, event: Event | Catalogue, text: str = "", *, seen_by: list[str] | None = None) -> None:
        """Report something that happened: an event, or a rule and a sentence."""
        if self.is_watched:
            super().tell(event if isinstance(event, Event) else Told(rule=event, text=text, seen_by=seen_by))

    def end_turn(self, to: str | None = None) -> None:
        """Pass the turn to the next player who is still in the game, or to the one named."""
        state = self.state
        following = to or self.player_after(state.turn)
        state.turn, state.round = following, self.round_after(state.round, state.turn, following)
        if self.is_watched and not self.finished:
            text = f"It is {following}'s turn."
            self.tell(TurnBegan(rule=self.core_rules.turn, text=text, player=following, round=state.round))

    def ask(self, action: type[Action], players: Sequence[str]) -> None:
        """Hold up the game until each of these players has answered with this type of action."""
        self.state.asked = Question(players=list(players), action=type_of(action), step=self.state.step)

    def knock_out(self, player: str) -> None:
        """Take a player out of the game. The last one left wins."""
        self.state.out.append(player)

    def finish(
        self,
        rule: Catalogue,
        winners: Sequence[str] | None = None,
        *,
        scores: Mapping[str, int] | None = None,
        lowest_wins: bool = False,
        order: Sequence[str | Sequence[str]] = (),
    ) -> None:
        """End the game. With no winners it is drawn.

        Players rank by `winners`, then by `order`, in which a list is a tie, then by how long they stayed in, then
        by `scores`. Unless `winners` is given, the best who have not resigned win.
        """
        places = {
            player: place for place, tie in enumerate(order) for player in ([tie] if isinstance(tie, str) else tie)
        }
        points = dict(scores or {})
        if strangers := [name for name in (*places, *points) if name not in self.state.players]:
            raise BadGame(f"`finish` ranks {strangers[0]!r}, who is not one of the players.")
        if not all(isinstance(score, int) for score in points.values()):
            raise BadGame(f"Scores are whole numbers, unlike {points}.")

        def rank(player: str) -> Rank:
            score = points.get(player, 0)
            place = places.get(player, len(order))
            return place, self._outlasted_by(player), player not in points, score if lowest_wins else -score

        if winners is None:
            in_the_running = [player for player in self.state.players if player not in self.state.resigned]
            ranked = standings_by(in_the_running, rank, {}) if places or points else []
            winners = [standing.player for standing in ranked if standing.place == 1]
        standings = standings_by(self.state.players, rank, points) if places or points else []
        self.state.outcome = Outcome(rule=rule, winners=list(winners), standings=standings)

    @property
    def playing(self) -> list[str]:
        players, gone = self.state.players, self.state.out + self.state.resigned
        return [player for player in players if player not in gone] if gone else players.copy()

    @property
    def in_turn(self) -> list[str]:
        return [self.state.turn]

    @property
    def decision(self) -> Decision | None:
        if (asked := self.state.asked) is None:
            return None
        players = [player for player in self.playing if player in asked.players]
        phase = asked.step if hasattr(self.state, "answers") else None
        return Decision(players, asked.action, f"answer with {asked.action}", phase)

    @property
    def result(self) -> Ending | None:
        if outcome := self.state.outcome:
            ranks = {each.player: (each.place,) for each in outcome.standings}
            scores = {each.player: each.score for each in outcome.standings if each.score is not None}
            return Ending(outcome.rule, outcome.winners, ranks=ranks, scores=scores)
        if self.state.out and len(self.playing) < 2:
            return Ending(self.core_rules.end, self.playing, "Nobody else is left.")
        return None

    def rank_of(self, player: str, outcome: Ending) -> Rank:
        return outcome.ranks.get(player) or (self._outlasted_by(player),)

    def _outlasted_by(self, player: str) -> int:
        """0 for one who was never knocked out, and the more the earlier they were."""
        out = self.state.out
        return len(out) - out.index(player) if player in out else 0

    def excuse(self, players: Sequence[str]) -> None:
        if asked := self.state.asked:
            asked.players = [player for player in asked.players if player in self.playing and player not in players]
            self.state.asked = asked if asked.players else None

    def run_on(self) -> None:
        if not self.state.asked and self.state.turn not in self.playing and not self.finished:
            self.end_turn()

    def require_sense(self) -> None:
        state = self.state
        require_players(state.players, [state.turn], "/turn")
        require_players(state.players, state.out, "/out/{}")
        require_distinct(state.out, "/out/{}")
        require_players(state.players, state.asked.players if state.asked else [], "/asked/players/{}")
        require_players(state.players, state.outcome.winners if state.outcome else [], "/outcome/winners/{}")
        ranked = [each.player for each in state.outcome.standings] if state.outcome else []
        require_players(state.players, ranked, "/outcome/standings/{}/player")
        if state.turn not in self.playing and not (state.asked or self.finished):
            flag("/turn", f"{state.turn} has left the game, and takes no turn.", self.core_rules.turn, unless="/turn")
