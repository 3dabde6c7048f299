"""Get to the Chopper!!! in the players' words."""

from collections.abc import Iterator

from tabletop_referee import Illegal, Sight
from tabletop_referee.toolkit import (
    Description,
    GlossaryEntry,
    Guide,
    Role,
    SeatRole,
    counted,
    listed,
    sentences,
    winning_faces,
)
from tabletop_schemas.chopper.actions import BoardChopper, FigureAction, Heal, Melee, Move, PlaceClaymore, Shoot
from tabletop_schemas.chopper.components import Terrain
from tabletop_schemas.chopper.state import Figure, State

from .actions.specials import CLIMBS_ON, check_boarding
from .actions.steps import hexes
from .actions.strikes import least_hit, stray_faces
from .board import Board
from .position import Chopper, hex_of, in_play

TOPICS = {
    "wound": "Wounds",
    "attack": "Attacks",
    "ranged": "Shooting",
    "splash": "Shooting",
    "ability": "Abilities",
    "clearing": "Terrain",
    "jungle": "Terrain",
    "water": "Terrain",
    "fortified": "Terrain",
    "medical": "Medical drops",
    "evac": "Boarding the chopper",
}
_GROUND: dict[Terrain, str] = {
    "clearing": "a clearing",
    "jungle": "jungle",
    "water": "water",
    "fortified": "fortified",
    "evac": "Evac",
}
_CLIMB = f"A Soldier who starts the turn on Evac may climb in place of moving: aboard on {winning_faces(CLIMBS_ON)}."


def describe(sight: Sight[State, Board], action: FigureAction) -> Description:
    game = Chopper(sight.view, sight.board)
    actor = game.actor
    name = game.subject(actor)
    match action:
        case Move():
            return _move(game, actor, action)
        case Melee(target=target) | Shoot(target=target):
            enemy = next(figure for figure in game.state.figures if figure.id == target)
            return _melee(game, actor, enemy) if isinstance(action, Melee) else _shot(game, actor, enemy)
        case BoardChopper():
            return Description(label=f"{name} climbs to the chopper: gets aboard on {winning_faces(CLIMBS_ON)}")
        case PlaceClaymore():
            left = game.state.claymores_left
            which = "the last claymore" if left == 1 else f"1 of {left} claymores"
            return Description(label=f"{name} lays {which} on {actor.at}")
        case Heal():
            needed = winning_faces(game.sheet(actor).heal or 0)
            return Description(label=f"{name} tries to heal a wound: succeeds on {needed}")
    idle = None if game.state.spent else f"{name} has done nothing yet, and loses the whole turn."
    return Description(label=f"End {game.name(actor)}'s turn", warning=_climb_lost(game, actor) or idle)


def _move(game: Chopper, figure: Figure, move: Move) -> Description:
    name, to, path = game.subject(figure), move.to or hex_of(figure), move.path or []
    notes = [f"healing on {listed(move.heal_at)}"] if move.heal_at else []
    losses = [_climb_lost(game, figure)]
    if figure is game.predator:
        if game.camouflaged and (water := [cell for cell in path if game.board.terrain[cell] == "water"]):
            notes.append("through water")
            losses.append(f"{name} loses its Camouflage for good in the water on {water[0]}.")
        if mined := sorted(set(path) & set(game.state.claymores)):
            notes.append(f"over the {'claymore' if len(mined) == 1 else 'claymores'} on {listed(mined)}")
            losses.append(f"A claymore goes off under {game.name(figure)}, and wounds on {_blast(game)}.")
    if to != figure.at:
        choice = ", ".join([f"{to} ({_GROUND[game.board.terrain[to]]})", *notes])
        label = f"{name} moves {hexes(len(path))} to {choice}"
    else:
        choice = ", ".join([f"{'round and back to' if path else 'stay on'} {to}", *notes])
        label = ", ".join([f"{name} {'walks round and back to' if path else 'stays on'} {to}", *notes])
        losses.append(None if move.heal_at else f"This uses up the move, and leaves {game.name(figure)} on {to}.")
    return Description(label=label, warning=sentences(*losses) or None, group=f"{name} moves", choice=choice)


