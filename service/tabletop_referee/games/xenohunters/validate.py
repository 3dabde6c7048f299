"""Whether a posted state makes sense."""

from collections import Counter

from tabletop_referee import Illegal, Impossible
from tabletop_referee.toolkit import counted, flag, require_distinct, require_players, rests_on, separately
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import (
    BroodQuestion,
    Character,
    Decision,
    LeaveQuestion,
    SenseQuestion,
    SideQuestion,
)

from .actions.broods import check_brood, squares_left
from .actions.death import spawn_of
from .actions.decks import held
from .actions.ending import wipe_out
from .board import ALIEN
from .campaign import check_record
from .layout import DUCTS_ROOM
from .position import ENDINGS, Xenohunters, is_alive, is_hidden, is_visible, whereabouts
from .rules import Rule


def validate(table: Xenohunters) -> None:
    separately(_validate_ruins, table)
    separately(_validate_markers, table)
    separately(_validate_roster, table)
    walkable = table.walkable
    for index, character in enumerate(table.state.characters):
        separately(_validate_character, table, character, walkable, f"/characters/{index}")
    separately(_validate_crowding, table)
    separately(_validate_cards, table)
    separately(_validate_seats, table)
    if not table.finished:
        separately(_validate_progress, table)


def _validate_ruins(table: Xenohunters) -> None:
    state = table.state
    require_distinct(state.destroyed, "/destroyed/{}")
    require_distinct(state.burning, "/burning/{}")
    for index, room in enumerate(state.destroyed):
        if room not in table.layout.rooms and room != DUCTS_ROOM:
            flag(f"/destroyed/{index}", f"This board has no room {room}.")
    for index, room in enumerate(state.burning):
        if room not in state.destroyed or room == DUCTS_ROOM:
            flag(f"/burning/{index}", f"Only a destroyed room burns, which rules out {room}.")
    if len(state.burning) == len(table.layout.rooms) and DUCTS_ROOM not in state.destroyed:
        flag("/destroyed", "The Ducts cannot outlast the Station.", Rule.REACTOR_DUCTS, unless="/burning")


def _validate_markers(table: Xenohunters) -> None:
    state, layout = table.state, table.layout
    require_distinct((seal.id for seal in state.seals), "/seals/{}/id")
    for index, seal in enumerate(state.seals):
        if (seal.id not in layout.doors and seal.id not in layout.vents) or table.is_destroyed(seal.id):
            flag(f"/seals/{index}/id", f"There is no door, airlock or Vent on {seal.id}.", Rule.SEAL_PLACE)
    for index, at in enumerate(state.bombs):
        if at not in layout.order or table.is_destroyed(at):
            flag(f"/bombs/{index}", f"No bomb can be {whereabouts(at)}.", Rule.BOMB_MARKERS)
    require_distinct((None if at == DUCTS else at for at in state.eggs), "/eggs/{}", Rule.EGG_SQUARE)
    for index, at in enumerate(state.eggs):
        if at not in layout.station or at not in table.walkable:
            flag(f"/eggs/{index}", f"No egg can be {whereabouts(at)}.", Rule.EGG_SQUARE)


def _validate_roster(table: Xenohunters) -> None:
    state = table.state
    names = [character.id for character in state.characters]
    require_distinct(names, "/characters/{}/id")
    for index, character in enumerate(state.characters):
        if character.id not in table.board.roster:
            flag(f"/characters/{index}/id", f"There is no character {character.id}.")
    seated = state.players if table.finished else table.playing
    require_players(seated, (character.player for character in state.characters), "/characters/{}/player")
    lost = state.campaign.dead if state.campaign else []
    for name in (*table.board.hunters, ALIEN):
        if name not in names and (name == ALIEN or name not in lost):
            flag("/characters", f"{name} is missing.", Rule.SETUP_SEATS, unless="/characters/*/id")
        if name in names and name in lost and not table.finished:
            flag("/characters", f"{name} died earlier in the campaign.", Rule.CAMPAIGN_NO_RETURN)
    living = {table.board.hunters[hunter.id].colour for hunter in table.hunters}
    for index, name in enumerate(names):
        if name not in table.board.hunters and (colour := name.partition("-")[0]) in living:
            reason = f"There are no {colour} Spawn while the {colour} hunter lives."
            flag(f"/characters/{index}/id", reason, Rule.DEATH_NEW_SPAWN)


def _validate_character(table: Xenohunters, character: Character, walkable: frozenset[str], place: str) -> None:
    faults = _fault_in_place(table, character, walkable), _fault_in_numbers(table, character)
    for field, reason, rule in filter(None, faults):
        flag(f"{place}/{field}", f"{table.name(character)} {reason}.", rule, unless=f"{place}/id")


def _fault_in_place(table: Xenohunters, character: Character, walkable: frozenset[str]) -> tuple[str, str, Rule] | None:
    at, kind = character.at, table.sheet(character).kind
    if is_alive(character) != (at is not None):
        return "at", f"is {character.status}, and so {'has no' if at else 'needs a'} place", Rule.BOARD_WALKABLE
    if at and at not in walkable:
        return "at", f"cannot be {whereabouts(at)}, which is not walkable", Rule.BOARD_WALKABLE
    if character.status == "unhatched" and kind != "spawn":
        return "status", "cannot be unhatched", Rule.DEATH_SPAWN_NEED_EGGS
    if is_hidden(character) and kind == "spawn":
        return "status", "cannot hide", Rule.MOVE_SCUTTLE
    if is_hidden(character) and at not in table.layout.station:
        return "status", f"cannot be hidden on {at}, off the Station", Rule.MOVE_SHIP_IS_OPEN
    for place in character.last_seen:
        if place not in table.layout.floor:
            return "last_seen", f"cannot have been at {place}", Rule.BOARD_WALKABLE
    return None


