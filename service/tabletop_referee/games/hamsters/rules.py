"""HamstersOnIce's rules."""

from tabletop_referee import Catalogue, printed, ruling, supplied


class Rule(Catalogue):
    SETUP_PLAYERS = printed(
        "hamsters.setup.players",
        "Two, three or four play, each in a colour of their own.",
    )
    SETUP_ONE_HAMSTER = ruling(
        "hamsters.setup.one-hamster",
        "A player runs a single hamster. Of a colour's four stacks, one is the hamster and shows its HP; we take the "
        "rest to be markers for vectors and programs, which never run out.",
    )
    SETUP_HIT_POINTS = printed(
        "hamsters.setup.hit-points",
        "Every hamster begins with 6 HP.",
    )
    SETUP_OWN_SIDE = printed(
        "hamsters.setup.own-side",
        "Each hamster is placed at the edge of the arena nearest its player.",
    )
    SETUP_AT_REST = ruling(
        "hamsters.setup.at-rest",
        "Hamsters begin still, looking toward the middle, with no cooldown or points. The rulebook's upright piece "
        "has no front, but the first shot depends on one.",
    )
    SETUP_ARENA = supplied(
        "hamsters.setup.arena",
        "The rulebook draws no arena. Ours is a walled hexagon of 127 hexes that looks the same from all six sides, "
        "with 7 pits and 6 each of slopes, walls, pushers and pads.",
    )
    TURN_PHASES = printed(
        "hamsters.turn.phases",
        "A turn runs in this order: programs, acceleration, movement, collisions, damage, reorientation and last the "
        "check for deaths.",
    )
    PROGRAM_CHOICE = printed(
        "hamsters.program.choice",
        "Every player whose hamster lives picks one acceleration a turn, toward one of the six neighbouring hexes.",
    )
    PROGRAM_SECRET = printed(
        "hamsters.program.secret",
        "Nobody sees another's program until everyone has chosen. Then all are revealed at once.",
    )
    PROGRAM_SIZE = ruling(
        "hamsters.program.size",
        "A program has a size of 1 to 3, as a piece has pips, or else a size of 0 and no direction. The rules for "
        "cooldown and turning both rely on size 0.",
    )
    PROGRAM_ANY_DIRECTION = ruling(
        "hamsters.program.any-direction",
        "A hamster may accelerate any way, whichever way it faces. In the rulebook only lasers depend on facing.",
    )
    PROGRAM_FINAL = ruling(
        "hamsters.program.final",
        "Players answer a decision in whatever order they like, once each and for good. Only answers still waiting "
        "for the rest are secret: velocities and everything else are open.",
    )
    ACCEL_ONE = printed(
        "hamsters.accel.one",
        "A hamster can accelerate by 1 turn after turn.",
    )
    ACCEL_TWO = printed(
        "hamsters.accel.two",
        "Accelerating by 2 forces a size of 0 on the following turn.",
    )
    ACCEL_THREE = printed(
        "hamsters.accel.three",
        "Accelerating by 3 forces a size of 0 on the following two turns.",
    )
    ACCEL_ADD = printed(
        "hamsters.accel.add",
        "A hamster's new velocity is its old one plus its acceleration.",
    )
    SPEED_TOP = printed(
        "hamsters.speed.top",
        "No hamster goes faster than 3, or 6 with top_speed=6.",
    )
    SPEED_CAP = ruling(
        "hamsters.speed.cap",
        "Speed is counted in hexes. Acceleration and slope are both added first, and a sum above top speed is then "
        "shortened along its own line. Such a program is legal and costs its usual cooldown, which lets a hamster "
        "steer at full speed.",
    )
    SPEED_NO_FRICTION = ruling(
        "hamsters.speed.no-friction",
        "The rulebook mentions no drag, so a hamster keeps its velocity from one turn to the next.",
    )
    MOVE_BY_VECTOR = printed(
        "hamsters.move.by-vector",
        "The hamsters move together, each by the whole of its velocity.",
    )
    MOVE_BEATS = supplied(
        "hamsters.move.beats",
        "A move is played out in beats. In each one every hamster tries the next hex along the line of its velocity, "
        "and any collisions are settled.",
    )
    MOVE_KEEPS_FACING = ruling(
        "hamsters.move.keeps-facing",
        "Sliding, bouncing and colliding leave a hamster's facing alone. The movement phase speaks of orientation, "
        "but gives no way to change it.",
    )
    COLLISION_SAME_SPACE = ruling(
        "hamsters.collision.same-space",
        "The rulebook has hamsters that make for the same hex collide, and leaves the outcome blank. We take it that "
        "a hex never ends up with two.",
    )
    COLLISION_OVERTAKE = printed(
        "hamsters.collision.overtake",
        "A hamster cannot go through or over a slower one on the same course. It runs into it in the hex where the "
        "slower one's move ends.",
    )
    COLLISION_SAME_BEAT = ruling(
        "hamsters.collision.same-beat",
        "To collide, hamsters must want a hex in the same beat, or one must be standing in it. Tracks that cross in "
        "different beats miss. Looking only at where moves end would let balls go through one another.",
    )
    COLLISION_HEAD_ON = supplied(
        "hamsters.collision.head-on",
        "Neighbours that try to trade hexes collide.",
    )
    COLLISION_EXCHANGE = supplied(
        "hamsters.collision.exchange",
        "When two collide, neither moves in that beat, and each takes over the other's velocity and unspent steps.",
    )
    COLLISION_GROUP = supplied(
        "hamsters.collision.group",
        "When three or more collide, each gets the others' velocities added together, and their unspent steps added "
        "together, both shortened to top speed.",
    )
    COLLISION_WAIT = supplied(
        "hamsters.collision.wait",
        "A hamster whose next hex holds one that is colliding or waiting stands still for the beat, and keeps all its "
        "steps.",
    )
    COLLISION_BEAT_LIMIT = supplied(
        "hamsters.collision.beat-limit",
        "A move lasts 24 beats at most. Steps still unspent are lost, but velocities are kept.",
    )
    COLLISION_NO_DAMAGE = ruling(
        "hamsters.collision.no-damage",
        "The rulebook has collisions change direction and nothing more, so walls and hamsters do no harm. With "
        "collision_damage=1 a hamster loses 1 HP the first time in a turn that it hits other hamsters, who get the "
        "credit.",
    )
    TERRAIN_WALL = supplied(
        "hamsters.terrain.wall",
        "A hamster that steps at a wall or the arena's edge uses up the step and stays put. Its velocity and later "
        "steps are reflected in that hexside.",
    )
    TERRAIN_PIT_KILLS = printed(
        "hamsters.terrain.pit-kills",
        "Being pushed into a pit destroys a hamster.",
    )
    TERRAIN_PIT_ENTRY = supplied(
        "hamsters.terrain.pit-entry",
        "A hamster that enters a pit is off the ice at once, however fast it came and whoever sent it. It cannot fire "
        "or turn, and dies along with the turn's other dead.",
    )
    TERRAIN_SLOPE = supplied(
        "hamsters.terrain.slope",
        "A hamster that starts a turn on a slope gets 1 more unit of velocity downhill, which counts for neither "
        "cooldown nor turning. Sliding over a slope has no effect.",
    )
    TERRAIN_PUSHER = supplied(
        "hamsters.terrain.pusher",
        "A hamster that enters a pusher loses its own motion, and leaves with a velocity of 2 and two steps the way "
        "that the pusher points. No pusher throws the same hamster twice in a turn.",
    )
    LASER_SHOT = printed(
        "hamsters.laser.shot",
        "Each turn a hamster may shoot one other, in any of the three hexes that touch its front, for 1 damage.",
    )
    LASER_ARC = ruling(
        "hamsters.laser.arc",
        "The front is the hex that the hamster faces and the neighbouring hex to either side. Damage comes before "
        "reorientation, so the old facing counts.",
    )
    LASER_SIMULTANEOUS = ruling(
        "hamsters.laser.simultaneous",
        "All who have a target or quad lasers choose in secret to shoot, send a burst or hold fire. Everything lands "
        "at once, so no seat shoots first.",
    )
    REORIENT_LIMIT = printed(
        "hamsters.reorient.limit",
        "A hamster may turn left or right by up to 180 degrees, less 60 for each unit that it accelerated this turn.",
    )
    REORIENT_TABLE_WINS = ruling(
        "hamsters.reorient.table-wins",
        "The rulebook first allows 60 degrees with any acceleration, and later gives a table by size. The table is "
        "more exact and prevails, unless reorientation=flat.",
    )
    REORIENT_DECISION = ruling(
        "hamsters.reorient.decision",
        "The rulebook gives no order for turning, so facings are chosen in secret and shown together. A hamster that "
        "cannot turn or has no HP is not asked, and nobody is when the game ends with this turn.",
    )
    POWERUP_GAIN = supplied(
        "hamsters.powerup.gain",
        "Tokens are dealt face up, one to a pad, at the start. A hamster that enters a pad takes what lies there and "
        "may use it in its next decision. Pads stay empty afterwards, and tokens leave the game with a dead holder.",
    )
    POWERUP_SPEND = supplied(
        "hamsters.powerup.spend",
        "A hamster can use only what it holds. It keeps cleats and double lasers for good, while quad lasers, brakes "
        "and mines work once each.",
    )
    POWERUP_CLEATS = printed(
        "hamsters.powerup.cleats",
        "With cleats a hamster can accelerate by 1 more each turn.",
    )
    POWERUP_CLEATS_LIMITS = ruling(
        "hamsters.powerup.cleats-limits",
        "The extra unit is a choice, and goes the same way as the program, or any way with size 0. It comes every "
        "turn, so cooldown neither blocks it nor grows by it. It does count against turning, where 4 is treated as 3.",
    )
    POWERUP_DOUBLE_LASERS = printed(
        "hamsters.powerup.double-lasers",
        "A shot from double lasers does 2 damage.",
    )
    POWERUP_QUAD_LASERS = printed(
        "hamsters.powerup.quad-lasers",
        "Quad lasers send out a burst that fills one hex, does 4 damage and flies one hex a turn.",
    )
    POWERUP_QUAD_FLIGHT = ruling(
        "hamsters.powerup.quad-flight",
        "The rulebook gives only a burst's speed. It is fired in place of a shot, into the hex straight ahead, and "
        "flies on as each later damage phase opens. Pits and other bursts do not stop it; walls do.",
    )
    POWERUP_QUAD_HIT = ruling(
        "hamsters.powerup.quad-hit",
        "A burst is used up on the first hamster to share its hex, even its owner's. Its damage is given as 4, so "
        "double lasers add nothing.",
    )
    POWERUP_BRAKES = printed(
        "hamsters.powerup.brakes",
        "Brakes stop a hamster completely within a turn.",
    )
    POWERUP_BRAKES_TIMING = ruling(
        "hamsters.powerup.brakes-timing",
        "The rulebook does not say when brakes act. They are a program of size 0, allowed in cooldown, that takes "
        "away all velocity and any pull of a slope. The hamster can still be shoved afterwards.",
    )
    POWERUP_MINE = printed(
        "hamsters.powerup.mine",
        "A hamster that runs over a mine takes 1 damage.",
    )
    POWERUP_MINE_TIMING = ruling(
        "hamsters.powerup.mine-timing",
        "The rulebook does not say when a mine drops. It goes with the program, one a turn, and lies in plain sight "
        "in the hamster's hex before anyone moves. The first hamster to enter, even the owner, sets off every mine "
        "there.",
    )
    DEATH_CHECK = printed(
        "hamsters.death.check",
        "Deaths are checked at the end of the turn, after reorientation.",
    )
    DEATH_LINGERS = ruling(
        "hamsters.death.lingers",
        "The rulebook checks for deaths nowhere else, so a hamster with no HP left goes on sliding, colliding and "
        "firing until the end of the turn.",
    )
    SCORE_SPLIT = printed(
        "hamsters.score.split",
        "The players who damaged a hamster in the turn of its death share 6 points equally, rounding down.",
    )
    SCORE_CREDIT = ruling(
        "hamsters.score.credit",
        "Damage by a mine or burst is its owner's, even after the owner's death. The rulebook names pushing as a way "
        "to kill, so a fall also counts for all who shoved the hamster that turn, directly or through others. Nobody "
        "shares in their own death.",
    )
    WIN_LAST_ALIVE = printed(
        "hamsters.win.last-alive",
        "When one hamster outlives all the others, it wins and the game is over. Points play no part.",
    )
    WIN_POINTS = printed(
        "hamsters.win.points",
        "When the last hamsters all die in the same turn, the one with most points wins.",
    )
    WIN_TIE = ruling(
        "hamsters.win.tie",
        "That contest is only among those who died in the final turn, and includes the points scored in it. The "
        "rulebook goes no further, so players level on points win together.",
    )
    WIN_TURN_LIMIT = ruling(
        "hamsters.win.turn-limit",
        "Hamsters could keep out of reach for ever, so play stops after turn 60, or the table's turn_limit. The goal "
        "is to destroy the others, so only a living hamster that has damaged another, or shoved one into a pit, can "
        "then win: the one of them with the most HP. If there is none, or a tie, nobody wins.",
        since=2,
        earlier={
            1: "Hamsters could keep out of reach for ever, so play stops after turn 60, or the table's turn_limit. "
            "The living hamsters with the most HP then win.",
        },
    )
    WIN_RESIGN = supplied(
        "hamsters.win.resign",
        "A player may resign at any time, and never wins. Their secret answer is dropped; their mines and bursts "
        "stay. Before the programs are revealed, their hamster leaves at once. After that it stays to the death "
        "check, and gives points if it dies there. If one player is left, the turn ends at once, with the shot that "
        "they chose or else one at a target that they have. They win if their hamster lives, or if all die and it has "
        "the most points.",
        since=2,
        earlier={
            1: "A player may resign at any time, and never wins. Their hamster leaves the ice at once and gives no "
            "points; its mines and bursts stay. Their secret answer is dropped, and whoever had chosen to shoot it "
            "holds fire. The last player left wins.",
        },
    )
