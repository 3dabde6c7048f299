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

  - name: When the Predator's player resigns, every other player wins
    rules: [chopper.win.resign]
    when: {player: hunter, type: resign}
    events: [{type: resigned}, {type: game-ended, rule: chopper.win.resign}]
    result: {finished: true, winners: [a, b]}

  - name: When the Soldiers have no player left, the Predator wins even with one aboard
    rules: [chopper.win.resign]
    given: {figures: [{id: mac, status: aboard, at: null}]}
    when: [{player: a, type: resign}, {player: b, type: resign}]
    result: {finished: true, winners: [hunter]}

  - name: One who resigned does not share in the win
    rules: [chopper.win.resign]
    when: [{player: b, type: resign}, {player: hunter, type: resign}]
    result: {winners: [a]}
