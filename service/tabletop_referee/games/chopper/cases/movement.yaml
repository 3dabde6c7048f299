version: 1
game: chopper
cases:
  - name: A Soldier moves four hexes
    rules: [chopper.move.allowance, chopper.move.path]
    when: {player: blue, type: move, path: [J10, J9, I9, H8]}
    events: [{type: moved, figure: dutch, from: K10, to: H8, path: [J10, J9, I9, H8]}]
    then: {figures: [{id: dutch, at: H8}]}

  - name: A Soldier does not move five
    rules: [chopper.move.allowance]
    when: {player: blue, type: move, path: [J10, J9, I9, H8, G8]}
    refused: chopper.move.allowance
    says: [5 hexes, moves 4]

  - name: The Predator moves six hexes, straight through jungle
    rules: [chopper.move.allowance, chopper.jungle.predator-exempt]
    given: {turn: predator, figures: [{id: predator, at: K8}]}
    when: {player: red, type: move, path: [J8, I8, H8, G8, F8, F9]}
    then: {figures: [{id: predator, at: F9}]}

  - name: The Predator does not move seven
    rules: [chopper.move.allowance]
    given: {turn: predator, figures: [{id: predator, at: K8}]}
    when: {player: red, type: move, path: [J8, I8, H8, G8, F8, F9, E10]}
    refused: chopper.move.allowance

  - name: A wound costs a Soldier its fourth hex
    rules: [chopper.move.wounds]
    given: {figures: [{id: dutch, wounds: 1}]}
    when: {player: blue, type: move, to: H8}
    refused: chopper.move.wounds
    says: [4 hexes, moves 3 with 1 wound]

  - name: Wounded Blain keeps his fourth hex
    rules: [chopper.ability.blain]
    given: {turn: blain, figures: [{id: dutch, at: A7}, {id: blain, at: K10, wounds: 1}]}
    when: {player: blue, type: move, path: [J10, J9, I9, H8]}
    then: {figures: [{id: blain, at: H8, wounds: 1}]}

  - name: A path cannot jump a hex
    rules: [chopper.move.path]
    when: {player: blue, type: move, path: [J10, H10]}
    refused: chopper.move.path
    says: [H10 is not next to J10]

  - name: A path cannot leave the board
    rules: [chopper.move.path]
    when: {player: blue, type: move, path: [L10, K10]}
    refused: chopper.move.path

  - name: A path cannot be empty
    rules: [chopper.move.path]
    when: {player: blue, type: move, path: []}
    refused: chopper.move.path

  - name: A path must end where the move says it does
    rules: [chopper.move.path]
    when: {player: blue, type: move, path: [J10], to: I10}
    refused: chopper.move.path

  - name: A path may come back to its start
    rules: [chopper.move.path]
    when: {player: blue, type: move, path: [J10, K10]}
    then: {spent: [move], figures: [{id: dutch, at: K10}]}

  - name: The referee finds a way round the jungle rule
    rules: [chopper.move.path, chopper.jungle.no-straight-exit]
    when: {player: blue, type: move, to: H10}
    then: {figures: [{id: dutch, at: H10}]}

  - name: A hex that only a straight run through jungle would reach is refused by that rule
    rules: [chopper.jungle.no-straight-exit]
    when: {player: blue, type: move, to: G10}
    refused: chopper.jungle.no-straight-exit

  - name: A Soldier crosses its friends
    rules: [chopper.move.through-soldier]
    when: {player: blue, type: move, path: [K11, J11, I11, H11]}
    then: {figures: [{id: dutch, at: H11}]}

  - name: A Soldier does not finish on a friend
    rules: [chopper.move.through-soldier, chopper.move.stacking]
    when: {player: blue, type: move, to: K11}
    refused: chopper.move.through-soldier

  - name: Two Soldiers are never in one hex
    rules: [chopper.move.stacking]
    given: {figures: [{id: dutch, at: K11}]}
    refused: chopper.move.stacking

  - name: A Soldier may finish with the Predator
    rules: [chopper.move.stop-at-predator, chopper.move.stacking]
    given: {figures: [{id: predator, at: J10}]}
    when: {player: blue, type: move, path: [J10]}
    then: {figures: [{id: dutch, at: J10}, {id: predator, at: J10}]}

  - name: A Soldier cannot run through the Predator
    rules: [chopper.move.stop-at-predator]
    given: {figures: [{id: predator, at: J10}]}
    when: {player: blue, type: move, path: [J10, I10]}
    refused: chopper.move.stop-at-predator

  - name: Blain cannot touch the hex that Billy shares with the Predator
    rules: [chopper.move.full-hex]
    given: {turn: blain, figures: [{id: billy, at: J10}, {id: predator, at: J10}]}
    when: {player: blue, type: move, path: [J10, J9]}
    refused: chopper.move.full-hex

  - name: Billy walks out of the Predator's hex unharmed
    rules: [chopper.move.leave-freely, chopper.move.full-hex]
    given: {turn: billy, figures: [{id: billy, at: J10}, {id: predator, at: J10}]}
    when: {player: blue, type: move, path: [J9]}
    then: {figures: [{id: billy, at: J9, wounds: 0}]}

  - name: The Predator crosses Soldiers without stopping
    rules: [chopper.move.leave-freely]
    given: {turn: predator, figures: [{id: predator, at: H11}]}
    when: {player: red, type: move, path: [I11, J11, K11]}
    then: {figures: [{id: predator, at: K11}]}
