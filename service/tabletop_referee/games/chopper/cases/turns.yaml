version: 1
game: chopper
cases:
  - name: The Soldiers go in start order, then the Predator, then a new round
    rules: [chopper.turn.order, chopper.turn.end]
    when:
      - {player: blue, type: end-turn}
      - {player: blue, type: end-turn}
      - {player: blue, type: end-turn}
      - {player: blue, type: end-turn}
      - {player: red, type: end-turn}
    events:
      - {type: turn-began, figure: billy, round: 1}
      - {type: turn-began, figure: blain}
      - {type: turn-began, figure: mac}
      - {type: turn-began, figure: predator, player: red, round: 1}
      - {type: turn-began, figure: dutch, round: 2}
    then: {turn: dutch, round: 2}

  - name: A player cannot act for a later figure of their own
    rules: [chopper.turn.order]
    when: {player: blue, type: move, figure: mac, to: H11}
    refused: chopper.turn.order
    says: [Dutch, Mac]

  - name: The Predator's player cannot act for a Soldier
    rules: [chopper.turn.order]
    when: {player: red, type: end-turn}
    refused: chopper.turn.order

  - name: A Soldier who has shot cannot also melee
    rules: [chopper.turn.soldier-actions]
    given: {figures: [{id: dutch, at: H6}]}
    when: [{player: blue, type: shoot}, {player: blue, type: move, to: G6}, {player: blue, type: melee}]
    rolls: [1]
    refused: chopper.turn.soldier-actions

  - name: A Soldier cannot shoot twice
    rules: [chopper.turn.soldier-actions]
    given: {figures: [{id: dutch, at: H6}]}
    when: [{player: blue, type: shoot}, {player: blue, type: shoot}]
    rolls: [1]
    refused: chopper.turn.soldier-actions

  - name: The Predator may melee, move away and then shoot the same Soldier
    rules: [chopper.turn.predator-actions, chopper.turn.any-order, chopper.move.leave-freely]
    given: {turn: predator, figures: [{id: mac, at: G6}]}
    when:
      - {player: red, type: melee, target: mac}
      - {player: red, type: move, to: H6}
      - {player: red, type: shoot, target: mac}
    rolls: [2, 1, 2]
    then: {turn: predator, figures: [{id: mac, status: dead}, {id: predator, at: H6, wounds: 0}]}

  - name: The Predator has one shot a turn
    rules: [chopper.turn.predator-actions]
    given: {turn: predator, figures: [{id: mac, at: H6}, {id: billy, at: I6}]}
    when: [{player: red, type: shoot, target: mac}, {player: red, type: shoot, target: billy}]
    rolls: [1]
    refused: chopper.turn.predator-actions

  - name: The Predator has one melee a turn
    rules: [chopper.turn.predator-actions]
    given: {turn: predator, figures: [{id: mac, at: G6}]}
    when: [{player: red, type: melee}, {player: red, type: melee}]
    rolls: [1, 1]
    refused: chopper.turn.predator-actions

  - name: Mac places a claymore between his attack and his move
    rules: [chopper.turn.any-order, chopper.turn.special-action]
    given: {turn: mac, figures: [{id: mac, at: H6}]}
    when: [{player: blue, type: shoot}, {player: blue, type: place-claymore}, {player: blue, type: move, to: I6}]
    rolls: [1]
    then: {turn: mac, claymores: [H6], figures: [{id: mac, at: I6}]}

  - name: Dutch has no special action
    rules: [chopper.turn.special-action]
    when: {player: blue, type: place-claymore}
    refused: chopper.turn.special-action

  - name: Mac's special action does not heal
    rules: [chopper.turn.special-action]
    given: {turn: mac, figures: [{id: mac, wounds: 1}]}
    when: {player: blue, type: heal}
    refused: chopper.turn.special-action

  - name: Hexes left over from a move are lost
    rules: [chopper.turn.no-split-move]
    when: [{player: blue, type: move, to: J10}, {player: blue, type: move, to: I10}]
    refused: chopper.turn.no-split-move

  - name: The turn waits for end-turn when nothing else is left
    rules: [chopper.turn.end]
    when: {player: blue, type: move, to: J10}
    then: {turn: dutch}
    legal: [{player: blue, type: end-turn}]

  - name: Actions do not carry over to the next figure
    rules: [chopper.turn.end]
    when: [{player: blue, type: move, to: J10}, {player: blue, type: end-turn}]
    then: {turn: billy, spent: [], moved_from: null}
    legal: [{player: blue, type: move, to: K10}]

  - name: The dead and those aboard are skipped
    rules: [chopper.turn.out-of-play]
    given: {figures: [{id: billy, status: dead}, {id: blain, status: aboard}]}
    when: {player: blue, type: end-turn}
    then: {turn: mac}

  - name: A Soldier aboard cannot be shot
    rules: [chopper.turn.out-of-play]
    given: {turn: predator, figures: [{id: billy, status: aboard, at: null}]}
    when: {player: red, type: shoot, target: billy}
    refused: chopper.turn.out-of-play

  - name: A dead Soldier cannot act
    rules: [chopper.turn.out-of-play]
    given: {figures: [{id: billy, status: dead}]}
    when: {player: blue, type: move, figure: billy, to: J10}
    refused: chopper.turn.out-of-play

  - name: A dead Soldier's hex is free
    rules: [chopper.turn.out-of-play]
    given: {figures: [{id: billy, status: dead}]}
    when: {player: blue, type: move, to: K11}
    then: {figures: [{id: dutch, at: K11}]}