def _fault_in_numbers(table: Xenohunters, character: Character) -> tuple[str, str, Rule] | None:
    sheet = table.sheet(character)
    if character.damage > sheet.health - is_alive(character):
        return "damage", f"has {sheet.health} health, so cannot carry {character.damage} damage", Rule.COMBAT_DAMAGE
    if character.actions > sheet.actions and not (character.boosted and sheet.kind == "hunter"):
        return "actions", f"has {sheet.actions} actions a round, not {character.actions}", Rule.TURN_BUDGET
    if sheet.kind != "hunter" and (character.hand or character.armour or character.focused):
        return "hand", "cannot have equipment", Rule.GEAR_NO_XENOS
    if len(character.hand) > sheet.carry:
        return "hand", f"can carry {sheet.carry} cards, not {len(character.hand)}", Rule.GEAR_CARRY
    if character.hand and not is_alive(character):
        return "hand", "is dead, and so holds no cards", Rule.DEATH_HUNTER
    return None


def _validate_crowding(table: Xenohunters) -> None:
    taken = set(table.state.eggs)
    for index, character in enumerate(table.state.characters):
        if is_visible(character) and not character.crowded and character.at != DUCTS:
            if character.at in taken:
                reason = f"{character.at} already holds an egg or a visible character."
                flag(f"/characters/{index}/at", reason, Rule.MOVE_ONE_PER_SQUARE)
            taken.add(str(character.at))


def _validate_cards(table: Xenohunters) -> None:
    cards, under = table.board.cards, table.state.under
    for name, count in Counter([*held(table), *under]).items():
        if count > (copies := cards[name].copies if name in cards else 0):
            holders = (index for index, each in enumerate(table.state.characters) if name in each.hand)
            pointer = "/under" if name in under else f"/characters/{next(holders)}/hand"
            reason = f"{count} of {name} are in hands or under a deck, and this board has {copies}."
            flag(pointer, reason, Rule.SETUP_DECKS)


def _validate_seats(table: Xenohunters) -> None:
    state = table.state
    xeno_seats = {each.player for each in state.characters if not table.is_hunter(each)}
    for hunter in table.hunters:
        if hunter.player in xeno_seats:
            flag("/characters", f"{hunter.player} cannot play on both sides.", Rule.SETUP_ROLES, unless="/characters")
    for field, players in (("done", state.done), ("denied", state.denied)):
        require_distinct(players, f"/{field}/{{}}")
        require_players(state.players, players, f"/{field}/{{}}")
    require_distinct((f"{gift.from_} to {gift.to}" for gift in state.gifts), "/gifts/{}")
    for index, gift in enumerate(state.gifts):
        if gift.from_ == gift.to or not {gift.from_, gift.to} <= table.board.hunters.keys():
            flag(f"/gifts/{index}", "A gift passes between two hunters.", Rule.GEAR_GIVE)


def _validate_progress(table: Xenohunters) -> None:
    state = table.state
    if state.campaign:
        check_record(state.campaign, table.board, "/campaign")
    rests_on("/characters")
    if verdict := wipe_out(table):
        rule, reason = ENDINGS[verdict.ending]
        raise Impossible("/outcome", f"{reason} So the game must have an outcome.", rule)
    if state.phase == "eggs" and (state.destroyed or state.pending or state.done or not table.in_turn):
        reason = f"The eggs phase comes before all else, and ends at {counted(table.board.mission, 'egg')}."
        flag("/phase", reason, Rule.SETUP_EGGS)
    require_distinct((question.player for question in state.pending), "/pending/{}/player")
    for index, question in enumerate(state.pending):
        if reason := _fault_in_question(table, question):
            flag(f"/pending/{index}", reason, Rule.TURN_CONTROL)
    rests_on("/phase", "/pending", "/done")
    if not table.to_act:
        flag("/done", "No seat is left to act, so this phase must have ended.", Rule.TURN_DONE)


def _fault_in_question(table: Xenohunters, question: Decision) -> str:
    if isinstance(question, SideQuestion):
        own = [each for each in table.state.characters if each.player == question.player]
        if not own or any(is_alive(each) or not table.is_hunter(each) for each in own):
            return f"{question.player} is not a seat whose hunters are all dead."
        missing = [name for hunter in own for name in spawn_of(table, hunter) if not table.find(name)]
        return f"{missing[0]} is missing, and {question.player} may take it over." if missing else ""
    if len(table.state.pending) > 1 or table.state.phase != "xenos":
        return "This decision arises only on its own, in the Xenos' phase."
    if isinstance(question, SenseQuestion):
        hunter = table.find(question.character)
        is_sensed = hunter and table.is_hunter(hunter) and is_hidden(hunter) and hunter.player == question.player
        return "" if is_sensed else f"{question.character} is not a hidden hunter of {question.player}."
    return _fault_in_brood(table, question)


def _fault_in_brood(table: Xenohunters, question: BroodQuestion) -> str:
    try:
        members = check_brood(table, question.egg, [hatchling.id for hatchling in question.brood])
        squares_left(table, question.egg, question.brood)
    except Illegal as refusal:
        return refusal.detail
    pairs = list(zip(members, question.brood, strict=True))
    agreed = {member.player for member, hatchling in pairs if hatchling.at}
    undecided = {member.player for member, hatchling in pairs if not hatchling.at}
    if question.asker not in agreed or question.asker in table.state.denied or agreed & undecided:
        return "A seat places all of its hatchlings at once, and the asker, who was not denied, does so first."
    due = {table.alien.player} if isinstance(question, LeaveQuestion) else undecided
    return "" if question.player in due else f"This decision does not fall to {question.player}."
