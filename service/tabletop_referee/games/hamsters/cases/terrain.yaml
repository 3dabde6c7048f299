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
      - {symbol: s, terrain: slope, direction: south-east}
      - {symbol: v, terrain: pusher, direction: south-east}
      - {symbol: ">", terrain: pusher, direction: east}
      - {symbol: "<", terrain: pusher, direction: west}
    starts:
      - [&a {at: A1, facing: east}, &b {at: I1, facing: east}]
      - [*a, *b, &c {at: A9, facing: east}]
      - [*a, *b, *c, {at: I9, facing: east}]
    tokens: [cleats, double-lasers, quad-lasers, quad-lasers, brakes, mine, mine]

cases:
  - name: A wall takes one step and sends the rest back
    rules: [hamsters.terrain.wall]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "......#..", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}]}
    when: &both-coast [{player: red, type: program}, {player: blue, type: program}]
    events: [{type: moved, to: F5}, {type: bounced, beat: 2, at: F5, direction: east}, {type: moved, beat: 3, to: E5}]
    then: {hamsters: [{player: red, at: E5, hp: 6, velocity: {q: -3, r: 0}}]}

  - name: A wall off the axis mirrors the velocity and the last step
    rules: [hamsters.terrain.wall]
    new: {components: {rows: [*ice, *ice, *ice, *ice, *ice, ".....#...", *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 2, r: 1}}]}
    when: *both-coast
    then: {hamsters: [{player: red, at: F4, velocity: {q: 2, r: -3}}]}

  - name: The arena's edge is a wall
    rules: [hamsters.terrain.wall]
    when: [{player: red, type: program, size: 2, direction: north-west}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: A2, velocity: {q: 0, r: 2}}]}

  - name: A hamster that is shoved into a pit dies, and its shover scores
    rules: [hamsters.terrain.pit-kills, hamsters.score.credit, hamsters.win.last-alive]
    new: {components: {rows: [*ice, *ice, *ice, *ice, ".......O.", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 2, r: 0}}, {player: blue, at: G5}]}
    when: *both-coast
    events:
      - {type: collided, beat: 2}
      - {type: fell, beat: 3, player: blue, at: H5, by: [red]}
      - {type: died, player: blue}
    then: {hamsters: [{player: red, at: F5, velocity: {q: 0, r: 0}, points: 6}, {player: blue, status: dead}]}
    result: {finished: true, winners: [red]}

  - name: Nobody jumps a pit, and a lone fall scores nothing
    rules: [hamsters.terrain.pit-entry, hamsters.score.credit]
    new: {components: {rows: [*ice, *ice, *ice, *ice, ".....O...", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}]}
    when: *both-coast
    no_events: [{type: scored}, {type: moved, to: G5}]
    then: {hamsters: [{player: red, status: dead, at: F5}, {player: blue, points: 0}]}

  - name: A fallen hamster neither fires, nor turns, nor is a target
    rules: [hamsters.terrain.pit-entry]
    new:
      players: [red, blue, green]
      components: {rows: [*ice, *ice, *ice, *ice, ".....O...", *ice, *ice, *ice, *ice]}
    given:
      hamsters:
        - {player: red, at: E5, velocity: {q: 1, r: 0}, powerups: [quad-lasers]}
        - {player: blue, at: G5, facing: west}
    when:
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: green, type: program}
      - {player: red, type: face}
    refused: hamsters.terrain.pit-entry
    then: {phase: face, hamsters: [{player: red, status: fallen}]}
    result: {to_act: [blue, green]}

  - name: A second hamster follows the first into a pit
    rules: [hamsters.terrain.pit-entry]
    new:
      players: [red, blue, green]
      components: {rows: [*ice, *ice, *ice, *ice, ".....O...", *ice, *ice, *ice, *ice]}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 2, r: 0}}, {player: blue, at: D5, velocity: {q: 2, r: 0}}]}
    when: &three-coast [{player: red, type: program}, {player: blue, type: program}, {player: green, type: program}]
    events: [{type: fell, beat: 1, player: red}, {type: fell, beat: 2, player: blue}]
    result: {winners: [green]}

  - name: A slope pulls, at no cost in cooldown or turning
    rules: [hamsters.terrain.slope]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "....s....", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5}]}
    when: *both-coast
    then: {hamsters: [{player: red, at: E6, velocity: {q: 0, r: 1}, cooldown: 0}]}
    legal: [{player: red, type: face, direction: west}]

  - name: Slope and acceleration are added before the one cut
    rules: [hamsters.terrain.slope, hamsters.speed.cap]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "....s....", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 0, r: -3}}]}
    when: [{player: red, type: program, size: 1, direction: north-west}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: C2, velocity: {q: 0, r: -3}}]}

  - name: Crossing a slope does nothing
    rules: [hamsters.terrain.slope]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "....s....", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: D5, velocity: {q: 2, r: 0}}]}
    when: *both-coast
    then: {hamsters: [{player: red, at: F5, velocity: {q: 2, r: 0}}]}

  - name: A pusher replaces a hamster's motion
    rules: [hamsters.terrain.pusher]
    new: {components: {rows: [*ice, *ice, *ice, *ice, ".....v...", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}]}
    when: *both-coast
    events: [{type: pushed, beat: 1, at: F5, direction: south-east}]
    then: {hamsters: [{player: red, at: G7, velocity: {q: 0, r: 2}}]}

  - name: Pushers that face each other throw a hamster once each
    rules: [hamsters.terrain.pusher]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "....><...", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: D5, velocity: {q: 1, r: 0}}]}
    when: *both-coast
    then: {hamsters: [{player: red, at: D5, velocity: {q: -2, r: 0}}]}

  - name: Resting on a pusher is not entering it
    rules: [hamsters.terrain.pusher]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "....v....", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5}]}
    when: *both-coast
    then: {hamsters: [{player: red, at: E5, velocity: {q: 0, r: 0}}]}
