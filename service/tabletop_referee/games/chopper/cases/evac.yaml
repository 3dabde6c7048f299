version: 1
game: chopper
cases:
  - name: A 2 gets Dutch to the chopper and ends his turn
    rules: [chopper.evac.board, chopper.evac.start-of-turn, chopper.turn.end]
    given: {figures: [{id: dutch, at: B2}]}
    when: {player: blue, type: board}
    rolls: [2]
    then: {turn: billy, figures: [{id: dutch, status: aboard, at: null}]}
    result: {finished: false, winners: []}

  - name: On a 1 he falls, and may attack but neither move nor try again
    rules: [chopper.evac.fall, chopper.evac.not-blocked]
    given: {figures: [{id: dutch, at: B2}, {id: predator, at: B2}]}
    when: {player: blue, type: board}
    rolls: [1]
    then: {turn: dutch, figures: [{id: dutch, at: B2, wounds: 0, status: active}]}
    legal: [{player: blue, type: melee}]
    not_legal: [{player: blue, type: move, to: C2}, {player: blue, type: board}]

  - name: The fall is what forbids the move
    rules: [chopper.evac.fall, chopper.evac.uses-move]
    given: {figures: [{id: dutch, at: B2}]}
    when: [{player: blue, type: board}, {player: blue, type: move, to: C2}]
    rolls: [1]
    refused: chopper.evac.fall

  - name: Nobody boards from the jungle
    rules: [chopper.evac.start-of-turn]
    given: {figures: [{id: dutch, at: D2}]}
    when: {player: blue, type: board}
    refused: chopper.evac.start-of-turn

  - name: Nobody boards in the turn that they arrive
    rules: [chopper.evac.start-of-turn]
    given: {figures: [{id: dutch, at: D2}]}
    when: [{player: blue, type: move, to: C2}, {player: blue, type: board}]
    refused: chopper.evac.start-of-turn
    says: [began this turn on D2]

  - name: A step within Evac uses up the move
    rules: [chopper.evac.uses-move]
    given: {figures: [{id: dutch, at: B2}]}
    when: [{player: blue, type: move, to: C2}, {player: blue, type: board}]
    refused: chopper.evac.uses-move

  - name: A Soldier who has attacked cannot board
    rules: [chopper.evac.first-action]
    given: {figures: [{id: dutch, at: B2}, {id: predator, at: B2}]}
    when: [{player: blue, type: melee}, {player: blue, type: board}]
    rolls: [1, 1]
    refused: chopper.evac.first-action

  - name: With attack_before_boarding it can
    rules: [chopper.evac.first-action]
    new: {options: {attack_before_boarding: true}}
    given: {figures: [{id: dutch, at: B2}, {id: predator, at: C2}]}
    when: [{player: blue, type: shoot}, {player: blue, type: board}]
    rolls: [1, 2]
    then: {figures: [{id: dutch, status: aboard}]}

  - name: Mac leaves a claymore and then boards
    rules: [chopper.evac.first-action, chopper.ability.claymore-place]
    given: {turn: mac, figures: [{id: mac, at: B2}]}
    when: [{player: blue, type: place-claymore}, {player: blue, type: board}]
    rolls: [6]
    then: {claymores: [B2], figures: [{id: mac, status: aboard}]}

  - name: A wounded fourth Soldier boards from the Predator's hex
    rules: [chopper.evac.not-blocked, chopper.win.game-end]
    given:
      figures:
        - {id: dutch, at: B2, wounds: 1}
        - {id: predator, at: B2}
        - {id: billy, status: aboard}
        - {id: blain, status: aboard}
        - {id: mac, status: aboard}
    when: {player: blue, type: board}
    rolls: [2]
    result: {finished: true, winners: [blue]}

  - name: The Predator may enter Evac but not board
    rules: [chopper.evac.not-blocked]
    given: {turn: predator, figures: [{id: predator, at: C2}]}
    legal: [{player: red, type: move, to: B2}]
    not_legal: [{player: red, type: board}]
