version: 1
game: chopper
new:
  players: [hunter, a, b]
  setup:
    figures:
      - {id: predator, player: hunter}
      - {id: dutch, player: a}
      - {id: billy, player: a}
      - {id: blain, player: b}
      - {id: mac, player: b}
cases:
  - name: Soldiers pass to an ally, in the middle of their turn too
    rules: [chopper.win.resign]
    when: {player: a, type: resign}
    then: {turn: dutch, figures: [{id: dutch, player: b}, {id: billy, player: b}]}
    result: {to_act: [b]}

  - name: When the Predator's player resigns, everyone with a living Soldier wins
    rules: [chopper.win.resign]
    when: {player: hunter, type: resign}
    events: [{type: resigned}, {type: game-ended, rule: chopper.win.resign}]
    result: {finished: true, winners: [a, b]}

  - name: "Version 1: when the Soldiers have no player left, the Predator wins even with one aboard"
    rules: [chopper.win.resign]
    rules_version: 1
    given: {figures: [{id: mac, status: aboard, at: null}]}
    when: [{player: a, type: resign}, {player: b, type: resign}]
    result: {finished: true, winners: [hunter]}

  - name: One who resigned does not share in the win
    rules: [chopper.win.resign]
    when: [{player: b, type: resign}, {player: hunter, type: resign}]
    result: {winners: [a]}

  - name: When the Soldiers have no player left, the Predator wins
    rules: [chopper.win.resign]
    when: &both-leave [{player: a, type: resign}, {player: b, type: resign}]
    result: {finished: true, winners: [hunter]}

  - name: It does not if a Soldier has got away
    rules: [chopper.win.resign, chopper.win.predator]
    given: {figures: [{id: mac, status: aboard, at: null}]}
    when: *both-leave
    result: {finished: true, winners: []}

  - name: Nor does a dead Predator
    rules: [chopper.win.resign]
    new: {options: {predator_death: play-on}}
    given: {figures: [{id: predator, status: dead, at: null, wounds: 5}]}
    when: *both-leave
    result: {finished: true, winners: []}

  - name: A player whose Soldiers are dead gains nothing when the Predator's player resigns
    rules: [chopper.win.resign]
    given: &b-is-dead {figures: [{id: blain, status: dead, at: null}, {id: mac, status: dead, at: null}]}
    when: {player: hunter, type: resign}
    result: {finished: true, winners: [a]}

  - name: "Version 1: that player wins too"
    rules: [chopper.win.resign]
    rules_version: 1
    given: *b-is-dead
    when: {player: hunter, type: resign}
    result: {finished: true, winners: [a, b]}

  - name: Soldiers who were left to an ally win for nobody, whether they boarded before or after
    rules: [chopper.win.resign, chopper.win.soldier]
    given: &last-on-the-rope
      figures:
        - {id: dutch, at: B2}
        - {id: billy, status: aboard, at: null}
        - {id: blain, status: dead, at: null}
        - {id: mac, status: dead, at: null}
    when: &b-climbs [{player: a, type: resign}, {player: b, type: board}]
    rolls: [6]
    then: {figures: [{id: dutch, status: aboard, abandoned: true}]}
    result: {finished: true, winners: []}

  - name: "Version 1: they win for the ally"
    rules: [chopper.win.resign]
    rules_version: 1
    given: *last-on-the-rope
    when: *b-climbs
    rolls: [6]
    result: {finished: true, winners: [b]}

  - name: A Soldier aboard keeps its win when an ally leaves, and the Predator kills the rest
    rules: [chopper.win.resign]
    given:
      turn: predator
      figures:
        - {id: dutch, at: G7, wounds: 1}
        - {id: billy, status: dead, at: null}
        - {id: blain, status: dead, at: null}
        - {id: mac, status: aboard, at: null}
    when: [{player: a, type: resign}, {player: hunter, type: shoot, target: dutch}]
    rolls: [6]
    result: {finished: true, winners: [b]}
