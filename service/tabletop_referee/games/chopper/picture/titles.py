"""What a tap on a hex, a figure or a marker explains."""

from tabletop_referee.toolkit import counted, sentences
from tabletop_schemas.chopper.state import Figure

from ..position import Chopper, in_play

_TERRAIN = {
    "clearing": "Attacks on the Predator here get +1.",
    "water": "The Predator loses Camouflage for good by stepping in.",
    "fortified": "A Soldier here gets +1 to attack, and the Predator gets -1 against it.",
    "evac": "A Soldier who starts a turn here may board, on 2 to 6, in place of moving.",
}
_JUNGLE = {
    "no-straight": "A Soldier may not go straight on through it.",
    "no-reverse": "A Soldier may not leave by the side that it came in by.",
}


def of_hex(game: Chopper, name: str, things: list[str]) -> str:
    terrain = game.board.terrain[name]
    effect = _TERRAIN.get(terrain) or _JUNGLE[game.state.options.jungle_exit]
    return " ".join([f"{name}: {terrain}. {effect}", *(of_thing(game, thing) for thing in things)])


def of_thing(game: Chopper, thing: str) -> str:
    sapper = game.board.sapper
    if thing == "claymore" and sapper and sapper.claymores:
        return f"Claymore: it goes off when the Predator steps in, and wounds on {sapper.claymores.accuracy}+."
    return "Medical drop: it removes one wound from a Soldier who passes or stops here, and is then gone."


def of_figure(game: Chopper, figure: Figure) -> str:
    whose = f"{game.subject(figure)} ({figure.player})"
    if not in_play(figure):
        return f"{whose} is {figure.status}."
    sheet, left = game.sheet(figure), counted(game.state.claymores_left, "claymore")
    weapon, camouflage = sheet.weapon, sheet.camouflage if game.camouflaged else None
    attack = "a splash attack, which ignores Camouflage," if weapon.kind == "splash" else "a shot"
    return sentences(
        f"{whose} on {figure.at}, with {figure.wounds} of the {counted(game.fatal_wound(figure), 'wound')} that kill.",
        f"Moves {counted(game.allowance(figure), 'hex', 'hexes')}.",
        f"Hits in melee on {sheet.melee}+, and with {attack} on {weapon.accuracy}+ at range {weapon.range}.",
        sheet.mud and f"Mud: -{sheet.mud} to the Predator's shots at this Soldier.",
        sheet.tracker and "Tracker: leaves jungle in any direction.",
        sheet.tough and "Tough: wounds do not slow it.",
        sheet.claymores and f"Has {left} left, each wounding on {sheet.claymores.accuracy}+.",
        camouflage and f"Camouflage: -{camouflage} to shots at it, until it enters water.",
        sheet.heal and f"Heals a wound on {sheet.heal}+, once a turn.",
    )
