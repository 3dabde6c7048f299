"""The guide: a mission's goal, a round, and all that is on the map."""

from collections.abc import Iterator

from tabletop_referee import Sight
from tabletop_referee.toolkit import (
    GlossaryEntry,
    Guide,
    Role,
    SeatRole,
    counted,
    listed,
    sentences,
    titled,
    winning_faces,
)
from tabletop_schemas.xenohunters.components import DUCTS, Medal
from tabletop_schemas.xenohunters.state import (
    MAX_EGGS,
    SEAL_HEALTH,
    Character,
    JoinQuestion,
    LeaveQuestion,
    SenseQuestion,
)
from tabletop_schemas.xenohunters.view import View

from ..actions.ending import is_won_by_fire, retreat_winner
from ..actions.gear import QUIET_ON
from ..board import EGG, SEAL, Board
from ..layout import SHIP_ROOM
from ..position import Xenohunters, is_alive, is_hidden, last_seen
from ..view import as_known
from .cards import explained
from .phrases import called, card_name, subject
from .story import story

TOPICS = {
    "stats": "Setting up",
    "board": "The map",
    "turn": "A round",
    "shove": "Moving",
    "hide": "Hiding and sight",
    "sight": "Hiding and sight",
    "vent": "Vents and the Ducts",
    "jelly": "Vents and the Ducts",
    "egg": "Eggs and hatching",
    "hatch": "Eggs and hatching",
    "rummage": "Equipment",
    "gear": "Equipment",
    "seal": "Seals",
    "bomb": "Bombs and the Reactor",
    "reactor": "Bombs and the Reactor",
    "warp": "Winning",
    "medal": "Medals and campaigns",
    "campaign": "Medals and campaigns",
}


def guide(sight: Sight[View, Board]) -> Guide:
    table = as_known(sight.view, sight.board)
    characters = zip(table.state.characters, sight.view.characters, strict=True)
    cards = [
        GlossaryEntry(term=card_name(table, card.id), topic="Cards", text=explained(table, card), pieces=[card.id])
        for card in table.board.cards.values()
    ]
    return Guide(
        goal=_goal(table),
        roles=[
            Role(name="Hunters", text="They rummage for equipment, and bomb a Reactor or kill every Xeno and egg."),
            Role(name="Xenos", text="The Alien and its Spawn. They hunt the hunters, and come back from eggs."),
        ],
        seats=[SeatRole(role=titled(table.side_of(each)), plays=_cast(table, each)) for each in table.state.players],
        turn=_turn(table),
        glossary=[
            *(_character(table, character, seen.hand_size) for character, seen in characters),
            *_actions(table),
            *cards,
            *_map(table),
            *(GlossaryEntry(term=titled(each.id), topic="Medals", text=_medal(each)) for each in table.board.medals),
        ],
        status=_status(table, sight.view),
        campaign=story(table),
    )


def _goal(table: Xenohunters) -> str:
    options, can_warp = table.state.options, bool(table.layout.consoles)
    fire_wins = is_won_by_fire(table.state, table.board)
    at_the_limit = "the Xenos win" if table.rules_version >= 3 else "nobody wins"
    return sentences(
        "The hunters win by bombing a Reactor and warping away with no Xeno aboard, or by killing every Xeno and egg."
        if can_warp
        else "The hunters win by killing every Xeno and egg, which a Reactor's meltdown can do for them.",
        _shield(table),
        fire_wins and "Once a Reactor has blown they win even if they all die.",
        f"The Xenos win by killing every hunter{' before that' if fire_wins else ''}"
        + (", or by being aboard when the Starship flees the meltdown." if can_warp else "."),
        options.round_limit and f"With no meltdown by the end of round {options.round_limit}, {at_the_limit}.",
    )


def _shield(table: Xenohunters) -> str | None:
    opens_in = min(table.board.opens_in.values())
    return f"A shield keeps bombs off the Reactor until round {opens_in}." if table.state.round < opens_in else None


