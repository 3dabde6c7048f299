"""The end of a turn: the death check, points for kills, and the end of the game."""

from tabletop_referee.games.hamsters.actions.decisions import ask
from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_referee.games.hamsters.rules import Rule
from tabletop_referee.games.hamsters.vectors import REST, as_vector
from tabletop_schemas.hamsters.actions import Fire
from tabletop_schemas.hamsters.events import Died, Scored
from tabletop_schemas.hamsters.state import Hamster

POINTS_PER_DEATH = 6


def end_turn(game: Hamsters) -> None:
    for hamster in game.state.hamsters:
        if hamster.status == "fallen" or (hamster.status == "alive" and not hamster.hp):
            _die(game, hamster)
            _score(game, hamster)
        hamster.hurt_by, hamster.acceleration = [], 0
    if game.about_to_end:
        game.state.phase = "over"
    else:
        game.state.turn += 1
        ask(game, "program")


def _die(game: Hamsters, hamster: Hamster) -> None:
    player = hamster.player
    if hamster.status == "fallen":
        rule, text = Rule.TERRAIN_PIT_KILLS, f"{player} dies in the pit on {hamster.at}."
    else:
        rule, text = Rule.DEATH_CHECK, f"{player} has no HP left, and dies."
    _clear(hamster)
    hamster.died_in = game.state.turn
    game.tell(Died(rule=rule, text=text, player=player, at=hamster.at))


def _score(game: Hamsters, victim: Hamster) -> None:
    killers = [player for player in victim.hurt_by if player != victim.player]
    for player in killers:
        points = POINTS_PER_DEATH // len(killers)
        game.hamster(player).points += points
        text = f"{player} scores {points} points for {victim.player}."
        game.tell(Scored(rule=Rule.SCORE_SPLIT, text=text, player=player, target=victim.player, points=points))


def resign(game: Hamsters, player: str) -> None:
    state = game.state
    _clear(game.hamster(player))
    asked = [hamster.player for hamster in game.asked]
    state.answers = [
        Fire(player=answer.player) if isinstance(answer, Fire) and answer.target == player else answer
        for answer in state.answers
        if answer.player in asked
    ]
    if sum(hamster.status != "dead" for hamster in state.hamsters) < 2:
        end_turn(game)


def _clear(hamster: Hamster) -> None:
    hamster.status, hamster.hp, hamster.velocity = "dead", 0, as_vector(REST)
    hamster.cooldown, hamster.cooldown_after, hamster.powerups = 0, None, []
