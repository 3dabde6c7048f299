version: 1
game: chopper
# Blue has Dutch, green Billy, yellow Blain and purple Mac.
new: {players: [red, blue, green, yellow, purple]}
cases:
  - name: The one Soldier who boards wins alone
    rules: [chopper.win.soldier, chopper.win.game-end]
    given:
      figures: [{id: dutch, at: B2}, {id: billy, status: dead}, {id: blain, status: dead}, {id: mac, status: dead}]
    when: {player: blue, type: board}
    rolls: [2]
    events: [{type: boarded}, {type: game-ended, rule: chopper.win.game-end, winners: [blue]}]
    result: {finished: true, winners: [blue], to_act: []}

  - name: Killing the other three does not take a win from the one aboard
    rules: [chopper.win.soldier, chopper.win.game-end]
    given:
      turn: predator
      figures:
        - {id: dutch, status: aboard}
        - {id: billy, status: dead}
        - {id: blain, status: dead}
        - {id: mac, at: H6, wounds: 1}
    when: {player: red, type: shoot, target: mac}
    rolls: [2]
    result: {finished: true, winners: [blue]}

  - name: One escape wins for a player whose other Soldier died
    rules: [chopper.win.game-end]
    new: {players: [red, blue, green]}
    given:
      figures: [{id: dutch, at: B2}, {id: billy, status: dead}, {id: blain, status: dead}, {id: mac, status: dead}]
    when: {player: blue, type: board}
    rolls: [2]
    result: {winners: [blue]}

  - name: The fourth death wins for the Predator
    rules: [chopper.win.predator]
    given:
      turn: predator
      figures:
        - {id: dutch, at: H6, wounds: 1}
        - {id: billy, status: dead}
        - {id: blain, status: dead}
        - {id: mac, status: dead}
    when: {player: red, type: shoot, target: dutch}
    rolls: [3]
    events: [{type: game-ended, rule: chopper.win.predator}]
    result: {finished: true, winners: [red]}

  - name: The Predator wins though it dies in the last exchange
    rules: [chopper.win.any-death, chopper.melee.counter-timing]
    given:
      turn: predator
      figures:
        - {id: dutch, at: G6, wounds: 1}
        - {id: predator, wounds: 4}
        - {id: billy, status: dead}
        - {id: blain, status: dead}
        - {id: mac, status: dead}
    when: {player: red, type: melee}
    rolls: [6, 6]
    then: {figures: [{id: dutch, status: dead}, {id: predator, status: dead}]}
    events: [{type: game-ended, rule: chopper.win.any-death}]
    result: {finished: true, winners: [red]}

  - name: A death by friendly fire counts toward the four
    rules: [chopper.win.any-death]
    given:
      turn: mac
      figures:
        - {id: dutch, status: dead}
        - {id: billy, status: dead}
        - {id: blain, at: G6, wounds: 1}
        - {id: mac, at: H6, wounds: 1}
    when: [{player: purple, type: shoot}, {player: purple, type: end-turn}, {player: red, type: shoot, target: mac}]
    rolls: [1, 1, 2]
    result: {finished: true, winners: [red]}

  - name: When the Predator dies every living Soldier wins
    rules: [chopper.win.predator-dead, chopper.wound.death]
    given:
      figures:
        - {id: dutch, at: G6, wounds: 1}
        - {id: billy, status: aboard}
        - {id: blain, status: dead}
        - {id: predator, wounds: 4}
    when: {player: blue, type: melee}
    rolls: [6, 6]
    result: {finished: true, winners: [green, purple]}

  - name: With play-on the Soldiers go on without a Predator
    rules: [chopper.win.predator-dead, chopper.turn.out-of-play]
    new: {options: {predator_death: play-on}}
    given: {turn: mac, figures: [{id: mac, at: H6}, {id: predator, wounds: 4}]}
    when:
      - {player: purple, type: shoot}
      - {player: purple, type: move, path: [G6, F6]}
      - {player: purple, type: end-turn}
    rolls: [6]
    then: {round: 2, turn: dutch}
    result: {finished: false, to_act: [blue]}
    not_legal: [{player: blue, type: shoot}]

  - name: With play-on a Predator killed in its own turn passes the turn on
    rules: [chopper.win.predator-dead, chopper.turn.end]
    new: {options: {predator_death: play-on}}
    given: {turn: predator, figures: [{id: mac, at: G6}, {id: predator, wounds: 4}]}
    when: {player: red, type: melee}
    rolls: [1, 6]
    then: {round: 2, turn: dutch}

  - name: Round 30 is played
    rules: [chopper.win.round-limit]
    given: {round: 29, turn: predator}
    when: {player: red, type: end-turn}
    result: {finished: false, to_act: [blue]}

  - name: After round 30 only those aboard win
    rules: [chopper.win.round-limit]
    given: {round: 30, turn: predator, figures: [{id: billy, status: aboard}, {id: dutch, at: B2}]}
    when: {player: red, type: end-turn}
    events: [{type: game-ended, rule: chopper.win.round-limit}]
    result: {finished: true, winners: [green], ending: round-limit}

  - name: Time can run out with no winner
    rules: [chopper.win.round-limit]
    new: {options: {round_limit: 1}}
    given: {turn: predator}
    when: {player: red, type: end-turn}
    result: {finished: true, winners: []}

  - name: A round limit of 0 is none
    rules: [chopper.win.round-limit]
    new: {options: {round_limit: 0}}
    given: {round: 30, turn: predator}
    when: {player: red, type: end-turn}
    then: {round: 31}
    result: {finished: false}

  - name: Nothing is played after the end
    rules: [chopper.win.game-end]
    given:
      figures:
        - {id: dutch, status: aboard}
        - {id: billy, status: dead}
        - {id: blain, status: dead}
        - {id: mac, status: dead}
    when: {player: red, type: end-turn}
    refused: chopper.win.game-end