def _turn(table: Xenohunters) -> list[str]:
    hunter = next(each for each in table.state.characters if table.is_hunter(each))
    return [
        f"Before round 1, the Alien places {counted(table.board.mission, 'egg')}.",
        f"Each round the hunters act first, with {table.sheet(hunter).actions} actions each, in any order. An action "
        "moves, strikes, shoves, rummages or uses up a card. Giving or dropping a card is free.",
        f"Then the Xenos act. The Alien has {table.sheet(table.alien).actions} actions, and each Spawn 2. An action "
        "moves, attacks, shoves, uses a Vent or hatches, and the Alien can also Sense or lay an egg.",
        "Sneaking hides a hunter or the Alien. Sprinting, attacking, shoving or a loud card makes it visible again.",
        "An attack rolls one die, and hits if that reaches the attacker's Aim. Hand to hand, it reaches a square that "
        "shares a side. A square can be attacked blind, which reveals whoever hides there.",
        "End your turn when you are done. Actions are not saved up.",
    ]


def _cast(table: Xenohunters, player: str, *, living: bool = False) -> str:
    own = [each for each in table.state.characters if each.player == player and (is_alive(each) or not living)]
    spawn = sum(table.sheet(each).kind == "spawn" for each in own)
    names = [called(table, each) for each in own if table.sheet(each).kind != "spawn"]
    return listed([*names, f"{spawn} Spawn"] if spawn else names)


def _status(table: Xenohunters, view: View) -> str:
    match view.pending:
        case [SenseQuestion(player=player, character=hunter), *_]:
            return f"{player} answers the Alien's Sense for {table.name(table.character(hunter))}."
        case [LeaveQuestion(player=player, asker=asker), *_]:
            return f"{player} decides whether {asker} may use an egg."
        case [JoinQuestion(player=player, asker=asker), *_]:
            return f"{player} decides whether to join {asker}'s brood."
        case [question, *_]:
            return f"{question.player} has no hunter left, and chooses a side."
    if view.phase == "eggs":
        return f"{table.alien.player} places egg {len(view.eggs) + 1} of {table.board.mission}."
    side = [each for each in table.state.characters if table.is_hunter(each) == (view.phase == "hunters")]
    moving = {each.player for each in side if is_alive(each)}
    hatching = {each.player for each in table.hatchable if each in side and not is_alive(each)}
    return sentences(
        *(
            f"{player} moves {_cast(table, player, living=True)}." if player in moving else f"{player} may hatch."
            for player in view.players
            if player in moving | hatching and player not in view.done
        )
    )


def _character(table: Xenohunters, character: Character, hand_size: int) -> GlossaryEntry:
    sheet, hunter = table.sheet(character), table.board.hunters.get(character.id)
    text = sentences(
        f"Aim {sheet.aim}: hits on {winning_faces(sheet.aim)}, for {sheet.melee_damage} damage hand to hand.",
        f"Health {sheet.health}. Speed {sheet.speed}. {sheet.actions} actions a round.",
        hunter and f"Carries {counted(sheet.carry, 'card')}, and rummages quietly in the {titled(hunter.deck)} deck.",
        sheet.kind == "spawn" and "It cannot hide.",
        not hunter and "When dead, it can hatch again from an egg.",
    )
    facts = [
        *["in the Ducts" if character.at == DUCTS else f"on {character.at}"] * bool(character.at),
        f"{sheet.health - character.damage} of {sheet.health} health",
        "hidden" if is_hidden(character) else "in view",
        *[last_seen(character.last_seen)] * bool(character.last_seen),
        f"{counted(character.actions, 'action')} left",
        *[counted(hand_size, "card")] * bool(hunter),
        *[f"{character.armour} armour"] * bool(character.armour),
        *["cannot miss next time"] * character.focused,
    ]
    now = ", ".join(facts) if is_alive(character) else "Dead" if character.status == "dead" else "Not hatched yet"
    topic = "Hunters" if hunter else "Xenos"
    return GlossaryEntry(term=subject(table, character), topic=topic, text=text, now=now, pieces=[character.id])


