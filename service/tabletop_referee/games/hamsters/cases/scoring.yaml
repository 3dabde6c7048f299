version: 1
game: hamsters

# Open ice, A1 to I9. Row 5 runs from A5 to I5, and the neighbours of E5, anticlockwise from east, are F5, E4, D4, D5,
# D6 and E6. Hamsters that a case leaves alone sit in the corners.
new:
  components:
    rows: [&ice ".........", *ice, *ice, *ice, *ice, *ice, *ice, *ice, *ice]
    legend:
      - {symbol: ".", terrain: ice}
      - {symbol: O, terrain: pit}
    starts:
      - [&a {at: A1, facing: east}, &b {at: I1, facing: east}]
      - [*a, *b, &c {at: A9, facing: east}]
      - [*a, *b, *c, {at: I9, facing: east}]
    tokens: [cleats, double-lasers, quad-lasers, quad-lasers, brakes, mine, mine]

cases:
  - name: A hamster that loses its last HP to a mine moves on and fires before it dies
    rules: [hamsters.death.check, hamsters.death.lingers]
    given:
      mines: [{at: F5, owner: blue}]
      hamsters: [{player: red, at: E5, hp: 1, velocity: {q: 2, r: 0}}, {player: blue, at: H5}]
    when: [{player: red, type: program}, {player: blue, type: program}, {player: red, type: fire, target: blue}]
    events: [{type: damaged, player: red, hp: 0}, {type: moved, to: G5}, {type: fired}, {type: died, player: red}]
    no_events: [{type: asked, phase: face}]
    then: {hamsters: [{player: red, status: dead}, {player: blue, hp: 5, points: 6}]}
    result: {finished: true, winners: [blue]}

  - name: The dead do not program, and are in nobody's way
    rules: [hamsters.death.check]
    new: {players: [red, blue, green]}
    given: {hamsters: [{player: red, at: D5, velocity: {q: 2, r: 0}}, {player: green, at: E5, status: dead}]}
    when: [{player: red, type: program}, {player: blue, type: program}, {player: green, type: program}]
    refused: hamsters.death.check
    then: {hamsters: [{player: red, at: F5}]}

  - name: This turn's two shooters share a kill evenly, and last turn's gets nothing
    rules: [hamsters.score.split, hamsters.powerup.double-lasers]
    new: {players: [red, blue, green, yellow]}
    given:
      phase: face
      hamsters:
        - {player: red, at: D5, powerups: [double-lasers]}
        - {player: blue, at: F5, facing: west}
        - {player: yellow, at: E5, hp: 3, hurt_by: [green]}
    when:
      - {player: red, type: face}
      - {player: blue, type: face}
      - {player: green, type: face}
      - {player: yellow, type: face}
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: green, type: program}
      - {player: yellow, type: program}
      - {player: red, type: fire, target: yellow}
      - {player: blue, type: fire, target: yellow}
      - {player: yellow, type: fire}
      - {player: red, type: face}
      - {player: blue, type: face}
      - {player: green, type: face}
    then:
      hamsters:
        - {player: red, points: 3}
        - {player: blue, points: 3}
        - {player: green, points: 0}
        - {player: yellow, status: dead}

  - name: Three killers get 2 each, and the victim's own mine takes no share
    rules: [hamsters.score.split, hamsters.score.credit]
    new: {players: [red, blue, green, yellow]}
    given: {phase: face, hamsters: [{player: yellow, hp: 0, hurt_by: [red, blue, green, yellow]}]}
    when: [{player: red, type: face}, {player: blue, type: face}, {player: green, type: face}]
    then:
      hamsters:
        - {player: red, points: 2}
        - {player: blue, points: 2}
        - {player: green, points: 2}
        - {player: yellow, points: 0}

  - name: A dead player's mine still scores, and points do not save that player
    rules: [hamsters.score.credit, hamsters.win.last-alive]
    new: {players: [red, blue, green]}
    given:
      mines: [{at: F5, owner: green}]
      hamsters: [{player: red, at: E5, hp: 1, velocity: {q: 1, r: 0}}, {player: green, status: dead}]
    when: &both-coast [{player: red, type: program}, {player: blue, type: program}]
    then: {hamsters: [{player: blue, points: 0}, {player: green, points: 6}]}
    result: {finished: true, winners: [blue]}

  - name: A shove passed down a chain credits everyone in it
    rules: [hamsters.score.credit]
    new:
      players: [red, blue, green]
      components: {rows: [*ice, *ice, *ice, *ice, ".......O.", *ice, *ice, *ice, *ice]}
    given:
      hamsters:
        - {player: red, at: E5, facing: west, velocity: {q: 1, r: 0}}
        - {player: blue, at: F5}
        - {player: green, at: G5}
    when:
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: green, type: program}
      - {player: red, type: face}
      - {player: blue, type: face}
    events: [{type: fell, player: green, by: [red, blue]}]
    then: {hamsters: [{player: red, points: 3}, {player: blue, points: 3}]}

  - name: A shove earns nothing when the death is not in a pit
    rules: [hamsters.score.credit]
    given:
      mines: [{at: G5, owner: blue}]
      hamsters: [{player: red, at: E5, velocity: {q: 1, r: 0}}, {player: blue, at: F5, hp: 1}]
    when: *both-coast
    no_events: [{type: scored}]
    result: {winners: [red]}

  - name: A fall in beat 1 and a mine in beat 3 are deaths in one turn, so points decide
    rules: [hamsters.terrain.pit-entry, hamsters.death.check, hamsters.win.points]
    new: {components: {rows: [*ice, *ice, *ice, *ice, ".....O...", *ice, *ice, *ice, *ice]}}
    given:
      mines: [{at: D7, owner: red}]
      hamsters: [{player: red, at: E5, velocity: {q: 1, r: 0}}, {player: blue, at: A7, hp: 1, velocity: {q: 3, r: 0}}]
    when: *both-coast
    events: [{type: fell, beat: 1}, {type: damaged, beat: 3}, {type: won, rule: hamsters.win.points}]
    result: {finished: true, winners: [red]}

  - name: The last two kill each other and share the win, whatever the earlier dead scored
    rules: [hamsters.win.tie, hamsters.laser.simultaneous]
    new: {players: [red, blue, green, yellow]}
    given:
      turn: 9
      phase: fire
      hamsters:
        - {player: red, at: E5, hp: 1}
        - {player: blue, at: F5, hp: 1, facing: west}
        - {player: green, status: dead, died_in: 8, points: 9}
        - {player: yellow, status: dead, died_in: 8}
    when: [{player: red, type: fire, target: blue}, {player: blue, type: fire, target: red}]
    then: {hamsters: [{player: red, points: 6}, {player: blue, points: 6}]}
    result: {finished: true, winners: [red, blue]}

  - name: Nobody acts in a finished game
    rules: [hamsters.win.last-alive]
    given: {phase: over, hamsters: [{player: blue, status: dead}]}
    when: {player: red, type: program}
    refused: hamsters.win.last-alive

  - name: "Version 1: after turn 60 those with most HP share the win, whatever the points"
    rules: [hamsters.win.turn-limit, hamsters.reorient.decision]
    rules_version: 1
    new: {players: [red, blue, green, yellow]}
    given:
      turn: 60
      hamsters:
        - {player: red, hp: 4}
        - {player: blue, hp: 3, points: 6}
        - {player: green, hp: 4}
        - {player: yellow, status: dead}
    when: &three-coast [{player: red, type: program}, {player: blue, type: program}, {player: green, type: program}]
    result: {finished: true, winners: [red, green]}

  - name: After turn 60 the most HP wins among those who have fought, whatever the points
    rules: [hamsters.win.turn-limit]
    new: {players: [red, blue, green, yellow]}
    given:
      turn: 60
      hamsters:
        - {player: red, hp: 4, has_fought: true}
        - {player: blue, hp: 3, points: 6, has_fought: true}
        - {player: green, hp: 6}
        - {player: yellow, status: dead}
    when: *three-coast
    result:
      winners: [red]
      ending: round-limit
      standings:
        - {player: red, place: 1, score: 0}
        - {player: blue, place: 2, score: 6}
        - {player: green, place: 3, score: 0}
        - {player: yellow, place: 4, score: 0}

  - name: Two who have done nothing win nothing
    rules: [hamsters.win.turn-limit]
    given: {turn: 60}
    when: *both-coast
    result: {finished: true, winners: []}

  - name: "Version 1: they both win"
    rules: [hamsters.win.turn-limit]
    rules_version: 1
    given: {turn: 60}
    when: *both-coast
    result: {finished: true, winners: [red, blue]}

  - name: Two who have traded a shot are level, and neither wins
    rules: [hamsters.win.turn-limit]
    given: {turn: 60, phase: fire, hamsters: [{player: red, at: E5}, {player: blue, at: F5, facing: west}]}
    when: [{player: red, type: fire, target: blue}, {player: blue, type: fire, target: red}]
    then: {hamsters: [{player: red, hp: 5, has_fought: true}, {player: blue, hp: 5, has_fought: true}]}
    result: {finished: true, winners: []}

  - name: A hamster's own mine is no fight, and gives an idle rival no win
    rules: [hamsters.win.turn-limit]
    given: {turn: 60, mines: [{at: F5, owner: red}], hamsters: [{player: red, at: E5, velocity: {q: 1, r: 0}}]}
    when: *both-coast
    then: {hamsters: [{player: red, hp: 5}]}
    result: {finished: true, winners: []}

  - name: Turn 59 is not the last
    rules: [hamsters.win.turn-limit]
    given: {turn: 59, phase: face}
    when: [{player: red, type: face}, {player: blue, type: face}]
    then: {turn: 60, phase: program}

  - name: A table sets its own limit
    rules: [hamsters.win.turn-limit]
    new: {options: {turn_limit: 1}}
    given: {hamsters: [{player: red, hp: 5}, {player: blue, has_fought: true}]}
    when: *both-coast
    result: {finished: true, winners: [blue]}

  - name: With turn_limit=0 play goes on
    rules: [hamsters.win.turn-limit]
    new: {options: {turn_limit: 0}}
    given: {turn: 60}
    when:
      - {player: red, type: program}
      - {player: blue, type: program}
      - {player: red, type: face}
      - {player: blue, type: face}
    then: {turn: 61, phase: program}
