"""A new mission."""

from itertools import cycle

from msgspec.structs import replace

from tabletop_referee import Illegal, Impossible
from tabletop_referee.toolkit import counted, listed, require_distinct, require_players
from tabletop_schemas.xenohunters.actions import PlaceEgg
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.setup import Setup
from tabletop_schemas.xenohunters.state import Character, Status

from .actions.decks import deck_size, draw
from .actions.eggs import place_egg
from .actions.ending import retreat_winner
from .board import ALIEN, STARTING_COLOUR, spawn_ids
from .campaign import check_record
from .position import Xenohunters
from .rules import Rule


def set_up(table: Xenohunters, setup: Setup) -> None:
    state, board = table.state, table.board
    if setup.campaign:
        check_record(setup.campaign, board, "/setup/campaign")
    state.phase, state.campaign = "eggs", setup.campaign
    retreat = "xenos-win" if retreat_winner(table) == "xenos" else "no-winner"
    state.options = replace(state.options, warp_without_meltdown=retreat)
    hunters = [name for name in board.hunters if not setup.campaign or name not in setup.campaign.dead]
    _check_roles(table, setup, hunters)
    seats = _share_roles(table, setup, hunters)

    for name in hunters:
        _enter(table, name, seats[name], "visible", board.starts[name])
    _enter(table, ALIEN, seats[ALIEN], "hidden", DUCTS)
    table.alien.last_seen = [DUCTS]
    for name in spawn_ids(STARTING_COLOUR):
        if state.options.starting_spawn == "ducts":
            _enter(table, name, seats[name], "visible", DUCTS)
        elif state.options.starting_spawn == "must-hatch":
            _enter(table, name, seats[name], "unhatched", None)

    _deal(table)
    _place_eggs(table, setup.eggs)


def _enter(table: Xenohunters, name: str, player: str, status: Status, at: str | None) -> None:
    character = Character(id=name, player=player, status=status, at=at, damage=0, actions=0)
    character.actions = table.sheet(character).actions
    table.state.characters.append(character)


def _check_roles(table: Xenohunters, setup: Setup, hunters: list[str]) -> None:
    named = {"/setup/alien": setup.alien, "/setup/spawn": setup.spawn}
    named |= {f"/setup/hunters/{index}/player": role.player for index, role in enumerate(setup.hunters)}
    for pointer, player in named.items():
        if player is not None:
            require_players(table.state.players, [player], pointer, Rule.SETUP_ROLES)
    require_distinct((role.id for role in setup.hunters), "/setup/hunters/{}/id", Rule.SETUP_ROLES)
    for index, role in enumerate(setup.hunters):
        pointer = f"/setup/hunters/{index}"
        if role.id not in table.board.hunters:
            raise Impossible(f"{pointer}/id", f"The hunters are {listed(hunters)}, not {role.id}.", Rule.SETUP_ROLES)
        if role.id not in hunters:
            raise Impossible(f"{pointer}/id", f"{role.id} died earlier in the campaign.", Rule.CAMPAIGN_NO_RETURN)
        if role.player in (setup.alien, setup.spawn):
            raise Impossible(f"{pointer}/player", f"{role.player} cannot play on both sides.", Rule.SETUP_ROLES)
    if setup.spawn and table.state.options.starting_spawn == "none":
        raise Impossible("/setup/spawn", "With starting_spawn=none there are no Spawn to run.", Rule.SETUP_SPAWN)


def _share_roles(table: Xenohunters, setup: Setup, hunters: list[str]) -> dict[str, str]:
    """The seat of each hunter, of the Alien and of each starting Spawn."""
    seats = {role.id: role.player for role in setup.hunters}
    idle = [player for player in table.state.players if player not in (setup.alien, setup.spawn, *seats.values())]
    if setup.alien is None and not idle:
        raise Impossible("/setup/alien", "No seat is left to play the Alien.", Rule.SETUP_ROLES)
    alien = setup.alien or idle.pop(0)

    unclaimed = [name for name in hunters if name not in seats]
    takers = idle or list(dict.fromkeys(seats.values()))
    if not takers:
        raise Impossible("/setup/hunters", "No seat is left to play the hunters.", Rule.SETUP_ROLES)
    seats |= zip(unclaimed, cycle(takers))

    idle = idle[len(unclaimed) :]
    spawn = setup.spawn or (idle.pop(0) if idle and table.state.options.starting_spawn != "none" else alien)
    lost = len(table.board.hunters) - len(hunters)
    if len(idle) > (lost if table.rules_version >= 3 else 0):
        reason = f"With {counted(len(hunters), 'hunter')} in this mission, no role is left for {listed(idle)}."
        raise Impossible("/players", reason, Rule.SETUP_SEATS)
    return seats | {ALIEN: alien} | dict(zip(spawn_ids(STARTING_COLOUR), cycle([spawn, *idle])))


def _deal(table: Xenohunters) -> None:
    for hunter in table.hunters:
        deck = table.board.hunters[hunter.id].deck
        for _ in range(min(table.board.mission, table.room_in_hand(hunter), deck_size(table, deck))):
            draw(table, hunter, deck, Rule.SETUP_DEAL)


def _place_eggs(table: Xenohunters, eggs: list[str]) -> None:
    if len(eggs) > (due := table.board.mission):
        raise Impossible(
            "/setup/eggs", f"This mission starts with {counted(due, 'egg')}, not {len(eggs)}.", Rule.SETUP_EGGS
        )
    for index, at in enumerate(eggs):
        try:
            place_egg.apply(table, place_egg.checked(table, PlaceEgg(player=table.alien.player, at=at)))
        except Illegal as refusal:
            raise Impossible(f"/setup/eggs/{index}", refusal.detail, refusal.rule) from None