def _melee(game: Chopper, attacker: Figure, target: Figure) -> Description:
    hits, hit_back = least_hit(game, attacker, target, "melee"), least_hit(game, target, attacker, "counter")
    label = (
        f"{game.subject(attacker)} fights {game.name(target)} hand to hand: "
        f"hits on {winning_faces(hits)}, and is hit back on {winning_faces(hit_back)}"
    )
    may_die = hit_back <= 6 and _one_wound_from_death(game, attacker)
    death = may_die and f"The blow in return kills {game.name(attacker)} on {winning_faces(hit_back)}."
    return Description(label=label, warning=sentences(_climb_lost_by_attacking(game, attacker), death) or None)


def _shot(game: Chopper, shooter: Figure, target: Figure) -> Description:
    kind = game.sheet(shooter).weapon.kind
    least = least_hit(game, shooter, target, kind)
    label = f"{game.subject(shooter)} shoots {game.name(target)}: hits on {winning_faces(least)}"
    death = None
    if least > 1 and target is game.predator and (bystander := game.soldier_at(hex_of(target))):
        label += f", and a miss hits {game.name(bystander)} on {stray_faces(kind)}"
        if _one_wound_from_death(game, bystander):
            death = f"A stray shot would kill {game.name(bystander)}."
    return Description(label=label, warning=sentences(_climb_lost_by_attacking(game, shooter), death) or None)


def _one_wound_from_death(game: Chopper, figure: Figure) -> bool:
    return figure.wounds + 1 >= game.fatal_wound(figure)


def _climb_lost(game: Chopper, figure: Figure) -> str | None:
    try:
        check_boarding(game, figure)
    except Illegal:
        return None
    return f"{game.subject(figure)} gives up this turn's climb to the chopper."


def _climb_lost_by_attacking(game: Chopper, figure: Figure) -> str | None:
    return None if game.state.options.attack_before_boarding else _climb_lost(game, figure)


def _blast(game: Chopper) -> str:
    sapper = game.board.sapper
    assert sapper and sapper.claymores
    return winning_faces(sapper.claymores.accuracy)


def guide(sight: Sight[State, Board]) -> Guide:
    game = Chopper(sight.view, sight.board)
    options, hunter = game.state.options, game.name(game.predator)
    return Guide(
        goal=sentences(
            f"Each Soldier wins by reaching an Evac hex and climbing to the chopper. {game.subject(game.predator)} "
            "wins by killing all four.",
            options.predator_death == "soldiers-win" and f"If {hunter} dies, every living Soldier wins.",
            options.round_limit and f"Play stops after round {options.round_limit}.",
        ),
        roles=[
            Role(name="Soldiers", text=f"{listed(map(game.name, game.soldiers))}. You win if any of yours gets away."),
            Role(name="Predator", text="Hunts alone, and wins only if all four Soldiers die."),
        ],
        seats=[_seat(game, player) for player in game.state.players],
        turn=[
            f"Each round goes {listed(map(game.name, game.state.figures), 'and then')}.",
            "A Soldier may move once and attack once, in either order: hand to hand in its own hex, or with a shot.",
            f"{game.subject(game.predator)} may move once, fight hand to hand once and shoot once, in any order.",
            "An attack rolls one die, and a hit is one wound. Hand to hand, the other always strikes back.",
            _CLIMB,
            "End the turn when you are done. What you have not used is lost.",
        ],
        glossary=[*(_figure(game, figure) for figure in game.state.figures), *_abilities(game), *_ground(game)],
        status=f"{game.actor.player} moves {game.name(game.actor)}.",
    )


def _seat(game: Chopper, player: str) -> SeatRole:
    names = [game.name(figure) for figure in game.state.figures if figure.player == player]
    return SeatRole(role="Predator" if game.predator.player == player else "Soldiers", plays=listed(names))


