"""The rules of Get to the Chopper!!! Numbers are those of the built-in sheets."""

from tabletop_referee import Catalogue, printed, ruling, supplied


class Rule(Catalogue):
    SETUP_SIDES = printed(
        "chopper.setup.sides",
        "The Predator belongs to one player. Dutch, Billy, Blain and Mac are divided among the others.",
    )
    SETUP_ALL_FOUR = ruling(
        "chopper.setup.all-four",
        "Two to five play, and everyone needs a figure. No Soldier is ever left out, because the Predator has to kill "
        "four to win.",
    )
    SETUP_START_HEXES = printed(
        "chopper.setup.start-hexes",
        "One Soldier goes on each of the hexes numbered 1 to 4, in the order in which they will play. The Predator "
        "goes on the hex marked P.",
    )
    SETUP_MEDICAL = printed(
        "chopper.setup.medical",
        "A medical drop is put on both jungle hexes that are marked for one.",
    )
    SETUP_BOARD = supplied(
        "chopper.setup.board",
        "The rulebook names two boards and shows neither. We supply `small`, `large` and a `medium` between them, "
        "and a table may bring its own.",
    )
    SETUP_SHEETS = supplied(
        "chopper.setup.sheets",
        "The rulebook leaves accuracies, ranges and abilities to character sheets that it does not show. We supply "
        "five, and a table may bring its own.",
    )
    TURN_ORDER = printed(
        "chopper.turn.order",
        "Figures act one at a time, each in its own turn: the Soldiers in the order of their start hexes, and then "
        "the Predator.",
    )
    TURN_SOLDIER_ACTIONS = printed(
        "chopper.turn.soldier-actions",
        "In its turn a Soldier may move once and attack once, choosing between melee and its weapon.",
    )
    TURN_PREDATOR_ACTIONS = printed(
        "chopper.turn.predator-actions",
        "In its turn the Predator may move once, attack once in melee and shoot once.",
    )
    TURN_SPECIAL_ACTION = printed(
        "chopper.turn.special-action",
        "Mac gets an extra action that can only place a claymore, and the Predator one that can only heal.",
    )
    TURN_ANY_ORDER = printed(
        "chopper.turn.any-order",
        "A figure takes its actions in whatever order it likes. Mac's claymore fits before, between or after them, "
        "but not inside one.",
    )
    TURN_NO_SPLIT_MOVE = printed(
        "chopper.turn.no-split-move",
        "A figure moves all at once. It cannot stop, do something else and use the rest of its hexes later.",
    )
    TURN_END = ruling(
        "chopper.turn.end",
        "The rulebook forces no action, so any may be left unused, and is then lost. The player ends the turn with "
        "end-turn, unless the figure's death or boarding has ended it already.",
    )
    TURN_OUT_OF_PLAY = ruling(
        "chopper.turn.out-of-play",
        "A figure that dies or boards is taken off the map. It gets no more turns and nothing can attack it: the "
        "rulebook has those aboard just watch.",
    )
    MOVE_ALLOWANCE = printed(
        "chopper.move.allowance",
        "Soldiers move up to 4 hexes, and the Predator up to 6.",
    )
    MOVE_WOUNDS = printed(
        "chopper.move.wounds",
        "A figure moves one hex less for every wound that it has, until that wound is healed.",
    )
    MOVE_PATH = ruling(
        "chopper.move.path",
        "The rulebook prints no terrain costs, so every step to a neighbouring hex costs 1, even to a hex already "
        "visited. A move needs at least one step, unless it is spent on healing in place. If any step is illegal, "
        "none is taken.",
    )
    MOVE_THROUGH_SOLDIER = printed(
        "chopper.move.through-soldier",
        "Soldiers can walk through each other, but cannot end a move on each other.",
    )
    MOVE_STOP_AT_PREDATOR = printed(
        "chopper.move.stop-at-predator",
        "Entering the Predator's hex ends a Soldier's move.",
    )
    MOVE_STACKING = printed(
        "chopper.move.stacking",
        "The only figures that can share a hex are the Predator and a single Soldier.",
    )
    MOVE_FULL_HEX = ruling(
        "chopper.move.full-hex",
        "A hex that the Predator shares with a Soldier is closed to the other Soldiers, who would be made to stop "
        "where they may not.",
    )
    MOVE_LEAVE_FREELY = ruling(
        "chopper.move.leave-freely",
        "The rulebook stops only a Soldier who walks into the Predator. So the Predator passes through Soldiers, and "
        "nothing holds either side in a shared hex.",
    )
    WOUND_DEATH = ruling(
        "chopper.wound.death",
        "The 2nd wound kills a Soldier and the 5th kills the Predator. The rulebook has one heal bring back a "
        "Soldier's full move, which holds only if the living never have two wounds. With death_at=over-limit it takes "
        "one more.",
    )
    ATTACK_KINDS = printed(
        "chopper.attack.kinds",
        "Every figure has two attacks. One is melee; the other is splash for Blain and Mac, and ranged for Dutch, "
        "Billy and the Predator.",
    )
    ATTACK_TARGETS = printed(
        "chopper.attack.targets",
        "An attack has a single target on the other side: the Predator for a Soldier, a Soldier for the Predator.",
    )
    ATTACK_HIT = printed(
        "chopper.attack.hit",
        "The attacker rolls a die and applies the modifiers. A total that reaches the weapon's accuracy gives the "
        "target a wound.",
    )
    ATTACK_MODIFIERS = ruling(
        "chopper.attack.modifiers",
        "The terrain rules cover all attack rolls, so melee and counterattacks are modified as shots are, unless a "
        "modifier names its kind of attack. Modifiers are summed, and neither a 1 nor a 6 is special. A fortified hex "
        "does nothing for the Predator, as the rulebook names only Soldiers.",
    )
    MELEE_SAME_HEX = printed(
        "chopper.melee.same-hex",
        "A melee attack reaches only a figure in the attacker's own hex.",
    )
    MELEE_COUNTER = printed(
        "chopper.melee.counter",
        "Whoever is attacked in melee makes a melee roll in return, at its own accuracy, whether it was missed, "
        "wounded or killed.",
    )
    MELEE_NO_SECOND_COUNTER = printed(
        "chopper.melee.no-second-counter",
        "The exchange stops after the counterattack, which gets no reply.",
    )
    MELEE_COUNTER_TIMING = ruling(
        "chopper.melee.counter-timing",
        "The referee rolls the counterattack at once, and it uses none of the defender's actions. As the dying still "
        "strike, nobody is removed and nobody wins until both dice are rolled.",
    )
    RANGED_RANGE = printed(
        "chopper.ranged.range",
        "A shot reaches as many hexes as the weapon's range, and no more.",
    )
    RANGED_NOT_SAME_HEX = printed(
        "chopper.ranged.not-same-hex",
        "No ranged or splash attack can be made on a figure in the shooter's hex.",
    )
    RANGED_NO_LINE_OF_SIGHT = ruling(
        "chopper.ranged.no-line-of-sight",
        "The rulebook has no line of sight, so neither terrain nor figures stop a shot. The Predator can fire at one "
        "Soldier while it stands with another.",
    )
    SPLASH_AS_RANGED = printed(
        "chopper.splash.as-ranged",
        "A splash attack follows the ranged rules, single target included, but Camouflage does not count against it.",
    )
    FRIENDLY_FIRE_RANGED = printed(
        "chopper.friendly-fire.ranged",
        "If a ranged shot misses the Predator while a Soldier is in its hex, a second die is rolled, and that Soldier "
        "is wounded on a 1.",
    )
    FRIENDLY_FIRE_SPLASH = printed(
        "chopper.friendly-fire.splash",
        "If the shot that missed was a splash attack, the Soldier is wounded on a 1 or a 2.",
    )
    FRIENDLY_FIRE_UNMODIFIED = ruling(
        "chopper.friendly-fire.unmodified",
        "The friendly-fire die is no attack roll, so nothing modifies it and nobody strikes back. The wound is as "
        "deadly as any other.",
    )
    ABILITY_CAMOUFLAGE = supplied(
        "chopper.ability.camouflage",
        "Camouflage takes 1 off ranged rolls against the Predator. It does nothing against melee, splash or a "
        "claymore.",
    )
    ABILITY_HEAL = supplied(
        "chopper.ability.heal",
        "Once in its turn, and not during another action, the Predator may roll a die if it is wounded. On 3 or more "
        "it loses a wound.",
    )
    ABILITY_CLAYMORE_PLACE = supplied(
        "chopper.ability.claymore-place",
        "Mac has three claymores. He may put one a turn in the hex where he stands, unless one is there already. "
        "Everyone sees it, and it remains when he is gone.",
    )
    ABILITY_CLAYMORE_TRIGGER = supplied(
        "chopper.ability.claymore-trigger",
        "A claymore goes off, and is gone, when the Predator steps into its hex. It wounds on a plain roll of 3 or "
        "more. Soldiers are safe from it.",
    )
    ABILITY_CLAYMORE_SLOWS = supplied(
        "chopper.ability.claymore-slows",
        "A claymore's wound shortens the move that set it off. The Predator goes on only as far as its new allowance "
        "lets it, and is never put back behind the claymore.",
    )
    ABILITY_BLAIN = supplied(
        "chopper.ability.blain",
        "Blain is tough: he keeps his full move when wounded.",
    )
    ABILITY_DUTCH = supplied(
        "chopper.ability.dutch",
        "Dutch is covered in mud, which takes 1 off the Predator's ranged rolls against him.",
    )
    ABILITY_BILLY = supplied(
        "chopper.ability.billy",
        "Billy is a tracker: he leaves a jungle hex in any direction.",
    )
    CLEARING_EXPOSED = printed(
        "chopper.clearing.exposed",
        "While the Predator is in a clearing, 1 is added to every attack roll against it.",
    )
    JUNGLE_NO_STRAIGHT_EXIT = ruling(
        "chopper.jungle.no-straight-exit",
        "A Soldier cannot go straight on through a jungle hex, though it can turn back. We read the rulebook's "
        "direction as a heading; jungle_exit=no-reverse reads it as a hexside, and bars turning back instead.",
    )
    JUNGLE_FRESH_TURN = printed(
        "chopper.jungle.fresh-turn",
        "Jungle does not remember earlier turns, so the first step of a move can go any way.",
    )
    JUNGLE_PREDATOR_EXEMPT = printed(
        "chopper.jungle.predator-exempt",
        "The Predator moves through jungle as it likes.",
    )
    WATER_ENDS_CAMOUFLAGE = printed(
        "chopper.water.ends-camouflage",
        "The Predator loses Camouflage for good when it steps into water, whether or not it stops there. Water does "
        "nothing to Soldiers.",
    )
    MEDICAL_IS_JUNGLE = printed(
        "chopper.medical.is-jungle",
        "The hex of a medical drop counts as jungle, both before and after the drop is used.",
    )
    MEDICAL_HEAL = printed(
        "chopper.medical.heal",
        "A Soldier that passes or stops on a medical drop may use it, by naming it in heal_at, to lose one wound. The "
        "drop is then gone. Otherwise it stays for later.",
    )
    MEDICAL_REGAIN_MOVE = printed(
        "chopper.medical.regain-move",
        "A Soldier that heals during a move has the extra hex for the rest of that move.",
    )
    MEDICAL_LIMITS = ruling(
        "chopper.medical.limits",
        "A drop serves only a Soldier who has a wound and gets there while still slowed by it. One who starts the "
        "move on a drop has stopped there, and so may use it before the first step, or without stepping at all.",
    )
    FORTIFIED_ATTACK_BONUS = printed(
        "chopper.fortified.attack-bonus",
        "A Soldier adds 1 to its attack rolls from a fortified hex.",
    )
    FORTIFIED_COVER = printed(
        "chopper.fortified.cover",
        "The Predator takes 1 off its rolls against a Soldier in a fortified hex.",
    )
    EVAC_TERRAIN = ruling(
        "chopper.evac.terrain",
        "The rulebook gives the seven Evac hexes at the top left no other terrain, so they change neither rolls nor "
        "movement.",
    )
    EVAC_START_OF_TURN = printed(
        "chopper.evac.start-of-turn",
        "To try for the chopper, a Soldier must have started the turn on an Evac hex.",
    )
    EVAC_USES_MOVE = printed(
        "chopper.evac.uses-move",
        "Climbing the rope is the Soldier's move action, so it cannot both move and climb in a turn.",
    )
    EVAC_FIRST_ACTION = ruling(
        "chopper.evac.first-action",
        "The rulebook places the climb at the beginning of the turn, and that overrides the free order of actions: a "
        "Soldier who has attacked cannot climb, unless attack_before_boarding is set. A claymore may come first.",
    )
    EVAC_BOARD = printed(
        "chopper.evac.board",
        "The climber rolls a die, and is aboard on anything but a 1.",
    )
    EVAC_FALL = printed(
        "chopper.evac.fall",
        "A climber who rolls 1 falls off the rope. It has no move left this turn, but keeps its attack.",
    )
    EVAC_NOT_BLOCKED = ruling(
        "chopper.evac.not-blocked",
        "The rulebook sets no other condition. The Predator can stand on Evac, a Soldier can climb while wounded or "
        "in the Predator's hex, and the chopper takes all four. Nor does it give a fall any wound.",
    )
    WIN_SOLDIER = printed(
        "chopper.win.soldier",
        "Every Soldier who gets aboard wins, however the rest fare.",
    )
    WIN_PREDATOR = printed(
        "chopper.win.predator",
        "The Predator wins by the death of all four Soldiers.",
    )
    WIN_ANY_DEATH = ruling(
        "chopper.win.any-death",
        "It does not matter who killed the four, or whether the Predator survives the last melee. If it did, such a "
        "game would have no winner.",
    )
    WIN_PREDATOR_DEAD = ruling(
        "chopper.win.predator-dead",
        "Once the Predator is dead nothing can stop the Soldiers, so the game ends and all who are alive win. With "
        "predator_death=play-on they must still board.",
    )
    WIN_GAME_END = ruling(
        "chopper.win.game-end",
        "Short of that, the game goes on while any Soldier is on the map. Victory is personal, so one winning figure "
        "is enough for its player.",
    )
    WIN_ROUND_LIMIT = ruling(
        "chopper.win.round-limit",
        "So that neither side can stall for ever, play stops after round 30, or as round_limit says. Only Soldiers "
        "who are aboard by then win.",
    )
    WIN_RESIGN = supplied(
        "chopper.win.resign",
        "A player may resign at any time, and never wins. The next player round the table who has Soldiers plays "
        "theirs, which then win for nobody. When the Predator's player resigns, whoever has a living Soldier of their "
        "own wins. When the last of the Soldiers' players does, the Predator wins if it is alive and none is aboard.",
        since=2,
        earlier={
            1: "A player may resign at any time, and never wins. Their Soldiers pass to the next player round the "
            "table who has Soldiers. When a side has no player left, every player of the other side wins.",
        },
    )
