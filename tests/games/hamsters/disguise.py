"""The only secrets are the answers that other players have given in the phase at hand."""

from copy import deepcopy

from tabletop_referee.engine.grids import DIRECTIONS, Hex

COMPASS = ["east", "north-east", "north-west", "west", "south-west", "south-east"]


def disguise(state, player, rng):
    state = deepcopy(state)
    for index, answer in enumerate(state.get("answers", [])):
        if answer["player"] != player:
            hamster = next(each for each in state["hamsters"] if each["player"] == answer["player"])
            contents = {"program": _programs, "fire": _shots, "face": _facings}[answer["type"]](state, hamster)
            answers = [{"type": answer["type"], "player": answer["player"]} | content for content in contents]
            state["answers"][index] = rng.choice([other for other in answers if other != answer] or [answer])
    return state


def _programs(state, hamster):
    held = hamster.get("powerups", [])
    sizes = [] if hamster["cooldown"] else [{"size": size} for size in (1, 2, 3)]
    if "cleats" in held:
        sizes += [size | {"cleats": True} for size in [{}, *sizes]]
    programs = [{}, *(size | {"direction": direction} for size in sizes for direction in COMPASS)]
    if "brakes" in held:
        programs.append({"brakes": True})
    if "mine" in held:
        programs += [program | {"drop_mine": True} for program in programs]
    return programs


def _shots(state, hamster):
    ahead = COMPASS.index(hamster["facing"])
    front = [Hex.named(hamster["at"]).plus(DIRECTIONS[(ahead + turn) % 6]) for turn in (-1, 0, 1)]
    targets = [each for each in state["hamsters"] if each["status"] == "alive" and Hex.named(each["at"]) in front]
    quads = [{"quad": True}] if "quad-lasers" in hamster.get("powerups", []) else []
    return [{}, *quads, *({"target": target["player"]} for target in targets)]


def _facings(state, hamster):
    flat = state["options"]["reorientation"] == "flat"
    reach = 1 if flat and hamster["acceleration"] else 3 - hamster["acceleration"]
    ahead = COMPASS.index(hamster["facing"])
    return [{"direction": COMPASS[(ahead + turn) % 6]} for turn in range(-reach, reach + 1)]