def _figure(game: Chopper, figure: Figure) -> GlossaryEntry:
    sheet, fatal = game.sheet(figure), game.fatal_wound(figure)
    weapon = sheet.weapon
    text = sentences(
        f"Moves {hexes(sheet.move)}{'' if sheet.tough else ', less 1 for each wound'}.",
        f"Dies at {counted(fatal, 'wound')}. Hits hand to hand on {winning_faces(sheet.melee)}.",
        f"Shoots up to {hexes(weapon.range)}, and hits on {winning_faces(weapon.accuracy)}.",
    )
    now = f"{figure.wounds} of {counted(fatal, 'wound')}, moves {game.allowance(figure)}"
    if not in_play(figure):
        now = "Aboard the chopper" if figure.status == "aboard" else "Dead"
    return GlossaryEntry(term=game.subject(figure), topic="Figures", text=text, now=now, pieces=[figure.id])


def _abilities(game: Chopper) -> Iterator[GlossaryEntry]:
    hunter = game.name(game.predator)
    for figure in game.state.figures:
        sheet, name = game.sheet(figure), game.subject(figure)
        texts = {
            "Mud": sheet.mud and f"Takes {sheet.mud} off {hunter}'s shots at {sheet.name}.",
            "Tracker": sheet.tracker and f"{name} leaves jungle in any direction.",
            "Tough": sheet.tough and f"Wounds do not slow {sheet.name}.",
            "Splash": sheet.weapon.kind == "splash"
            and f"{name}'s shots ignore Camouflage. A miss hits a Soldier in {hunter}'s hex on "
            f"{stray_faces('splash')}, where other shots do on {stray_faces('ranged')}.",
            "Claymores": sheet.claymores
            and f"{name} has {sheet.claymores.count}, and may lay one a turn underfoot as an extra action.",
            "Camouflage": sheet.camouflage
            and f"Takes {sheet.camouflage} off shots at {hunter}, but not off splash. Water ends it for good.",
            "Healing": sheet.heal and f"Once a turn, {hunter} may roll to lose a wound: {winning_faces(sheet.heal)}.",
        }
        now = {"Claymores": f"{game.state.claymores_left} left"}
        if in_play(game.predator):
            now["Camouflage"] = "In force" if game.camouflaged else "Lost"
        for term, text in texts.items():
            if isinstance(text, str):
                term_for = f"{term} ({sheet.name})"
                yield GlossaryEntry(term=term_for, topic="Abilities", text=text, now=now.get(term), pieces=[figure.id])


def _ground(game: Chopper) -> Iterator[GlossaryEntry]:
    state, hunter = game.state, game.name(game.predator)
    barred = "go straight on through it" if state.options.jungle_exit == "no-straight" else "turn straight back in it"
    texts: dict[Terrain, str] = {
        "clearing": f"Attacks on {hunter} get +1 while it stands here.",
        "jungle": f"Within one move, a Soldier cannot {barred}. It does not hinder {hunter}.",
        "water": f"Entering it costs {hunter} any Camouflage for good. It does not hinder Soldiers.",
        "fortified": f"A Soldier here gets +1 to attack, and {hunter} gets -1 against that Soldier.",
        "evac": sentences(_CLIMB, not state.options.attack_before_boarding and "The climb comes before any attack."),
    }
    for terrain, text in texts.items():
        if cells := [cell for cell, kind in game.board.terrain.items() if kind == terrain]:
            yield GlossaryEntry(term=terrain.title(), topic="Terrain", text=text, cells=cells)
    if game.board.drops:
        text = (
            "A wounded Soldier who passes or stops here may use it up to lose 1 wound, and moves on the faster for it."
        )
        now = f"{len(state.drops)} left"
        yield GlossaryEntry(term="Medical drop", topic="Tokens", text=text, now=now, cells=list(state.drops))
    if game.board.sapper:
        text = f"Goes off once, when {hunter} enters its hex, and wounds on {_blast(game)}. Soldiers are safe from it."
        yield GlossaryEntry(term="Claymore", topic="Tokens", text=text, cells=list(state.claymores))
