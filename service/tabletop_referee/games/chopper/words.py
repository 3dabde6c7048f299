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
    table = Chopper(sight.view, sight.board)
    actor = table.actor
    name = table.subject(actor)
    match action:
        case Move():
            return _move(table, actor, action)
        case Melee(target=target) | Shoot(target=target):
            enemy = next(figure for figure in table.state.figures if figure.id == target)
            return _melee(table, actor, enemy) if isinstance(action, Melee) else _shot(table, actor, enemy)
        case BoardChopper():
            return Description(label=f"{name} climbs to the chopper: gets aboard on {winning_faces(CLIMBS_ON)}")
        case PlaceClaymore():
            left = table.state.claymores_left
            which = "the last claymore" if left == 1 else f"1 of {left} claymores"
            return Description(label=f"{name} lays {which} on {actor.at}")
        case Heal():
            needed = winning_faces(table.sheet(actor).heal or 0)
            return Description(label=f"{name} tries to heal a wound: succeeds on {needed}")
    idle = None if table.state.spent else f"{name} has done nothing yet, and loses the whole turn."
    return Description(label=f"End {table.name(actor)}'s turn", warning=_climb_lost(table, actor) or idle)


def _move(table: Chopper, figure: Figure, move: Move) -> Description:
    name, to, path = table.subject(figure), move.to or hex_of(figure), move.path or []
    notes = [f"healing on {listed(move.heal_at)}"] if move.heal_at else []
    losses = [_climb_lost(table, figure)]
    if figure is table.predator:
        if table.camouflaged and (water := [cell for cell in path if table.board.terrain[cell] == "water"]):
            notes.append("through water")
            losses.append(f"{name} loses its Camouflage for good in the water on {water[0]}.")
        if mined := sorted(set(path) & set(table.state.claymores)):
            notes.append(f"over the {'claymore' if len(mined) == 1 else 'claymores'} on {listed(mined)}")
            losses.append(f"A claymore goes off under {table.name(figure)}, and wounds on {_blast(table)}.")
    if to != figure.at:
        choice = ", ".join([f"{to} ({_GROUND[table.board.terrain[to]]})", *notes])
        label = f"{name} moves {hexes(len(path))} to {choice}"
    else:
        choice = ", ".join([f"{'round and back to' if path else 'stay on'} {to}", *notes])
        label = ", ".join([f"{name} {'walks round and back to' if path else 'stays on'} {to}", *notes])
        losses.append(None if move.heal_at else f"This uses up the move, and leaves {table.name(figure)} on {to}.")
    return Description(label=label, warning=sentences(*losses) or None, group=f"{name} moves", choice=choice)


def _melee(table: Chopper, attacker: Figure, target: Figure) -> Description:
    hits, hit_back = least_hit(table, attacker, target, "melee"), least_hit(table, target, attacker, "counter")
    label = (
        f"{table.subject(attacker)} fights {table.name(target)} hand to hand: "
        f"hits on {winning_faces(hits)}, and is hit back on {winning_faces(hit_back)}"
    )
    may_die = hit_back <= 6 and _one_wound_from_death(table, attacker)
    death = may_die and f"The blow in return kills {table.name(attacker)} on {winning_faces(hit_back)}."
    return Description(label=label, warning=sentences(_climb_lost_by_attacking(table, attacker), death) or None)


def _shot(table: Chopper, shooter: Figure, target: Figure) -> Description:
    kind = table.sheet(shooter).weapon.kind
    least = least_hit(table, shooter, target, kind)
    label = f"{table.subject(shooter)} shoots {table.name(target)}: hits on {winning_faces(least)}"
    death = None
    if least > 1 and target is table.predator and (bystander := table.soldier_at(hex_of(target))):
        label += f", and a miss hits {table.name(bystander)} on {stray_faces(kind)}"
        if _one_wound_from_death(table, bystander):
            death = f"A stray shot would kill {table.name(bystander)}."
    return Description(label=label, warning=sentences(_climb_lost_by_attacking(table, shooter), death) or None)


def _one_wound_from_death(table: Chopper, figure: Figure) -> bool:
    return figure.wounds + 1 >= table.fatal_wound(figure)


def _climb_lost(table: Chopper, figure: Figure) -> str | None:
    try:
        check_boarding(table, figure)
    except Illegal:
        return None
    return f"{table.subject(figure)} gives up this turn's climb to the chopper."


def _climb_lost_by_attacking(table: Chopper, figure: Figure) -> str | None:
    return None if table.state.options.attack_before_boarding else _climb_lost(table, figure)


def _blast(table: Chopper) -> str:
    sapper = table.board.sapper
    assert sapper and sapper.claymores
    return winning_faces(sapper.claymores.accuracy)


