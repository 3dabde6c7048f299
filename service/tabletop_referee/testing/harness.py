"""The harness that every game goes through: seeded play, with the kit's promises held at each step."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from xml.etree import ElementTree

import msgspec

from tabletop_referee.drawing.images import image
from tabletop_referee.drawing.layout import layout_for
from tabletop_referee.engine import referee, words
from tabletop_referee.engine.chance import Chance, Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Illegal, Refusal
from tabletop_referee.engine.secrecy import view_for
from tabletop_referee.engine.table import Table
from tabletop_referee.testing.flaws import Flaw, Kind, difference, reported, shown
from tabletop_referee.testing.playouts import Body, as_data, bot_action, mutants, playout, random_action, started
from tabletop_referee.testing.twins import Twins
from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid
from tabletop_schemas.game import Action, Event, Resign, Roll

_MOST_LISTED = 200
_MOST_CHECKED = 12
_PRESENTED_EVERY = 10
_ENDLESS_GAMES, _ENDLESS_STEPS = 3, 10_000


class Examination:
    """One game, played and examined. `skill` is the share of actions that its bot chooses."""

    def __init__(self, game: Game, body: Body, seed: str, *, skill: float = 0.0, resigning: float = 0.0) -> None:
        self.game, self.body, self.seed = game, body, seed
        self.actions: list[Action] = []
        self._skill, self._resigning, self._rng = skill, resigning, Random(seed)
        self._seen: list[Action] = []

    def steps(self, most: int) -> Iterator[Step]:
        """Each step, once it has been examined. Raises the first Flaw."""
        steps = self._steps(most)
        try:
            while step := _reporting_next(steps):
                yield step
        except Flaw as flaw:
            last = f", after {shown(self.actions[-1])}" if self.actions else ""
            flaw.place = f"step {len(self.actions)}{last}"
            raise

    def _steps(self, most: int) -> Iterator[Step]:
        game = self.game
        twins = Twins(game, self.seed, self._seen)
        step = self._twice("The set-up", lambda chance: started(game, self.body, chance))
        twins.begin(step, lambda chance: started(game, self.body, chance))
        while True:
            position = step.position
            reloaded = self._examine(step)
            yield step
            if position.finished or position.state.step >= most:
                return
            action = self._choose(position)
            self.actions.append(action)
            step = self._play(position, reloaded, action)
            twins.follow(position, action, step)

    def _choose(self, position: Table) -> Action:
        rng = self._rng
        if rng.random() < self._resigning:
            return Resign(
                player=rng.choice([each for each in position.state.players if each not in position.state.resigned])
            )
        return (bot_action if rng.random() < self._skill else random_action)(self.game, position, rng)

    def _play(self, position: Table, reloaded: Table, action: Action) -> Step:
        """The second time from JSON, as a client would post it."""
        game = self.game
        self._require_accepted(position, action)
        tries = iter([(position, action), (reloaded, load(game.models.action, as_data(action)))])
        try:
            step = self._twice(shown(action), lambda chance: referee.adjudicate(game, *next(tries), chance))
        except Illegal as refusal:
            advice = "Refuse it in the action's `check`, so that it is not listed."
            raise Flaw(Kind.REFUSED, f"{shown(action)} is refused as it is applied: {refusal} {advice}") from None
        unwatched = referee.fork(position)
        unwatched.is_watched = False
        referee.check_and_apply(game, unwatched, action, Seeded(self.seed))
        if differs := difference(step.position.state, unwatched.state):
            raise Flaw(Kind.UNWATCHED, f"{shown(action)} was run with `is_watched` true and false, and {differs}.")
        self._require_any_key_order(position, action, step)
        return step

    def _require_any_key_order(self, position: Table, action: Action, step: Step) -> None:
        """JSON's objects have no order: Go and jq sort their keys, and Lua and PostgreSQL shuffle them."""
        state = load(self.game.models.state, _with_keys_reversed(as_data(position.state)))
        if msgspec.json.encode(state) == msgspec.json.encode(position.state):
            return
        other = referee.advance(self.game, referee.load_position(self.game, state), action, Seeded(self.seed))
        if differs := difference(step.position.state, other.position.state):
            advice = "A client may send keys in any order: loop over `state.players`, or keep a list."
            raise Flaw(Kind.KEY_ORDER, f"{shown(action)} was run with each dict reversed too, and {differs}. {advice}")

    def _twice(self, what: str, run: Callable[[Chance], Step]) -> Step:
        advice = "Take every roll from the table, and keep all else that matters in the state."
        before = random.getstate()
        one, other = run(Seeded(self.seed)), run(Seeded(self.seed))
        if random.getstate() != before:
            raise Flaw(Kind.CHANCE, f"{what} uses Python's `random`, which no log can prove or replay. {advice}")
        facts = [{"state": step.position.state, "events": step.events, "rolls": step.rolls} for step in (one, other)]
        if differs := difference(*facts):
            raise Flaw(Kind.CHANCE, f"{what} was run twice on the same dice, and {differs}. {advice}")
        return one

    def _examine(self, step: Step) -> Table:
        """Returns the position as it is after a trip through JSON."""
        position = step.position
        reloaded = self._reloaded(position)
        self._require_declared(step)
        self._require_choices(position)
        for action in mutants(self.game, position, self._seen, self._rng, 4):
            self._require_refused_or_listed(position, action)
        if position.finished or position.state.step % _PRESENTED_EVERY == 0:
            self._present(position)
        if differs := difference(position.state, reloaded.state):
            raise Flaw(Kind.CHANGED, f"Only applying an action may change it. After and before the others, {differs}.")
        return reloaded

    def _reloaded(self, position: Table) -> Table:
        try:
            reloaded = referee.load_position(self.game, load(self.game.models.state, as_data(position.state)))
        except (Invalid, Refusal) as refusal:
            if not position.finished and not position.to_act:
                raise Flaw(Kind.STUCK, "The game is not over, and nobody is to act.") from None
            raise Flaw(Kind.STATE, str(refusal)) from None
        if reloaded.state != position.state:
            raise Flaw(
                Kind.STATE, "It does not come back from JSON as it was. A field holds a type other than its own."
            )
        return reloaded

    def _require_declared(self, step: Step) -> None:
        game, players = self.game, step.position.state.players
        happenings: list[Event | Roll] = [*step.events, *step.rolls]
        for each in happenings:
            if not (isinstance(each.rule, str) and _text_of(game, each.rule, step.position.rules_version)):
                raise Flaw(Kind.CITATION, f"{shown(each)} cites a rule that is not in the game's `rules`.")
            if not set(each.seen_by or ()) <= set(players):
                raise Flaw(Kind.CITATION, f"{shown(each)} is `seen_by` someone who is not a player.")
            if each.seen_by is not None and not game.has_secrets:
                advice = "Declare the field that keeps it `Private[...]` or `Hidden[...]`."
                raise Flaw(Kind.LEAK, f"{shown(each)} is secret, but everyone sees the whole state. {advice}")
            _require_own_types(each)
        for event in step.events:
            if type(event) not in game.models.events or not event.text:
                raise Flaw(Kind.CITATION, f"{shown(event)} has no text, or its class is not in the game's `events`.")

    def _require_choices(self, position: Table) -> None:
        to_act = position.to_act
        if not position.finished and not to_act:
            raise Flaw(Kind.STUCK, "The game is not over, and nobody is to act.")
        if to_act != [player for player in position.state.players if player in to_act]:
            raise Flaw(
                Kind.STUCK, f"The game waits for {listed(to_act)}, which is not a list of players in seat order."
            )
        for player in to_act:
            legal = LegalActions(self.game, position, player)
            if not legal.types:
                raise Flaw(Kind.STUCK, f"{player} is to act, and has no legal action in {shown(position.state)}.")
            for action_type in self._rng.sample(legal.types, min(2, len(legal.types))):
                self._require_sound_listing(position, player, list(islice(legal.named(action_type), _MOST_LISTED)))

    def _require_sound_listing(self, position: Table, player: str, actions: list[Action]) -> None:
        if len(set(map(msgspec.json.encode, actions))) < len(actions):
            raise Flaw(Kind.UNLISTED, f"The listing that starts {shown(actions[0])} holds an action twice.")
        if stray := next((action for action in actions if action.player != player), None):
            raise Flaw(Kind.REFUSED, f"{shown(stray)} is listed for {player}.")
        for action in self._rng.sample(actions, min(_MOST_CHECKED, len(actions))):
            self._require_accepted(position, action)
        self._seen.append(self._rng.choice(actions))

    def _require_accepted(self, position: Table, action: Action) -> None:
        try:
            referee.check(self.game, position, load(self.game.models.action, as_data(action)))
        except (Invalid, Illegal) as refusal:
            cited = f" ({refusal.rule})" if isinstance(refusal, Illegal) else ""
            raise Flaw(Kind.REFUSED, f"{shown(action)} is offered, but gets: {refusal}{cited}") from None

    def _require_refused_or_listed(self, position: Table, action: Action) -> None:
        game = self.game
        try:
            completed = referee.check(game, position, action)
        except Illegal as refusal:
            if not _text_of(game, refusal.rule, position.rules_version):
                raise Flaw(Kind.CITATION, f"The refusal of {shown(action)} cites a rule that the game lacks.") from None
            return

        def seen_after(action: Action) -> object:
            return view_for(game, referee.adjudicate(game, position, action, Seeded(self.seed)).position, action.player)

        offered = list(LegalActions(game, position, action.player).of(type(action)))
        if action not in offered and completed not in offered:
            fields, result = as_data(completed).items(), seen_after(action)
            offered.sort(key=lambda other: sum(as_data(other).get(name) != value for name, value in fields))
            if not any(seen_after(other) == result for other in offered):
                raise Flaw(Kind.UNLISTED, f"{shown(action)} passes its check, and no listed action has its result.")

    def _present(self, position: Table) -> None:
        """Runs all that only shows the game."""
        game, viewer = self.game, self._rng.choice([*position.to_act, None])
        words.guide_in_play(game, position, viewer)
        ElementTree.fromstring(image(game, position, viewer))
        if position.state.step == 0 or position.finished:
            image(game, position, viewer, "text")
            layout_for(game, position, viewer)
        if position.finished:
            game.tally(position, position.events)
        elif viewer:
            actions = list(islice(LegalActions(game, position, viewer), _MOST_LISTED))
            labels = Counter(each.label for each in words.descriptions(game, position, viewer, actions))
            if repeated := next((label for label, count in labels.items() if count > 1), None):
                raise Flaw(Kind.WORDS, f"{viewer} is offered {shown(repeated)} more than once.")


