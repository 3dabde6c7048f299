version: 1
game: hamsters

# Open ice, A1 to I9. Row 5 runs from A5 to I5, and the neighbours of E5, anticlockwise from east, are F5, E4, D4, D5,
# D6 and E6. Hamsters that a case leaves alone sit in the corners.
new:
  components:
    rows: [&ice ".........", *ice, *ice, *ice, *ice, *ice, *ice, *ice, *ice]
    legend:
      - {symbol: ".", terrain: ice}
      - {symbol: "#", terrain: wall}
      - {symbol: O, terrain: pit}
      - {symbol: "*", terrain: pad}
      - {symbol: s, terrain: slope, direction: south-east}
    starts:
      - [&a {at: A1, facing: east}, &b {at: I1, facing: east}]
      - [*a, *b, &c {at: A9, facing: east}]
      - [*a, *b, *c, {at: I9, facing: east}]
    tokens: [cleats, double-lasers, quad-lasers, quad-lasers, brakes, mine, mine]

cases:
  - name: A hamster that crosses a pad takes its token, and may use it at once
    rules: [hamsters.powerup.gain]
    new: {rolls: [quad-lasers], components: {rows: [*ice, *ice, *ice, *ice, ".....*...", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 2, r: 0}}]}
    when: &both-coast [{player: red, type: program}, {player: blue, type: program}]
    events: [{type: picked-up, beat: 1, player: red, at: F5, powerup: quad-lasers}]
    then: {tokens: [], hamsters: [{player: red, at: G5, powerups: [quad-lasers]}]}
    legal: [{player: red, type: fire, quad: true}]

  - name: Aiming at a pad or a mine sets nothing off
    rules: [hamsters.powerup.gain, hamsters.powerup.mine-timing]
    new: {rolls: [cleats], components: {rows: [*ice, *ice, *ice, *ice, "....*....", *ice, *ice, *ice, *ice]}}
    given:
      mines: [{at: E5, owner: red}]
      hamsters: [{player: red, at: D5, velocity: {q: 1, r: 0}}, {player: blue, at: F5, velocity: {q: -1, r: 0}}]
    when: *both-coast
    then: {tokens: [{at: E5}], mines: [{at: E5}], hamsters: [{player: red, hp: 6}, {player: blue, hp: 6}]}

  - name: A dead hamster's tokens are lost
    rules: [hamsters.powerup.gain]
    given: {phase: fire, hamsters: [{player: red, at: E5}, {player: blue, at: F5, hp: 1, powerups: [cleats]}]}
    when: {player: red, type: fire, target: blue}
    then: {tokens: [], hamsters: [{player: red, powerups: []}, {player: blue, status: dead, powerups: []}]}

  - name: A power-up that is not held cannot be used
    rules: [hamsters.powerup.spend]
    when: {player: red, type: program, drop_mine: true}
    refused: hamsters.powerup.spend
    not_legal: [{player: red, type: program, brakes: true}, {player: red, type: program, cleats: true, direction: east}]

  - name: Cleats add a unit that counts for turning but not for cooldown, and are kept
    rules: [hamsters.powerup.cleats, hamsters.powerup.cleats-limits, hamsters.powerup.spend]
    given: {hamsters: [{player: red, at: E5, powerups: [cleats]}]}
    when: [{player: red, type: program, size: 1, direction: east, cleats: true}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: G5, velocity: {q: 2, r: 0}, cooldown: 0, powerups: [cleats]}]}
    legal: [{player: red, type: face, direction: north-east}]
    not_legal: [{player: red, type: face, direction: north-west}]

  - name: Cleats work in cooldown, in any direction
    rules: [hamsters.powerup.cleats-limits]
    given: {hamsters: [{player: red, at: E5, cooldown: 2, powerups: [cleats]}]}
    when: [{player: red, type: program, direction: west, cleats: true}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: D5, cooldown: 1}]}

  - name: Size 3 with cleats is 4 units, and allows no turning
    rules: [hamsters.powerup.cleats, hamsters.powerup.cleats-limits]
    given: {hamsters: [{player: red, at: E5, velocity: {q: -1, r: 0}, powerups: [cleats]}]}
    when: [{player: red, type: program, size: 3, direction: east, cleats: true}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: H5, velocity: {q: 3, r: 0}, cooldown: 2}]}
    result: {to_act: [blue]}

  - name: Brakes stop a hamster on a slope, in cooldown, and are spent
    rules: [hamsters.powerup.brakes, hamsters.powerup.brakes-timing, hamsters.powerup.spend]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "....s....", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}, cooldown: 2, powerups: [brakes]}]}
    when: [{player: red, type: program, brakes: true}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: E5, velocity: {q: 0, r: 0}, cooldown: 1, powerups: []}]}
    legal: [{player: red, type: face, direction: west}]

  - name: Brakes do not go with acceleration
    rules: [hamsters.powerup.brakes-timing]
    given: {hamsters: [{player: red, powerups: [brakes, cleats]}]}
    when: {player: red, type: program, size: 1, direction: east, brakes: true}
    refused: hamsters.powerup.brakes-timing
    not_legal: [{player: red, type: program, direction: east, brakes: true, cleats: true}]

  - name: A hamster that has braked can be shoved
    rules: [hamsters.powerup.brakes-timing]
    given:
      hamsters:
        - {player: red, at: E5, velocity: {q: 0, r: 3}, powerups: [brakes]}
        - {player: blue, at: D5, velocity: {q: 2, r: 0}}
    when: [{player: red, type: program, brakes: true}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: G5, velocity: {q: 2, r: 0}}]}

  - name: A mine lands before movement, in time for the hamster behind
    rules: [hamsters.powerup.mine, hamsters.powerup.mine-timing, hamsters.powerup.spend]
    given:
      hamsters:
        - {player: red, at: E5, velocity: {q: 2, r: 0}, powerups: [mine, mine]}
        - {player: blue, at: D5, velocity: {q: 2, r: 0}}
    when: [{player: red, type: program, drop_mine: true}, {player: blue, type: program}]
    events: [{type: mine-dropped, at: E5}, {type: damaged, beat: 1, player: blue, weapon: mine, by: [red]}]
    then: {mines: [], hamsters: [{player: red, hp: 6, powerups: [mine]}, {player: blue, at: F5, hp: 5}]}

  - name: A hamster bounces back onto its own mine
    rules: [hamsters.powerup.mine-timing, hamsters.terrain.wall]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "......#..", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}, powerups: [mine]}]}
    when: [{player: red, type: program, drop_mine: true}, {player: blue, type: program}]
    then: {mines: [], hamsters: [{player: red, at: E5, hp: 5}]}

  - name: A mine waits under a hamster at rest
    rules: [hamsters.powerup.mine-timing]
    given: {hamsters: [{player: red, at: E5, powerups: [mine]}]}
    when: [{player: red, type: program, drop_mine: true}, {player: blue, type: program}]
    then: {hamsters: [{player: red, hp: 6}]}
    views: [{player: blue, view: {mines: [{at: E5, owner: red}]}}]

  - name: Mines in one hex go off together
    rules: [hamsters.powerup.mine]
    given:
      mines: [{at: F5, owner: blue}, {at: F5, owner: blue}]
      hamsters: [{player: red, at: E5, velocity: {q: 1, r: 0}}]
    when: *both-coast
    then: {mines: [], hamsters: [{player: red, hp: 4}]}

  - name: Double lasers do 2, and are kept
    rules: [hamsters.powerup.double-lasers, hamsters.powerup.spend]
    given: {phase: fire, hamsters: [{player: red, at: E5, powerups: [double-lasers]}, {player: blue, at: F5}]}
    when: {player: red, type: fire, target: blue}
    then: {hamsters: [{player: red, powerups: [double-lasers]}, {player: blue, hp: 4}]}

  - name: A burst appears straight ahead, and spends the quad lasers
    rules: [hamsters.powerup.quad-lasers, hamsters.powerup.quad-flight, hamsters.powerup.spend]
    given: {hamsters: [{player: red, at: E5, powerups: [quad-lasers]}]}
    when: [{player: red, type: program}, {player: blue, type: program}, {player: red, type: fire, quad: true}]
    then: {bursts: [{at: F5, direction: east, owner: red}], hamsters: [{player: red, powerups: []}]}

  - name: A burst at point-blank range does 4, as the victim's own shot lands
    rules: [hamsters.powerup.quad-lasers, hamsters.powerup.quad-hit, hamsters.laser.simultaneous]
    given:
      phase: fire
      hamsters: [{player: red, at: E5, powerups: [quad-lasers]}, {player: blue, at: F5, facing: west}]
    when: [{player: red, type: fire, quad: true}, {player: blue, type: fire, target: red}]
    then: {bursts: [], hamsters: [{player: red, hp: 5}, {player: blue, hp: 2}]}

  - name: A burst takes the place of the shot
    rules: [hamsters.powerup.quad-flight]
    given: {phase: fire, hamsters: [{player: red, at: E5, powerups: [quad-lasers]}, {player: blue, at: E6}]}
    when: {player: red, type: fire, quad: true, target: blue}
    refused: hamsters.powerup.quad-flight

  - name: Bursts fly one hex, over a pit and into each other's hex
    rules: [hamsters.powerup.quad-lasers, hamsters.powerup.quad-flight]
    new: {components: {rows: [*ice, *ice, *ice, *ice, ".....O...", *ice, *ice, *ice, *ice]}}
    given: {bursts: [{at: E5, direction: east, owner: red}, {at: G5, direction: west, owner: blue}]}
    when: *both-coast
    then: {bursts: [{at: F5, direction: east}, {at: F5, direction: west}]}

  - name: A burst dies at a wall
    rules: [hamsters.powerup.quad-flight]
    new: {components: {rows: [*ice, *ice, *ice, *ice, ".....#...", *ice, *ice, *ice, *ice]}}
    given: {bursts: [{at: E5, direction: east, owner: red}]}
    when: *both-coast
    events: [{type: burst-moved, from: E5, to: null}]
    then: {bursts: []}

  - name: A burst flies after movement, and hits where a hamster stopped
    rules: [hamsters.powerup.quad-flight, hamsters.powerup.quad-hit]
    given:
      bursts: [{at: E5, direction: east, owner: red}]
      hamsters: [{player: blue, at: G5, velocity: {q: -1, r: 0}}]
    when: *both-coast
    then: {bursts: [], hamsters: [{player: blue, at: F5, hp: 2, hurt_by: [red]}]}

  - name: A hamster with double lasers that runs into its own burst takes 4
    rules: [hamsters.powerup.quad-flight, hamsters.powerup.quad-hit]
    given: {phase: fire, hamsters: [{player: red, at: E5, powerups: [double-lasers, quad-lasers]}]}
    when:
      - {player: red, type: fire, quad: true}
      - {player: red, type: face}
      - {player: blue, type: face}
      - {player: red, type: program, size: 2, direction: east}
      - {player: blue, type: program}
    then: {bursts: [], hamsters: [{player: red, at: G5, hp: 2}]}

  - name: A burst over a pit hits before the fall, and earns its owner the points
    rules: [hamsters.powerup.quad-hit, hamsters.score.credit]
    new: {components: {rows: [*ice, *ice, *ice, *ice, ".....O...", *ice, *ice, *ice, *ice]}}
    given: {bursts: [{at: F5, direction: east, owner: blue}], hamsters: [{player: red, at: E5, velocity: {q: 1, r: 0}}]}
    when: *both-coast
    events:
      - {type: damaged, player: red, damage: 4}
      - {type: fell, player: red}
      - {type: scored, player: blue, points: 6}
