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
    starts:
      - [&a {at: A1, facing: east}, &b {at: I1, facing: east}]
      - [*a, *b, &c {at: A9, facing: east}]
      - [*a, *b, *c, {at: I9, facing: east}]
    tokens: [cleats, double-lasers, quad-lasers, quad-lasers, brakes, mine, mine]

cases:
  - name: A shot does 1 damage to one hamster
    rules: [hamsters.laser.shot]
    new: {players: [red, blue, green]}
    given:
      phase: fire
      hamsters:
        - {player: red, at: E5}
        - {player: blue, at: E4, facing: north-east}
        - {player: green, at: E6, facing: south-east}
    when: {player: red, type: fire, target: green}
    then: {phase: face, hamsters: [{player: blue, hp: 6}, {player: green, hp: 5, hurt_by: [red]}]}

  - name: The front is straight ahead and the hex to either side
    rules: [hamsters.laser.arc]
    new: {players: [red, blue, green, yellow]}
    given:
      phase: fire
      hamsters: [{player: red, at: E5}, {player: blue, at: E4}, {player: green, at: F5}, {player: yellow, at: E6}]
    legal:
      - {player: red, type: fire, target: blue}
      - {player: red, type: fire, target: green}
      - {player: red, type: fire, target: yellow}

  - name: The other three neighbours are out of it
    rules: [hamsters.laser.arc]
    new: {players: [red, blue, green, yellow]}
    given:
      phase: fire
      hamsters: [{player: red, at: E5}, {player: blue, at: D4}, {player: green, at: D5}, {player: yellow, at: D6}]
    result: {to_act: [blue, green, yellow]}
    not_legal:
      - {player: red, type: fire, target: blue}
      - {player: red, type: fire, target: green}
      - {player: red, type: fire, target: yellow}

  - name: A laser reaches one hex
    rules: [hamsters.laser.shot]
    new: {players: [red, blue, green]}
    given: {phase: fire, hamsters: [{player: red, at: E5}, {player: blue, at: G5}, {player: green, at: E6}]}
    when: {player: red, type: fire, target: blue}
    refused: hamsters.laser.shot
    says: [2 hexes]

  - name: A bounce keeps the facing, so a hamster behind cannot be shot
    rules: [hamsters.move.keeps-facing, hamsters.laser.arc]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "......#..", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}, {player: blue, at: D5}]}
    when: [{player: red, type: program}, {player: blue, type: program}, {player: red, type: fire, target: blue}]
    refused: hamsters.laser.arc
    then: {hamsters: [{player: red, at: E5, facing: east, velocity: {q: -3, r: 0}}]}

  - name: That hamster can be faced later in the turn
    rules: [hamsters.move.keeps-facing, hamsters.reorient.limit]
    new: {components: {rows: [*ice, *ice, *ice, *ice, "......#..", *ice, *ice, *ice, *ice]}}
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}, {player: blue, at: D5}]}
    when:
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: blue, type: fire}
      - {player: red, type: face, direction: west}
      - {player: blue, type: face}
    then: {hamsters: [{player: red, facing: west, hp: 6}, {player: blue, hp: 6}]}

  - name: A shot is secret, and does nothing, until the others are in
    rules: [hamsters.laser.simultaneous]
    given: {phase: fire, hamsters: [{player: red, at: E5}, {player: blue, at: F5, facing: west}]}
    when: {player: red, type: fire, target: blue}
    result: {to_act: [blue]}
    views: [{player: blue, view: {answered: [red], answers: [], hamsters: [{player: blue, hp: 6}]}}]

  - name: A hamster with nothing to shoot is not asked
    rules: [hamsters.laser.simultaneous]
    given: {phase: fire, hamsters: [{player: red, at: E5}, {player: blue, at: F5}]}
    when: {player: blue, type: fire}
    refused: hamsters.laser.simultaneous

  - name: After size 1 a hamster turns 120 degrees either way
    rules: [hamsters.reorient.limit, hamsters.reorient.table-wins]
    when:
      - {player: red, type: program, size: 1, direction: east}
      - {player: blue, type: program}
      - {player: red, type: face, direction: west}
    refused: hamsters.reorient.limit
    says: [120, 180]
    legal: [{player: red, type: face, direction: north-west}, {player: red, type: face, direction: south-west}]

  - name: After size 3 it does not turn, and is not asked
    rules: [hamsters.reorient.limit, hamsters.reorient.table-wins, hamsters.reorient.decision]
    when:
      - {player: red, type: program, size: 3, direction: east}
      - {player: blue, type: program}
      - {player: red, type: face, direction: south-east}
    refused: hamsters.reorient.limit
    result: {to_act: [blue]}

  - name: With reorientation=flat any acceleration allows 60 degrees, and none 180
    rules: [hamsters.reorient.table-wins]
    new: {players: [red, blue, green], options: {reorientation: flat}}
    when:
      - {player: red, type: program, size: 3, direction: east}
      - {player: blue, type: program, size: 1, direction: west}
      - {player: green, type: program}
    legal:
      - {player: red, type: face, direction: south-east}
      - {player: blue, type: face, direction: north-east}
      - {player: green, type: face, direction: west}
    not_legal: [{player: red, type: face, direction: south-west}, {player: blue, type: face, direction: north-west}]

  - name: A new facing is secret until the others are in
    rules: [hamsters.reorient.decision]
    given: {phase: face}
    when: {player: red, type: face, direction: west}
    views: [{player: blue, view: {answered: [red], answers: [], hamsters: [{player: red, facing: east}]}}]

  - name: A hamster with no HP is not asked to turn
    rules: [hamsters.reorient.decision]
    new: {players: [red, blue, green]}
    given: {phase: face, hamsters: [{player: red, hp: 0}]}
    when: {player: red, type: face}
    refused: hamsters.reorient.decision
    result: {to_act: [blue, green]}

  - name: When nobody can shoot or turn, the next turn follows the programs
    rules: [hamsters.reorient.decision, hamsters.turn.phases]
    when:
      - {player: red, type: program, size: 3, direction: south-east}
      - {player: blue, type: program, size: 3, direction: south-west}
    then: {turn: 2, phase: program}