def require_an_end(game: Game, seed: str) -> None:
    """For a game none of whose examined games has ended: play much longer ones."""
    for number in range(_ENDLESS_GAMES):
        steps = playout(game, seed=f"{seed}:end:{number}", steps=_ENDLESS_STEPS, skill=number / (_ENDLESS_GAMES - 1))
        while step := _reporting_next(steps):
            if step.position.finished:
                return
    detail = f"None of {_ENDLESS_GAMES} games ended within {_ENDLESS_STEPS:,} actions, unless someone resigned."
    raise Flaw(Kind.ENDLESS, f"{detail} Call `table.finish`, or give the game the option `round_limit`.")


def _with_keys_reversed(data: object) -> object:
    if isinstance(data, dict):
        return {key: _with_keys_reversed(data[key]) for key in reversed(data)}
    return list(map(_with_keys_reversed, data)) if isinstance(data, list) else data


def _require_own_types(model: msgspec.Struct) -> None:
    """A session stores events and rolls, and must be able to read them back."""
    try:
        msgspec.convert(as_data(model), type(model))
    except msgspec.ValidationError as error:
        raise Flaw(Kind.CITATION, f"{shown(model)} does not fit its class: {error}.") from None


def _reporting_next(steps: Iterator[Step]) -> Step | None:
    with reported():
        return next(steps, None)


def _text_of(game: Game, rule_id: str, rules_version: int) -> str | None:
    try:
        return game.rules(rule_id).text_in(rules_version)  # type: ignore[call-arg]  # An enum is called with one value.
    except ValueError:
        return None
