"""A game in play: what the rules read and change, and what the engine works out from it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from tabletop_referee.engine import endings
from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.chance import Chance, NoChance
from tabletop_referee.engine.endings import Ending
from tabletop_referee.engine.hidden import is_private
from tabletop_referee.engine.prose import in_words
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.engine.turn_order import Decision, TurnOrder
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.game import Action, BaseState, EndingKind, Event, Standing, type_of
from tabletop_schemas.table import Answered, Ended, Question, State, Told

StateT = TypeVar("StateT", bound=BaseState, default=Any)
BoardT = TypeVar("BoardT", default=Any)
ViewT = TypeVar("ViewT", bound=BaseState)
CardT = TypeVar("CardT")

NO_CHANCE = NoChance()

Purpose = str | Callable[[], str]
"""What a roll is for. A function is called only if the roll is recorded."""


class CoreRules(NamedTuple):
    """The rules that the engine cites on a game's behalf."""

    players: Catalogue
    """How many may play."""
    turn: Catalogue
    """Who may act."""
    end: Catalogue
    """When play stops."""
    resign: Catalogue
    """What becomes of a player who gives up."""
    decision: Catalogue | None = None
    """That a pending decision comes before all else. Without it, `turn` is cited."""
    round_limit: Catalogue | None = None
    """That play stops at a limit. Unless its `result` says otherwise, the game is drawn once it is out of rounds."""


