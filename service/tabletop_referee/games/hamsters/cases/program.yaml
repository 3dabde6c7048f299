version: 1
game: hamsters

# Open ice, A1 to I9. Row 5 runs from A5 to I5, and the neighbours of E5, anticlockwise from east, are F5, E4, D4, D5,
# D6 and E6. Hamsters that a case leaves alone sit in the corners.
new:
  components:
    rows: [&ice ".........", *ice, *ice, *ice, *ice, *ice, *ice, *ice, *ice]
    legend:
      - {symbol: ".", terrain: ice}
    starts:
      - [&a {at: A1, facing: east}, &b {at: I1, facing: east}]
      - [*a, *b, &c {at: A9, facing: east}]
      - [*a, *b, *c, {at: I9, facing: east}]
    tokens: [cleats, double-lasers, quad-lasers, quad-lasers, brakes, mine, mine]

cases:
  - name: A turn asks for programs, then shots, then facings, and the next one begins
    rules: [hamsters.turn.phases]
    given: {hamsters: [{player: red, at: D5}, {player: blue, at: F5}]}
    when:
      - {player: red, type: program, size: 1, direction: east}
      - {player: blue, type: program}
      - {player: red, type: fire, target: blue}
      - {player: blue, type: face, direction: west}
      - {player: red, type: face}
    events:
      - {type: revealed, player: red, size: 1, direction: east}
      - {type: accelerated, player: red}
      - {type: moved, player: red, from: D5, to: E5}
      - {type: asked, phase: fire, players: [red]}
      - {type: damaged, player: blue}
      - {type: asked, phase: face, players: [red, blue]}
      - {type: faced, player: blue, direction: west}
      - {type: asked, phase: program, turn: 2}
    then: {turn: 2, phase: program}

  - name: Nobody turns before programming
    rules: [hamsters.turn.phases]
    when: {player: red, type: face, direction: west}
    refused: hamsters.turn.phases

  - name: An acceleration needs a direction
    rules: [hamsters.program.choice]
    when: {player: red, type: program, size: 2}
    refused: hamsters.program.choice

  - name: A stranger has nothing to program
    rules: [hamsters.program.choice]
    when: {player: green, type: program}
    refused: hamsters.program.choice

  - name: A program is seen by its player alone, and moves nothing until all are in
    rules: [hamsters.program.secret, hamsters.program.final]
    when: {player: blue, type: program, size: 3, direction: west}
    result: {to_act: [red]}
    no_events: [{type: revealed}, {type: moved}]
    views:
      - {player: blue, view: {answered: [blue], answers: [{player: blue, size: 3, direction: west}]}}
      - player: red
        view:
          answered: [blue]
          answers: []
          hamsters: [{player: blue, velocity: {q: 0, r: 0}, cooldown: 0, acceleration: 0}]
      - {view: {answered: [blue], answers: []}}

  - name: The last program reveals them all, in seat order
    rules: [hamsters.program.secret]
    when: [{player: blue, type: program, size: 3, direction: west}, {player: red, type: program}]
    events: [{type: revealed, player: red, size: 0}, {type: revealed, player: blue, size: 3, direction: west}]
    then: {answers: []}

  - name: A program cannot be changed
    rules: [hamsters.program.final]
    when: [{player: red, type: program}, {player: red, type: program, size: 1, direction: east}]
    refused: hamsters.program.final

  - name: There is no size 4
    rules: [hamsters.program.size]
    when: {player: red, type: program, size: 4, direction: east}
    refused: hamsters.program.size
    says: [4]

  - name: Size 0 has no direction
    rules: [hamsters.program.size]
    when: {player: red, type: program, size: 0, direction: east}
    refused: hamsters.program.size

  - name: A hamster accelerates backward without turning round
    rules: [hamsters.program.any-direction, hamsters.move.by-vector]
    given: {hamsters: [{player: red, at: E5}]}
    when: [{player: red, type: program, size: 3, direction: west}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: B5, facing: east, velocity: {q: -3, r: 0}}]}

  - name: Size 1 adds up, turn after turn
    rules: [hamsters.accel.one, hamsters.accel.add]
    given: {hamsters: [{player: red, at: A5}]}
    when:
      - {player: red, type: program, size: 1, direction: east}
      - {player: blue, type: program}
      - {player: red, type: face}
      - {player: blue, type: face}
      - {player: red, type: program, size: 1, direction: east}
      - {player: blue, type: program}
    then: {hamsters: [{player: red, at: D5, velocity: {q: 2, r: 0}, cooldown: 0}]}

  - name: Size 2 costs the next turn's acceleration
    rules: [hamsters.accel.two]
    given: {hamsters: [{player: red, at: A5}]}
    when:
      - {player: red, type: program, size: 2, direction: east}
      - {player: blue, type: program}
      - {player: red, type: face}
      - {player: blue, type: face}
      - {player: red, type: program, size: 1, direction: east}
    refused: hamsters.accel.two

  - name: Size 2 costs no more than one turn
    rules: [hamsters.accel.two]
    given: {hamsters: [{player: red, cooldown: 1, cooldown_after: 2}]}
    when:
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: red, type: face}
      - {player: blue, type: face}
    legal: [{player: red, type: program, size: 3, direction: east}]

  - name: After size 3, the second turn's acceleration is refused
    rules: [hamsters.accel.three]
    given: {hamsters: [{player: red, at: A5}]}
    when:
      - {player: red, type: program, size: 3, direction: east}
      - {player: blue, type: program}
      - {player: blue, type: face}
      - {player: red, type: program, size: 1, direction: west}
    refused: hamsters.accel.three
    says: [2 more turns]

  - name: After size 3, the third turn's is refused too, though the hamster coasts and turns right round
    rules: [hamsters.accel.three, hamsters.speed.no-friction, hamsters.reorient.limit]
    given: {hamsters: [{player: red, at: A5}]}
    when:
      - {player: red, type: program, size: 3, direction: east}
      - {player: blue, type: program}
      - {player: blue, type: face}
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: red, type: face, direction: west}
      - {player: blue, type: face}
      - {player: red, type: program, size: 1, direction: west}
    refused: hamsters.accel.three
    says: [1 more turn]
    then: {turn: 3, hamsters: [{player: red, at: G5, facing: west, velocity: {q: 3, r: 0}}]}

  - name: After size 3, the fourth turn's is allowed
    rules: [hamsters.accel.three]
    given: {turn: 3, hamsters: [{player: red, cooldown: 1, cooldown_after: 3}]}
    when:
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: red, type: face}
      - {player: blue, type: face}
    then: {turn: 4, hamsters: [{player: red, cooldown: 0, cooldown_after: null}]}
    legal: [{player: red, type: program, size: 1, direction: east}]

  - name: A hamster steers at top speed, and pays for it in turning and cooldown
    rules: [hamsters.speed.cap, hamsters.accel.two, hamsters.reorient.limit, hamsters.move.beats]
    given: {hamsters: [{player: red, at: E5, velocity: {q: 3, r: 0}}]}
    when: [{player: red, type: program, size: 2, direction: south-east}, {player: blue, type: program}]
    events:
      - {type: accelerated, player: red, rule: hamsters.speed.cap}
      - {type: moved, beat: 1, from: E5, to: F5}
      - {type: moved, beat: 2, from: F5, to: F6}
      - {type: moved, beat: 3, from: F6, to: G6}
    then: {hamsters: [{player: red, at: G6, velocity: {q: 2, r: 1}, cooldown: 1}]}
    legal: [{player: red, type: face, direction: south-east}]
    not_legal: [{player: red, type: face, direction: south-west}]

  - name: More speed than 3 is lost
    rules: [hamsters.speed.top]
    given: {hamsters: [{player: red, at: A5, velocity: {q: 2, r: 0}}]}
    when: [{player: red, type: program, size: 3, direction: east}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: D5, velocity: {q: 3, r: 0}, cooldown: 2}]}

  - name: With top_speed=6 it is kept
    rules: [hamsters.speed.top]
    new: {options: {top_speed: 6}}
    given: {hamsters: [{player: red, at: A5, velocity: {q: 2, r: 0}}]}
    when: [{player: red, type: program, size: 3, direction: east}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: F5, velocity: {q: 5, r: 0}}]}

  - name: No state has a hamster above top speed
    rules: [hamsters.speed.top]
    given: {hamsters: [{player: red, velocity: {q: 2, r: 2}}]}
    refused: hamsters.speed.top