def guide(sight: Sight[State, Board]) -> Guide:
    table = Chopper(sight.view, sight.board)
    options, hunter = table.state.options, table.name(table.predator)
    return Guide(
        goal=sentences(
            f"Each Soldier wins by reaching an Evac hex and climbing to the chopper. {table.subject(table.predator)} "
            "wins by killing all four.",
            options.predator_death == "soldiers-win" and f"If {hunter} dies, every living Soldier wins.",
            options.round_limit and f"Play stops after round {options.round_limit}.",
        ),
        roles=[
            Role(
                name="Soldiers", text=f"{listed(map(table.name, table.soldiers))}. You win if any of yours gets away."
            ),
            Role(name="Predator", text="Hunts alone, and wins only if all four Soldiers die."),
        ],
        seats=[_seat(table, player) for player in table.state.players],
        turn=[
            f"Each round goes {listed(map(table.name, table.state.figures), 'and then')}.",
            "A Soldier may move once and attack once, in either order: hand to hand in its own hex, or with a shot.",
            f"{table.subject(table.predator)} may move once, fight hand to hand once and shoot once, in any order.",
            "Soldiers can pass through each other, but two cannot stop in one hex.",
            "An attack rolls one die, and a hit is one wound. Hand to hand, the other always strikes back. A shot "
            "reaches any other hex in range, whatever lies between.",
            _CLIMB,
            "End the turn when you are done. What you have not used is lost.",
        ],
        glossary=[*(_figure(table, figure) for figure in table.state.figures), *_abilities(table), *_ground(table)],
        status=f"{table.actor.player} moves {table.name(table.actor)}.",
    )


def _seat(table: Chopper, player: str) -> SeatRole:
    names = [table.name(figure) for figure in table.state.figures if figure.player == player]
    return SeatRole(role="Predator" if table.predator.player == player else "Soldiers", plays=listed(names))


def _figure(table: Chopper, figure: Figure) -> GlossaryEntry:
    sheet, fatal = table.sheet(figure), table.fatal_wound(figure)
    weapon = sheet.weapon
    text = sentences(
        f"Moves {hexes(sheet.move)}{'' if sheet.tough else ', less 1 for each wound'}.",
        f"Dies at {counted(fatal, 'wound')}. Hits hand to hand on {winning_faces(sheet.melee)}.",
        f"Shoots up to {hexes(weapon.range)}, and hits on {winning_faces(weapon.accuracy)}.",
    )
    now = f"{figure.wounds} of {counted(fatal, 'wound')}, moves {table.allowance(figure)}"
    if not in_play(figure):
        now = "Aboard the chopper" if figure.status == "aboard" else "Dead"
    return GlossaryEntry(term=table.subject(figure), topic="Figures", text=text, now=now, pieces=[figure.id])


def _abilities(table: Chopper) -> Iterator[GlossaryEntry]:
    hunter = table.name(table.predator)
    for figure in table.state.figures:
        sheet, name = table.sheet(figure), table.subject(figure)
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
        now = {"Claymores": f"{table.state.claymores_left} left"}
        if in_play(table.predator):
            now["Camouflage"] = "In force" if table.camouflaged else "Lost"
        for term, text in texts.items():
            if isinstance(text, str):
                term_for = f"{term} ({sheet.name})"
                yield GlossaryEntry(term=term_for, topic="Abilities", text=text, now=now.get(term), pieces=[figure.id])


def _ground(table: Chopper) -> Iterator[GlossaryEntry]:
    state, hunter = table.state, table.name(table.predator)
    barred = "go straight on through it" if state.options.jungle_exit == "no-straight" else "turn straight back in it"
    texts: dict[Terrain, str] = {
        "clearing": f"Attacks on {hunter} get +1 while it stands here.",
        "jungle": f"Within one move, a Soldier cannot {barred}. It does not hinder {hunter}.",
        "water": f"Entering it costs {hunter} any Camouflage for good. It does not hinder Soldiers.",
        "fortified": f"A Soldier here gets +1 to attack, and {hunter} gets -1 against that Soldier.",
        "evac": sentences(_CLIMB, not state.options.attack_before_boarding and "The climb comes before any attack."),
    }
    for terrain, text in texts.items():
        if cells := [cell for cell, kind in table.board.terrain.items() if kind == terrain]:
            yield GlossaryEntry(term=terrain.title(), topic="Terrain", text=text, cells=cells)
    if table.board.drops:
        text = (
            "A wounded Soldier who passes or stops here may use it up to lose 1 wound, and moves on the faster for it."
        )
        now = f"{len(state.drops)} left"
        yield GlossaryEntry(term="Medical drop", topic="Tokens", text=text, now=now, cells=list(state.drops))
    if table.board.sapper:
        text = f"Goes off once, when {hunter} enters its hex, and wounds on {_blast(table)}. Soldiers are safe from it."
        yield GlossaryEntry(term="Claymore", topic="Tokens", text=text, cells=list(state.claymores))