class Table(Generic[StateT, BoardT]):
    """A state with its board laid out. The rules change the state, roll the dice, and end a turn or the game.

    A game may extend it with the short predicates that its rules are written in. One whose state does not extend
    `State` also says here where it keeps a pending `decision` and its `result`.
    A table is made before its state is validated, so making one must not look into the state.
    """

    core_rules: ClassVar[CoreRules]
    turns: ClassVar[TurnOrder] = TurnOrder()
    has_secrets: ClassVar[bool] = False
    resignation_ends: ClassVar[bool] = False

    def __init__(self, state: StateT, board: BoardT, chance: Chance = NO_CHANCE) -> None:
        self.state = state
        self.board = board
        self.chance = chance
        self.events: list[Event] = []
        self.is_watched = True
        """False in a playout, which keeps no events."""
        self.imposed: Ending | None = None
        """An ending from outside the rules, such as an agreed draw. The state does not hold it."""
        self.kit_state: State | None = state if isinstance(state, State) else None
        """The state again, if it has the kit's own `out`, `asked` and `outcome`."""

    # Chance

    def die(
        self, rule: Catalogue, purpose: Purpose = "", *, sides: int = 6, by: str = "", seen_by: list[str] | None = None
    ) -> int:
        """Roll a die. Give `by` if another than the actor rolls it, and `seen_by` if only those see how it falls."""
        return self.chance.die(rule, self._worded(purpose, by, "rolls"), sides=sides, by=by, seen_by=seen_by)

    def coin(self, rule: Catalogue, purpose: Purpose = "", *, by: str = "", seen_by: list[str] | None = None) -> bool:
        """Flip a coin. True for heads."""
        return self.chance.coin(rule, self._worded(purpose, by, "flips"), by=by, seen_by=seen_by)

    def draw(
        self,
        rule: Catalogue,
        deck: list[CardT],
        purpose: Purpose = "",
        *,
        by: str = "",
        seen_by: list[str] | None = None,
        order: Callable[[CardT], Any] | None = None,
    ) -> CardT:
        """Take a card at random out of a deck. A deck is the cards left in it, so no state holds a shuffled order.

        A roll numbers the cards in ascending order. With `order`, the deck itself is sorted by that key instead.
        """
        if not isinstance(deck, list) or not deck:
            fault = "is empty: `reshuffle` it first" if isinstance(deck, list) else "must be a list"
            raise BadGame(f"The deck that {rule} draws from {fault}.")
        if not self.chance.numbers_cards:
            return deck.pop(self.chance.die(rule, "", sides=len(deck)) - 1)
        cards: list[Any] = deck if order else list(deck)
        cards.sort(key=order or (None if isinstance(cards[0], str | int | tuple) else str))
        faces = cards if isinstance(cards[0], str) else list(map(str, cards))
        # Where some draws are secret, a card's number among those left would tell which have gone.
        purpose = self._worded(purpose, by, "draws")
        face = self.chance.pick(faces, rule, purpose, by=by, seen_by=seen_by, secret=self.has_secrets)
        index = faces.index(face)
        return deck.pop(index if order else deck.index(cards[index]))

    def deal(self, rule: Catalogue, deck: list[CardT], hands: dict[str, list[CardT]], count: int) -> None:
        """Deal so many cards to each who is playing, one at a time. They are face down if `hands` is `Private`."""
        face_down = is_private(self.state, hands)
        for player in self.playing * count:
            seen_by = [player] if face_down else None
            card = self.draw(rule, deck, f"{player} is dealt a card", by=player, seen_by=seen_by)
            hands.setdefault(player, []).append(card)

    def reshuffle(self, rule: Catalogue, deck: list[CardT], discards: list[CardT]) -> None:
        """Put the discards back into the deck."""
        deck += discards
        discards.clear()
        self.tell(rule, "The discards are shuffled into the deck.")

    def _worded(self, purpose: Purpose, by: str, verb: str) -> str:
        if isinstance(purpose, str):
            return purpose or f"{by or self.chance.player} {verb}"
        return purpose() if self.is_watched else ""

    # Events and views

    def tell(self, event: Event | Catalogue, text: str = "", *, seen_by: list[str] | None = None) -> None:
        """Report something that happened: a rule and a sentence, or an event, which is worded if it has no text."""
        if self.is_watched:
            if not isinstance(event, Event):
                event = Told(rule=event, text=text)
            if seen_by is not None:
                event.seen_by = seen_by
            event.text = event.text or text or self.narrate(event)
            self.events.append(event)

    def narrate(self, event: Event) -> str:
        """A sentence for an event that is being told."""
        return f"{in_words(event, leaving_out=Event.__struct_fields__)}."

    def turn_began(self) -> Event | None:
        """The event that opens a turn, if any does."""
        return self.turns.opening(self) if self.kit_state else None

    def acknowledgement(self, answer: Action) -> Event:
        """The event that tells that a player has given a secret answer, but not which."""
        return Answered(rule=self.core_rules.turn, text=f"{answer.player} has answered.", player=answer.player)

    def announcement(self, ending: Ending, text: str) -> Event:
        """The event that ends the game."""
        return Ended(rule=ending.rule, text=text, winners=self.winners)

    def seen_as(self, view: type[ViewT], **fields: Any) -> ViewT:
        """A view with the given fields. Its other fields, and no more than those, are copied from the state."""
        copied = {name: getattr(self.state, name) for name in view.__struct_fields__ if name not in fields}
        return view(**copied, **fields)

    # Players

    @property
    def rules_version(self) -> int:
        """The version of the rules that this game began with."""
        return self.state.rules_version or 1

    @property
    def out(self) -> Sequence[str]:
        """The players who have been knocked out, in that order."""
        return self.kit_state.out if self.kit_state else ()

    def is_playing(self, player: str) -> bool:
        """Whether a player has neither resigned nor been knocked out."""
        return player not in self.state.resigned and not (self.kit_state and player in self.kit_state.out)

    @property
    def playing(self) -> list[str]:
        """The players who are still in the game, in seat order."""
        players = self.state.players
        return list(filter(self.is_playing, players)) if self.state.resigned or self.out else players.copy()

    def players_from(self, player: str) -> list[str]:
        """Everyone, round the table from this player."""
        seat = self.state.players.index(player)
        return self.state.players[seat:] + self.state.players[:seat]

    def player_after(self, player: str) -> str:
        """The next round the table who is still in the game: this one again, if no other is."""
        players = self.state.players
        seat = players.index(player)
        for following in range(seat + 1 - len(players), seat):
            if self.is_playing(players[following]):
                return players[following]
        return player

    def knock_out(self, player: str) -> None:
        """Take a player out of the game. The last one left wins."""
        self._state_for("knock_out").out.append(player)

    # Turns and decisions

    @property
    def in_turn(self) -> list[str]:
        """Who may act, in seat order, while the game goes on and no decision is pending."""
        return self.turns.in_turn(self)

    def end_turn(self, to: str | None = None) -> None:
        """Go on to the next player, piece or phase, or to the one named."""
        self.turns.advance(self, to)
        self.begin_turn()
        if self.is_watched and not self.finished and (event := self.turn_began()):
            self.tell(event)

    def begin_turn(self) -> None:
        """Called once the turn has passed, for whatever each turn starts with."""

    @property
    def last_round(self) -> int:
        """From the option `round_limit`, where 0 or no such option means none."""
        return getattr(self.state.options, "round_limit", 0) or MAX_COUNT

    @property
    def is_out_of_rounds(self) -> bool:
        number: int = getattr(self.state, "round", 0)
        return number > 0 and number > self.last_round

    def ask(self, action: type[Action], players: Sequence[str]) -> None:
        """Hold up the game until each of these players has answered with this type of action."""
        self._state_for("ask").asked = Question(players=list(players), action=type_of(action), step=self.state.step)

    @property
    def decision(self) -> Decision | None:
        """The question that holds up the game, if one does."""
        if self.kit_state and (asked := self.kit_state.asked):
            players = [player for player in self.playing if player in asked.players]
            phase = asked.step if hasattr(self.state, "answers") else None
            return Decision(players, asked.action, f"answer with {asked.action}", phase)
        return self.turns.decision(self)

    @property
    def answers(self) -> list[Any]:
        """The secret answers given so far to a simultaneous decision, which a state keeps in `answers`."""
        return getattr(self.state, "answers", [])

    @property
    def answered(self) -> list[str]:
        return [answer.player for answer in self.answers]

    @property
    def simultaneous(self) -> Hashable | None:
        """While players answer unseen and at once: a key that is the same at just the steps of that phase."""
        return None if self.finished or not (decision := self.decision) else decision.phase

    @property
    def to_act(self) -> list[str]:
        """Exactly the players who have a legal action, in seat order. Empty once the game is finished."""
        return [] if self.outcome else self.awaited(self.decision)

    def awaited(self, decision: Decision | None) -> list[str]:
        """Who is to act in an unfinished game, given the decision that is pending."""
        if decision is None:
            return self.in_turn
        players = list(decision.players)
        for answer in self.answers:
            if answer.player in players:
                players.remove(answer.player)
        return players

    # The end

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
        state = self._state_for("finish")
        state.outcome = endings.outcome_of(state, rule, winners, order, scores or {}, lowest_wins=lowest_wins)

    @property
    def result(self) -> Ending | None:
        """How the game's own rules have ended it, if they have."""
        if not (state := self.kit_state):
            return None
        if state.outcome:
            return endings.ending_of(state.outcome)
        if state.out and len(self.playing) < 2:
            return Ending(self.core_rules.end, self.playing, "Nobody else is left.")
        return None

    @property
    def outcome(self) -> Ending | None:
        """How the game has ended: from outside, by its own rules, by a resignation, or at the round limit."""
        if result := self.imposed or self.result:
            return result
        if self.state.resigned and (self.resignation_ends or len(self.playing) < 2):
            reason = "A resignation ends the game." if len(self.playing) > 1 else "Nobody is left to play on."
            return Ending(self.core_rules.resign, self.playing, reason)
        if self.core_rules.round_limit and self.is_out_of_rounds:
            return Ending(self.core_rules.round_limit, [], f"Round {self.last_round} was the last.")
        return None

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def winners(self) -> list[str]:
        """In seat order, and never one who resigned. Empty until the game is finished."""
        outcome, state = self.outcome, self.state
        named = outcome.winners if outcome else ()
        return [player for player in state.players if player in named and player not in state.resigned]

    @property
    def ending(self) -> EndingKind | None:
        """Why the game has ended. None until it has."""
        if (outcome := self.outcome) is None or outcome.kind:
            return outcome.kind if outcome else None
        if outcome.rule == self.core_rules.resign or (self.resignation_ends and self.state.resigned):
            return "resignation"
        return "round-limit" if outcome.rule == self.core_rules.round_limit else "rules"

    @property
    def standings(self) -> list[Standing]:
        """Every player, best first. Empty until the game is finished, and after an abort."""
        outcome = self.outcome
        return endings.standings(self.state, self.out, outcome) if outcome and outcome.kind != "abort" else []

    @property
    def lowest_wins(self) -> bool:
        """Whether the lower of two scores in `standings` is the better."""
        return bool(self.kit_state and self.kit_state.outcome and self.kit_state.outcome.lowest_wins)

    def _state_for(self, call: str) -> State:
        if not self.kit_state:
            raise BadGame(f"`{call}` needs {type(self.state).__name__} to extend tabletop_referee.State.")
        return self.kit_state
