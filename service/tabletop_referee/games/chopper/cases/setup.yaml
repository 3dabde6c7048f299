version: 1
game: chopper
cases:
  - name: Red hunts blue's four Soldiers on the small board
    rules: [chopper.setup.sides, chopper.setup.start-hexes, chopper.setup.medical, chopper.setup.board]
    then:
      board: small
      round: 1
      turn: dutch
      camouflaged: true
      drops: [J4, C8]
      claymores_left: 3
      figures:
        - {id: dutch, player: blue, at: K10, wounds: 0, status: active}
        - {id: billy, player: blue, at: K11}
        - {id: blain, player: blue, at: J11}
        - {id: mac, player: blue, at: I11}
        - {id: predator, player: red, at: G6}
    result: {to_act: [blue]}

  - name: The large board has its own starts and drops
    rules: [chopper.setup.board, chopper.setup.start-hexes, chopper.setup.medical]
    new: {board: large}
    then:
      drops: [D5, J9]
      figures:
        - {id: dutch, at: O14}
        - {id: billy, at: O15}
        - {id: blain, at: N15}
        - {id: mac, at: M15}
        - {id: predator, at: O2}

  - name: Three Soldier players are dealt all four Soldiers
    rules: [chopper.setup.sides, chopper.setup.all-four]
    new: {players: [red, blue, green, yellow]}
    then:
      figures:
        - {id: dutch, player: blue}
        - {id: billy, player: green}
        - {id: blain, player: yellow}
        - {id: mac, player: blue}
        - {id: predator, player: red}

  - name: The table chooses roles and start hexes
    rules: [chopper.setup.sides, chopper.setup.start-hexes, chopper.turn.order]
    new: {setup: {figures: [{id: predator, player: blue}, {id: mac, start: 1}, {id: dutch, start: 3}]}}
    then:
      turn: mac
      figures: [{id: mac, at: K10, player: red}, {id: billy, at: K11}, {id: dutch, at: J11}, {id: blain, at: I11}]
    result: {to_act: [red]}

  - name: The Predator goes to the first player who has no Soldier
    rules: [chopper.setup.sides]
    new: {setup: {figures: [{id: dutch, player: red}]}}
    then: {figures: [{id: predator, player: blue}, {id: mac, player: red}]}

  - name: Nobody plays alone
    rules: [chopper.setup.all-four]
    new: {players: [red]}
    refused: chopper.setup.all-four

  - name: A player is not left without a figure
    rules: [chopper.setup.all-four]
    new:
      players: [red, blue, green, yellow, purple]
      setup: {figures: [{id: dutch, player: blue}, {id: mac, player: blue}]}
    refused: chopper.setup.all-four
    says: [purple has no figure]

  - name: The Predator's player has no Soldier
    rules: [chopper.setup.sides]
    new: {setup: {figures: [{id: predator, player: red}, {id: mac, player: red}]}}
    refused: chopper.setup.sides

  - name: Two Soldiers cannot start on one hex
    rules: [chopper.setup.start-hexes]
    new: {setup: {figures: [{id: dutch, start: 2}, {id: mac, start: 2}]}}
    refused: chopper.setup.start-hexes

  - name: A drop lies only on a marked hex
    rules: [chopper.setup.medical]
    given: {drops: [D4]}
    refused: chopper.setup.medical

  - name: No figure stands in the gap at the corner
    rules: [chopper.setup.board]
    given: {figures: [{id: dutch, at: A1}]}
    refused: chopper.setup.board

  - name: A figure needs a sheet
    rules: [chopper.setup.sheets]
    given: {figures: [{id: poncho, player: blue, at: D4, wounds: 0, status: active}]}
    refused: chopper.setup.sheets
