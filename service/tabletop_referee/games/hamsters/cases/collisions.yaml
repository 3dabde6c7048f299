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
      - {symbol: ">", terrain: pusher, direction: east}
    starts:
      - [&a {at: A1, facing: east}, &b {at: I1, facing: east}]
      - [*a, *b, &c {at: A9, facing: east}]
      - [*a, *b, *c, {at: I9, facing: east}]
    tokens: [cleats, double-lasers, quad-lasers, quad-lasers, brakes, mine, mine]

cases:
  - name: Two that want the same end hex swap their last steps
    rules: [hamsters.collision.same-space, hamsters.collision.exchange]
    given: {hamsters: [{player: red, at: C5, velocity: {q: 2, r: 0}}, {player: blue, at: D3, velocity: {q: 0, r: 2}}]}
    when: &both-coast [{player: red, type: program}, {player: blue, type: program}]
    events: [{type: collided, beat: 2, at: E5, rule: hamsters.collision.same-space}]
    then: {hamsters: [{player: red, at: D6, velocity: {q: 0, r: 2}}, {player: blue, at: E4, velocity: {q: 2, r: 0}}]}

  - name: Neighbours meet head-on and swap
    rules: [hamsters.collision.head-on, hamsters.collision.exchange, hamsters.move.keeps-facing]
    given:
      hamsters:
        - {player: red, at: E5, velocity: {q: 2, r: 0}}
        - {player: blue, at: F5, facing: west, velocity: {q: -1, r: 0}}
    when: *both-coast
    events:
      - type: collided
        beat: 1
        at: null
        rule: hamsters.collision.head-on
        hamsters: [{player: red, at: E5, aim: F5}, {player: blue, at: F5, aim: E5}]
    then:
      hamsters:
        - {player: red, at: D5, facing: east, velocity: {q: -1, r: 0}}
        - {player: blue, at: H5, facing: west, velocity: {q: 2, r: 0}}

  - name: A faster hamster hits a slower one in its end hex, and nobody is hurt
    rules: [hamsters.collision.overtake, hamsters.collision.exchange, hamsters.collision.no-damage]
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}, {player: blue, at: F5, velocity: {q: 1, r: 0}}]}
    when: *both-coast
    events: [{type: collided, beat: 2, at: G5, rule: hamsters.collision.overtake}]
    then:
      hamsters:
        - {player: red, at: F5, hp: 6, velocity: {q: 1, r: 0}}
        - {player: blue, at: I5, hp: 6, velocity: {q: 3, r: 0}}

  - name: At equal speeds they never touch
    rules: [hamsters.collision.overtake, hamsters.move.by-vector]
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}, {player: blue, at: F5, velocity: {q: 3, r: 0}}]}
    when: *both-coast
    no_events: [{type: collided}, {type: waited}]
    then: {hamsters: [{player: red, at: H5}, {player: blue, at: I5}]}

  - name: Three at once each go back the way they came
    rules: [hamsters.collision.group]
    new: {players: [red, blue, green]}
    given:
      hamsters:
        - {player: red, at: D5, velocity: {q: 1, r: 0}}
        - {player: blue, at: E4, velocity: {q: -1, r: 1}}
        - {player: green, at: E6, velocity: {q: 0, r: -1}}
    when: &three-coast [{player: red, type: program}, {player: blue, type: program}, {player: green, type: program}]
    events: [{type: collided, beat: 1, at: E5, rule: hamsters.collision.group}]
    then:
      hamsters:
        - {player: red, at: C5, velocity: {q: -1, r: 0}}
        - {player: blue, at: F3, velocity: {q: 1, r: -1}}
        - {player: green, at: F7, velocity: {q: 0, r: 1}}

  - name: One that is hit by two takes both velocities
    rules: [hamsters.collision.group]
    new: {players: [red, blue, green]}
    given:
      hamsters:
        - {player: red, at: D5, velocity: {q: 1, r: 0}}
        - {player: blue, at: D4, velocity: {q: 0, r: 1}}
        - {player: green, at: E5}
    when: *three-coast
    then:
      hamsters:
        - {player: red, at: D6, velocity: {q: 0, r: 1}}
        - {player: blue, at: E4, velocity: {q: 1, r: 0}}
        - {player: green, at: F6, velocity: {q: 1, r: 1}}

  - name: A group's sum is cut to top speed
    rules: [hamsters.collision.group, hamsters.speed.cap]
    new: {players: [red, blue, green]}
    given:
      hamsters:
        - {player: red, at: D5, velocity: {q: 3, r: 0}}
        - {player: blue, at: D4, velocity: {q: 0, r: 3}}
        - {player: green, at: E5}
    when: *three-coast
    events: [{type: collided, beat: 1, hamsters: [{player: green, velocity: {q: 1, r: 2}}]}]

  - name: With top_speed=6 that sum is kept whole
    rules: [hamsters.collision.group]
    new: {players: [red, blue, green], options: {top_speed: 6}}
    given:
      hamsters:
        - {player: red, at: D5, velocity: {q: 3, r: 0}}
        - {player: blue, at: D4, velocity: {q: 0, r: 3}}
        - {player: green, at: E5}
    when: *three-coast
    events: [{type: collided, beat: 1, hamsters: [{player: green, velocity: {q: 3, r: 3}}]}]

  - name: A blow passes down a chain
    rules: [hamsters.collision.exchange, hamsters.collision.same-beat]
    new: {players: [red, blue, green]}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 2, r: 0}}, {player: blue, at: F5}, {player: green, at: G5}]}
    when: *three-coast
    events: [{type: collided, beat: 1, at: F5}, {type: collided, beat: 2, at: G5}]
    then:
      hamsters:
        - {player: red, at: E5, velocity: {q: 0, r: 0}}
        - {player: blue, at: F5, velocity: {q: 0, r: 0}}
        - {player: green, at: I5, velocity: {q: 2, r: 0}}

  - name: The back of a convoy waits, and loses no step
    rules: [hamsters.collision.wait]
    new: {players: [red, blue, green]}
    given:
      hamsters:
        - {player: red, at: E5, velocity: {q: 2, r: 0}}
        - {player: blue, at: F5, velocity: {q: 2, r: 0}}
        - {player: green, at: G5}
    when: *three-coast
    events: [{type: collided, beat: 1, at: G5}, {type: waited, beat: 1, player: red}, {type: collided, beat: 2, at: F5}]
    then:
      hamsters:
        - {player: red, at: E5, velocity: {q: 0, r: 0}}
        - {player: blue, at: H5, velocity: {q: 2, r: 0}}
        - {player: green, at: I5, velocity: {q: 2, r: 0}}

  - name: One waits behind another that waits
    rules: [hamsters.collision.wait]
    new: {players: [red, blue, green, yellow]}
    given:
      hamsters:
        - {player: red, at: B5, velocity: {q: 1, r: 0}}
        - {player: blue, at: C5, velocity: {q: 1, r: 0}}
        - {player: green, at: D5, velocity: {q: 1, r: 0}}
        - {player: yellow, at: E5}
    when: &four-coast
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: green, type: program}
      - {player: yellow, type: program}
    events: [{type: waited, beat: 1, player: blue}, {type: waited, beat: 1, player: red}]
    then:
      hamsters:
        - {player: red, at: B5, velocity: {q: 0, r: 0}}
        - {player: blue, at: D5, velocity: {q: 1, r: 0}}
        - {player: green, at: E5, velocity: {q: 1, r: 0}}
        - {player: yellow, at: F5, velocity: {q: 1, r: 0}}

  - name: A hit off the axis hands over a bent path
    rules: [hamsters.collision.exchange, hamsters.move.beats]
    given: {hamsters: [{player: red, at: E5, velocity: {q: 2, r: 1}}, {player: blue, at: F6}]}
    when: *both-coast
    events:
      - {type: collided, beat: 2, at: F6}
      - {type: moved, player: blue, to: G7}
      - {type: moved, player: blue, to: H7}
    then: {hamsters: [{player: red, at: F5, velocity: {q: 0, r: 0}}, {player: blue, at: H7, velocity: {q: 2, r: 1}}]}

  - name: Tracks that cross in different beats miss
    rules: [hamsters.collision.same-beat]
    given: {hamsters: [{player: red, at: D5, velocity: {q: 3, r: 0}}, {player: blue, at: D3, velocity: {q: 0, r: 3}}]}
    when: *both-coast
    events: [{type: moved, beat: 1, player: red, to: E5}, {type: moved, beat: 2, player: blue, to: E5}]
    no_events: [{type: collided}]
    then: {hamsters: [{player: red, at: G5, velocity: {q: 3, r: 0}}, {player: blue, at: E6, velocity: {q: 0, r: 3}}]}

  - name: Three that chase each other round a corner all move
    rules: [hamsters.collision.same-beat]
    new: {players: [red, blue, green]}
    given:
      hamsters:
        - {player: red, at: E5, velocity: {q: 1, r: 0}}
        - {player: blue, at: F5, velocity: {q: -1, r: 1}}
        - {player: green, at: E6, velocity: {q: 0, r: -1}}
    when: *three-coast
    then: {hamsters: [{player: red, at: F5}, {player: blue, at: E6}, {player: green, at: E5}]}

  - name: A hamster pinned to a wall hands the blow back
    rules: [hamsters.collision.exchange, hamsters.terrain.wall]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "......#..", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}, {player: blue, at: F5}]}
    when: *both-coast
    events: [{type: collided, beat: 1}, {type: bounced, beat: 2, player: blue}, {type: collided, beat: 3}]
    then: {hamsters: [{player: red, at: C5, velocity: {q: -3, r: 0}}, {player: blue, at: F5, velocity: {q: 0, r: 0}}]}

  - name: With collision_damage=1 two collisions and a wall cost 1 HP in all
    rules: [hamsters.collision.no-damage]
    new:
      options: {collision_damage: 1}
      components: {rows: [*ice, *ice, *ice, *ice, "......#..", *ice, *ice, *ice, *ice]}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}, {player: blue, at: F5}]}
    when: *both-coast
    then: {hamsters: [{player: red, hp: 5, hurt_by: [blue]}, {player: blue, hp: 5, hurt_by: [red]}]}

  - name: A wall does no harm even then
    rules: [hamsters.collision.no-damage]
    new: {options: {collision_damage: 1}}
    given: {hamsters: [{player: red, at: I5, velocity: {q: 1, r: 0}}]}
    when: *both-coast
    then: {hamsters: [{player: red, hp: 6, velocity: {q: -1, r: 0}}]}

  - name: Two that make for a pit together save each other
    rules: [hamsters.collision.same-space, hamsters.collision.exchange]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "....O....", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: D5, velocity: {q: 1, r: 0}}, {player: blue, at: F5, velocity: {q: -1, r: 0}}]}
    when: *both-coast
    then: {hamsters: [{player: red, at: C5, status: alive}, {player: blue, at: G5, status: alive}]}

  - name: A ride down a row of pushers ends after 24 beats, with its velocity kept
    rules: [hamsters.collision.beat-limit]
    new: {components: {rows: [".........", ".>>>>>>>>>>>>>>>>>>>>>>>>>>>>.", *ice, *ice, *ice, *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: A2, velocity: {q: 1, r: 0}}]}
    when: *both-coast
    events: [{type: moved, beat: 24, to: Y2}, {type: lapsed, player: red, at: Y2}]
    then: {hamsters: [{player: red, at: Y2, velocity: {q: 2, r: 0}}]}
