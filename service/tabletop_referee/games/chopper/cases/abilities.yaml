version: 1
game: chopper
cases:
  - name: A Predator with two wounds heals first and moves five
    rules: [chopper.ability.heal, chopper.move.wounds, chopper.turn.special-action]
    given: {turn: predator, figures: [{id: predator, at: K8, wounds: 2}]}
    when: [{player: red, type: heal}, {player: red, type: move, to: F8}]
    rolls: [3]
    then: {figures: [{id: predator, at: F8, wounds: 1}]}

  - name: A 2 heals nothing, and leaves it four hexes
    rules: [chopper.ability.heal, chopper.move.wounds]
    given: {turn: predator, figures: [{id: predator, at: K8, wounds: 2}]}
    when: [{player: red, type: heal}, {player: red, type: move, to: F8}]
    rolls: [2]
    refused: chopper.move.wounds

  - name: Healing after the move gives no extra step
    rules: [chopper.move.wounds, chopper.turn.no-split-move]
    given: {turn: predator, figures: [{id: predator, at: K8, wounds: 2}]}
    when: [{player: red, type: move, to: G8}, {player: red, type: heal}, {player: red, type: move, to: F8}]
    rolls: [3]
    refused: chopper.turn.no-split-move

  - name: An unwounded Predator cannot heal
    rules: [chopper.ability.heal]
    given: {turn: predator}
    when: {player: red, type: heal}
    refused: chopper.ability.heal

  - name: The Predator tries to heal once a turn
    rules: [chopper.ability.heal, chopper.turn.special-action]
    given: {turn: predator, figures: [{id: predator, wounds: 2}]}
    when: [{player: red, type: heal}, {player: red, type: heal}]
    rolls: [1]
    refused: chopper.turn.special-action

  - name: A claymore placed under the Predator waits until it enters that hex anew
    rules: [chopper.ability.claymore-place, chopper.ability.claymore-trigger]
    given: {turn: mac, figures: [{id: mac, at: G6}]}
    when: [{player: blue, type: place-claymore}, {player: blue, type: end-turn}, {player: red, type: move, path: [H6]}]
    then: {claymores: [G6], claymores_left: 2, figures: [{id: predator, wounds: 0}]}

  - name: Coming back to that hex sets it off, and spares Mac
    rules: [chopper.ability.claymore-trigger]
    given: {turn: mac, figures: [{id: mac, at: G6}]}
    when:
      - {player: blue, type: place-claymore}
      - {player: blue, type: end-turn}
      - {player: red, type: move, path: [H6, G6]}
    rolls: [3]
    events: [{type: claymore-triggered, at: G6}, {type: wounded, attacker: mac, cause: claymore}]
    then: {claymores: [], figures: [{id: predator, wounds: 1}, {id: mac, wounds: 0}]}

  - name: Mac places one claymore a turn
    rules: [chopper.ability.claymore-place, chopper.turn.special-action]
    given: {turn: mac}
    when:
      - {player: blue, type: place-claymore}
      - {player: blue, type: move, to: H11}
      - {player: blue, type: place-claymore}
    refused: chopper.turn.special-action

  - name: Mac has no fourth claymore
    rules: [chopper.ability.claymore-place]
    given: {turn: mac, claymores_left: 0}
    when: {player: blue, type: place-claymore}
    refused: chopper.ability.claymore-place

  - name: A hex holds one claymore
    rules: [chopper.ability.claymore-place]
    given: {turn: mac, claymores_left: 2, claymores: [I11]}
    when: {player: blue, type: place-claymore}
    refused: chopper.ability.claymore-place

  - name: A state cannot hold four claymores
    rules: [chopper.ability.claymore-place]
    given: {claymores_left: 3, claymores: [I11]}
    refused: chopper.ability.claymore-place

  - name: A Soldier sets off no claymore
    rules: [chopper.ability.claymore-trigger]
    given: {claymores_left: 2, claymores: [J10]}
    when: {player: blue, type: move, to: J10}
    then: {claymores: [J10], figures: [{id: dutch, wounds: 0}]}

  - name: A claymore outlasts Mac, and a clearing does not help its roll
    rules: [chopper.ability.claymore-trigger, chopper.ability.claymore-place]
    given: {turn: predator, claymores_left: 2, claymores: [H6], figures: [{id: mac, status: dead}]}
    when: {player: red, type: move, path: [H6, I6]}
    rolls: [2]
    then: {claymores: [], figures: [{id: predator, at: I6, wounds: 0}]}

  - name: A claymore's wound takes the sixth hex off the move
    rules: [chopper.ability.claymore-slows]
    given: {turn: predator, claymores_left: 2, claymores: [J8], figures: [{id: predator, at: K8}]}
    when: {player: red, type: move, path: [J8, I8, H8, G8, F8, E8]}
    rolls: [3]
    events: [{type: wounded}, {type: moved, from: J8, to: F8}, {type: slowed, at: F8, allowance: 5}]
    then: {camouflaged: true, figures: [{id: predator, at: F8, wounds: 1}]}

  - name: A claymore on the last hex does not push the Predator back
    rules: [chopper.ability.claymore-slows]
    given: {turn: predator, claymores_left: 2, claymores: [F9], figures: [{id: predator, at: K8}]}
    when: {player: red, type: move, path: [J8, I8, H8, G8, F8, F9]}
    rolls: [3]
    then: {figures: [{id: predator, at: F9, wounds: 1}]}

  - name: Two claymores take two hexes off, and a third is never reached
    rules: [chopper.ability.claymore-slows]
    given: {turn: predator, claymores_left: 0, claymores: [J8, I8, F8], figures: [{id: predator, at: K8}]}
    when: {player: red, type: move, path: [J8, I8, H8, G8, F8]}
    rolls: [3, 3]
    then: {claymores: [F8], figures: [{id: predator, at: G8, wounds: 2}]}

  - name: The referee leads the Predator round a claymore
    rules: [chopper.ability.claymore-trigger, chopper.move.path]
    given: {turn: predator, claymores_left: 2, claymores: [H6]}
    when: {player: red, type: move, to: I6}
    then: {claymores: [H6], camouflaged: true, figures: [{id: predator, at: I6}]}

  - name: A claymore kills the Predator in mid-move
    rules: [chopper.ability.claymore-trigger, chopper.win.predator-dead]
    given: {turn: predator, claymores_left: 2, claymores: [H6], figures: [{id: predator, wounds: 4}]}
    when: {player: red, type: move, path: [H6, I6]}
    rolls: [3]
    events: [{type: died, figure: predator, at: H6}]
    result: {finished: true, winners: [blue]}
