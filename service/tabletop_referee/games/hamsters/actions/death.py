"""The end of a turn: the death check, points for kills, and the end of the game."""

from tabletop_referee.engine.prose import counted, listed
from tabletop_referee.games.hamsters.actions.decisions import ask
from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_referee.games.hamsters.rules import Rule
from tabletop_referee.games.hamsters.vectors import REST, as_vector
from tabletop_schemas.hamsters.events import Died, Scored, Won
from tabletop_schemas.hamsters.state import Hamster

POINTS_PER_DEATH = 6


def end_turn(game: Hamsters) -> None:
    for hamster in game.state.hamsters:
        if hamster.status == "fallen" or (hamster.status == "alive" and not hamster.hp):
            _die(game, hamster)
            _score(game, hamster)
        hamster.hurt_by, hamster.acceleration = [], 0
    if game.about_to_end:
        _end_game(game)
    else:
        game.state.turn += 1
        ask(game, "program")


def _die(game: Hamsters, hamster: Hamster) -> None:
    player = hamster.player
    if hamster.status == "fallen":
        rule, text = Rule.TERRAIN_PIT_KILLS, f"{player} dies in the pit on {hamster.at}."
    else:
        rule, text = Rule.DEATH_CHECK, f"{player} has no HP left, and dies."
    hamster.status, hamster.died_in, hamster.hp = "dead", game.state.turn, 0
    hamster.velocity, hamster.cooldown, hamster.cooldown_after, hamster.powerups = as_vector(REST), 0, None, []
    game.tell(Died(rule=rule, text=text, player=player, at=hamster.at))


def _score(game: Hamsters, victim: Hamster) -> None:
    killers = [player for player in victim.hurt_by if player != victim.player]
    for player in killers:
        points = POINTS_PER_DEATH // len(killers)
        game.hamster(player).points += points
        text = f"{player} scores {points} points for {victim.player}."
        game.tell(Scored(rule=Rule.SCORE_SPLIT, text=text, player=player, target=victim.player, points=points))


def _end_game(game: Hamsters) -> None:
    game.state.phase = "over"
    winners = game.winners
    best, alone = game.hamster(winners[0]), len(winners) == 1
    match len(game.on_ice):
        case 1:
            rule, why = Rule.WIN_LAST_ALIVE, "as the last hamster alive"
        case 0:
            rule = Rule.WIN_POINTS if alone else Rule.WIN_TIE
            why = f"with {counted(best.points, 'point')}, as the last hamsters died together"
        case _:
            rule, why = Rule.WIN_TURN_LIMIT, f"with {best.hp} HP after turn {game.state.turn}"
    game.tell(Won(rule=rule, text=f"{listed(winners)} {'wins' if alone else 'share the win'} {why}.", players=winners))