def _actions(table: Xenohunters) -> Iterator[GlossaryEntry]:
    cover = "any square of the way is" if table.rules_version < 2 else "it starts or ends"
    bump = table.state.options.hidden_contact == "bump"
    texts = {
        "Sneak": f"Moves up to Speed, never diagonally, and not in the airlock or aboard. It hides the mover if "
        f"{cover} out of every visible enemy's sight.",
        "Sprint": "Moves up to twice Speed, and makes the mover visible. Hunters sprint to get on or off the Starship.",
        "Scuttle": "A Spawn's move, up to its Speed.",
        "Hiding": f"Only its own {'side' if table.state.options.team_vision == 'on' else 'player'} knows where a "
        "hidden character is, even in plain view. "
        + ("A move that runs into a hidden enemy stops, and reveals both." if bump else "Others can walk through it."),
        "Shove": "Pushes a visible neighbour one square straight back, onto a free square, and takes its place.",
        "Give": "Hands cards to a hunter who has room for them. Both must be on one square, or visible and side by "
        "side.",
        "Hatch": "Turns an egg into Xenos that were dead or unhatched when the phase began. It costs each an action.",
        "Sense": "The Alien makes a hidden hunter say where it is. If the Alien is visible and can see that square, "
        "the hunter is revealed.",
    }
    return (GlossaryEntry(term=term, topic="Actions", text=text) for term, text in texts.items())


def _map(table: Xenohunters) -> Iterator[GlossaryEntry]:
    layout, state = table.layout, table.state
    early_warp = "nobody wins" if retreat_winner(table) == "nobody" else "the Xenos win"
    cannons = [square for square, symbol in layout.symbols.items() if symbol == "C"]
    places = {
        "Reactor": (
            sentences(
                "A bomb set off on it starts the meltdown, whose fire reaches the next rooms in that same round.",
                "Nobody can step on it.",
                _shield(table),
            ),
            layout.reactors,
        ),
        "Cannon": ("Scenery, to which the rulebook gives no rule. It is plain floor, and cannot be fired.", cannons),
        "Starship": ("The hunters' ship. Nobody can hide or sneak aboard.", layout.rooms[SHIP_ROOM]),
        "Warp Console": (f"From here a hunter can end the game. Before a meltdown, {early_warp}.", layout.consoles),
        "Door": ("Joins two rooms, and stops a blast. It can be sealed.", layout.doors),
        "Vent": ("For an action, a Xeno goes from here into the Ducts, or from them to any Vent.", layout.vents),
        "The Ducts": ("One place behind all the Vents, where everything is next to everything else.", [DUCTS]),
    }
    for deck, size in table.board.deck_sizes.items():
        at_home = [titled(sheet.id) for sheet in table.board.hunters.values() if sheet.deck == deck]
        text = (
            f"A hunter here can rummage for one of the {size} {titled(deck)} cards. "
            f"{f'Anyone but {listed(at_home)}' if at_home else 'Anyone'} is revealed unless a die shows "
            f"{winning_faces(QUIET_ON)}."
        )
        places[f"{titled(deck)} icon"] = (text, [square for square, icon in layout.icons.items() if icon == deck])
    for term, (text, cells) in places.items():
        if cells:
            yield GlossaryEntry(term=term, topic="The map", text=text, cells=list(cells))

    limit = (
        f"{MAX_EGGS} in a game" if state.options.egg_limit == "six-a-game" else f"more while under {MAX_EGGS} are out"
    )
    ruins = [square for square in layout.symbols if table.is_destroyed(square)]
    fire = (
        "Nobody can enter it. As each round of a meltdown ends, the first included, the fire takes every room with a "
        "door to a burning one, and kills all in it."
    )
    for term, text, pieces, cells in (
        ("Egg", f"Dead Xenos hatch from it. 1 damage destroys it. The Alien can lay {limit}.", [EGG], state.eggs),
        ("Seal", f"Shuts a square until it has taken {SEAL_HEALTH} damage.", [SEAL], [each.id for each in state.seals]),
        ("Placed bomb", "When set off, it destroys its room, or on a door both rooms.", [], state.bombs),
        ("Destroyed room", fire, [], ruins),
    ):
        yield GlossaryEntry(term=term, topic="Markers", text=text, pieces=pieces, cells=list(dict.fromkeys(cells)))


def _medal(medal: Medal) -> str:
    feats = [
        *["a meltdown"] * medal.meltdown,
        *[f"{counted(medal.escaped or 0, 'hunter')} warping away"] * bool(medal.escaped),
        *[f"{titled(medal.escapee or '')} warping away"] * bool(medal.escapee),
        *["no Xeno or egg left"] * medal.extermination,
        *[f"{counted(medal.survivors or 0, 'hunter')} alive"] * bool(medal.survivors),
    ]
    return f"For a hunters' win{f' with {listed(feats)}' if feats else ''}. It needs any lower medal too."
