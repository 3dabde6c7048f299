"""Xenohunters' rules. The rulebook is a draft: its questions, planned changes and change log count as rules."""

from tabletop_referee import Catalogue, printed, ruling, supplied


class Rule(Catalogue):
    SETUP_ROLES = printed(
        "xenohunters.setup.roles",
        "One seat plays the Alien. Warlord, Armature, Ironclad and Caduceus are divided among the rest, and a seat "
        "may have more than one.",
    )
    SETUP_SEATS = ruling(
        "xenohunters.setup.seats",
        "Every hunter takes part unless a campaign has already lost it, so they fill one to four seats. The starting "
        "Spawn belong to the Alien's seat, or to one extra seat, which the rulebook suggests for a newcomer. Seats "
        "that a campaign's deaths leave with no hunter share those Spawn. One that gets none watches, on the hunters' "
        "side.",
        since=3,
        earlier={
            1: "Every hunter takes part unless a campaign has already lost it, so they fill one to four seats. The "
            "starting Spawn belong to the Alien's seat, or to one extra seat, which the rulebook suggests for a "
            "newcomer.",
        },
    )
    SETUP_DECKS = printed(
        "xenohunters.setup.decks",
        "Equipment lies face down in four shuffled decks, twelve cards each of Military, Engineering, Medical and "
        "Science.",
    )
    SETUP_DEAL = printed(
        "xenohunters.setup.deal",
        "Each hunter begins with as many cards from its own deck as the mission's number.",
    )
    SETUP_EGGS = printed(
        "xenohunters.setup.eggs",
        "Before anyone else acts, the Alien puts down as many eggs as the mission's number, anywhere on the Station "
        "or in the Ducts but not aboard the Starship.",
    )
    SETUP_HUNTERS = printed(
        "xenohunters.setup.hunters",
        "Each hunter begins in plain view on its own square of the Starship. On mission 003 Armature begins on J14 "
        "instead.",
    )
    SETUP_ALIEN = printed(
        "xenohunters.setup.alien",
        "At the start the Alien is in the Ducts, hidden.",
    )
    SETUP_SPAWN = ruling(
        "xenohunters.setup.spawn",
        "The three purple Spawn begin alive in the Ducts. The rulebook calls those from a hunter's death additional, "
        "so the other twelve are held back until then.",
    )
    STATS_HUNTERS = ruling(
        "xenohunters.stats.hunters",
        "A hunter's four numbers are printed without labels. We read them as Aim, Health, Carry Limit and Speed, "
        "which makes the Engineer the sturdy, slow one who carries most.",
    )
    STATS_SPAWN_AIM = printed(
        "xenohunters.stats.spawn-aim",
        "A Spawn hits on 3 or more.",
    )
    STATS_XENOS = supplied(
        "xenohunters.stats.xenos",
        "The die has six sides. The Alien has Aim 3+, 8 health and Speed 5, and a Spawn has 2 health and Speed 4.",
    )
    BOARD_MISSIONS = supplied(
        "xenohunters.board.missions",
        "A mission's map is a grid of rooms joined by doors, with Vents, Rummage icons, a Reactor and the Starship.",
    )
    BOARD_DOORS = ruling(
        "xenohunters.board.doors",
        "A door is a square of its own, which belongs to neither of the two rooms that it joins. It can take a bomb "
        "or a seal.",
    )
    BOARD_AIRLOCK = ruling(
        "xenohunters.board.airlock",
        "The airlock is the door between the Station and the Starship, which is a single room. A character standing "
        "in it has not boarded.",
    )
    BOARD_WALKABLE = ruling(
        "xenohunters.board.walkable",
        "Nobody can step on a wall, a Reactor, or a sealed or destroyed square. A bomb is no obstacle.",
    )
    TURN_PHASES = printed(
        "xenohunters.turn.phases",
        "Each round the hunters have their phase, and then the Xenos have theirs.",
    )
    TURN_INTERLEAVE = printed(
        "xenohunters.turn.interleave",
        "Within a phase, the characters of that side take their actions in whatever order they like, and may go back "
        "and forth.",
    )
    TURN_BUDGET = printed(
        "xenohunters.turn.budget",
        "The Alien has 3 actions a round. A hunter or a Spawn has 2.",
    )
    TURN_OWN_ACTIONS = printed(
        "xenohunters.turn.own-actions",
        "A hunter can Strike, Sneak, Sprint, Shove, Rummage, Use a card, Warp, and come out of the Ducts. The Alien "
        "can Claw, Sneak, Sprint, Shove, Sense, Lay, Hatch and use Vents. A Spawn can Bite, Scuttle, Shove, Hatch and "
        "use Vents.",
    )
    TURN_DONE = ruling(
        "xenohunters.turn.done",
        "With no fixed order, a phase needs a declared end. It is over once every seat of that side with a character "
        "alive or able to hatch has said that it is done. Actions are not saved up.",
    )
    TURN_CONTROL = ruling(
        "xenohunters.turn.control",
        "No seat gives orders to another's characters. While a decision is pending, only its answer is accepted. A "
        "refused action has no effect at all.",
    )
    MOVE_ORTHOGONAL = printed(
        "xenohunters.move.orthogonal",
        "A character moves square by square, up, down, left or right, and need not go as far as it could.",
    )
    MOVE_SNEAK = printed(
        "xenohunters.move.sneak",
        "A Sneak covers at most the character's Speed, and does not give a hidden character away.",
    )
    MOVE_SPRINT = printed(
        "xenohunters.move.sprint",
        "A Sprint covers at most double the character's Speed, and makes it visible.",
    )
    MOVE_SPRINT_PATH = ruling(
        "xenohunters.move.sprint-path",
        "When a hidden character Sprints, others learn where it stopped and nothing of the way there, as when a token "
        "is put on the table.",
    )
    MOVE_SCUTTLE = printed(
        "xenohunters.move.scuttle",
        "A Scuttle covers at most the Spawn's Speed. Spawn cannot hide.",
    )
    MOVE_STANDING_STILL = ruling(
        "xenohunters.move.standing-still",
        "Speed is a maximum, so a character may spend an action to Sneak nowhere, whether to hide or to bluff.",
    )
    MOVE_NO_SNEAKING_ABOARD = printed(
        "xenohunters.move.no-sneaking-aboard",
        "Nobody Sneaks into the airlock or onto the Starship.",
    )
    MOVE_SHIP_IS_OPEN = ruling(
        "xenohunters.move.ship-is-open",
        "No step of a Sneak may enter those squares, even on the way out, and nobody on them is hidden. Hunters "
        "therefore Sprint off the Starship, and a stowaway is there for all to see.",
    )
    MOVE_ONE_PER_SQUARE = ruling(
        "xenohunters.move.one-per-square",
        "The rulebook allows one character to a square, and leaves the rest of its answer unfinished. The exceptions "
        "are ours: hidden characters, a revealed one with nowhere to go, and the Ducts.",
    )
    MOVE_PASSING = ruling(
        "xenohunters.move.passing",
        "A move may go through allies, as the rule on gifts assumes, but not through a visible enemy. It stops on a "
        "free square, one that is walkable with no egg or visible character, or back on its first.",
    )
    MOVE_HIDDEN_OVERLAP = ruling(
        "xenohunters.move.hidden-overlap",
        "Nobody is blocked by a hidden character. Its square can be crossed or stopped on, and neither enemy learns "
        "of the other. No table could enforce anything else without a referee. With hidden_contact=bump, a Sneak, "
        "Sprint or Scuttle halts before a hidden enemy and both are revealed.",
    )
    HIDE_PRIVATE_GRID = printed(
        "xenohunters.hide.private-grid",
        "Only its own seat knows where a hidden character is. Even its allies do not.",
    )
    HIDE_VANISH = printed(
        "xenohunters.hide.vanish",
        "Sneaking hides a visible character, provided that no enemy has a line to it.",
    )
    HIDE_VANISH_POINT = ruling(
        "xenohunters.hide.vanish-point",
        "A sneaker that starts out of every enemy's view disappears at once. One that starts in view, or in the "
        "airlock, disappears only if its move ends out of view. It does so on the square after the last one in view, "
        "and everyone sees its path as far as that.",
        since=2,
        earlier={
            1: "The rulebook does not say when. A sneaker disappears on the first Station square where no enemy sees "
            "it, which may be the one that it starts on, and everyone sees its path as far as that."
        },
    )
    HIDE_WATCHERS = ruling(
        "xenohunters.hide.watchers",
        "A hidden enemy does not keep anyone in view, for that would give its own place away.",
    )
    HIDE_SIGHT_NEVER_REVEALS = ruling(
        "xenohunters.hide.sight-never-reveals",
        "A hidden character stays hidden in full view of an enemy. If it did not, Sense would have nothing to reveal.",
    )
    HIDE_CONTESTED_REVEAL = ruling(
        "xenohunters.hide.contested-reveal",
        "If a character is revealed where an egg or a visible character already is, it goes to the free square that "
        "is the shortest walk away, the first in coordinate order if there is a tie. If there is no such square it "
        "stays. Characters revealed together take their turns in roster order.",
    )
    SIGHT_LINE = ruling(
        "xenohunters.sight.line",
        "A line runs from the centre of one square to the centre of another, however far. It is broken by any "
        "unwalkable square that it passes through, and at a corner with unwalkable squares on both sides. Characters, "
        "eggs and unsealed doors let it pass.",
    )
    VENT_USE = printed(
        "xenohunters.vent.use",
        "A Xeno on a Vent square can spend an action to enter the Ducts, and one in the Ducts can spend an action to "
        "come out on any Vent square.",
    )
    VENT_NO_HUNTERS = printed(
        "xenohunters.vent.no-hunters",
        "Only Medical Jelly gets a hunter into a Vent.",
    )
    VENT_DUCTS = ruling(
        "xenohunters.vent.ducts",
        "The Ducts are a single place with room for everyone. Whatever is inside is next to, and in sight of, "
        "everything else inside and nothing outside. Eggs there could not be attacked otherwise.",
    )
    VENT_VISIBILITY = ruling(
        "xenohunters.vent.visibility",
        "A visible hunter or Alien becomes hidden on entering the Ducts, unless an enemy is visible in there. One "
        "that is already hidden stays hidden either way. The way out must be a free Vent square, and taking it "
        "reveals nobody.",
    )
    COMBAT_MELEE = printed(
        "xenohunters.combat.melee",
        "Melee reaches an enemy on the next square. The Alien's hit does 3 damage, and anyone else's does 1.",
    )
    COMBAT_AIM = printed(
        "xenohunters.combat.aim",
        "Roll one die to attack. It hits if it is at least the attacker's Aim.",
    )
    COMBAT_RANGED = ruling(
        "xenohunters.combat.ranged",
        "The rulebook lets a weapon from the Military deck be used wherever there is a line. We ask for that line, "
        "and also hold a weapon to the range on its card, if it has one.",
    )
    COMBAT_REVEALS_ATTACKER = printed(
        "xenohunters.combat.reveals-attacker",
        "Attacking makes the attacker visible.",
    )
    COMBAT_REVEALS_TARGET = printed(
        "xenohunters.combat.reveals-target",
        "Everyone on an attacked square becomes visible, whether or not the attack hits.",
    )
    COMBAT_BLIND = ruling(
        "xenohunters.combat.blind",
        "The rulebook speaks of attacks on spaces, so any square within reach can be attacked, even the attacker's "
        "own. The attack falls on the visible target that it names; failing that on the first enemy that it reveals; "
        "failing that on an enemy, egg or seal in view there. If it finds nothing, no die is rolled, and the action "
        "and any card are lost.",
    )
    COMBAT_ORDER = ruling(
        "xenohunters.combat.order",
        "First the attacker is revealed, and its reach is measured from wherever that leaves it. Then the victim is "
        "settled, and only then does anyone on the attacked square give way.",
    )
    COMBAT_TARGETS = ruling(
        "xenohunters.combat.targets",
        "A hunter can attack a Xeno, an egg or a seal, and a Xeno can attack a hunter or a seal, always with an Aim "
        "roll. Allies are hurt by grenades and bombs alone.",
    )
    COMBAT_DAMAGE = printed(
        "xenohunters.combat.damage",
        "Everyone can see how much damage a character has taken. It dies when the total reaches its health.",
    )
    SHOVE_PUSH = printed(
        "xenohunters.shove.push",
        "A Shove moves a character on the next square one square directly away, never on a diagonal, and the shover "
        "steps into its place.",
    )
    SHOVE_NEEDS_ROOM = printed(
        "xenohunters.shove.needs-room",
        "There is no Shove unless the square beyond is empty and has not been destroyed.",
    )
    SHOVE_DETAILS = ruling(
        "xenohunters.shove.details",
        "Friend or foe can be shoved, if visible and not in the Ducts, and the square beyond has to be free. Nothing "
        "is rolled and nobody is hurt. The shover ends up visible. The rulebook's Charge is this same action.",
    )
    SHOVE_CANCELLED = ruling(
        "xenohunters.shove.cancelled",
        "A square on which someone is hiding is not empty. As the rulebook has it for a Seal, they are revealed, "
        "nobody is shoved, and the shover keeps the action.",
        since=3,
    )
    SENSE_LOCATE = printed(
        "xenohunters.sense.locate",
        "The Alien picks a hidden hunter, and everyone is told where it is. That does not make it visible.",
    )
    SENSE_REVEAL = printed(
        "xenohunters.sense.reveal",
        "The Sensed hunter does become visible if the Alien is visible and has a line to it.",
    )
    SENSE_SUPPRESSOR = printed(
        "xenohunters.sense.suppressor",
        "By discarding a Metabolic Suppressor, a Sensed hunter gives three squares: its own and two others within 3 "
        "of it.",
    )
    SENSE_DECISION = ruling(
        "xenohunters.sense.decision",
        "Unless a Sense reveals the hunter, its seat is always asked to answer, so that the pause says nothing about "
        "its hand. The Suppressor takes no action to play, and is no defence against being revealed.",
    )
    SENSE_DECOYS = ruling(
        "xenohunters.sense.decoys",
        "The two decoys are different walkable squares of the Station, up to 3 king steps away through any walls. A "
        "hunter on a Vent square may name the Ducts as one. A hunter in the Ducts names any two Vent squares.",
    )
    EGG_LAY = printed(
        "xenohunters.egg.lay",
        "An egg is laid on a square next to the Alien, but not on a Reactor or aboard the Starship. An Alien in the "
        "Ducts lays it there.",
    )
    EGG_LIMIT = ruling(
        "xenohunters.egg.limit",
        "Lay can be used 6 times in a game, and not while 6 eggs are in play. That honours both the printed maximum "
        "and the number of markers, and the Alien cannot come back for ever.",
    )
    EGG_SQUARE = ruling(
        "xenohunters.egg.square",
        "Any egg, starting ones included, goes on a free square other than the airlock, or into the Ducts however "
        "full they are. To leave room for hatching, nobody may stop on an egg's square and hunters may not cross it.",
    )
    EGG_PUBLIC = ruling(
        "xenohunters.egg.public",
        "An egg is a marker on the board, so all can see it. The Alien stays hidden when it lays. Anyone hidden on "
        "the new egg's square is revealed and gives way, though not in the Ducts.",
    )
    EGG_HEALTH = printed(
        "xenohunters.egg.health",
        "One damage destroys an egg.",
    )
    HATCH_ALIEN = printed(
        "xenohunters.hatch.alien",
        "For one action a dead Alien takes the place of any egg. It is visible, and may go on to use the actions that "
        "it has left.",
    )
    HATCH_SPAWN = printed(
        "xenohunters.hatch.spawn",
        "For one action a Spawn that is not in play takes the place of an egg.",
    )
    HATCH_TOGETHER = printed(
        "xenohunters.hatch.together",
        "One egg can hatch several Spawn at a time, and the Alien with them. Those that do not fit on its square go "
        "next to it.",
    )
    HATCH_BROOD = ruling(
        "xenohunters.hatch.brood",
        "A single Hatch names the whole brood, and costs each member an action. The egg's square goes to the Alien, "
        "or without it to the first Spawn named. The rest need a free square each next to the egg. In the Ducts a "
        "brood is five at most.",
    )
    HATCH_CONSENT = printed(
        "xenohunters.hatch.consent",
        "A player who has gone over to the Xenos hatches Spawn only if the Alien allows it, and chooses where they go.",
    )
    HATCH_ASKING = ruling(
        "xenohunters.hatch.asking",
        "Every seat but the Alien's own needs its leave to hatch. That leave, and each other seat's squares, are "
        "asked for as pending decisions. So that a phase must end, a brood includes one of the asker's own "
        "characters, a seat named in it may drop out, and a seat that is denied pays nothing but cannot ask again "
        "until the next phase.",
    )
    HATCH_TIMING = ruling(
        "xenohunters.hatch.timing",
        "We take the rulebook's next turn to be the first chance to hatch and not the only one. A Xeno can hatch, at "
        "full health, in any Xeno phase that starts after it died or was granted.",
    )
    HATCH_NEEDS_EGG = printed(
        "xenohunters.hatch.needs-egg",
        "Dead Xenos stay dead while there is no egg.",
    )
    RUMMAGE_DRAW = printed(
        "xenohunters.rummage.draw",
        "A hunter standing on a Rummage icon can use an action to take the top card of the icon's deck.",
    )
    RUMMAGE_NOISE = printed(
        "xenohunters.rummage.noise",
        "If the icon is not the hunter's own colour, a die is rolled as well. On 1 or 2 the hunter is revealed, but "
        "still has the card.",
    )
    RUMMAGE_LIMITS = ruling(
        "xenohunters.rummage.limits",
        "Rummage is in the list of actions, so stepping on an icon draws nothing by itself. An icon can be used any "
        "number of times, but not with a full hand or an empty deck.",
    )
    GEAR_CARRY = printed(
        "xenohunters.gear.carry",
        "A hunter's hand is never larger than its Carry Limit.",
    )
    GEAR_NO_XENOS = printed(
        "xenohunters.gear.no-xenos",
        "Xenos can do nothing with equipment: they cannot draw it, play it or shift it, and that goes for placed "
        "bombs.",
    )
    GEAR_USE = printed(
        "xenohunters.gear.use",
        "Any card, even a weapon, takes an action to use and is then discarded.",
    )
    GEAR_NOISE = printed(
        "xenohunters.gear.noise",
        "Using a Loud card makes a hunter visible on the spot. Using a Sneaky card does not.",
    )
    GEAR_RECYCLE = ruling(
        "xenohunters.gear.recycle",
        "There is no discard pile, and a mission must not run out of bombs, so a discarded card goes to the bottom of "
        "its deck, as a dead hunter's do.",
    )
    GEAR_DROP = ruling(
        "xenohunters.gear.drop",
        "So that a full hand is no trap, a hunter may discard a card for free during the hunters' phase.",
    )
    GEAR_GIVE = printed(
        "xenohunters.gear.give",
        "Giving cards is free, and limited only by the ally's Carry Limit. It is done on a shared square when hidden "
        "and between neighbouring squares when visible, and can be done while passing.",
    )
    GEAR_GIVE_DETAILS = ruling(
        "xenohunters.gear.give-details",
        "A gift needs the two hunters on one square, or both visible and side by side. It is made in the hunters' "
        "phase and cannot be refused. So that the phase must end, a hunter gives to the same ally only once until "
        "someone next pays for an action.",
    )
    GEAR_GIVE_IN_PASSING = ruling(
        "xenohunters.gear.give-in-passing",
        "A move can carry gifts, each of which is handed over if the path meets its ally and is otherwise kept. "
        "Hunters who end up on one square are told so in private, as hidden gifts would be impossible without that.",
    )
    GEAR_CARDS = supplied(
        "xenohunters.gear.cards",
        "The rulebook names five cards and describes the rest only by kind. The counts, the noise and the other "
        "effects are ours, and are listed in the components.",
    )
    GEAR_FIRST_ROUND = supplied(
        "xenohunters.gear.first-round",
        "Neither a Teleporter nor Adrenaline can be used in round 1. Both cards are ours, and with either the hunters "
        "could blow up a Reactor before the Xenos had moved.",
        since=2,
    )
    JELLY_ENTER = printed(
        "xenohunters.jelly.enter",
        "A hunter on a Vent square can use Medical Jelly to enter the Ducts. One card is good for one entry.",
    )
    JELLY_EXIT = printed(
        "xenohunters.jelly.exit",
        "A hunter can remain in the Ducts as long as it likes and use cards there. Coming out, on any Vent square, "
        "takes an action.",
    )
    JELLY_CARDS_IN_DUCTS = ruling(
        "xenohunters.jelly.cards-in-ducts",
        "Every card has to mean something in the Ducts. From there a Seal reaches any Vent, a Teleporter's range is "
        "counted from any Vent, and a Bomb is placed in the Ducts themselves, which it destroys like a room.",
    )
    SEAL_PLACE = printed(
        "xenohunters.seal.place",
        "A Seal closes a door, airlock or Vent next to its user. Nobody can then step on that square, or get into the "
        "Ducts through it.",
    )
    SEAL_OCCUPIED = printed(
        "xenohunters.seal.occupied",
        "If somebody turns out to be on the square, they are revealed, nothing is sealed, and the user gets the "
        "action back.",
    )
    SEAL_CANCELLED = ruling(
        "xenohunters.seal.cancelled",
        "The user gets the card back as well. If everyone can see that the square is not free, the Seal is simply "
        "refused. Nobody comes out of the Ducts on a sealed Vent, since its square cannot be entered.",
    )
    SEAL_HEALTH = printed(
        "xenohunters.seal.health",
        "A seal comes off when it has taken 6 damage.",
    )
    BOMB_PLACE = printed(
        "xenohunters.bomb.place",
        "A Bomb is fixed for good to a square next to its user, which may be a Reactor.",
    )
    BOMB_MARKERS = ruling(
        "xenohunters.bomb.markers",
        "All can see a bomb. It may go on a square that is occupied or sealed, but not on a wall or a destroyed "
        "square. Only 3 bombs and 12 seals can be in play at once. Other markers never run out.",
    )
    BOMB_DETONATE = printed(
        "xenohunters.bomb.detonate",
        "A Detonator sets off one bomb of the user's choice. The bomb's room is destroyed as far as its doors, along "
        "with everyone and everything in it.",
    )
    BOMB_RANGE = ruling(
        "xenohunters.bomb.range",
        "The rulebook sets no range, so any hunter can set off any bomb from any place, the bomb's own room included.",
    )
    BOMB_ON_DOOR = printed(
        "xenohunters.bomb.on-door",
        "When the bomb is on a door, the rooms on both sides are destroyed.",
    )
    BOMB_DOOR_SURVIVES = ruling(
        "xenohunters.bomb.door-survives",
        "A blast stops at a door. The door and anything on it last until the rooms on both sides are gone.",
    )
    BOMB_NO_ENTRY = printed(
        "xenohunters.bomb.no-entry",
        "Nobody ever sets foot on a destroyed square again.",
    )
    BOMB_NO_CHAIN = printed(
        "xenohunters.bomb.no-chain",
        "A blast destroys other bombs without setting them off.",
    )
    REACTOR_MELTDOWN = printed(
        "xenohunters.reactor.meltdown",
        "When a bomb on a Reactor is set off, the room is destroyed there and then, and the meltdown begins.",
    )
    REACTOR_SHIELD = supplied(
        "xenohunters.reactor.shield",
        "A mission may shield its Reactors for the first rounds, and no bomb can be put on one until those are over. "
        "Without that, hunters who are dealt the right cards win before the Xenos can stop them.",
    )
    REACTOR_NEAR_MISS = printed(
        "xenohunters.reactor.near-miss",
        "A bomb elsewhere in the Reactor's room destroys the room for the rest of the game, and starts no meltdown.",
    )
    REACTOR_SPREAD = printed(
        "xenohunters.reactor.spread",
        "Whenever a Xeno phase ends, every room with a door to a burning room catches fire, and all in it die. This "
        "goes on until the Starship warps, or it and the Station have burnt.",
    )
    REACTOR_SPREAD_DETAILS = ruling(
        "xenohunters.reactor.spread-details",
        "The fire first spreads in the round of the blast, and by one room each round, whether or not the Alien "
        "lives. Seals do not hold it back. It needs a round to cross a room that was already destroyed, as for any "
        "other.",
    )
    REACTOR_DUCTS = ruling(
        "xenohunters.reactor.ducts",
        "The fire does not go through Vents. The Ducts are lost when the last room of the Station is.",
    )
    DEATH_HUNTER = printed(
        "xenohunters.death.hunter",
        "A hunter who runs out of health or is caught in a blast is removed, and its cards go to the bottom of their "
        "decks.",
    )
    DEATH_XENO = printed(
        "xenohunters.death.xeno",
        "A Xeno that runs out of health or is caught in a blast is removed.",
    )
    DEATH_NEW_SPAWN = printed(
        "xenohunters.death.new-spawn",
        "However a hunter dies, the Xenos gain 3 Spawn in its colour.",
    )
    DEATH_SPAWN_NEED_EGGS = ruling(
        "xenohunters.death.spawn-need-eggs",
        "New Spawn are not on the board until they hatch, since the rulebook's questions have them using eggs. The "
        "starting Spawn are purple, so no colour is ever needed twice.",
    )
    DEATH_CONTROL = printed(
        "xenohunters.death.control",
        "New Spawn belong to the Alien's seat while the dead hunter's seat has a hunter left. Once it has none, it "
        "may take over the Spawn of all its hunters.",
    )
    DEATH_CHANGE_SIDES = ruling(
        "xenohunters.death.change-sides",
        "The rulebook makes this a choice in one place and automatic in another. We ask the seat, unless the game has "
        "ended. If it takes the Spawn it shares the Xenos' fate, and if not it watches and shares the hunters'.",
    )
    WARP_LAUNCH = printed(
        "xenohunters.warp.launch",
        "From the Warp Console a hunter can Warp. The Starship leaves with all who are aboard, and the game is over.",
    )
    WARP_FINAL_MISSION = printed(
        "xenohunters.warp.final-mission",
        "There is no Warp on mission 004, which has no console.",
    )
    END_XENOS_DEAD = printed(
        "xenohunters.end.xenos-dead",
        "The hunters win if every Xeno is killed. For eggs, see xenohunters.end.eggs-count.",
    )
    END_EGGS_COUNT = ruling(
        "xenohunters.end.eggs-count",
        "The Xenos are not all dead while an egg is left for one to hatch from.",
    )
    END_HUNTERS_DEAD = printed(
        "xenohunters.end.hunters-dead",
        "The Xenos win if every hunter is killed. For deaths in a meltdown, see xenohunters.end.sacrifice.",
    )
    END_SACRIFICE = ruling(
        "xenohunters.end.sacrifice",
        "On missions 001 to 003, once the meltdown has begun, the hunters win even when the last of them dies or "
        "everything burns: no Xeno can outlive the fire, and Bronze asks for no survivor. On 004 the rulebook has "
        "them kill the Alien, so they win only if no Xeno or egg outlives the last hunter.",
        since=2,
        earlier={
            1: "If the meltdown has begun, the hunters win even when the last of them dies or everything burns. No "
            "Xeno can outlive the fire, and Bronze asks for no survivor."
        },
    )
    END_STOWAWAY = printed(
        "xenohunters.end.stowaway",
        "If the Starship warps during a meltdown with any Xeno aboard, the Xenos win.",
    )
    END_ESCAPE = ruling(
        "xenohunters.end.escape",
        "If the Starship warps during a meltdown with no Xeno aboard, the hunters win. Whoever a meltdown Warp leaves "
        "behind dies. Hunters who Warp before the meltdown have given the Station up, so the Xenos win, no matter who "
        "is aboard. With warp_without_meltdown=no-winner, nobody does.",
        since=3,
        earlier={
            1: "If the Starship warps during a meltdown with no Xeno aboard, the hunters win. Whoever a meltdown Warp "
            "leaves behind dies. A Warp before the meltdown meets neither side's goal, so nobody wins, no matter "
            "who is aboard.",
        },
    )
    END_SIMULTANEOUS = ruling(
        "xenohunters.end.simultaneous",
        "The referee looks for an ending only after a complete action or a complete spread of the fire. If that "
        "leaves no hunter, Xeno or egg, the hunters win.",
    )
    END_ROUND_LIMIT = ruling(
        "xenohunters.end.round-limit",
        "Both sides could hide for ever, so the game stops after the last round allowed, unless a meltdown is under "
        "way. The hunters have then failed in their mission, and the Xenos win.",
        since=3,
        earlier={
            1: "Both sides could hide for ever, so the game stops with no winner after the last round allowed, unless "
            "a meltdown is under way.",
        },
    )
    MEDAL_LEVELS = printed(
        "xenohunters.medal.levels",
        "On mission 001 the meltdown earns Bronze. With it, a hunter warping away free of Xenos earns Silver, and all "
        "four doing so earns Gold. No medal is given without those below it.",
    )
    MEDAL_AWARD = ruling(
        "xenohunters.medal.award",
        "Medals go only to hunters who have won. Silver does not need Bronze's remark that nobody escapes. Hunters "
        "who wipe out the Xenos during a meltdown have not warped, so on mission 001 they get Bronze, and "
        "Extermination if one of them lives.",
    )
    MEDAL_OTHER_MISSIONS = supplied(
        "xenohunters.medal.other-missions",
        "On 002 Bronze is for the meltdown, Silver for two hunters escaping and Gold for four. On 003 Silver is for "
        "Armature escaping instead. On 004 Bronze is for any win, Silver for Extermination, and Gold for "
        "Extermination with four hunters alive.",
    )
    MEDAL_EXTERMINATION = ruling(
        "xenohunters.medal.extermination",
        "On any mission, the hunters earn Extermination if the last Xeno and egg are gone before a Warp and while one "
        "of them is alive.",
    )
    CAMPAIGN_NO_RETURN = printed(
        "xenohunters.campaign.no-return",
        "A hunter who dies in a campaign takes no part in the rest of it.",
    )
    CAMPAIGN_LEFT_BEHIND = ruling(
        "xenohunters.campaign.left-behind",
        "A Warp takes only those aboard, so a hunter who is left behind is lost to the campaign, with or without a "
        "meltdown. The record lists it among the dead.",
        since=2,
        earlier={1: "A hunter left behind by a Warp without a meltdown is back for the campaign's next mission."},
    )
    CAMPAIGN_SCOPE = ruling(
        "xenohunters.campaign.scope",
        "One game is one mission, against a new Alien. A finished game of a campaign holds the results, medals and "
        "dead so far, and the next game is started from that record. A hunter who is missing brings no Spawn, and "
        "puts Gold out of reach.",
    )
    CAMPAIGN_RUNS = ruling(
        "xenohunters.campaign.runs",
        "Winning all four missions of a campaign is a Hunter Run. A win by resignation counts only if it earned a "
        "medal. Winning all four by Extermination is also an Extinction Run.",
        since=3,
        earlier={
            1: "Winning all four missions of a campaign is a Hunter Run. Winning all four by Extermination is also an "
            "Extinction Run.",
        },
    )
    END_RESIGN = supplied(
        "xenohunters.end.resign",
        "A player may resign at any time, never wins, and from then on sees only what a spectator sees. Their "
        "characters pass to the next player of their side round the table, who takes any decision that was theirs, "
        "and a brood that was being agreed is called off. If the Xenos have no player left the hunters win. In a "
        "meltdown they keep Bronze, and those whom the fire has caught, or cut off from a Warp, die. If the hunters "
        "have no player left, a campaign loses those who are not aboard, and the Xenos win unless a meltdown has "
        "already beaten them.",
        since=3,
        earlier={
            1: "A player may resign at any time, never wins, and from then on sees only what a spectator sees. Their "
            "characters pass to the next player of their side round the table, who takes any decision that was "
            "theirs, and a brood that was being agreed is called off. With no such player the other side wins, "
            "with no medal.",
        },
    )
